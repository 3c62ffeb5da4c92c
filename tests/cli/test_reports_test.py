"""`bwchain test`: which tests it runs, and what it says of them on the terminal and in JUnit's XML."""

import json
import re
import textwrap
from xml.etree import ElementTree

from harness import CommandTest, main


class Tests(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a/good.chain", 'print "top level"\ntest "adds" { expect 1 + 1 == 2 }\n')
        self.write("b/bad.chain", 'test "multiplies" { expect 2 * 2 == 5 }\n')

    def test_a_folder_is_searched_and_top_level_processes_stay_out(self):
        output = self.bwchain("test", "a", "--verbose").stdout
        self.assert_mentions(output, "adds", "1 passed, 0 failed")
        self.assertNotIn("top level", output)

    def test_a_failed_test_exits_with_1(self):
        self.assert_mentions(self.bwchain("test", status=1).stdout, "FAIL b/bad.chain:1", "1 passed, 1 failed")

    def test_filter(self):
        self.assertIn("1 passed, 0 failed", self.bwchain("test", "--filter", "add").stdout)

    def test_finding_no_test_is_a_failure(self):
        self.write("c/plain.chain", "print 1")
        for arguments in [["c"], ["--filter", "divides"]]:
            self.assertIn("no test was found", self.bwchain("test", *arguments, status=1).stderr)

    def test_the_filter_ignores_letter_case(self):
        self.assertIn("1 passed, 0 failed", self.bwchain("test", "--filter", "ADD").stdout)

    def test_a_script_that_is_named_twice_runs_once(self):
        self.assertIn("1 passed, 0 failed", self.bwchain("test", "a", "./a/good.chain").stdout)

    def test_a_script_with_mistakes_keeps_no_other_from_running(self):
        self.write("a/broken.chain", "cube {")
        done = self.bwchain("test", "a", status=2)
        self.assertIn("1 passed, 0 failed, 1 script with mistakes", done.stdout)
        self.assertIn("a/broken.chain:1", done.stderr)


class SideBySide(CommandTest):
    def test_tests_come_in_their_order_each_with_its_own_log_and_stores(self):
        script = """
            datastore seen { kind = direct; key n: int }
            function slow(rounds: int) -> int { var s = 0; for i in 1..rounds { s += i mod 7 }; return s }
        """
        for n in range(40):
            script += f'test "number {n}" {{ insert seen {{\n| n |\n| {n} |\n}}; expect slow({(40 - n) ** 4}) > 0\n'
            script += 'print "has {{}}"; select * from seen; expect count(seen) == 1 }\n'
        self.write("many.chain", script)
        output = self.bwchain("test", "--threads", "8", "--verbose", "--timings", "times").stdout
        self.assertEqual(
            re.findall(r"number (\d+)\n.*?\| (\d+) +\|", output, re.DOTALL), [(str(n),) * 2 for n in range(40)]
        )
        processes = [json.loads(line)["process"] for line in (self.folder / "times").read_text().splitlines()]
        self.assertEqual(processes, ["insert", "select"] * 40)

    def test_kernels_that_share_their_code_still_name_their_own_lines(self):
        self.write("twins.chain", "".join(f'test "{n}" {{ let zero = 0; print 1 / zero }}\n' for n in range(1, 4)))
        output = self.bwchain("test", status=1).stdout
        self.assertEqual(re.findall(r"twins\.chain:(\d)", output), list("112233"))


STORE = """
datastore stock { kind = direct; key plant: char(4); key item: int; name: string; amount: dec(9,2) }
chain fill {
  insert stock {
    | plant | item | name  | amount |
    | A     | 1    | bolt  | 10     |
    | A     | 2    | nut   | 20     |
    | B     | 1    | a|b   | 30     |
    | B     | 2    | screw | 40     |
  }
}
""".replace("a|b  ", '"a|b"')


class Differences(CommandTest):
    def failure(self, expect):
        """The first row of the literal is in line 6."""
        self.write("store.chain", STORE)
        self.write("t.chain", f'import "store.chain"\ntest "t" {{\nrun fill\n{textwrap.dedent(expect).strip()}\n}}')
        lines = [line[7:] for line in self.bwchain("test", "t.chain", "-q", status=1).stdout.splitlines()[1:-1]]
        return "\n".join(lines).removeprefix("t.chain:4: the rows are not as expected: ")

    def check(self, expect, report):
        self.assertEqual(self.failure(expect), textwrap.dedent(report).strip())

    def test_the_key_tells_a_changed_row_from_a_missing_one(self):
        self.check(
            """
            expect stock {
              | name  | item | plant | amount |
              | bolt  | 1    | A     | 10     |
              |       | 2    | A     | 21     |
              | screw | 3    | B     | 40     |
            }""",
            """
            1 missing, 2 surplus, 1 differing, 1 the same (expected -> actual)
            |           | line | name      | item | plant | amount         |
            | missing   | 8    | screw     | 3    | B     | 40.00          |
            | surplus   |      | "a|b"     | 1    | B     | 30.00          |
            | surplus   |      | screw     | 2    | B     | 40.00          |
            | differing | 7    | "" -> nut | 2    | A     | 21.00 -> 20.00 |""",
        )

    def test_without_the_key_the_first_columns_name_a_row(self):
        self.check(
            """
            expect (select plant, sum(amount) as total from stock group by plant) {
              | plant | total |
              | B     | 30    |
              | C     | 30    |
            }""",
            """
            1 missing, 1 surplus, 1 differing (expected -> actual)
            |           | line | plant | total          |
            | missing   | 7    | C     | 30.00          |
            | surplus   |      | A     | 30.00          |
            | differing | 6    | B     | 30.00 -> 70.00 |""",
        )

    def test_rows_that_agree_in_most_columns_are_one(self):
        self.check(
            """
            expect stock where item == 2 {
              | name  | plant | amount |
              | nuts  | A     | 20     |
              | screw | B     | 40     |
            }""",
            """
            1 differing, 1 the same (expected -> actual)
            |           | line | name        | plant | amount |
            | differing | 6    | nuts -> nut | A     | 20.00  |""",
        )

    def test_equal_rows_are_counted(self):
        self.check(
            "expect stock {\n| plant |\n| A |\n| A |\n| A |\n| B |\n}",
            """
            1 missing, 1 surplus, 3 the same
            |         | line | plant |
            | missing | 8    | A     |
            | surplus |      | B     |""",
        )

    def test_a_wrong_order(self):
        self.check(
            "expect (select * from stock order by amount) {\n| amount |\n| 10 |\n| 20 |\n| 40 |\n| 30 |\n}",
            """
            from row 3 on, they come in this order
            |       | line | amount |
            | row 3 | 9    | 30.00  |
            | row 4 | 8    | 40.00  |""",
        )

    def test_a_long_list_is_cut_and_counted(self):
        report = self.failure("expect stock {\n| item |\n" + "| 9 |\n" * 1500 + "}").splitlines()
        self.assertEqual(
            (report[0], len(report), report[-1]), ("1,500 missing, 4 surplus", 27, "and 1,480 more missing")
        )


class Junit(CommandTest):
    def report(self, status, *arguments):
        self.bwchain("test", "--junit", "out/report.xml", *arguments, status=status)
        return ElementTree.parse(self.folder / "out/report.xml").getroot()

    def test_counts_places_and_messages(self):
        self.write("a.chain", 'test "good" { }\n\ntest "bad" { print "hello"; expect 1 > 2 }')
        self.write("b.chain", "cube {")
        self.write("c.chain", "print 1")
        root = self.report(2)
        counts = [[suite.get(name) for name in ("name", "tests", "failures", "errors")] for suite in (root, *root)]
        self.assertEqual(counts, [["bwchain", "3", "1", "1"], ["a.chain", "2", "1", "0"], ["b.chain", "1", "0", "1"]])
        good, bad, wrong = root.iter("testcase")
        self.assertEqual((len(good), bad.get("name"), bad.get("file"), bad.get("line")), (0, "bad", "a.chain", "3"))
        self.assertEqual(bad.find("failure").get("message"), "a.chain:3: `1 > 2` does not hold")
        self.assertEqual(bad.findtext("system-out"), "hello\n")
        self.assertIn("b.chain:1", wrong.findtext("error"))

    def test_any_name_and_message_gives_valid_xml(self):
        self.write("odd.csv", "text\n\x01\x1b\ufffe\uffff]]>\n".encode())
        script = """
            datasource odd { from = csv("odd.csv"); text: string }
            test "<ä & \\"b\\">\\n]]>" { load odd; for row in odd { print row.text; expect row.text == "" } }
        """
        self.write("a&<\x02\udcff.chain", script)
        case = self.report(1).find("testsuite/testcase")
        self.assertEqual(case.get("name"), '<ä & "b">\ufffd]]>')
        self.assertEqual(case.get("file"), "a&<\ufffd\ufffd.chain")
        self.assert_mentions(case.findtext("failure"), "row.text is ", "]]>")

    def test_no_test_leaves_no_older_report(self):
        self.write("a.chain", 'test "good" { }')
        self.assertEqual(self.report(0).get("tests"), "1")
        self.assertEqual(self.report(1, "--filter", "other").get("tests"), "0")

    def test_a_report_that_cannot_be_written_is_a_failure(self):
        self.write("a.chain", 'test "good" { }')
        self.assertIn("cannot write .", self.bwchain("test", "--junit", ".", status=1).stderr)


if __name__ == "__main__":
    main()
