"""Times a million postings through the source system against the same delta from a file.

Usage: python postings.py BWCHAIN_EXECUTABLE [POSTINGS]
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FIELDS = "key vbeln: char(10); key posnr: numc(6); erdat: date; kunnr: char(10); matnr: char(18); netwr: dec(15,2)"
HEADER = "vbeln,posnr,erdat,kunnr,matnr,netwr"
STORE = f"datastore orders {{ {FIELDS} }}\ntransformation items -> orders {{ corresponding }}\n"
FROM_FILE = f"""
datasource items {{ from = csv("none"); delta = abr; rocancel: recordmode optional; {FIELDS} }}
load items, file: "history.csv"; refresh orders, load: false
select 1
load items, file: "delta.csv"; refresh orders, load: false
"""
FROM_SYSTEM = f"""
system erp {{ table vbap {{ {FIELDS} }}; extractor items {{ from = vbap; delta = abr }} }}
datasource items {{ from = erp.items }}
post erp.vbap, from: csv("history.csv"); collect erp.items; fill_setup erp.items; refresh orders
select 1
post erp.vbap, from: csv("postings.csv"); collect erp.items; refresh orders
"""
RUNS = 5


def write_files(folder: Path, count: int) -> None:
    """As many documents as postings, of which half change a document and half make a new one."""
    rng = random.Random(1)

    def document(number: int) -> str:
        day = f"2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        return f"{number // 4:010},{number % 4 + 1}0,{day},{rng.randrange(50_000):010},M-{rng.randrange(100_000)}"

    history = [(document(number), rng.randrange(100, 10**6) / 100) for number in range(count)]
    postings, delta = [HEADER], [f"rocancel,{HEADER}"]
    for number in rng.sample(range(count), count // 2):
        row, amount = history[number]
        postings.append(f"{row},{amount + 1:.2f}")
        delta += [f"X,{row},-{amount:.2f}", f",{postings[-1]}"]
    for number in range(count, count + count // 2):
        postings.append(f"{document(number)},10.00")
        delta.append(f"N,{postings[-1]}")
    files = {
        "history": [HEADER, *(f"{row},{amount:.2f}" for row, amount in history)],
        "postings": postings,
        "delta": delta,
    }
    for name, lines in files.items():
        (folder / f"{name}.csv").write_text("\n".join(lines) + "\n")


def run(executable: str, folder: Path, script: str, on_disk: bool) -> tuple[float, str]:
    """The seconds of the processes between the script's two selects, and its result."""
    (folder / "flow.chain").write_text(STORE + script + "select count(*), sum(netwr) from orders\n")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        timings = Path(scratch) / "timings"
        warehouse = f"{scratch}/warehouse" if on_disk else ":memory:"
        command = [executable, "run", str(folder / "flow.chain"), "--timings", str(timings), "--warehouse", warehouse]
        result = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        processes = [json.loads(line) for line in timings.read_text().splitlines()]
    start = next(index for index, process in enumerate(processes) if process["process"] == "select")
    return sum(float(process["seconds"]) for process in processes[start + 1 : -1]), result


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder, int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000)
        for on_disk in (False, True):
            races = [
                [run(sys.argv[1], folder, script, on_disk) for script in (FROM_FILE, FROM_SYSTEM)] for _ in range(RUNS)
            ]
            if len({result for race in races for _, result in race}) != 1:
                sys.exit("the two ways give different results")
            file, system = (statistics.median(race[way][0] for race in races) for way in (0, 1))
            place = "on disk" if on_disk else "in memory"
            print(f"{place}: from a file {file:.2f} s, through the system {system:.2f} s, {system / file:.2f} times")


if __name__ == "__main__":
    main()
