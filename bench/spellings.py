#!/usr/bin/env python3
"""Time the load of one table as a clean file, as a German spreadsheet saves it, and as SAP exports a list.

The time is the processor time of a run that only loads, on all cores together. Each file must give the table's sums.
"""

import argparse
import random
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

HEADER = ["doc", "item", "created", "customer", "city", "quantity", "amount", "currency"]
CITIES = ["Köln", "München", "Düsseldorf", "Hamburg", "Zürich", "Gießen", "Berlin", "Nürnberg"]
WITHOUT_UMLAUTS = str.maketrans({"ö": "oe", "ü": "ue", "ß": "ss"})
GERMAN_MARKS = str.maketrans(".,", ",.")
SUMS = "load items; select sum(quantity) as quantity, sum(amount) as amount from items"
SCRIPT = """
parameter file: path = ""
datasource items {
  from = csv("{file}")
  doc: char(10); item: numc(6); created: date; customer: char(10); city: char(20)
  quantity: int; amount: dec(15,2); currency: char(3)
}
"""


@dataclass(frozen=True)
class Item:
    doc: int
    item: int
    created: date
    customer: int
    city: str
    quantity: int
    cents: int

    def cells(self, day: str, city: str, amount: str) -> list[str]:
        return [f"{self.doc:010}", str(self.item), day, f"C{self.customer}", city, str(self.quantity), amount, "EUR"]


def items(count: int) -> Iterator[Item]:
    rng = random.Random(1)
    for row in range(count):
        created = date(2024, 1, 1) + timedelta(rng.randrange(900))
        quantity, cents = rng.randrange(1, 500), rng.randrange(-50_000, 2_000_000)
        yield Item(row // 4, row % 4 * 10 + 10, created, rng.randrange(100_000), rng.choice(CITIES), quantity, cents)


def clean(item: Item) -> str:
    cells = item.cells(item.created.isoformat(), item.city.translate(WITHOUT_UMLAUTS), f"{item.cents / 100:.2f}")
    return ",".join(cells) + "\n"


def german(item: Item) -> str:
    cells = item.cells(f"{item.created:%d.%m.%Y}", item.city, f"{item.cents / 100:.2f}".translate(GERMAN_MARKS))
    return ";".join(cells) + "\r\n"


def sap_cells(item: Item) -> list[str]:
    amount = f"{abs(item.cents) / 100:,.2f}".translate(GERMAN_MARKS) + ("-" if item.cents < 0 else " ")
    cells = item.cells(f"{item.created:%d.%m.%Y}", item.city, amount)
    return [cell.rjust(width) for cell, width in zip(cells, [0, 6, 0, 0, 0, 8, 12, 0], strict=True)]


def sap_tabs(item: Item) -> str:
    return "\t" + "\t".join(sap_cells(item)) + "\r\n"


def sap_bars(item: Item) -> str:
    cells = [cell.ljust(width) for cell, width in zip(sap_cells(item), [0, 0, 0, 8, 12, 0, 0, 5], strict=True)]
    return "|" + "|".join(cells) + "|\r\n"


SPELLINGS: dict[str, tuple[str, Callable[[Item], str]]] = {
    "clean": (",".join(HEADER) + "\n", clean),
    "spreadsheet": (";".join(HEADER) + "\r\n", german),
    "list with tabs": ("02.03.2026  Dynamic List Display  1\r\n\r\n\t" + "\t".join(HEADER) + "\r\n\r\n", sap_tabs),
    "list with bars": ("Table: ITEMS\r\n--------\r\n|" + "|".join(HEADER) + "|\r\n--------\r\n", sap_bars),
}


def run(executable: str, file: Path, processes: str) -> str:
    flags = ["--set", f"file={file}", "--format", "csv", "--quiet"]
    return subprocess.check_output(
        [executable, "run", file.with_name("items.chain"), "-e", processes, *flags], text=True
    )


def load_seconds(executable: str, file: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(executable, file, "load items")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("executable")
    parser.add_argument("--rows", type=int, default=2_000_000)
    parser.add_argument("--runs", type=int, default=21)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "items.chain").write_text(SCRIPT)
        table = list(items(options.rows))
        sums = f"{sum(item.quantity for item in table)},{sum(item.cents for item in table) / 100:.2f}"
        for spelling, (head, line) in SPELLINGS.items():
            (folder / spelling).write_bytes((head + "".join(map(line, table))).encode())
            if run(options.executable, folder / spelling, SUMS).splitlines()[1] != sums:
                raise SystemExit(f"the {spelling} file does not give the sums {sums}")
        runs = [[load_seconds(options.executable, folder / s) for s in SPELLINGS] for _ in range(options.runs)]
        medians = [statistics.median(times) for times in zip(*runs, strict=True)]
        for spelling, seconds in zip(SPELLINGS, medians, strict=True):
            size = (folder / spelling).stat().st_size / 2**20
            print(f"{spelling:15} {size:4.0f} MiB  {seconds:.3f} s  {medians[0] / seconds:4.0%} of the clean speed")


if __name__ == "__main__":
    main()
