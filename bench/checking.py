"""Times `bwchain check` on scripts of several shapes, at 10,000 and 100,000 lines, in processor time of the process."""

import argparse
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from options import executable

FIELDS = "key id: int; region: char(4); amount: dec(15,2)"
FEED = f"datasource feed {{ from = push(); delta = new; {FIELDS} }}\n"
STORE = f"datastore store {{ {FIELDS} }}\n"


def repeated(lines: int, part: str) -> str:
    """Copies of `part`, with each one's number for @ and the number before it for %."""
    numbers = range(1, lines // part.count("\n") + 1)
    return "".join(part.replace("@", str(number)).replace("%", str(number - 1)) for number in numbers)


def objects(lines: int) -> str:
    return repeated(
        lines,
        "characteristic c@: char(8) { name: string }\nkeyfigure k@: dec(15,2)\n"
        "datastore d@ { key c@; k@ }\ncube q@ { key c@; k@ }\nview v@ = select c@.name as name, k@ from q@\n",
    )


def flows(lines: int) -> str:
    return repeated(
        lines,
        f"datasource s@ {{ from = push(); delta = aim; {FIELDS} }}\ndatastore d@ {{ {FIELDS} }}\n"
        "cube q@ { key region: char(4); amount: dec(15,2) }\n"
        "transformation s@ -> d@ { corresponding; region = upper(region) }\ntransformation d@ -> q@ { corresponding }\n"
        "dtp in@: s@ -> d@ { filter = id > 0 }\ndtp out@: d@ -> q@\nrun in@; activate d@; run d@ -> q@\n",
    )


def long_flow(lines: int) -> str:
    stage = f"datastore d@ {{ {FIELDS} }}\ntransformation d% -> d@ {{ corresponding }}\ndtp t@: d% -> d@\n"
    return f"datastore d0 {{ {FIELDS} }}\n{repeated(lines, stage)}refresh d{lines // 3}\n"


def many_sources(lines: int) -> str:
    source = (
        f"datasource s@ {{ from = push(); delta = new; {FIELDS} }}\ntransformation s@ -> total {{ corresponding }}\n"
    )
    return "cube total { key region: char(4); amount: dec(15,2) }\n" + repeated(lines, source + "dtp t@: s@ -> total\n")


def long_routine(lines: int) -> str:
    body = repeated(lines, "let v@ = amount * @ + sum\nif v@ > 100 { sum = v@ / 2 }\n")
    routine = f"routine {{\nvar sum: dec = 0\n{body}return sum\n}}"
    return (
        f"{FEED}{STORE}transformation feed -> store {{\ncorresponding\namount = {routine}\n}}\ndtp t: feed -> store\n"
    )


def functions(lines: int) -> str:
    return repeated(lines, "const c@ = @\nfunction f@(n: int) -> int {\nreturn n + c@\n}\nprint f@(1)\n")


def wide_stores(lines: int) -> str:
    width = 3_300
    fields = "key id: int\n" + repeated(width, "f@: dec(15,2)\n")
    rules = repeated(width, "f@ = f@ + 1\n")
    stores = f"datastore a@ {{\n{fields}}}\ndatastore b@ {{\n{fields}}}\n"
    return repeated(lines, f"{stores}transformation a@ -> b@ {{\nid = id\n{rules}}}\n")


def tests(lines: int) -> str:
    table = "| id | amount |\n| @ | 1.50 |\n"
    test = f'test "case @" {{\ninsert feed {{\n{table}}}\nrefresh store\nexpect store {{\n{table}}}\n}}\n'
    return f"{FEED}{STORE}transformation feed -> store {{ corresponding }}\n{repeated(lines, test)}"


def long_table(lines: int) -> str:
    return f"{STORE}insert store {{\n| id | region | amount |\n{repeated(lines, '| @ | EAST | @.50 |\n')}}}\n"


def long_chain(lines: int) -> str:
    stage = f"datastore d@ {{ {FIELDS} }}\ntransformation d% -> d@ {{ corresponding }}\n"
    steps = repeated(lines // 3, "step s@ after s% { run d% -> d@; activate d@ }\n")
    return f"datastore d0 {{ {FIELDS} }}\n{repeated(lines // 3 * 2, stage)}chain c {{\nstep s0 {{ }}\n{steps}}}\n"


def chains(lines: int) -> str:
    return STORE + repeated(
        lines, 'chain c@ {\nschedule = every("1h")\nstep a { activate store }\nstep b after a { print @ }\n}\n'
    )


def processes(lines: int) -> str:
    return STORE + repeated(lines, "let v@ = store[@].amount\nprint v@ + 1\n")


def mistakes(lines: int) -> str:
    return repeated(lines, f"datastore orders@ {{ {FIELDS} }}\nactivate ordres@\nconst rate@ = @\nprint raet@\n")


SHAPES: dict[str, Callable[[int], str]] = {
    "objects": objects,
    "flows": flows,
    "long_flow": long_flow,
    "many_sources": many_sources,
    "long_routine": long_routine,
    "functions": functions,
    "wide_stores": wide_stores,
    "tests": tests,
    "long_table": long_table,
    "long_chain": long_chain,
    "chains": chains,
    "processes": processes,
    "mistakes": mistakes,
}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_to_check(bwchain: Path, script: Path, status: int) -> float:
    start = processor_seconds()
    result = subprocess.run([bwchain, "check", script], capture_output=True, text=True)
    if result.returncode != status:
        raise SystemExit(f"{script.name} ended with status {result.returncode}:\n{result.stderr[:1000]}")
    return processor_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("executable", type=executable)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for shape in options.shapes:
            script = Path(folder) / f"{shape}.chain"
            status = 2 if shape == "mistakes" else 0
            medians = []
            for lines in (10_000, 100_000):
                script.write_text(SHAPES[shape](lines))
                runs = (seconds_to_check(options.executable, script, status) for _ in range(options.runs))
                medians.append(statistics.median(runs))
            print(f"{shape:14} {medians[0]:6.2f} s {medians[1]:6.2f} s {medians[1] / medians[0]:5.1f} times")


if __name__ == "__main__":
    main()
