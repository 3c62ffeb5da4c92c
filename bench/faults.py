#!/usr/bin/env python3
"""Time the "sales" workload in memory as it is, and with an error stack and 1% faulty records, in turns.

A record is made faulty by a currency that has no exchange rate. Later records with its key are held back behind it.
"""

import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from compare import HERE, prepare
from options import workload_parser

FAULTY_SHARE = 0.01
PLAIN_DTP = 'filter = vkorg != "9000"'


def spoil(clean: Path, faulty: Path) -> None:
    """Copy the data, with an unknown currency in some of the items."""
    rng = random.Random(1)
    faulty.mkdir()
    for file in clean.iterdir():
        if not file.name.startswith("items_"):
            (faulty / file.name).symlink_to(file)
            continue
        with file.open("rb") as lines, (faulty / file.name).open("wb") as out:
            out.write(next(lines))
            out.writelines(line[:-4] + b"XXX\n" if rng.random() < FAULTY_SHARE else line for line in lines)


def seconds(executable: str, script: Path, data: Path, out: Path) -> float:
    start = time.perf_counter()
    command = [executable, "run", str(script), "--set", f"data={data}", "--set", f"out={out}", "--quiet"]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = workload_parser(__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    _, clean = prepare(options.work, options.rows, options.seed)

    with tempfile.TemporaryDirectory(dir=options.work) as name:
        scratch = Path(name).resolve()
        spoil(clean, scratch / "faulty")
        plain, stacking = HERE / "sales.chain", scratch / "stacking.chain"
        settings = f"{PLAIN_DTP}; errors = stack; max_errors = {options.rows}"
        stacking.write_text(plain.read_text().replace(PLAIN_DTP, settings))
        jobs = [(plain, clean), (stacking, scratch / "faulty")]
        runs = [[seconds(options.executable, *job, scratch) for job in jobs] for _ in range(options.runs)]
    without, with_faults = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"clean {without:.3f} s, with 1% in the error stack {with_faults:.3f} s: {with_faults / without:.2f} times")


if __name__ == "__main__":
    main()
