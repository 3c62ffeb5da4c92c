"""Times what an author waits for, as whole processes: checking and testing a generated script, and the REPL.

Usage: python authoring.py BWCHAIN_EXECUTABLE [--runs N] [--keep FOLDER]
"""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from options import executable, folder

TESTS_OF_EACH_FLOW = 5
PRODUCTS = {"PUMP": ("MACHINES", 40), "VALVE": ("PARTS", 7), "SEAL": ("PARTS", 2)}


@dataclass
class Measurement:
    name: str
    once: Callable[[], float]
    """Does it one time, and gives the seconds that count."""
    target_seconds: float | None = None


def literal(*rows: tuple[object, ...]) -> str:
    return "{\n" + "".join(f"    | {' | '.join(map(str, row))} |\n" for row in rows) + "  }"


def flow(number: int) -> str:
    """No two flows compile to the same code: each has constants, and a document number, of its own size."""
    return f"""
datasource items_{number} {{
  from = push(); delta = full
  key doc: char({8 + number}); product: char(8); day: date; quantity: int; status: char(1)
}}
datastore orders_{number} {{
  key doc: char({8 + number}); category: char(8); month: numc(6); quantity: int; amount: dec(15,2); size: char(5)
}}
transformation items_{number} -> orders_{number} {{
  start routine {{ delete package where status == "X" }}
  corresponding
  category = product[product].category
  month = calmonth(day)
  amount = routine {{
    let price = prices[product at day].price
    if quantity < 0 {{ fail "document {{doc}} has a negative quantity" }}
    return rebated(price * quantity, quantity) + {number}
  }}
  end routine {{
    for row in package {{
      if row.amount > {100 + number} {{ row.size = "LARGE" }} else {{ row.size = "SMALL" }}
    }}
  }}
}}
"""


def test(number: int, case: int) -> str:
    """Its expected values are worked out here, and each of its conditions has constants of its own."""
    items: list[tuple[object, ...]] = [("doc", "product", "day", "quantity", "status")]
    orders: list[tuple[object, ...]] = [("doc", "category", "month", "amount", "size")]
    total = 0
    for line, (product, (category, price)) in enumerate(PRODUCTS.items()):
        quantity = 1 + 3 * case + line
        amount = price * quantity - (quantity if quantity >= 10 else 0) + number
        total += amount
        items.append((f"D{line}", product, f"2026-0{1 + case}-15", quantity, ""))
        orders.append((f"D{line}", category, f"20260{1 + case}", amount, "LARGE" if amount > 100 + number else "SMALL"))
    items.append(("D9", "PUMP", "2026-01-15", 1, "X"))
    return f"""
test "flow {number}, case {case}" {{
  run master_data
  insert items_{number} {literal(*items)}
  run items_{number} -> orders_{number}
  activate orders_{number}
  expect orders_{number} {literal(*orders)}
  expect (select sum(amount) from orders_{number}) == {total}
}}
"""


def script(flows: int) -> str:
    products = [(name, category) for name, (category, _) in PRODUCTS.items()]
    prices = [(name, "2026-01-01", price) for name, (_, price) in PRODUCTS.items()]
    shared = f"""import std.calendar

characteristic product: char(8) {{ category: char(8) }}
datastore prices {{ kind = direct; key product; key valid_from: date; price: dec(9,2) }}

function rebated(amount: dec, quantity: int) -> dec {{
  if quantity >= 10 {{ return amount - quantity }}
  return amount
}}

chain master_data {{
  insert product {literal(("product", "category"), *products)}
  insert prices {literal(("product", "valid_from", "price"), *prices)}
}}
"""
    tests = (test(number, case) for number in range(flows) for case in range(TESTS_OF_EACH_FLOW))
    return shared + "".join(map(flow, range(flows))) + "".join(tests)


def whole_process(*command: str | Path) -> Callable[[], float]:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return once


def testing(bwchain: Path, work: Path) -> Iterator[Measurement]:
    for flows, target in ((20, 1.0), (200, None)):
        path = work / f"flows_{flows}.chain"
        path.write_text(script(flows))
        size = f"{flows} transformations and {flows * TESTS_OF_EACH_FLOW:,} tests"
        yield Measurement(f"check {size}", whole_process(bwchain, "check", path, "--quiet"))
        yield Measurement(f"test {size}", whole_process(bwchain, "test", path), target)
        for flags in (["--threads", "1"], ["--coverage"], ["--shake"]) if target else ():
            yield Measurement(f"the same with {' '.join(flags)}", whole_process(bwchain, "test", path, *flags))


def read_prompt(terminal: int) -> None:
    shown = b""
    while not shown.endswith(b"\nbw> "):
        shown += os.read(terminal, 1 << 16)
    if b"error" in shown:
        raise SystemExit(shown.decode())


def at_prompt(work: Path, command: list[str | Path], *entries: str) -> Callable[[], float]:
    """Times the last entry, each time in a new REPL on a terminal; with none, the wait for the first prompt."""

    def once() -> float:
        terminal, follower = os.openpty()
        environment = {"TERM": "xterm", "HOME": str(work)}
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=follower, stdout=follower, stderr=follower, env=environment) as repl:
            try:
                read_prompt(terminal)
                for entry in entries:
                    start = time.perf_counter()
                    os.write(terminal, f"{entry}\r".encode())
                    read_prompt(terminal)
                return time.perf_counter() - start
            finally:
                repl.kill()
                os.close(follower)
                os.close(terminal)

    return once


def prompt(bwchain: Path, work: Path) -> Iterator[Measurement]:
    path = work / "flows_20.chain"
    path.write_text(script(20))
    scripted: list[str | Path] = [bwchain, "repl", path]
    yield Measurement("first prompt", at_prompt(work, [bwchain]), 0.05)
    yield Measurement("first prompt with the script of 20", at_prompt(work, scripted), 0.05)
    yield Measurement("first expression", at_prompt(work, [bwchain], 'concat(upper("a"), 10 / 3)'), 0.02)
    lookup = 'rebated(prices["PUMP" at today()].price, 12)'
    yield Measurement("expression with a lookup", at_prompt(work, scripted, "run master_data", lookup), 0.02)
    grouping = "select category, count(*) from product group by category"
    yield Measurement("select with grouping", at_prompt(work, scripted, "run master_data", grouping))
    function = "function rebated(amount: dec, quantity: int) -> dec { return amount }"
    yield Measurement("declaring a function again", at_prompt(work, scripted, function))


SUITES: list[Callable[[Path, Path], Iterator[Measurement]]] = [prompt, testing]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(measurement: Measurement, runs: int) -> None:
    before = processor_seconds()
    median = statistics.median(measurement.once() for _ in range(runs))
    processor = (processor_seconds() - before) / runs
    target = measurement.target_seconds
    verdict = "" if target is None else f"{1000 * target:,.0f} ms, {'met' if median <= target else 'missed'}"
    print(f"| {measurement.name} | {1000 * median:,.1f} ms | {1000 * processor:,.0f} ms | {verdict} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("executable", type=executable)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", type=folder, help="a folder for the generated files")
    arguments = parser.parse_args()
    print("| what | median | processor time of a process | target |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        for suite in SUITES:
            for measurement in suite(arguments.executable, arguments.keep or Path(temporary)):
                report(measurement, arguments.runs)


if __name__ == "__main__":
    main()
