"""`bwchain test --update` rewrites expected tables, and nothing else."""

import random
import textwrap

from harness import CommandTest, main

STORE = """\
datastore stock { kind = direct; key item: char(6) alpha; name: string; amount: dec(9,2) }
chain fill {
  insert stock {
    | item | name  | amount |
    | 1    | bolt  | 10     |
    | 2    | Größe | 20     |
    | 3    | "a|b" | 30     |
  }
}
"""
WRONG = "expect stock where amount > 25 {\n  | amount |\n  | 31     |\n}\n"
RIGHT = WRONG.replace("31   ", "30.00")


def script(body):
    return (
        'import "store.chain"\ntest "t" {\n  run fill\n'
        + textwrap.indent(textwrap.dedent(body).strip(), "  ")
        + "\n}\n"
    )


class Update(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("store.chain", STORE)

    def update(self, before, after, *arguments, status=0):
        path = self.write("t.chain", before.encode())
        done = self.bwchain("test", "--update", *arguments, status=status)
        self.assertEqual(path.read_bytes().decode(), after)
        return done

    def refused(self, text, *reasons, arguments=()):
        done = self.update(text, text, *arguments, status=1)
        self.assert_mentions(done.stderr, "not updated", *reasons)
        self.assertNotIn("updated", done.stdout)

    def test_a_row_lost_to_the_error_stack_is_told_of(self):
        flow = """
            datasource parts { from = push(); delta = full; key n: int }
            datastore shares { key n: int; share: dec(5,2) }
            transformation parts -> shares { corresponding; share = 1 / n }
            dtp move: parts -> shares { errors = stack }
            test "t" {
              insert parts {\n| n |\n| 0 |\n}
              refresh shares
              expect shares {\n| n |\n| 0 |\n}
            }"""
        self.write("t.chain", flow)
        self.assert_mentions(self.bwchain("test", "--update").stderr, "the new table is from a run", "division by zero")

    def test_a_report_never_takes_the_place_of_a_script(self):
        for flag in ("--junit", "--timings"):
            self.assertIn("overwrite the script", self.bwchain("test", flag, "store.chain", status=2).stderr)
        self.assertEqual((self.folder / "store.chain").read_text(), STORE)

    def test_comments_columns_order_and_spellings_stay(self):
        before = """
            expect stock {  # all of it
              | Amount | `item` |  # header
              # the largest
              | 30 | 3 |
              # sold out
              | 5 | 9 | # since May

              | 11 | 1 |   # the first
              # the end
            }"""
        after = """
            expect stock {  # all of it
              | Amount | `item` |  # header
              # the largest
              | 30     | 3      |
              # sold out
              # since May

              | 10.00  | 1      |   # the first
              | 20.00  | 000002 |
              # the end
            }"""
        done = self.update(script(before), script(after))
        self.assert_mentions(done.stdout, "updated 1 table in t.chain", "1 passed, 0 failed")

    def test_a_sorted_table_stays_sorted(self):
        before = "expect stock {\n  | item | name |\n  | 1 | bolt |\n  | 3 | |\n}"
        after = (
            'expect stock {\n  | item   | name  |\n  | 1      | bolt  |\n  | 000002 | Größe |\n  | 3      | "a|b" |\n}'
        )
        self.update(script(before), script(after))

    def test_rows_move_with_their_comments_where_the_order_counts(self):
        select = "expect (select * from stock order by amount desc) {\n  | amount |\n"
        rows = ["  | 10     | # low\n", "  # middle\n  | 20     |\n", "  | 30     |\n"]
        self.update(script(select + "".join(rows) + "}"), script(select + "".join(reversed(rows)) + "}"))

    def test_a_header_alone_is_filled_in_and_a_table_may_become_empty(self):
        rest = "; print 1\nexpect stock where false {\n  | item |\n  | 1 | # gone\n}"
        before = "expect stock where amount > 25 { | amount | }" + rest
        after = RIGHT.strip() + rest.replace("| 1 | ", "")
        self.assertIn("updated 2 tables", self.update(script(before), script(after)).stdout)

    def test_line_ends_a_byte_order_mark_and_tabs_stay(self):
        def as_saved(text):
            return "\ufeff" + text.replace("\n", "\r\n").replace("\n    ", "\n\t\t").removesuffix("\r\n")

        before = "expect stock where amount > 15 {\n  | amount |\n  # low\n  | 20 | # same\n}"
        after = "expect stock where amount > 15 {\n  | amount |\n  # low\n  | 20     | # same\n  | 30.00  |\n}"
        self.update(as_saved(script(before)), as_saved(script(after)))

    def test_a_table_that_is_met_is_not_touched(self):
        text = script("expect stock where amount > 25 {\n|amount|\n|30|\n}")
        self.assertNotIn("updated", self.update(text, text).stdout)

    def test_a_link_and_permissions_stay(self):
        real = self.write(".real/t.chain", script(WRONG))
        real.chmod(0o666)
        (self.folder / "t.chain").symlink_to(real)
        self.bwchain("test", "--update")
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), (script(RIGHT), 0o666))
        self.assertEqual(sorted(path.name for path in real.parent.iterdir()), ["t.chain"])

    def test_a_read_only_file_stays(self):
        path = self.write("t.chain", script(WRONG))
        path.chmod(0o444)
        self.assertIn("t.chain is not updated: it is read-only", self.bwchain("test", "--update", status=1).stderr)
        self.assertEqual(path.read_text(), script(WRONG))

    def test_a_test_that_fails_otherwise_changes_nothing(self):
        self.refused(script(WRONG + "print 1 / (count(stock) - 3)"), "would still fail", "t.chain:8")
        self.refused(script(WRONG + "expect count(stock) == 4"), "does not hold")
        self.refused(script(f'expect error "rows" {{\n{WRONG}}}'), "expected an error, but there is none")

    def test_a_failing_test_keeps_no_other_from_being_updated(self):
        other = 'test "other" { expect false }\n'
        self.update(script(WRONG) + other, script(RIGHT) + other, status=1)

    def test_a_table_in_a_loop(self):
        self.update(script(f"for i in 1..3 {{\n{WRONG}}}"), script(f"for i in 1..3 {{\n{RIGHT}}}"))
        for first in (10, 11):
            loop = f"for i in 1..2 {{ expect stock where amount == 10 * i {{\n| amount |\n| {first} |\n}} }}"
            self.refused(script(loop), 'the test "t" meets it with different rows')

    def test_a_chain_that_two_scripts_import_is_updated_once(self):
        shared = self.write("lib/shared.chain", f'import "../store.chain"\nchain look {{ step one {{\n{WRONG}}} }}\n')
        for name in ("a", "b"):
            self.write(f"{name}.chain", 'import "lib/shared.chain"\ntest "t" { run fill; run look }')
        self.assertIn("updated 1 table in lib/shared.chain", self.bwchain("test", "--update").stdout)
        self.assertIn(RIGHT, shared.read_text())

    def test_a_shared_chain_is_not_changed_against_a_test_even_if_that_is_filtered_out(self):
        text = f'chain look {{\n{RIGHT}}}\ntest "empty" {{ run look }}\n' + script("run look")
        for arguments in ([], ["--filter", "empty"]):
            self.refused(text, 'the tests "empty" and "t" meet it with different rows', arguments=arguments)

    def test_the_filter_chooses_what_is_updated(self):
        other = f'test "second" {{\nrun fill\n{WRONG}}}\n'
        self.update(script(WRONG) + other, script(WRONG) + other.replace(WRONG, RIGHT), "--filter", "second")

    def test_a_value_that_no_cell_can_spell(self):
        self.refused(
            script('expect (select "a\\nb" as text) { | text | }'), "no cell can spell `a\\nb` of the column text"
        )

    def test_too_many_rows(self):
        self.write("n.csv", "n\n" + "1\n" * 10_001)
        text = 'datasource many { from = csv("n.csv"); n: int }\ntest "t" { load many; expect many { | n | } }'
        self.refused(text, "10,001 rows")

    def test_any_table_is_mended_in_one_go(self):
        chance = random.Random(1)
        cells = {
            "string": ["", "a", '" a "', '"""q"""', '"|"', "# }", "日本", "a\\nb"],
            "dec(9,2)": ["", "-0.5", "12"],
            "float": ["0.1", "1e300", "-3"],
            "date": ["", "2026-02-28"],
            "time": ["", "24:00:00"],
            "timestamp": ["", "2026-01-01 10:00:00.000001"],
            "bool": ["true", "false"],
            "numc(4)": ["", "12"],
        }
        fields = "; ".join(f"c{i}: {name}" for i, name in enumerate(cells))

        def table(columns):
            rows = [[chance.choice(list(cells.values())[i]) for i in columns] for _ in range(chance.randrange(6))]
            lines = ["| " + " | ".join(row) + " |" for row in [[f"c{i}" for i in columns], *rows]]
            return (
                "{"
                + chance.choice(["\n", " "])
                + "".join(line + chance.choice(["\n", " # note\n", "\n# note\n"]) for line in lines[:-1])
                + lines[-1]
                + chance.choice(["\n}", " }"])
            )

        text = f"datasource feed {{ from = push(); {fields} }}\n"
        for number in range(150):
            target = chance.choice(["feed", "(select * from feed order by c1 desc)"])
            columns = chance.sample(range(len(cells)), chance.randint(1, 4))
            text += (
                f'test "{number}" {{\ninsert feed {table(range(len(cells)))}\nexpect {target} {table(columns)}\n}}\n'
            )
        path = self.write("t.chain", text)
        self.assertIn("150 passed", self.bwchain("test", "--update").stdout)
        self.assertEqual(path.read_text().count("# note"), text.count("# note"))
        self.assertNotIn("updated", self.bwchain("test", "--update").stdout)


if __name__ == "__main__":
    main()
