"""Checks that each wrong script in tests/refused gives exactly one diagnostic, and that every mistake has a script.

A case starts at a line `# refused ID: WORDS ... MORE WORDS`, and its message, notes and cures must hold those words.
What stands above a file's first case is part of all its cases. A line `# flags: ...` adds to the command line,
and lines `#| ...` make the file `case.abap`.

Usage: python diagnostics_test.py BWCHAIN_EXECUTABLE
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent
MISTAKES = TESTS.parent / "compiler" / "check" / "mistakes.h"
HEADING = re.compile(r"^# refused ([a-z-]+): (.+)$", re.MULTILINE)
REPORTED_ID = re.compile(r"^(?:\S+ )?(?:error|warning): .* \[([a-z-]+)\]$", re.MULTILINE)
WARNINGS = {"unlinked-steps", "abap-latent-fault"}
# The tests in cli/ generate the scripts for these.
GENERATED = {"too-large", "too-many-mistakes"}
QUOTED_SOURCE = re.compile(r"^ *\d* \|.*$", re.MULTILINE)


@dataclass(frozen=True)
class Case:
    place: str
    mistake: str
    phrases: list[str]
    script: str


def cases_in(file: Path) -> Iterator[Case]:
    text = file.read_text(encoding="utf-8")
    headings = list(HEADING.finditer(text))
    shared = text[: headings[0].start()]
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    for heading, end in zip(headings, ends, strict=True):
        line = text.count("\n", 0, heading.start()) + 1
        # Blank lines stand in for the other cases, so that line numbers are the file's.
        padding = "\n" * text.count("\n", len(shared), heading.start())
        script = shared + padding + text[heading.start() : end]
        yield Case(f"{file.name}:{line}", heading[1], heading[2].split(" ... "), script)


def complaint_about(case: Case, executable: Path, folder: Path) -> str | None:
    (folder / "case.chain").write_text(case.script, encoding="utf-8")
    abap = re.findall(r"^#\| ?(.*\n)", case.script, re.MULTILINE)
    (folder / "case.abap").write_text("".join(abap), encoding="utf-8")
    flags = " ".join(re.findall(r"^# flags: (.+)$", case.script, re.MULTILINE)).split()
    command = [str(executable), "check", "case.chain", *flags]
    checked = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=60, check=False)
    reported = REPORTED_ID.findall(checked.stderr)
    if checked.returncode != (0 if case.mistake in WARNINGS else 2) or reported != [case.mistake]:
        return f"expected only {case.mistake}, but got {reported} and status {checked.returncode}\n{checked.stderr}"
    prose = " ".join(QUOTED_SOURCE.sub("", checked.stderr).split())
    missing = [phrase for phrase in case.phrases if phrase not in prose]
    return f"the message lacks {missing}\n{checked.stderr}" if missing else None


def main() -> int:
    executable = Path(sys.argv[1]).resolve()
    cases = [case for file in sorted((TESTS / "refused").glob("*.chain")) for case in cases_in(file)]
    with tempfile.TemporaryDirectory() as folder:
        complaints = [
            f"{case.place}: {complaint}"
            for case in cases
            if (complaint := complaint_about(case, executable, Path(folder)))
        ]
    declared = set(re.findall(r'Mistake \w+\{\s*"([a-z-]+)"', MISTAKES.read_text(encoding="utf-8")))
    covered = {case.mistake for case in cases} | GENERATED
    complaints += [f"no case in tests/refused gives {mistake}" for mistake in sorted(declared - covered)]
    complaints += [f"{MISTAKES.name} does not declare {mistake}" for mistake in sorted(covered - declared)]
    for complaint in complaints:
        print(complaint)
    print(f"{len(cases)} cases, {len(complaints)} complaints")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
