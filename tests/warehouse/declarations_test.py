"""Stored objects follow a changed declaration where nothing is lost, and refuse it otherwise."""

import unittest

from harness import Site, insert, main, selects

SOURCE_FIELDS = "key doc: char(4); key item: numc(2); region: char(5); amount: dec(7,2); pieces: int"
STORE_FIELDS = "key doc: char(4); key item: numc(2); region: char(5); amount: dec(7,2); pieces: int"
CUBE_FIELDS = "key region: char(5); amount: dec(9,2); pieces: int"
SHOP = "char(4) { manager: char(4) time_dependent; floors: int }"


def script(
    source: str = SOURCE_FIELDS, store: str = STORE_FIELDS, cube: str = CUBE_FIELDS, shop: str = SHOP, journal: str = ""
) -> str:
    return f"""
datasource items {{ from = push(); delta = aim; {source} }}
datastore orders {{ {store} }}
datastore journal {{ kind = write_optimized; {journal or source} }}
cube sales {{ {cube} }}
characteristic shop: {shop}
transformation items -> orders {{
  corresponding
  pieces = routine {{
    if pieces < 0 {{ fail "negative" }}
    return pieces
  }}
}}
transformation items -> journal {{ corresponding }}
transformation orders -> sales {{ corresponding }}
dtp to_orders: items -> orders {{ errors = stack }}
dtp to_sales: orders -> sales {{ mode = delta }}
"""


def send(*rows: str) -> str:
    return insert("items", "doc,item,region,amount,pieces", *rows) + "run to_orders; run items -> journal\n"


def manage(*rows: str) -> str:
    return insert("shop", "shop,date_from,date_to,manager", *rows)


PASS_ON = "activate orders; run to_sales\n"
# It leaves a change log, a compressed and two plain cube requests, a stacked record, a waiting request and intervals.
PAST = (
    send("A,1,NORTH,10.25,1", "B,1,SOUTH,20.00,2", "C,2,SOUTH,5.50,3")
    + f"{PASS_ON}compress sales\n"
    + send("A,1,SOUTH,11.00,1", "D,1,EAST,7.00,-4")
    + f'{PASS_ON}delete orders where doc == "C"; run to_sales\n'
    + send("B,1,SOUTH,21.00,5", "E,3,NORTH,1.00,1")
    + manage("S1,2026-01-01,2026-06-30,ANA", "S2,2026-01-01,9999-12-31,CEM")
    + manage("S1,2026-03-01,2026-12-31,BEN")
)
FUTURE = [
    "",
    send("D,1,EAST,8.00,6", "A,1,WEST,12.00,2") + PASS_ON,
    f"update to_orders.errors where pieces < 0 {{ pieces = 4 }}; run to_orders, mode: errors; {PASS_ON}",
    "rollback orders, cascade: true; rollback orders, cascade: true; rollback shop\n",
    "rollback orders, cascade: true\n",
    f"run to_orders; {PASS_ON}compress sales\n" + manage("S2,2026-05-01,2026-05-31,DEV"),
]
EVERYTHING = selects(
    "* from items order by request, record",
    "* from journal order by doc, amount, pieces",
    "* from orders order by doc, item",
    "* from orders.inbound order by request, doc",
    "* from orders.changelog order by request, doc, recordmode",
    "* from to_orders.errors",
    "* from sales order by region",
    "* from shop order by shop, date_from",
    'orders["A", 1].amount, sales["SOUTH"].pieces, shop["S1" at "2026-04-01"].manager from sales',
)


def replaced(text: str, **types: str) -> str:
    """The fields, with other types for those named."""
    fields = [field.split(": ") for field in text.split("; ")]
    return "; ".join(f"{name}: {types.get(name.removeprefix('key '), kind)}" for name, kind in fields)


class Declarations(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, script())
        self.site.run(PAST)

    def assert_follows(self, changed: str) -> None:
        """From now on the warehouse behaves like one in memory that has always had the new declarations."""
        self.site.declare(changed)
        steps = [step + EVERYTHING for step in FUTURE]
        always = self.site.call("run", "flow.chain", "--format", "csv", "-e", PAST + "".join(steps)).stdout
        self.assertEqual("".join(self.site.run(step).stdout for step in steps), always)
        self.site.check()

    def test_no_change(self) -> None:
        self.assert_follows(script())

    def test_new_fields(self) -> None:
        self.assert_follows(
            script(
                source=f"since: date; {SOURCE_FIELDS}; remark: string",
                store=f"rank: numc(3); {STORE_FIELDS}; weight: float",
                cube=f"{CUBE_FIELDS}; tax: dec(9,2)",
                shop="char(4) { area: int; manager: char(4) time_dependent; floors: int; staff: int time_dependent }",
            )
        )

    def test_wider_types(self) -> None:
        wider = {"amount": "dec(25,4)", "pieces": "dec(21,0)"}
        self.assert_follows(
            script(
                source=replaced(SOURCE_FIELDS, **wider),
                store=replaced(STORE_FIELDS, **wider),
                cube=replaced(CUBE_FIELDS, **wider),
                shop=SHOP.replace("manager: char(4)", "manager: string"),
            )
        )

    def test_wider_types_in_the_key(self) -> None:
        wider = {"doc": "char(30)", "item": "numc(20)", "region": "string"}
        self.assert_follows(
            script(
                source=replaced(SOURCE_FIELDS, **wider),
                store=replaced(STORE_FIELDS, **wider),
                cube=replaced(CUBE_FIELDS, **wider),
                shop=SHOP.replace("char(4) {", "char(20) {"),
            )
        )

    def test_a_new_order(self) -> None:
        fields = "pieces: int; key doc: char(4); amount: dec(7,2); region: char(5); key item: numc(2)"
        self.assert_follows(
            script(
                source=fields,
                store=fields,
                cube="pieces: int; amount: dec(9,2); key region: char(5)",
                shop="char(4) { floors: int; manager: char(4) time_dependent }",
            )
        )

    def test_a_new_order_of_the_key(self) -> None:
        self.site.declare(
            script(store="key item: numc(2); key doc: char(4); region: char(5); amount: dec(7,2); pieces: int")
        )
        self.site.run(PASS_ON)
        self.assertEqual(self.site.run('print orders[1, "B"].amount').stdout, "21.00\n")
        self.assertEqual(self.site.rows("* from sales"), ["NORTH,1.00,1", "SOUTH,32.00,6"])

    def test_one_change_after_another(self) -> None:
        self.site.declare(script(store=f"{STORE_FIELDS}; note: char(2)"))
        self.site.run("select * from orders")
        self.assert_follows(script(store=f"note: char(8); {replaced(STORE_FIELDS, amount='dec(20,3)')}"))

    def test_what_would_lose_something_is_refused_by_field(self) -> None:
        before = self.site.run(EVERYTHING).stdout
        refused = [
            ("amount", script(store=replaced(STORE_FIELDS, amount="dec(6,2)"))),
            ("amount", script(store=replaced(STORE_FIELDS, amount="dec(9,1)"))),
            ("amount", script(cube=replaced(CUBE_FIELDS, amount="dec(9,3)"))),
            ("amount", script(source=replaced(SOURCE_FIELDS, amount="float"), journal=SOURCE_FIELDS)),
            ("amount", script(cube="key region: char(5); pieces: int")),
            ("doc", script(store=replaced(STORE_FIELDS, doc="char(3)"))),
            (
                "region",
                script(
                    store=STORE_FIELDS.replace("region", "key region"),
                    source=SOURCE_FIELDS.replace("region", "key region"),
                ),
            ),
            ("item", script(store=STORE_FIELDS.replace("key item", "item"))),
            ("doc", script(cube=f"key doc: char(4); {CUBE_FIELDS}")),
            ("floors", script(shop=SHOP.replace("floors: int", "floors: date"))),
            ("floors", script(shop=SHOP.replace("; floors: int", ""))),
            ("manager", script(shop=SHOP.replace("char(4) time_dependent", "char(2) time_dependent"))),
        ]
        for number, (field, changed) in enumerate(refused):
            with self.subTest(f"{number}: {field}"):
                self.site.declare(changed)
                self.assertRegex(self.site.run(PASS_ON, status=1).stderr, rf"\b{field}\b")
        self.site.declare(script())
        self.assertEqual(self.site.run(EVERYTHING).stdout, before)

    def test_a_refusal_also_keeps_the_harmless_changes_from_being_followed(self) -> None:
        before = self.site.run(EVERYTHING).stdout
        self.site.declare(script(source=f"{SOURCE_FIELDS}; note: char(2)", shop=SHOP.replace("; floors: int", "")))
        self.site.run(PASS_ON, status=1)
        self.site.declare(script())
        self.assertEqual(self.site.run(EVERYTHING).stdout, before)

    def test_another_kind_of_object_is_refused(self) -> None:
        self.site.declare(
            "cube orders { key doc: char(4); key item: numc(2); key region: char(5); amount: dec(7,2); pieces: int }"
        )
        self.assertIn("orders", self.site.run("select * from orders", status=1).stderr)

    def test_an_object_missing_from_the_script_keeps_its_data(self) -> None:
        before = self.site.run(EVERYTHING).stdout
        self.site.declare("datastore other { key id: int }")
        self.site.run(insert("other", "id", "1") + "rollback other")
        self.site.check()
        self.site.declare(script())
        self.assertEqual(self.site.run(EVERYTHING).stdout, before)
        self.site.check()

    def test_a_renamed_dtp_keeps_its_delta_position_and_error_stack(self) -> None:
        self.site.declare(script().replace("to_sales", "feed_sales").replace("to_orders", "feed_orders"))
        self.site.run("run feed_orders; activate orders; run feed_sales")
        self.assertEqual(self.site.rows("* from sales"), ["NORTH,1.00,1", "SOUTH,32.00,6"])
        self.assertEqual(self.site.rows("doc from feed_orders.errors"), ["D"])
        self.site.run("rollback sales; rollback sales; run feed_sales")
        self.assertEqual(self.site.rows("* from sales"), ["NORTH,1.00,1", "SOUTH,32.00,6"])


class OtherScripts(unittest.TestCase):
    SOURCE = "datasource feed { from = push(); delta = new; key doc: int; amount: int }\n"
    TARGET = "cube totals { amount: int }\ntransformation feed -> totals { corresponding }\n"

    def setUp(self) -> None:
        self.site = Site(self, self.SOURCE + self.TARGET)
        self.site.run(insert("feed", "doc,amount", "1,10") + "run feed -> totals")
        self.site.run(insert("feed", "doc,amount", "2,5"))
        self.site.declare(self.SOURCE)

    def test_purge_spares_what_a_target_of_another_script_has_yet_to_fetch(self) -> None:
        self.site.run('purge feed, older_than: "0s"')
        self.assertEqual(self.site.rows("doc from feed"), ["2"])
        self.site.declare(self.SOURCE + self.TARGET)
        self.site.run("run feed -> totals")
        self.assertEqual(self.site.rows("amount from totals"), ["15"])

    def test_rollback_is_refused_while_a_target_of_another_script_holds_the_data(self) -> None:
        self.site.run("rollback feed")
        self.assertIn("totals", self.site.run("rollback feed", status=1).stderr)
        self.assertEqual(self.site.rows("doc from feed"), ["1"])


class RenamedUpstream(unittest.TestCase):
    SCRIPT = """
datasource list { from = push(); delta = full; key doc: int; amount: int }
datastore staged { kind = write_optimized; doc: int; amount: int }
cube totals { amount: int }
transformation list -> staged { corresponding }
transformation staged -> totals { corresponding }
dtp first_name: list -> staged
"""

    def test_a_complete_load_still_replaces_the_last_behind_a_write_optimized_store(self) -> None:
        site = Site(self, self.SCRIPT)
        site.run(insert("list", "doc,amount", "1,10") + "refresh totals")
        site.declare(self.SCRIPT.replace("first_name", "second_name"))
        site.run(insert("list", "doc,amount", "1,12") + "refresh totals")
        self.assertEqual(site.rows("amount from totals"), ["12"])


if __name__ == "__main__":
    main()
