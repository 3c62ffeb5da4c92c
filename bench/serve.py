#!/usr/bin/env python3
"""Measure `bwchain serve`.

kills    kill it at random during 1,000 pushes from 4 clients that retry
latency  time from the start of a push until a one-second chain has put its record in the cube
idle     its memory over runs of a chain that has nothing to do
moving   its memory, and the time of a push and a run, where each run moves one pushed record
tidy     the same, where the chain also purges the PSA and compresses the cube
"""

import argparse
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from options import executable

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/serve"))
from harness import Server
from kills import push_under_kills

SCRIPT = """
datasource sales { from = push(); delta = new; id: int; times: int }
cube totals { key id: int; times: int }
transformation sales -> totals { id = id; times = times }
chain move { SCHEDULE run sales -> totals }
chain tidy { run sales -> totals; purge sales, older_than: "0s"; compress totals }
"""


def push(server: Server, number: int, key: int) -> None:
    answer = server.push("sales", f"id,times\n{key},1\n", key=str(number))
    assert answer.status == 200, answer


def latency(server: Server, pushes: int = 40) -> None:
    rng = random.Random(1)
    times = []
    for number in range(pushes):
        time.sleep(rng.random())
        start = time.perf_counter()
        push(server, number, number)
        while server.metrics()['bwchain_store_rows{store="totals"}'] <= number:
            time.sleep(0.005)
        times.append(time.perf_counter() - start)
    print(f"{pushes} pushes: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


def run_chain(server: Server, chain: str) -> None:
    while (answer := server.call("POST", f"/api/start?chain={chain}")).status == 409:
        time.sleep(0.001)
    assert answer.status == 200, answer
    while (status := server.get(f"/api/run?run={answer.json['run']}")["status"]) == "running":
        time.sleep(0.001)
    assert status == "green", server.log()


def resident_mebibytes(server: Server) -> float:
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def growth(server: Server, job: str, runs: int) -> None:
    push_times, run_times = [], []
    for number in range(1, runs + 1):
        start = time.perf_counter()
        if job != "idle":
            push(server, number, number % 100)
        pushed = time.perf_counter()
        run_chain(server, "tidy" if job == "tidy" else "move")
        push_times.append(pushed - start)
        run_times.append(time.perf_counter() - pushed)
        if number % (runs // 10) == 0:
            pushing, running = (1000 * statistics.median(times[-100:]) for times in (push_times, run_times))
            memory = resident_mebibytes(server)
            print(f"{number:6,} runs: {memory:6.1f} MiB, push {pushing:.1f} ms, run {running:.1f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("executable", type=executable)
    parser.add_argument("job", choices=["kills", "latency", "idle", "moving", "tidy"])
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.job == "kills":
            print(push_under_kills(options.executable, folder, 1000, options.seed))
            return
        schedule = 'schedule = every("1s");' if options.job == "latency" else ""
        (folder / "flow.chain").write_text(SCRIPT.replace("SCHEDULE", schedule))
        server = Server(options.executable, folder, "--quiet")
        try:
            if options.job == "latency":
                latency(server)
            else:
                growth(server, options.job, options.runs)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
