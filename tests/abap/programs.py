"""Reads the small ABAP programs of this folder.

*# NAME        starts a program. What stands above a file's first program is part of all its programs.
show: a, b.    outputs a line with those values, as a string template gives them.
*> |1|x|       is an expected line.
*! RULE        is the rule of SAP's keyword documentation that the expected lines follow, where the transpiler does not.
"""

import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
HEADING = re.compile(r"^\*# (.+)\n", re.MULTILINE)
SHOW = re.compile(r"show: ((?:'[^']*'|`[^`]*`|[^'`.])+)\.")


@dataclass(frozen=True)
class Program:
    name: str
    text: str
    expected: list[str]
    rule: str

    def code(self) -> str:
        """Plain ABAP that leaves its output in the string `shown`."""

        def statements(show: re.Match[str]) -> str:
            cells = "".join(f"\\|{{ {value} }}" for value in show[1].split(", "))
            return f"shown = shown && |{cells}\\|\\n|."

        return f"DATA shown TYPE string.\n{SHOW.sub(statements, self.text)}"


def marked(text: str, mark: str) -> list[str]:
    return [line.removeprefix(mark) for line in text.splitlines() if line.startswith(mark)]


def all_programs() -> list[Program]:
    programs = []
    for path in sorted(FOLDER.glob("*.abap")):
        shared, *parts = HEADING.split(path.read_text(encoding="utf-8"))
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            rule = " ".join(marked(text, "*! "))
            programs.append(Program(f"{path.name}: {name}", shared + text, marked(text, "*> "), rule))
    return programs
