#!/usr/bin/env python3
"""Run the "sales" workload in bwchain and in its peers, in turns, and print the ratio.

bwchain is timed as a whole process, start-up and compiling included. The peers report their own time, without
Python's start-up. A result counts only if the cube is byte for byte the peer's. Memory is the peak resident size of
the whole process, for the peers with Python in it.

  memory   CSV files to cube.csv, against the fastest of DuckDB and Polars
  durable  the same with a warehouse on disk, against DuckDB with a database file
  small    10,000 more records into that warehouse from a new process, against DuckDB's open database
"""

import filecmp
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from options import workload_parser

HERE = Path(__file__).resolve().parent
SMALL_STAGES = ["parse_small", "transform_small", "activate_small", "cube_small"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


Contender = Callable[[Path], tuple[Cost, Path]]  # output folder -> cost, cube file


def measure(command: list[str | Path], environment: dict[str, str]) -> tuple[Cost, bytes]:
    """Run a command to its end, and return what it cost and printed."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024), output


@dataclass(frozen=True)
class Bench:
    executable: Path
    python: Path
    data: Path

    def bwchain(self, out: Path, *arguments: str | Path) -> Cost:
        settings = ["--set", f"data={self.data}", "--set", f"out={out}", "--quiet"]
        cost, _ = measure([self.executable, "run", HERE / "sales.chain", *arguments, *settings], {})
        return cost

    def peer(self, name: str, out: Path, stages: list[str], *arguments: str, **environment: str) -> Cost:
        cost, output = measure([self.python, HERE / f"peer_{name}.py", self.data, out, *arguments], environment)
        seconds: dict[str, float] = json.loads(output)
        return replace(cost, seconds=sum(seconds[stage] for stage in stages))

    def own_whole(self, out: Path, durable: bool = False) -> tuple[Cost, Path]:
        return self.bwchain(out, "--warehouse", out / "warehouse" if durable else ":memory:"), out / "cube.csv"

    def own_small(self, out: Path) -> tuple[Cost, Path]:
        self.own_whole(out, durable=True)
        cost = self.bwchain(out, "small_delta", "--warehouse", out / "warehouse")
        self.bwchain(out, "write_cube", "--warehouse", out / "warehouse")
        return cost, out / "cube.csv"

    def peer_whole(self, name: str, flags: list[str], environment: dict[str, str], out: Path) -> tuple[Cost, Path]:
        return self.peer(name, out, ["end_to_end"], "--only", "end_to_end", *flags, **environment), out / "cube.csv"

    def peer_small(self, out: Path) -> tuple[Cost, Path]:
        return self.peer("duckdb", out, SMALL_STAGES, "--only", "stages", "--durable"), out / "cube_after_small.csv"

    def contenders(self, job: str) -> dict[str, Contender]:
        if job == "small":
            return {"bwchain": self.own_small, "duckdb": self.peer_small}
        if job == "durable":
            return {
                "bwchain": partial(self.own_whole, durable=True),
                "duckdb": partial(self.peer_whole, "duckdb", ["--durable"], {}),
            }
        return {
            "bwchain": self.own_whole,
            "duckdb": partial(self.peer_whole, "duckdb", [], {}),
            "polars": partial(self.peer_whole, "polars", [], {}),
            "polars-huge-pages": partial(self.peer_whole, "polars", [], {"POLARS_THP": "1"}),
        }


def install_peers(prefix: Path) -> None:
    names = ["micromamba", "mamba", "conda", os.environ.get("MAMBA_EXE", ""), os.environ.get("CONDA_EXE", "")]
    installer = next(filter(None, map(shutil.which, names)), None)
    if installer is None:
        sys.exit("the peers come from conda-forge: install micromamba, mamba or conda")
    _, _, dependencies = (HERE / "environment.yml").read_text().partition("dependencies:")
    packages = [word for word in dependencies.split() if word != "-"]
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run([installer, "create", "--yes", "--quiet", "--prefix", str(prefix), *channel, *packages], check=True)


def prepare(work: Path, rows: int, seed: int) -> tuple[Path, Path]:
    """Install the peers and generate the data, once each."""
    python, data = work / "peers" / "bin" / "python", work / f"data-{rows}-{seed}"
    if not python.exists():
        install_peers(work / "peers")
    if not (data / "items_small.csv").exists():
        sizes = ["--rows", str(rows), "--seed", str(seed)]
        subprocess.run([python, HERE / "generate.py", *sizes, "--out", data], check=True)
    return python, data


def race(contenders: dict[str, Contender], runs: int, work: Path) -> dict[str, Cost]:
    """The median seconds and the highest peak of each contender."""
    costs: dict[str, list[Cost]] = {name: [] for name in contenders}
    for _ in range(runs):
        with tempfile.TemporaryDirectory(dir=work) as scratch:
            cubes = {}
            for name, contender in contenders.items():
                out = Path(scratch) / name
                out.mkdir()
                cost, cubes[name] = contender(out)
                costs[name].append(cost)
            for name, cube in cubes.items():
                if not filecmp.cmp(cube, cubes["duckdb"], shallow=False):
                    sys.exit(f"the cube of {name} differs from DuckDB's")
    return {
        name: Cost(statistics.median(cost.seconds for cost in each), max(cost.peak_bytes for cost in each))
        for name, each in costs.items()
    }


def main() -> int:
    parser = workload_parser(__doc__)
    parser.add_argument("job", choices=["memory", "durable", "small"])
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--at-least", type=float, default=0, metavar="RATIO", help="fail below this ratio")
    options = parser.parse_args()
    work = options.work
    bench = Bench(options.executable, *prepare(work, options.rows, options.seed))
    costs = race(bench.contenders(options.job), options.runs, work)
    for name, cost in costs.items():
        print(f"{name:18} {cost.seconds:7.3f} s {cost.peak_bytes / 2**20:7,.0f} MiB")
    own = costs.pop("bwchain")
    ratio = min(cost.seconds for cost in costs.values()) / own.seconds
    print(f"{options.job}: {ratio:.2f} times as fast as the fastest peer, on {options.rows:,} rows")
    return 0 if ratio >= options.at_least else 1


if __name__ == "__main__":
    sys.exit(main())
