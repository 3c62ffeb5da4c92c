"""Runs each program of tests/abap as a field routine, and compares what it outputs with its expected lines.

Usage: python abap_test.py BWCHAIN_EXECUTABLE
"""

import json
import re

from abap.programs import all_programs
from cli.harness import CommandTest, main

# From this many rows on, a kernel is optimised.
MANY_ROWS = 50_000


class Programs(CommandTest):
    def check_with(self, row_count):
        """Each program runs for two records, so that it also shows whether its data starts afresh."""
        programs = all_programs()
        self.write("rows.csv", "n\n" + "".join(f"{n}\n" for n in range(row_count)))
        declarations = ['datasource rows { from = csv("rows.csv"); n: int }']
        processes = ["load rows"]
        for number, program in enumerate(programs):
            self.write(f"{number}.abap", f"* {program.name}\n{program.code()}\nRESULT = shown.")
            rules = f'n = n; shown = routine abap("{number}.abap")'
            declarations += [
                f"datastore shown_{number} {{ key n: int; shown: string }}",
                f"transformation rows -> shown_{number} {{ {rules} }}",
                f"dtp run_{number}: rows -> shown_{number} {{ filter = n < 2 }}",
            ]
            processes += [f"run run_{number}", f"activate shown_{number}", f"select * from shown_{number}"]
        self.write("programs.chain", "\n".join(declarations + processes))
        output = self.bwchain("run", "programs.chain", "--quiet", "--format", "json").stdout
        tables = [json.loads(table) for table in re.findall(r"^\[.*?\]$", output, re.MULTILINE | re.DOTALL)]
        for program, rows in zip(programs, tables, strict=True):
            with self.subTest(program.name):
                self.assertEqual([row["shown"].splitlines() for row in rows], [program.expected] * 2)

    def test_with_the_quick_compiler(self):
        self.check_with(2)

    def test_with_the_optimising_compiler(self):
        self.check_with(MANY_ROWS)


if __name__ == "__main__":
    main()
