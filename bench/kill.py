#!/usr/bin/env python3
"""Kill the "sales" workload at random moments, run it again each time, and compare its cube with DuckDB's.

Each round starts with an empty warehouse. In half of the rounds the second run is killed too, which hits recovery.
"""

import filecmp
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from compare import HERE, Bench, prepare
from options import workload_parser


class Workload:
    def __init__(self, bench: Bench, out: Path) -> None:
        self.out = out
        self.warehouse = out / "warehouse"
        shared: list[str | Path] = [HERE / "sales.chain", "--warehouse", self.warehouse]
        self.command = [bench.executable, "run", *shared, "--set", f"data={bench.data}", "--set", f"out={out}"]
        self.check = [bench.executable, "status", *shared, "--check"]

    def reset(self) -> None:
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()

    def finish(self) -> float:
        start = time.perf_counter()
        succeed(self.command)
        return time.perf_counter() - start

    def kill_after(self, seconds: float) -> str | None:
        """The last process that it had reported when it was killed, or None if it ended before that."""
        with subprocess.Popen(self.command, stderr=subprocess.PIPE, text=True) as process:
            time.sleep(seconds)
            process.kill()
            _, log = process.communicate()
        if process.returncode == 0:
            return None
        if process.returncode != -signal.SIGKILL:
            raise RuntimeError(f"it ended with status {process.returncode}:\n{log}")
        return log.splitlines()[-1].partition(":")[0].partition(" /")[0] if log else "the start"


def succeed(command: list[str | Path]) -> None:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(f"`{command[1]}` ended with status {result.returncode}:\n{result.stdout}{result.stderr}")


def kill_often(workload: Workload, right_cube: Path, kills: int, rng: random.Random) -> Counter[str]:
    """Count the kills by the process that they came after."""
    durations = []
    for _ in range(3):
        workload.reset()
        durations.append(workload.finish())
    seconds = sorted(durations)[1]
    moments: Counter[str] = Counter()
    while moments.total() < kills:
        workload.reset()
        for _ in range(min(rng.choice([1, 2]), kills - moments.total())):
            if moment := workload.kill_after(rng.uniform(0, seconds)):
                moments[moment] += 1
        workload.finish()
        succeed(workload.check)
        if not filecmp.cmp(workload.out / "cube.csv", right_cube, shallow=False):
            raise RuntimeError(f"after kill {moments.total()} the cube differs from DuckDB's")
    return moments


def main() -> int:
    parser = workload_parser(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    work = options.work
    bench = Bench(options.executable, *prepare(work, options.rows, options.seed))
    scratch = Path(tempfile.mkdtemp(dir=work))
    _, right_cube = bench.peer_whole("duckdb", [], {}, scratch / "duckdb")
    try:
        moments = kill_often(
            Workload(bench, scratch / "bwchain"), right_cube, options.kills, random.Random(options.seed)
        )
    except RuntimeError as error:
        print(f"{error}\nThe warehouse is kept in {scratch}.", file=sys.stderr)
        return 1
    shutil.rmtree(scratch)
    for moment, count in moments.most_common():
        print(f"{count:5} after {moment}")
    print(f"{moments.total()} kills on {options.rows:,} rows, and every cube is DuckDB's")
    return 0


if __name__ == "__main__":
    sys.exit(main())
