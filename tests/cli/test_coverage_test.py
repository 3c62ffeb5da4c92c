"""`bwchain test --coverage`. A comment in a script says what is reported for its line."""

import re

from harness import ROOT, CommandTest, main

FLOW = """\
import std.calendar
datasource feed { from = push(); delta = full; n: int; text: char(4) }
datastore big { key n: int; size: char(5); twice: int; number: int; text: char(4); month: numc(6) }
datastore idle { key n: int }
function doubled(n: int) -> int {
  for i in 1..n - 100 {  # `for i in 1..n - 100` never runs its body
    if i == 3 { return 0 }
  }
  return 2 * n
}
function unused() -> int { return if true then 1 else 2 }  # function unused never runs
transformation feed -> big {
  start routine { delete package where n == 0 }  # `delete package where n == 0` never deletes a row
  corresponding
  size = if n > 5 then "LARGE" else "SMALL"  # `n > 5` is never true
  twice = routine {
    if n < 0 { fail "negative" }  # `n < 0` is never true
    match text {  # `match text` never meets a value that has no arm
      "1" => return 1
      "2", "3" => { return doubled(n) }
      "4" => return 4  # `"4" => return 4` is never taken
    }
    return 0
  }
  number = try(int(text), or_else: 0)  # `try(int(text), or_else: 0)` never falls back
  month = calmonth("2026-01-01")
  end routine {
    for row in package {
      if row.n > 0 and row.twice > 0 { row.text = "X" }  # `row.n > 0 and row.twice > 0` is never false
    }
  }
}
dtp move: feed -> big { filter = n != 9 }  # `n != 9` is never false
transformation feed -> idle { n = n }  # feed -> idle never runs
"""


def script_that_loads(*rows):
    lines = "".join(f"| {n} | {text} |\n" for n, text in rows)
    return f'import "flow.chain"\ntest "t" {{ insert feed {{\n| n | text |\n{lines}}}; run move }}'


class Coverage(CommandTest):
    def report(self, *arguments):
        output = self.bwchain("test", "--coverage", "--quiet", *arguments).stdout
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines() if line[:1] == "|"]
        return {row[0]: row[2:] for row in rows[1:]}, re.findall(r"^flow\.chain:(\d+): (.*)", output, re.MULTILINE)

    def test_each_kind_of_place_and_scripts_that_share_a_file(self):
        self.write("flow.chain", FLOW)
        self.write("a.chain", script_that_loads((1, "1")))
        self.write("b.chain", script_that_loads((2, "2")))
        shares, missed = self.report()
        lines = enumerate(FLOW.splitlines(), 1)
        self.assertEqual(missed, [(str(number), line.split("# ")[1]) for number, line in lines if "# " in line])
        self.assertEqual(
            shares,
            {
                "function doubled": ["", "1 of 4", "25%"],
                "function unused": ["", "0 of 3", "0%"],
                "feed -> big": ["6 of 6", "9 of 16", "68%"],
                "filter of move": ["", "1 of 2", "50%"],
                "feed -> idle": ["0 of 1", "", "0%"],
                "all": ["6 of 7", "11 of 25", "53%"],
            },
        )

    def test_the_other_ways_are_noticed(self):
        self.write("flow.chain", FLOW)
        self.write("a.chain", script_that_loads((0, ""), (9, ""), (104, "3"), (4, "4"), (5, "no"), (1, "1")))
        self.assertEqual([line for line, _ in self.report()[1]], ["11", "17", "34"])

    def test_a_rule_of_all_groups_counts_once_and_one_behind_a_skip_is_missed(self):
        self.write(
            "flow.chain",
            """
            datasource feed { from = push(); delta = new; n: int }
            cube halves { key n: int; key half: int; amount: int }
            transformation feed -> halves {
              n = n
              group { half = 1; amount = 1 }
              group { half = routine { skip }
                amount = 2 }
            }
            test "t" { insert feed {\n| n |\n| 1 |\n}; run feed -> halves }
            """.replace("\n            ", "\n"),
        )
        shares, missed = self.report()
        self.assertEqual((shares["all"][0], missed), ("4 of 5", [("7", "the rule for `amount` never runs")]))

    def test_it_changes_no_result(self):
        self.assertIn(" 0 failed", self.bwchain("test", "--coverage", ROOT / "examples").stdout)


if __name__ == "__main__":
    main()
