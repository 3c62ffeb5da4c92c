#!/usr/bin/env python3
"""Show how the "sales" workload on disk scales with the rows in the warehouse, and with its age.

  rows  the first load, under a memory limit, and the small delta, at each size of --rows
  age   the first against the last of --deltas small deltas, at the first size

Every figure times whole processes. A size above 5 million rows must be a multiple of that, and is made of copies with
other document numbers. Memory is the peak anonymous memory, since mapped segments are the kernel's to drop.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from compare import HERE, Cost, prepare
from options import workload_parser

MASTER_DATA = ["materials.csv", "customers.csv", "rates.csv"]
# Generated document numbers have eight digits, and the field has room for two more in front.
MOST_COPIES = 100
FIRST_NEW_DOCUMENT = 9_900_000_000
SAMPLE_SECONDS = 0.02


def multiply(data: Path, copies: int, out: Path) -> Path:
    """Repeat the items of the first load. The first copy keeps its numbers, so the small delta still fits."""
    if not (out / "items_small.csv").exists():
        out.mkdir(exist_ok=True)
        header, _, rows = (data / "items_init.csv").read_bytes().partition(b"\n")
        with (out / "items_init.csv").open("wb") as items:
            items.write(header + b"\n" + rows)
            for copy in range(1, copies):
                # Each line starts with an empty record mode, and then the document number.
                items.write((b"\n" + rows).replace(b"\n,", b"\n,%d" % copy)[1:])
        for name in [*MASTER_DATA, "items_small.csv"]:
            shutil.copyfile(data / name, out / name)
    return out


def small_deltas(data: Path, file: Path) -> Iterator[Path]:
    """Write one delta after another, each to a new name, that changes, adds and removes rows as the small delta does.

    The small delta is followed by its undoing, so that it fits again. Each pair gives the items that it adds other
    document numbers, and its undoing leaves them there, so the store grows.
    """
    header, *lines = (data / "items_small.csv").read_text().splitlines()
    records = [line.split(",", 3) for line in lines]
    first_modes = {(doc, item): mode for mode, doc, item, _ in reversed(records)}
    added = {key: number for number, key in enumerate(key for key, mode in first_modes.items() if not mode)}
    undoing = undone([record for record in records if (record[1], record[2]) not in added])
    count = 0
    while True:
        fresh = FIRST_NEW_DOCUMENT + count * len(added)
        forward = [
            [mode, str(fresh + added[doc, item]) if (doc, item) in added else doc, item, rest]
            for mode, doc, item, rest in records
        ]
        # An undoing gets new items of its own, so that all deltas have nearly the same size.
        extra = [[mode, doc, "9" + item[1:], rest] for mode, doc, item, rest in forward if int(doc) >= fresh]
        for delta in (forward, undoing + extra):
            count += 1
            path = file.with_stem(f"{file.stem}_{count}")
            path.write_text("\n".join([header, *map(",".join, delta)]) + "\n")
            yield path
            path.unlink()


def undone(records: list[list[str]]) -> list[list[str]]:
    """The records that take these back: the same images in reverse, with before and after swapped."""

    def negated(number: str) -> str:
        return number[1:] if number.startswith("-") else f"-{number}"

    undoing = []
    for mode, doc, item, rest in reversed(records):
        start, quantity, unit, value, currency = rest.rsplit(",", 4)
        figures = ",".join([start, negated(quantity), unit, negated(value), currency])
        undoing.append(["" if mode else "X", doc, item, figures])
    return undoing


def anonymous_bytes(process_id: int) -> int:
    found = re.search(r"RssAnon:\s*(\d+) kB", Path(f"/proc/{process_id}/status").read_text())
    return int(found[1]) * 1024 if found else 0


class Warehouse:
    def __init__(self, executable: str, data: Path, folder: Path, memory_limit: str) -> None:
        self.deltas = small_deltas(data, folder / "small.csv")
        self.command: list[str | Path] = [executable, "run", HERE / "sales.chain", "--warehouse", folder / "warehouse"]
        self.command += ["--set", f"data={data}", "--memory-limit", memory_limit, "--quiet", "-e"]

    def first_load(self) -> Cost:
        start, peak = time.perf_counter(), 0
        with subprocess.Popen([*self.command, "refresh sales"]) as process:
            while process.poll() is None:
                peak = max(peak, anonymous_bytes(process.pid))
                time.sleep(SAMPLE_SECONDS)
        if process.returncode != 0:
            sys.exit(f"the first load ended with status {process.returncode}")
        return Cost(time.perf_counter() - start, peak)

    def small_delta(self) -> float:
        file = next(self.deltas)
        start = time.perf_counter()
        subprocess.run([*self.command, f"load items, file: '{file}'; run pass_on"], check=True)
        return time.perf_counter() - start

    def verify(self) -> None:
        """The deltas have reached the cube."""
        totals = "(select sum(net_eur) from sales) == (select sum(net_eur) from orders)"
        if subprocess.run([*self.command, f"print {totals}"], check=True, capture_output=True).stdout != b"true\n":
            sys.exit("the cube does not add up to the DataStore")


def data_of(rows: int, options: argparse.Namespace) -> Path:
    copies, rest = divmod(rows, options.generate_at_most)
    if rows <= options.generate_at_most:
        return prepare(options.work, rows, options.seed)[1]
    if rest or copies >= MOST_COPIES:
        sys.exit(f"{rows:,} rows are not up to {MOST_COPIES - 1} times {options.generate_at_most:,}")
    data = prepare(options.work, options.generate_at_most, options.seed)[1]
    return multiply(data, copies, data.with_name(f"{data.name}-times-{copies}"))


def compare_sizes(options: argparse.Namespace) -> None:
    figures = []
    for rows in options.rows:
        data = data_of(rows, options)
        with tempfile.TemporaryDirectory(dir=options.work) as scratch:
            warehouse = Warehouse(options.executable, data, Path(scratch), options.memory_limit)
            load = warehouse.first_load()
            delta = statistics.median(warehouse.small_delta() for _ in range(options.runs))
            warehouse.verify()
        figures.append((load.seconds, delta))
        first_load, first_delta = figures[0]
        print(
            f"{rows:11,} rows: first load {load.seconds:.2f} s in {load.peak_bytes / 2**20:,.0f} MiB"
            f" ({load.seconds / first_load:.2f} times), small delta {delta:.3f} s ({delta / first_delta:.2f} times)",
            flush=True,
        )


def compare_ages(options: argparse.Namespace) -> None:
    data = data_of(options.rows[0], options)
    with tempfile.TemporaryDirectory(dir=options.work) as scratch:
        warehouse = Warehouse(options.executable, data, Path(scratch), options.memory_limit)
        warehouse.first_load()
        seconds = [warehouse.small_delta() for _ in range(options.deltas)]
        warehouse.verify()
    first, last = statistics.median(seconds[: options.runs]), statistics.median(seconds[-options.runs :])
    print(
        f"{options.rows[0]:,} rows: small delta 1 takes {first:.3f} s and {options.deltas:,} takes {last:.3f} s"
        f" ({last / first:.2f} times); the mean is {statistics.mean(seconds):.3f} s, the longest {max(seconds):.3f} s"
    )


def main() -> None:
    jobs = {"rows": compare_sizes, "age": compare_ages}
    parser = workload_parser(__doc__)
    parser.add_argument("job", nargs="?", choices=jobs, help="by default both")
    parser.add_argument("--rows", type=int, nargs="+", default=[5_000_000, 50_000_000])
    parser.add_argument("--deltas", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=7, help="the small deltas that each median is taken of")
    parser.add_argument("--memory-limit", default="2GiB")
    parser.add_argument("--generate-at-most", type=int, default=5_000_000, metavar="ROWS", help="copy beyond this")
    options = parser.parse_args()
    for name in [options.job] if options.job else jobs:
        jobs[name](options)


if __name__ == "__main__":
    main()
