"""Kills a server at random while clients push and retry, and checks that each record has been loaded once."""

import http.client
import random
import secrets
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import TIMEOUT_SECONDS, Server, wait_until

CLIENTS = 4
SCRIPT = """
datasource sales { from = push(); delta = new; id: int; times: int }
cube totals { key id: int; times: int }
transformation sales -> totals { id = id; times = times }
chain live { schedule = every("1s"); run sales -> totals }
"""


def push_under_kills(executable: Path, folder: Path, pushes: int, seed: int) -> str:
    """Raises AssertionError if anything is lost or doubled, and else says what has happened."""
    (folder / "flow.chain").write_text(SCRIPT)
    token = secrets.token_hex(24)
    server = Server(executable, folder, token=token)
    rng = random.Random(seed)
    acknowledged: dict[int, int] = {}
    kills = repeats = 0

    def push(number: int) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            # Only a live server's port is known to be ours.
            if (current := server).process.returncode is not None:
                time.sleep(0.005)
                continue
            try:
                answer = current.push("sales", f"id,times\n{number},1\n", key=f"push-{number}")
            except (OSError, http.client.HTTPException):
                continue
            assert answer.status == 200, answer
            acknowledged[number] = answer.json["request"]
            return
        raise AssertionError(f"push {number} was never acknowledged")

    def rows(query: str) -> list[str]:
        words = [str(executable), "run", "flow.chain", "--warehouse", "warehouse", "--format", "csv", "-e", query]
        return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True).stdout.splitlines()[1:]

    try:
        with ThreadPoolExecutor(CLIENTS) as clients:
            work = [clients.submit(push, number) for number in range(pushes)]
            while not all(each.done() for each in work):
                time.sleep(rng.uniform(0, 0.05))
                repeats += int(server.metrics()['bwchain_pushes_total{datasource="sales",result="repeated"}'])
                time.sleep(rng.uniform(0, 0.01))
                server.kill()
                kills += 1
                server = Server(executable, folder, token=token)
        for each in work:
            each.result()
        backlog = 'bwchain_backlog_requests{store="totals",kind="to_fetch",by="sales -> totals"}'
        wait_until(lambda: server.metrics()[backlog] == 0, "the cube has all")
    finally:
        server.kill()
    assert rows("select id, request from sales order by id") == [f"{n},{acknowledged[n]}" for n in range(pushes)]
    assert rows("select id, times from totals order by id") == [f"{n},1" for n in range(pushes)]
    return f"{pushes:,} pushes, {kills} kills, at least {repeats} retries of what had committed; none lost or doubled"
