"""Delta equals full, over seeded random histories.

A seed picks some targets, changes a table of documents again and again, sends the changes as before and after images,
and mixes loads, DTPs, failures, repairs and upkeep. At each checkpoint everything is brought up to date, and every
target must hold what its oracle in delta_equals_full_flows.py works out from the table of that moment.
"""

from __future__ import annotations

import argparse
import csv
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from delta_equals_full_flows import JOURNAL, RELOADED, SHARED, Document, Dtp, Target, copy_of_feed, targets_behind
from seeds import seed_range

BAD_CODE, MENDED_CODE = "x", "2"
EVERY_LARGE = 25  # One seed in so many has enough rows for several partitions and merged layers.
LARGE_DOCUMENTS = 40_000
TIMEOUT_SECONDS = 120
SEPARATOR = "--"
SOURCE = """datasource feed {
  from = csv("feed_*.csv"); delta = abr
  rocancel: recordmode; key doc: int; grp: char(1); cat: char(1); amount: int; code: char(1)
}"""


class Disagreement(Exception):
    """The product failed, or printed something else than the oracle."""


def choose_targets(rng: random.Random, count: int) -> list[Target]:
    """Each comes after its sources."""
    shapes = zip(*(targets_behind(source) for source in ("feed", "journal", "mirror")), strict=True)
    chosen = rng.sample([*(rng.choice(shape) for shape in shapes), *SHARED, *RELOADED], count)
    sources = {dtp.source for target in chosen for dtp in target.dtps}
    return [t for t in (JOURNAL, copy_of_feed("mirror"), copy_of_feed("twin")) if t.name in sources] + chosen


class History:
    """The script and files of one seed, and the rows that each of its selects must print."""

    def __init__(self, seed: int, *, loses_a_change: bool = False) -> None:
        self.rng = rng = random.Random(seed)
        self.is_large = seed % EVERY_LARGE == EVERY_LARGE - 1
        self.targets = choose_targets(rng, 3 if self.is_large else 5)
        self.documents = LARGE_DOCUMENTS if self.is_large else rng.choice([3, 8, 40])
        self.fault_rate = rng.choice([0, 0.0005 if self.is_large else 0.2])
        # Housekeeping may rightly refuse a later rollback, so a history has only one of them.
        self.upkeep = rng.choice([self.roll_back, self.keep_house])
        self.threads = rng.choice([1, 2, 3, 8])
        dtps = [(target, dtp) for target in self.targets for dtp in target.dtps]
        may_hold = [target.dtp_name(dtp) for target, dtp in dtps if self.fault_rate and dtp.meets_faults]
        self.holding = [name for name in may_hold if rng.random() < 0.4]

        self.table: dict[int, Document] = {}
        self.gone: set[int] = set()
        self.unsent: list[str] = []
        self.files: dict[str, str] = {}
        self.steps = [SOURCE, *(line for target in self.targets for line in self.declare(target))]
        self.expected: list[tuple[str, Counter[tuple[str, ...]]]] = []
        self.has_purged_images = False

        for doc in range(self.documents):
            self.post(doc, self.random_document(doc))
        for _ in range(1 if self.is_large else 3):
            for _ in range(36 if self.is_large else rng.randint(1, 4)):
                self.pass_a_day()
            if loses_a_change:
                self.table[-1] = Document(-1, "A", "A", 50, "1")
            self.checkpoint()

    def declare(self, target: Target) -> list[str]:
        lines = [target.declaration, target.extra]
        for dtp in target.dtps:
            name = target.dtp_name(dtp)
            sizes = [300, 5000, 50_000] if self.is_large else [1, 2, 3, 7, 50_000]
            settings = [*dtp.settings, f"package_size = {self.rng.choice(sizes)}"]
            if dtp.meets_faults:
                settings += [f"errors = {'hold' if name in self.holding else 'stack'}", "max_errors = 100000"]
            if "mode = full" not in settings and self.rng.random() < 0.3:
                settings.append("by_request = true")
            lines.append(f"transformation {dtp.through or dtp.source} -> {target.name} {{\n  {dtp.rules}\n}}")
            lines.append(f"dtp {name}: {dtp.source} -> {target.name} {{ {'; '.join(settings)} }}")
        return lines

    # The source

    def random_document(self, doc: int) -> Document:
        rng = self.rng
        code = BAD_CODE if rng.random() < self.fault_rate else rng.choice("0123")
        return Document(doc, rng.choice("ABC"), rng.choice("ABC"), rng.choice([0, 20, rng.randint(-50, 150)]), code)

    def post(self, doc: int, new: Document | None) -> None:
        old = self.table.pop(doc, None)
        if old:
            self.unsent.append(f"{'X' if new else 'R'},{doc},{old.grp},{old.cat},{-old.amount},{old.code}")
        if new:
            self.unsent.append(f"{'' if old else 'N'},{doc},{new.grp},{new.cat},{new.amount},{new.code}")
            self.table[doc] = new
        elif any(target in SHARED for target in self.targets):
            self.gone.add(doc)

    def post_at_random(self) -> None:
        doc = self.rng.randrange(self.documents + len(self.gone))
        if doc in self.gone:
            return
        old, new = self.table.get(doc), self.random_document(doc)
        if old and self.rng.random() < 0.25:
            self.post(doc, None)
        elif old and self.rng.random() < 0.7:
            field = self.rng.choice(["grp", "cat", "amount", "code"])
            self.post(doc, old._replace(**{field: getattr(new, field)}))
        else:
            self.post(doc, new)

    def post_a_fault(self) -> None:
        """It passes every filter, so the next run of a DTP with `errors = hold` is sure to be held."""
        doc = 1_000_000 + len(self.files)
        self.post(doc, Document(doc, "A", "A", 30, BAD_CODE))

    def load(self) -> None:
        if not self.unsent:
            return
        # The undeclared column keeps a file from being refused as a copy of an earlier one.
        batch = len(self.files) + 1
        name = f"feed_{batch}.csv"
        self.files[name] = "rocancel,doc,grp,cat,amount,code,batch\n" + "".join(f"{r},{batch}\n" for r in self.unsent)
        self.unsent = []
        if self.rng.random() < 0.1:
            self.steps.append(f'expect error "fail_after" {{ load feed, file: "{name}", fail_after: 1 }}')
        self.steps.append(f'load feed, file: "{name}"')

    # Processes

    def run(self, target: Target, dtp: Dtp) -> None:
        name = target.dtp_name(dtp)
        self.steps.append(f'expect error "is held" {{ run {name} }}' if name in self.holding else f"run {name}")

    def fetch(self, target: Target) -> None:
        for dtp in self.rng.sample(target.dtps, len(target.dtps)):
            if target.dtp_name(dtp) in self.holding:
                self.post_a_fault()
                self.load()
                if dtp.source == JOURNAL.name:
                    self.fetch(JOURNAL)
            self.run(target, dtp)

    def activate(self, target: Target) -> None:
        if target.kind in ("datastore", "characteristic") and target is not JOURNAL:
            # After a rollback of its source, a snapshot may rightly be empty.
            self.steps.append(f"activate {target.name}{', force: true' if 'snapshot' in target.fields else ''}")

    def release(self, target: Target) -> None:
        self.steps.append(f"release {target.name}")

    def break_off(self, target: Target) -> None:
        name = target.dtp_name(self.rng.choice(target.dtps))
        self.steps.append(f'expect error "fail_after" {{ run {name}, fail_after: {self.rng.randint(0, 3)} }}')

    def run_errors(self, target: Target, *, mends: bool = False) -> None:
        for name in (target.dtp_name(dtp) for dtp in target.dtps if dtp.meets_faults and self.fault_rate):
            some = "" if mends else f" and doc mod 3 == {self.rng.randrange(3)}"
            self.steps.append(f'update {name}.errors where code == "{BAD_CODE}"{some} {{ code = "{MENDED_CODE}" }}')
            self.steps.append(f"run {name}, mode: errors")

    def roll_back(self, target: Target) -> None:
        if self.files and self.rng.random() < 0.15:
            self.steps += ["rollback feed, cascade: true", f'load feed, file: "feed_{len(self.files)}.csv"']
        else:
            self.steps += [f"rollback {target.name}, cascade: true"] * self.rng.randint(1, 2)

    def keep_house(self, target: Target) -> None:
        if target.kind == "cube":
            self.steps.append(f"compress {target.name}")
        elif target.kind == "datastore" and target is not JOURNAL:
            self.steps.append(f'purge {target.name}.changelog, older_than: "0d"')
        else:
            self.steps.append(f'purge {target.name if target is JOURNAL else "feed"}, older_than: "0d"')
            self.has_purged_images = True

    def pass_a_day(self) -> None:
        rng = self.rng
        for _ in range(rng.randint(1, 2000 if self.is_large else 2 * self.documents)):
            self.post_at_random()
        self.load()
        for target in self.targets:
            if rng.random() < (0.9 if self.is_large else 0.5):
                self.fetch(target)
                self.activate(target)
        actions = [self.fetch, self.activate, self.release, self.run_errors, self.break_off, self.upkeep]
        for _ in range(rng.randint(0, 4 if self.is_large else 10)):
            rng.choice(actions)(rng.choice(self.targets))

    def can_be_verified(self, dtp: Dtp) -> bool:
        """`verify` reads the source again, which keeps the faults that were mended in an error stack."""
        return not (dtp.reads_images and self.has_purged_images) and not (dtp.meets_faults and self.fault_rate)

    def checkpoint(self) -> None:
        if self.holding:
            self.post_a_fault()
        self.load()
        for target in self.targets:
            for dtp in target.dtps:
                self.run(target, dtp)
            self.run_errors(target, mends=True)
            self.release(target)
            self.activate(target)

        documents = [d._replace(code=MENDED_CODE) if d.code == BAD_CODE else d for d in self.table.values()]
        for target in self.targets:
            if target.rows is None:
                continue
            self.steps += [target.select, f'print "{SEPARATOR}"']
            rows = Counter(tuple(map(str, row)) for row in target.rows(documents))
            self.expected.append((f"{target.name} at step {len(self.steps) - 1}", rows))
            if all(map(self.can_be_verified, target.dtps)):
                self.steps.append(f"verify {target.name}")


def check(executable: Path, history: History, folder: Path) -> None:
    for name, text in {**history.files, "history.chain": "\n".join(history.steps) + "\n"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    command = [executable, "run", "history.chain", "--format", "csv", "--quiet", "--threads", str(history.threads)]
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise Disagreement(f"it took more than {TIMEOUT_SECONDS} s") from None

    tables = done.stdout.split(SEPARATOR + "\n")[:-1]
    for (label, expected), text in zip(history.expected, tables, strict=False):
        printed = Counter(map(tuple, csv.reader(text.strip().splitlines()[1:])))
        if printed != expected:
            missing, surplus = (sorted(rows)[:5] for rows in (expected - printed, printed - expected))
            raise Disagreement(f"{label}: missing {missing}, not expected {surplus}")
    if done.returncode != 0 or len(tables) != len(history.expected):
        raise Disagreement(f"exit status {done.returncode} after {len(tables)} tables: {done.stderr.strip()[-600:]}")


def disagreement(executable: Path, history: History, keep: Path | None = None) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        try:
            check(executable, history, folder)
        except Disagreement as problem:
            return str(problem)
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare targets loaded by deltas with a recomputation.")
    parser.add_argument("executable", type=Path, metavar="BWCHAIN_EXECUTABLE")
    parser.add_argument("--seeds", type=seed_range, default="0:50", metavar="A:B", help="from A, up to but not B")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each seed's script and files in DIR")
    options = parser.parse_args()
    executable = options.executable.resolve()

    agreed = 0
    for seed in options.seeds:
        problem = disagreement(executable, History(seed), options.keep and options.keep / f"seed-{seed}")
        if problem:
            print(f"seed {seed}: {problem}", flush=True)
        else:
            agreed += 1
    print(f"{agreed} of {len(options.seeds)} histories agree")

    is_noticed = "missing [(" in (disagreement(executable, History(0, loses_a_change=True)) or "")
    if not is_noticed:
        print("a document that was never sent is not reported as missing")
    return 0 if is_noticed and agreed == len(options.seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
