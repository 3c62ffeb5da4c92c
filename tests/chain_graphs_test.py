"""Runs random chains in which some steps fail halfway, resumes them, and compares what each step has done with a model.

Usage: python chain_graphs_test.py BWCHAIN_EXECUTABLE [FIRST_SEED:END_SEED]
"""

import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from seeds import seed_range

type Link = tuple[str, int] | tuple[str, Link, Link]


@dataclass
class Step:
    after: Link | None
    each: bool
    is_skipped: bool
    fails_at_first: bool
    passes: int = 0
    has_failed: bool = False
    has_begun: bool = False


def random_link(rng: random.Random, earlier: int, depth: int = 0) -> Link:
    if depth < 2 and rng.random() < 0.4:
        return rng.choice(["and", "or"]), random_link(rng, earlier, depth + 1), random_link(rng, earlier, depth + 1)
    return rng.choice(["", "", "", "failed", "ended"]), rng.randrange(earlier)


def spelt(link: Link) -> str:
    kind, *parts = link
    return f"({spelt(parts[0])} {kind} {spelt(parts[1])})" if len(parts) == 2 else f"{kind}(s{parts[0]})"


def firings(link: Link, steps: list[Step]) -> int:
    kind, *parts = link
    if len(parts) == 2:
        return (min if kind == "and" else sum)(firings(part, steps) for part in parts)
    step = steps[parts[0]]
    return step.passes * (kind != "failed") + step.has_failed * (kind != "")


def script_of(steps: list[Step], rng: random.Random) -> str:
    lines = []
    for number, step in enumerate(steps):
        first, second = (f"insert done {{\n| step | half | times |\n| {number} | {n} | 1 |\n}}" for n in (1, 2))
        after = f"after {spelt(step.after)}" if step.after else ""
        lines.append(
            f"step s{number} {after} {'when false' * step.is_skipped} {{\n"
            f"{'each = true' * step.each}\n{first}\n{'expect mended' * step.fails_at_first}\n{second}\n}}\n"
        )
    rng.shuffle(lines)
    return (
        'warehouse "warehouse"\nparameter mended: bool = false\n'
        "cube done { key step: int; key half: int; times: int }\n"
        f"chain many {{\n{''.join(lines)}}}\n"
    )


def play(steps: list[Step], done: Counter[tuple[int, int]], *, mended: bool) -> dict[str, str]:
    """Each step is after earlier ones only, so one walk in their order settles all."""
    for number, step in enumerate(steps):
        step.has_failed = False
        due = firings(step.after, steps) if step.after else 1
        while step.passes < min(due, due if step.each else 1) and not step.has_failed:
            if not step.is_skipped:
                done[number, 1] += not step.has_begun
                step.has_begun = step.has_failed = step.fails_at_first and not mended
                done[number, 2] += not step.has_failed
            step.passes += not step.has_failed

    def status(step: Step) -> str:
        return "red" if step.has_failed else "not_run" if not step.passes else "skipped" if step.is_skipped else "green"

    return {f"s{number}": status(step) for number, step in enumerate(steps)}


def complaint(executable: str, seed: int, folder: Path) -> str | None:
    rng = random.Random(seed)
    steps = []
    for number in range(rng.randrange(2, 12)):
        after = random_link(rng, number) if number and rng.random() < 0.8 else None
        steps.append(Step(after, bool(after) and rng.random() < 0.3, rng.random() < 0.15, rng.random() < 0.25))
    script = folder / "many.chain"
    script.write_text(script_of(steps, rng))

    def rows(query: str) -> list[list[str]]:
        command = [executable, "run", script, "--format", "csv", "-e", query]
        return [
            line.split(",") for line in subprocess.check_output(command, text=True, stderr=subprocess.PIPE).split()[1:]
        ]

    done = Counter[tuple[int, int]]()
    for command, mended in (("run", False), ("resume", False), ("resume", True)):
        statuses = play(steps, done, mended=mended)
        call = [executable, command, script, "many", "--set", f"mended={str(mended).lower()}"]
        ended = subprocess.run(call, capture_output=True, text=True, timeout=60)
        found = (
            ended.returncode,
            dict(rows("select step, status from many.steps")),
            {(int(step), int(half)): int(times) for step, half, times in rows("select * from done")},
        )
        expected = (int("red" in statuses.values()), statuses, dict(+done))
        if found != expected:
            return f"seed {seed}, {command}:\n{script.read_text()}{ended.stderr}expected {expected}\nfound    {found}"
    return None


def main() -> int:
    seeds = seed_range(sys.argv[2] if len(sys.argv) > 2 else "0:25")
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            if problem := complaint(sys.argv[1], seed, Path(folder)):
                print(problem)
                return 1
    print(f"{len(seeds)} chains agree")
    return 0


if __name__ == "__main__":
    sys.exit(main())
