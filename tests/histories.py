#!/usr/bin/env python3
"""Black-box check of "delta equals full" over seeded random histories.

Each seed makes a flow and a history of one source table, sends the history as abr, aim, add or
full files, and interleaves loads, DTPs, activations, error DTPs and upkeep. At each checkpoint
everything is brought up to date and every target is printed. The expected rows come straight from
the source table of that moment: the oracle knows nothing of record modes, requests or change logs.
"""

from __future__ import annotations

import argparse
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path

from histories_flows import (
    ANCHOR,
    BAD_CODE,
    MENDED_CODE,
    SOURCE,
    Document,
    Target,
    choose_flow,
    declare_source,
    declare_target,
    expected_rows,
    money,
)
from seeds import seed_range

SCRIPT = "history.chain"
TIMEOUT_SECONDS = 120


def images(delta: str, old: Document | None, new: Document | None) -> list[tuple[str, Document]]:
    """The records that a source of this kind sends for one posting."""
    undone = replace(old, cents=-old.cents) if old else None
    records: list[tuple[str, Document | None]] = []
    if delta == "abr":
        records = [("X" if new else "R", undone), ("" if old else "N", new)]
    elif delta == "aim":
        records = [("", new) if new else ("D", old)]
    elif delta == "add":
        if old and new and (old.grp, old.cat) == (new.grp, new.cat):
            records = [("A", replace(new, cents=new.cents - old.cents))]
        else:
            records = [("A", undone), ("A", new)]
    return [(mode, document) for mode, document in records if document]


@dataclass
class History:
    """A flow, the files and processes of one seed, and what its selects must print."""

    rng: random.Random
    delta: str
    targets: list[Target]
    documents: int
    fault_rate: float
    upkeep: str  # rollback and housekeeping are not mixed: one may rightly refuse the other
    table: dict[int, Document] = field(default_factory=dict)
    unsent: list[tuple[str, Document]] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)
    expected: list[tuple[str, list[str]]] = field(default_factory=list)

    def post(self, doc: int, new: Document | None) -> None:
        old = self.table.pop(doc, None)
        if new:
            self.table[doc] = new
        if old != new:
            self.unsent += images(self.delta, old, new)

    def post_at_random(self) -> None:
        rng = self.rng
        doc = rng.randint(2, self.documents)
        old = self.table.get(doc)
        if old and rng.random() < 0.3:
            self.post(doc, None)
            return
        cents = rng.choice([0, 50, 2000, 5000, -5000, rng.randint(-3000, 12000)])
        code = BAD_CODE if rng.random() < self.fault_rate else rng.choice("0123")
        new = Document(doc, rng.choice("ABC"), rng.choice("ABC"), cents, code)
        if old:
            variants = [replace(old, grp=new.grp), replace(old, cat=new.cat)]
            variants += [replace(old, cents=cents), replace(old, code=code), new]
            new = rng.choice(variants)
        self.post(doc, new)

    def load(self) -> None:
        records = [("", d) for d in self.table.values()] if self.delta == "full" else self.unsent
        if not records:
            return
        # `batch` is not declared. It keeps a file from being refused as a copy of an earlier one.
        batch = len(self.files) + 1
        lines = ["doc,rocancel,grp,cat,code,amount,batch"]
        for mode, d in records:
            cells = ",,," if mode == "D" else f"{d.grp},{d.cat},{d.code},{money(d.cents)}"
            lines.append(f"{d.doc},{mode},{cells},{batch}")
        name = f"{SOURCE}_{batch}.csv"
        self.files[name] = "\n".join(lines) + "\n"
        self.steps.append(f'load {SOURCE}, file: "{name}"')
        self.unsent = []

    def run_dtps(self, target: Target) -> None:
        self.steps += [f"run {dtp}" for dtp in self.rng.sample(target.dtps, len(target.dtps))]

    def activate(self, target: Target) -> None:
        if not target.cube:
            self.steps.append(f"activate {target.name}")

    def mend(self, dtp: str) -> None:
        self.steps.append(f'update {dtp}.errors where code == "{BAD_CODE}" {{ code = "{MENDED_CODE}" }}')

    def feed(self, target: Target) -> None:
        """Brings the target's sources up to date and runs its DTPs, so it surely has a request."""
        if target.parent:
            self.feed(target.parent)
            self.activate(target.parent)
        self.run_dtps(target)

    def keep_house(self, target: Target) -> None:
        if self.rng.random() < 0.3:
            self.steps.append(f'purge {SOURCE}, older_than: "0d"')
        elif target.cube:
            self.steps.append(f"compress {target.name}")
        else:
            self.steps.append(f'purge {target.name}.changelog, older_than: "0d"')

    def process_at_random(self) -> None:
        rng = self.rng
        target = rng.choice(self.targets)
        dtp = rng.choice(target.dtps)
        action = rng.choice(["run", "run", "feed", "activate", "activate", "errors", self.upkeep])
        if action == "feed" or (action == "run" and target.snapshot):  # never an empty snapshot
            self.feed(target)
        elif action == "run":
            self.steps.append(f"run {dtp}")
        elif action == "activate":
            self.activate(target)
        elif action == "errors" and target.stacks and self.fault_rate:
            if rng.random() < 0.6:
                self.mend(dtp)
            self.steps.append(f"run {dtp}, mode: errors")
        elif action == "rollback":
            self.feed(target)
            if rng.random() < 0.7:
                self.activate(target)
            self.steps.append(f"rollback {rng.choice(target.lineage).name}, cascade: true")
        elif action == "housekeeping":
            self.keep_house(target)

    def checkpoint(self) -> None:
        self.load()
        for target in self.targets:
            self.run_dtps(target)
            if target.stacks and self.fault_rate:
                for dtp in target.dtps:
                    self.mend(dtp)
                    self.steps.append(f"run {dtp}, mode: errors")
            self.activate(target)
        for target in self.targets:
            where = " where amount != 0" if target.additive and not target.cube else ""
            self.steps.append(
                f"select {', '.join(target.columns)} from {target.name}{where} order by {', '.join(target.keys)}"
            )
            label = f"step {len(self.steps)} ({target.name})"
            self.expected += [(label, row) for row in expected_rows(target, self.table.values())]

    def script(self) -> str:
        blocks = [declare_source(self.delta)]
        for target in self.targets:
            blocks += declare_target(self.rng, target)
        return "\n".join(blocks + self.steps) + "\n"


def make_history(seed: int) -> History:
    rng = random.Random(seed)
    delta = ("abr", "aim", "abr", "full", "add")[seed % 5]
    history = History(
        rng,
        delta,
        choose_flow(rng, delta),
        documents=rng.choice([3, 6, 30]),
        fault_rate=rng.choice([0.0, 0.25]),
        upkeep=rng.choice(["none", "rollback", "housekeeping"]),
    )
    history.post(ANCHOR.doc, ANCHOR)
    for _ in range(rng.randint(1, 2)):
        for _ in range(rng.randint(2, 5)):
            for _ in range(rng.randint(1, 2 * history.documents)):
                history.post_at_random()
            history.load()
            for _ in range(rng.randint(0, 8)):
                history.process_at_random()
        history.checkpoint()
    return history


# Running the product


class Disagreement(Exception):
    """The product failed, or printed something else than expected."""


def invoke(command: Sequence[str], folder: Path, what: str) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Disagreement(f"{what} took more than {TIMEOUT_SECONDS} s") from None
    except OSError as error:
        raise Disagreement(f"{what} did not start: {error}") from None
    if done.returncode != 0:
        raise Disagreement(f"{what} exited with {done.returncode}: {done.stderr.strip()[-800:]}")
    return done.stdout


def compare(expected: Sequence[tuple[str, list[str]]], output: str) -> None:
    printed = csv.reader(line for line in output.splitlines() if line.strip())
    for wanted, row in zip_longest(expected, printed):
        label, cells = wanted or ("after the last select", None)
        if row != cells:
            want, got = (",".join(side) if side else "no more rows" for side in (cells, row))
            raise Disagreement(f"{label}: expected `{want}`, got `{got}`")


def check(executable: str, seed: int, durable: bool, folder: Path) -> None:
    history = make_history(seed)
    answer = "".join(",".join(row) + "\n" for _, row in history.expected)
    for name, text in {**history.files, SCRIPT: history.script(), "expected.txt": answer}.items():
        (folder / name).write_text(text, encoding="utf-8")

    def command() -> list[str]:
        threads = str(history.rng.choice([1, 2, 4, 8]))
        return [executable, "run", SCRIPT, "--format", "csv", "--quiet", "--threads", threads]

    if durable:
        output = "".join(
            invoke([*command(), "--warehouse", "store", "-e", step], folder, f"step {n} `{step}`")
            for n, step in enumerate(history.steps, start=1)
        )
    else:
        output = invoke(command(), folder, "the script")
    (folder / "printed.txt").write_text(output, encoding="utf-8")
    compare(history.expected, output)


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare bwchain's deltas with a recomputation.")
    parser.add_argument("executable", metavar="BWCHAIN_EXECUTABLE")
    parser.add_argument("--seeds", type=seed_range, default="0:200", metavar="A:B", help="from A, up to but not B")
    parser.add_argument("--durable", action="store_true", help="one process per step, on disk")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each seed's folder in DIR")
    options = parser.parse_args()
    found = shutil.which(options.executable)
    if found is None:
        parser.error(f"{options.executable} is not an executable")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)

    agreed = 0
    for seed in options.seeds:
        folder = Path(tempfile.mkdtemp(prefix=f"seed-{seed}-", dir=options.keep))
        try:
            check(os.path.abspath(found), seed, options.durable, folder)
            agreed += 1
        except Disagreement as problem:
            kept = f" (in {folder})" if options.keep else ""
            print(f"seed {seed}: {problem}{kept}", flush=True)
        finally:
            if not options.keep:
                shutil.rmtree(folder)
    print(f"{agreed} of {len(options.seeds)} histories agree")
    return 0 if agreed == len(options.seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
