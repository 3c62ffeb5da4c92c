"""Checks an ABAP text as the routine of a small flow."""

import re
import textwrap

from harness import CommandTest

STORES = """
characteristic product: char(10) { category: char(8) }
datasource feed { from = push(); key doc: int; day: date; product; amount: dec(11,2); note: char(20) }
datastore orders { key doc: int; day: date; product; amount: dec(11,2); note: char(20) }
"""
END_ROUTINE = 'end routine abap("r.abap")'
DIAGNOSTIC = re.compile(r"^r\.abap:(\d+):\d+: (?:error|warning): .* \[([a-z-]+)\]$", re.MULTILINE)
QUOTED_SOURCE = re.compile(r"^ *\d* \|.*$", re.MULTILINE)


class AbapTest(CommandTest):
    def check(self, routine, status, rules=END_ROUTINE):
        self.write("flow.chain", f"{STORES}transformation feed -> orders {{ corresponding; {rules} }}\n")
        self.write("r.abap", routine)
        return self.bwchain("check", "flow.chain", status=status).stderr

    def assert_one(self, report, line, mistake, *phrases):
        self.assertEqual(DIAGNOSTIC.findall(report), [(str(line), mistake)], report)
        self.assert_mentions(" ".join(QUOTED_SOURCE.sub("", report).split()), *phrases)


def marked_line(routine):
    """The number of the line that has the comment `"here`."""
    text = textwrap.dedent(routine).lstrip("\n")
    return text.count("\n", 0, text.index('"here')) + 1
