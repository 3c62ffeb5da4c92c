"""Times the jobs of examples/abap on generated rows: written in bwchain, in old ABAP, and in ABAP 7.40.

Each version runs in a process of its own, in memory. The three must give the same rows. The figures are the best of
the runs, and those of ABAP are ratios to bwchain's. A whole load is reading the file, the DTP and the activation.
"""

import hashlib
import json
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from options import workload_parser

EXAMPLES = Path(__file__).resolve().parent.parent / "examples/abap"
VERSIONS = "chain", "old", "new"
TODAY = date(2026, 4, 15)
DAYS = [str(TODAY - timedelta(back)) for back in range(1000)]
COMPANIES = "1000", "2000", "3000", "4000"
MATERIALS, CENTERS, ACCOUNTS = 50_000, 5_000, 2_000

type Row = tuple[object, ...]


@dataclass(frozen=True)
class Job:
    """Rows have their cells in the order of the fields."""

    row: Callable[[int], Row]
    lookup: str = ""
    """The name of a table that the job reads, and its columns."""
    lookup_rows: Callable[[], Iterable[Row]] = tuple
    loads: int = 1
    """Only the last is timed; those before it fill the target."""


def amount() -> str:
    return f"{random.randrange(1, 1_000_000) / 100:.2f}"


def day(within: int = len(DAYS)) -> str:
    return DAYS[random.randrange(within)]


def period() -> str:
    return f"{random.randrange(2024, 2027)}{random.randrange(1, 13):03}"


def account(number: int) -> str:
    return f"{100_000 + 400 * number:010}"


def posting(number: int) -> Row:
    return number, random.choice(COMPANIES), account(random.randrange(ACCOUNTS))


def reference() -> str:
    return random.choice(("INV-{}", "INV-{}/2", "po {}", "#Ref  {}!")).format(random.randrange(10**8))


def intervals() -> Iterator[Row]:
    for center in range(CENTERS):
        for year in range(2024, 2027):
            yield f"C{center}", f"{year}-01-01", f"{year}-12-31", f"P{random.randrange(200)}"


def mappings() -> Iterator[Row]:
    yield "1000", "*", "OTHER"
    for number in range(ACCOUNTS):
        for company in (*COMPANIES, "*"):
            if random.random() < 0.5:
                yield company, account(number), f"L{random.randrange(100)}"


JOBS = {
    "01_drop_rows": Job(lambda n: (*posting(n), random.randrange(1, 15), amount())),
    "02_control_table": Job(
        lambda n: (n, f"P{random.randrange(50)}", random.randrange(100, 140), amount()),
        "zcontrol plant movetype zactive",
        lambda: ((f"P{plant}", kind, random.choice(("X", ""))) for plant in range(50) for kind in range(100, 140)),
    ),
    "03_load_window": Job(lambda n: (n, day(90), amount())),
    "04_parameter_table": Job(
        lambda n: (n, period(), amount()),
        "tvarvc name type numb sign opti low high",
        lambda: [("ZBW_PERIODS", "S", 0, "I", "BT", 2025007, 2026006)],
    ),
    "05_attributes": Job(
        lambda n: (n, f"M{random.randrange(MATERIALS + 500)}", amount()),
        "0material 0material matl_group zbrand",
        lambda: ((f"M{number}", f"G{number % 300}", f"B{number % 70}") for number in range(MATERIALS)),
    ),
    "06_valid_on_date": Job(
        lambda n: (n, f"C{random.randrange(CENTERS)}", day(), amount()),
        "0costcenter 0costcenter date_from date_to profit_ctr",
        intervals,
    ),
    "07_map_code": Job(lambda n: (*posting(n), amount()), "zmapping comp_code gl_account zline", mappings),
    "08_fiscal_period": Job(lambda n: (n, day(), amount())),
    "09_clean_text": Job(lambda n: (n, reference(), day().replace("-", "") if n % 100 else "20260231")),
    "10_compute_figure": Job(lambda n: (n, random.randrange(1000), amount(), amount())),
    "11_buckets": Job(lambda n: (n, day(200), random.choice(("", day(100))), amount())),
    "12_one_to_many": Job(lambda n: (f"C{n // 4}", 2024 + n % 4, amount())),
    "13_carry_balances": Job(lambda n: (n, account(random.randrange(ACCOUNTS)), period(), amount())),
    "14_split_amount": Job(lambda n: (n // 4, n % 4 * 10 + 10, amount(), n // 4 % 997)),
    # Two versions of an item never have the same date.
    "15_latest_and_vanished": Job(lambda n: (n // 5, random.randrange(6), DAYS[n % 5], amount()), loads=2),
}


@dataclass(frozen=True)
class Times:
    dtp: float
    dtp_processor: float
    load: float
    load_processor: float


def write_source(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w") as file:
        file.writelines(";".join(map(str, row)) + "\n" for row in rows)


def script_for(name: str, version: str) -> str:
    """The example's declarations, fed from files, and the processes for one version."""
    job = JOBS[name]
    text = (EXAMPLES / name / "job.chain").read_text().partition('\ntest "')[0]
    source = re.findall(r"^datasource (\w+)", text, re.MULTILINE)[0]
    lines = [text.replace("push()", 'csv("0.csv", header: false, separator: ";")')]
    if job.lookup:
        table, *columns = job.lookup.split()
        types = {"date_from": "date", "date_to": "date", "numb": "int"}
        fields = "; ".join(f"{column}: {types.get(column, 'string')}" for column in columns)
        lines += [
            f'datasource lookup_file {{ from = csv("lookup.csv", header: false, separator: ";"); {fields} }}',
            f"transformation lookup_file -> {table} {{ corresponding }}",
            f"refresh {table}",
        ]
    for load in range(job.loads):
        lines += [f'load {source}, file: "{load}.csv"', f"run {source} -> z{version}", f"activate z{version}"]
    return "\n".join([*lines, f'export z{version}, to: csv("result.csv")\n'])


def run_once(executable: Path, script: Path, options: list[str]) -> Times:
    timings = script.with_suffix(".json")
    command = [str(executable), "run", str(script), "--quiet", "--today", str(TODAY), "--timings", str(timings)]
    subprocess.run(command + options, check=True)
    lines = [json.loads(line) for line in timings.read_text().splitlines()]
    wall = [line["seconds"] for line in lines[-4:-1]]
    before, loaded, moved, activated = [0.0, *(line["processor_seconds_so_far"] for line in lines)][-5:-1]
    return Times(wall[1], moved - loaded, sum(wall), activated - before)


def digest(path: Path) -> str:
    rows = sorted(path.read_bytes().splitlines())
    if len(rows) < 2:
        sys.exit(f"{path} has no rows")
    return hashlib.sha256(b"\n".join(rows)).hexdigest()


def measure(executable: Path, name: str, folder: Path, runs: int, options: list[str]) -> list[Times]:
    times: dict[str, list[Times]] = {version: [] for version in VERSIONS}
    results = set()
    for run in range(runs):
        for version in VERSIONS:
            script = folder / f"{version}.chain"
            script.write_text(script_for(name, version))
            times[version].append(run_once(executable, script, options))
            if run == 0:
                results.add(digest(folder / "result.csv"))
    if len(results) > 1:
        sys.exit(f"{name}: the versions give different rows; the scripts are in {folder}")
    return [
        Times(*map(min, zip(*(vars(each).values() for each in times[version]), strict=True))) for version in VERSIONS
    ]


def main() -> None:
    parser = workload_parser(__doc__)
    parser.add_argument("jobs", nargs="*", type=int, help="their numbers; by default all")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    options = ["--threads", str(arguments.threads)] if arguments.threads else []

    print("Each cell: bwchain's milliseconds, then the ratios of old ABAP and of 7.40.\n")
    print("| job | DTP, wall | DTP, processor | whole load, wall | whole load, processor |\n|---|---|---|---|---|")
    for name, job in JOBS.items():
        if arguments.jobs and int(name[:2]) not in arguments.jobs:
            continue
        folder = arguments.work / f"abap-{arguments.rows}-{arguments.seed}" / name
        shutil.copytree(EXAMPLES / name, folder, dirs_exist_ok=True)
        if not (folder / "complete").exists():
            random.seed(arguments.seed)
            write_source(folder / "lookup.csv", job.lookup_rows())
            for load in range(job.loads):
                write_source(folder / f"{load}.csv", map(job.row, range(arguments.rows)))
            (folder / "complete").touch()
        versions = measure(arguments.executable, name, folder, arguments.runs, options)
        columns = zip(*(vars(times).values() for times in versions), strict=True)
        cells = (f"{own * 1000:.0f}, {old / own:.1f}, {new / own:.1f}" for own, old, new in columns)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
