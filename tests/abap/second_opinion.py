"""Runs the programs of this folder with abaplint's transpiler, and compares what it outputs with their expected lines.

It fails if a program differs and names no rule of SAP's documentation, or names one and does not differ.

Usage: python second_opinion.py NODE_MODULES
"""

import json
import os
import subprocess
import sys

from programs import FOLDER, Program, all_programs


def transpiled_outputs(programs: list[Program], node_modules: str) -> list[list[str]]:
    done = subprocess.run(
        ["node", FOLDER / "transpile.cjs"],
        input=json.dumps([f"{program.code()}\nWRITE shown." for program in programs]),
        env=os.environ | {"NODE_PATH": node_modules},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return [output.splitlines() for output in json.loads(done.stdout)]


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    programs = all_programs()
    agreeing = decided = 0
    for program, lines in zip(programs, transpiled_outputs(programs, sys.argv[1]), strict=True):
        agrees = lines == program.expected
        if agrees == bool(program.rule):
            print(f"{program.name}: {'needs no rule' if agrees else 'differs'}. The transpiler gives:")
            print("".join(f"*> {line}\n" for line in lines))
        elif agrees:
            agreeing += 1
        else:
            decided += 1
    print(f"{len(programs)} programs: {agreeing} agree with the transpiler, SAP's documentation decides {decided}")
    return 0 if agreeing + decided == len(programs) else 1


if __name__ == "__main__":
    sys.exit(main())
