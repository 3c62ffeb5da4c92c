"""`bwchain explain`."""

import os
import random
import re
import subprocess
from unittest import mock

from harness import ROOT, CommandTest, main

SHOP = """
const vat = 0.19
characteristic product: char(8) { category: char(8); brand: char(8) }
datasource catalog { from = push(); product: char(8); category: char(8); brand: char(8) }
transformation catalog -> product { corresponding }
datasource feed {
  from = csv("feed.csv"); delta = new
  doc: int; sku: char(8); net: dec(9,2) column "Net value"; pieces: int
}
infosource shape { doc: int; product: char(8); gross: dec(9,2); note: string; pieces: int; lost: int }
datastore orders {
  key doc: int; product; category: char(8); gross: dec(9,2); note: string; day: date; rate: dec(3,2)
  pieces: int; lost: int
}
function with_vat(net: dec) -> dec { return net * (1 + vat) }
transformation feed -> shape {
  start routine { delete package where pieces == 0 }
  corresponding
  product = sku
  gross = with_vat(net)
  note = env("SHOP_TOKEN")
}
transformation shape -> orders {
  corresponding
  category = product[source.product].category
  day = today()
  rate = vat
  end routine { for row in package { row.pieces = row.pieces + row.doc } }
}
dtp to_orders: feed -> orders { filter = doc > 0; errors = stack; max_errors = 7 }
view totals = select product.brand as brand, day, sum(gross) as gross from orders group by product.brand, day
chain nightly {
  schedule = cron("30 2 * * *")
  step fetch { retries = 2; load feed }
  step post after fetch { run to_orders }
  step alarm after failed(fetch) or failed(post) { exec ["psql", "postgresql://ada:hunter2@localhost/erp"] }
}
"""


def section(text, title):
    """Its rows, each cut into cells."""
    body = text.partition(f"\n{title}\n")[2].partition("\n\n")[0]
    return [re.split(r"  +", line.strip()) for line in body.splitlines()]


def origins(text, title="Fields"):
    rows = [row[1:] if row[0] == "key" else row for row in section(text, title)[1:]]
    return {row[0]: row[-1] for row in rows}


class Explain(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("s.chain", SHOP)

    def explain(self, *arguments):
        return self.bwchain("explain", "s.chain", *arguments).stdout

    def test_a_dtp_has_its_steps_in_order_and_its_settings(self):
        text = self.explain("to_orders")
        self.assertEqual(
            [row[1] for row in section(text, "Steps")],
            ["extraction", "filter", "start routine", "rules", "rules", "end routine", "checks", "write"],
        )
        self.assertEqual(section(text, "Steps")[1][2], "doc > 0")
        settings = [row[:2] for row in section(text, "Settings")]
        self.assertEqual(settings, [["mode", "delta"], ["errors", "stack"], ["max_errors", "7"]])
        self.assertEqual(section(text, "Looks up"), [["product", "in the rules of shape -> orders"]])

    def test_each_kind_of_origin(self):
        self.assertEqual(
            origins(self.explain("to_orders"), "Fields of orders"),
            {
                "doc": "feed.doc",
                "product": "feed.sku",
                "category": "feed.sku, lookup product.category",
                "gross": "feed.net",
                "note": 'env("SHOP_TOKEN")',
                "day": "the clock",
                "rate": "constant 0.19",
                "pieces": "feed.doc, feed.pieces",
                "lost": "not written",
            },
        )

    def test_a_route_is_its_dtp_or_its_transformation(self):
        for spelling in ["feed -> orders", "FEED->`Orders`"]:
            self.assertEqual(self.explain(spelling), self.explain("to_orders"))
        self.assertEqual(section(self.explain("feed -> shape"), "Run by"), [["to_orders"]])

    def test_a_field_is_followed_through_views_stores_and_lookups(self):
        self.assertEqual(
            re.sub(r" \(s.chain:\d+\)", "", self.explain("totals.brand")).splitlines(),
            [
                "totals.brand: char(8)",
                "  select: product.brand",
                "    orders.product",
                "      shape -> orders: corresponding",
                "        shape.product",
                "          feed -> shape: sku",
                '            feed.sku: column "sku" of csv("feed.csv")',
                "    lookup product.brand",
                "      catalog -> product: corresponding",
                "        catalog.brand: pushed or inserted",
            ],
        )
        self.assertIn('feed.net: column "Net value" of csv("feed.csv")', self.explain("totals.gross"))

    def test_the_keys_of_a_group_are_no_origin_of_its_other_columns(self):
        found = origins(self.explain("totals"))
        self.assertEqual((found["day"], found["gross"]), ("the clock", "feed.net"))

    def test_a_store_a_function_and_a_chain(self):
        product = self.explain("product")
        self.assertEqual(section(product, "Filled from"), [["catalog", "catalog -> product (delta)"]])
        readers = [row[0] for row in section(product, "Read by")]
        self.assertEqual(readers, ["rules of shape -> orders", "select of totals"])
        self.assertEqual(section(self.explain("with_vat"), "Called by")[0][0], "rules of feed -> shape")
        self.assert_mentions(
            self.explain("nightly"), 'cron("30 2 * * *")', "retries 2 after 30s", "after failed(fetch) or failed(post)"
        )

    def test_no_secret_shows(self):
        with mock.patch.dict(os.environ, SHOP_TOKEN="hunter2"):
            for name in ["to_orders", "nightly"]:
                for flags in [[], ["--ir"], ["--llvm"], ["--asm"]]:
                    self.assertNotIn("hunter2", self.explain(name, *flags))

    def test_the_ir_has_types_and_the_functions_that_are_called(self):
        self.assert_mentions(
            self.explain("to_orders", "--ir"),
            "# filter of to_orders",
            "convert<dec(9,2)>(call with_vat<dec>(convert<dec>(v2.net)))",
            "# function with_vat",
            "find product[product]",
        )

    def test_llvm_and_an_assembler_take_the_code(self):
        for flag, comment, language in [("--llvm", ";", "ir"), ("--asm", "#", "assembler")]:
            kernels = re.split(rf"(?m)^{comment} .* \(s.chain:\d+\)\n", self.explain("feed -> shape", flag))[1:]
            self.assertEqual(len(kernels), 2)
            command = ["clang", "-w", "-c", "-x", language, "-", "-o", self.folder / "kernel.o"]
            subprocess.run(command, input=kernels[1], text=True, check=True)

    def test_the_native_code_of_a_function_is_that_of_its_callers(self):
        self.assertEqual(
            re.findall(r"(?m)^; (.*) \(s.chain", self.explain("with_vat", "--llvm")), ["rules of feed -> shape"]
        )

    def test_a_field_is_followed_into_a_source_system(self):
        script = ROOT / "examples/procedures/mirror_recovery.chain"
        self.assertIn("erp.vbrk.netwr: posted in erp", self.bwchain("explain", script, "revenue.netwr").stdout)

    def test_a_wrong_name_gets_a_suggestion(self):
        for arguments, message in [
            (["to_ordres"], "did you mean `to_orders`?"),
            (["orders.gros"], "did you mean `gross`?"),
            (["ordrs.gross"], "did you mean `orders`?"),
            (["fed -> orders"], "did you mean `feed`?"),
            (["catalog -> orders"], "did you mean `feed -> orders`?"),
            (["rules"], "no object, DTP, chain or function"),
            (["feed", "--llvm"], "no code is compiled"),
            (["orders", "--ir", "--asm"], "excludes"),
        ]:
            self.assertIn(message, self.bwchain("explain", "s.chain", *arguments, status=2).stderr)

    def test_random_flows_have_the_origins_that_their_rules_name(self):
        dice = random.Random(1)
        fields = "abcdefgh"
        declared = "; ".join(f"{field}: int" for field in fields)
        script = [f"datasource s0 {{ from = push(); key k: int; {declared} }}"]
        expected = {field: {field} for field in fields}
        for level in range(1, 15):
            rules = {field: dice.sample(fields, dice.choice([1] * 7 + [2])) for field in fields}
            written = "; ".join(f"{field} = {' + '.join(terms)}" for field, terms in rules.items())
            script.append(f"datastore s{level} {{ key k: int; {declared} }}")
            script.append(f"transformation s{level - 1} -> s{level} {{ k = k; {written} }}")
            expected = {field: set().union(*(expected[term] for term in terms)) for field, terms in rules.items()}
        self.write("s.chain", "\n".join(script))
        found = origins(self.explain("s14"))
        for field in fields:
            self.assertEqual(set(re.findall(r"s0\.(\w)", found[field])), expected[field])
            self.assertEqual(set(re.findall(r"s0\.(\w): pushed", self.explain(f"s14.{field}"))), expected[field])

    def test_a_circle_of_stores_ends(self):
        self.write(
            "s.chain",
            """
            datastore a { key k: int }
            datastore b { key k: int }
            transformation a -> b { k = k }
            transformation b -> a { k = k }
            """,
        )
        self.assertIn("a.k (shown elsewhere)", self.explain("a.k"))

    def test_all_that_the_examples_declare_can_be_explained(self):
        for script in sorted((ROOT / "examples").rglob("*.chain")):
            for line in self.bwchain("__complete", "explain", script, "").stdout.splitlines()[1:]:
                name = line.partition("\t")[0]
                self.assertTrue(self.bwchain("explain", script, name).stdout.startswith(name + ": "))


if __name__ == "__main__":
    main()
