"""Interleaves random postings with every step of an initialisation; each warehouse must end equal to the documents.

The expected rows come from a model of the application tables that knows nothing of queues. A second kind of history
takes the steps in a wrong order, and then bwchain must either refuse one or still end right.

Usage: python source_system_test.py BWCHAIN_EXECUTABLE [FIRST_SEED:END_SEED]
"""

import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import seed_range

SELECTS = {
    "join": "(select vbap.doc, item, region, amount from vbap join vbak on vbak.doc == vbap.doc)",
    "from headers": "(select h.doc, i.item, h.region, i.amount from vbak as h join vbap as i on i.doc == h.doc)",
    "left join": "(select vbap.doc, item, region, amount from vbap left join vbak on vbak.doc == vbap.doc)",
    "lookup": "(select doc, item, vbak[doc].region as region, amount from vbap)",
}
SYSTEM = """
system erp {{
  table vbak {{ key doc: int; region: char(5) }}
  table vbap {{ key doc: int; key item: int; amount: int }}
  extractor items {{ from = {select}; {capture} }}
}}
"""
LAYERED = """
datasource feed{n} {{ from = erp.items }}
datastore orders{n} {{ key doc: int; key item: int; region: char(5); amount: int }}
cube sales{n} {{ key region: char(5); amount: int }}
transformation feed{n} -> orders{n} {{ corresponding }}
transformation orders{n} -> sales{n} {{ corresponding }}
"""
SUMMED = """
datasource feed{n} {{ from = erp.items }}
cube sales{n} {{ key region: char(5); amount: int }}
transformation feed{n} -> sales{n} {{ corresponding }}
"""
REGIONS = ["NORTH", "SOUTH", "EAST"]
REFUSALS = ("would be lost", "summed twice", "outdated version", "setup table is empty")


def table(header: str, rows: list[tuple]) -> str:
    lines = [header.split(), *rows]
    return "{\n" + "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines) + "}"


class History:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.select = self.rng.choice(list(SELECTS))
        self.headers: dict[int, str] = {}
        self.items: dict[tuple[int, int], int] = {}
        self.steps: list[str] = []
        self.script = ""
        self.layered: list[int] = []
        self.has_queue = True
        self.may_be_refused = False

    def declare(self, delta: str, update: str | None, flows: dict[int, str]) -> None:
        self.has_queue = update is not None
        capture = f"delta = {delta}" + (f"; update = {update}" if update else "")
        self.script = SYSTEM.format(select=SELECTS[self.select], capture=capture)
        self.script += "".join(flow.format(n=n) for n, flow in flows.items())
        self.layered = [n for n, flow in flows.items() if flow is LAYERED]

    def post(self) -> None:
        rng = self.rng
        doc, kind = rng.randrange(1, 7), rng.random()
        if kind < 0.25:
            self.headers[doc] = rng.choice(REGIONS)
            self.steps.append("post erp.vbak " + table("doc region", [(doc, self.headers[doc])]))
        elif kind < 0.7:
            rows = [
                (rng.randrange(1, 7), rng.randrange(1, 4), rng.randrange(-3, 9)) for _ in range(rng.randrange(1, 5))
            ]
            self.items |= {(doc, item): amount for doc, item, amount in rows}
            self.steps.append("post erp.vbap " + table("doc item amount", rows))
        elif kind < 0.82:
            self.items = {key: amount + (key[0] == doc) for key, amount in self.items.items()}
            self.steps.append(f"update erp.vbap where doc == {doc} {{ amount = amount + 1 }}")
        elif kind < 0.94:
            self.items = {key: amount for key, amount in self.items.items() if key[0] != doc}
            self.steps.append(f"delete erp.vbap where doc == {doc}")
        else:
            self.headers.pop(doc, None)
            self.steps.append(f"delete erp.vbak where doc == {doc}")

    def collect(self) -> None:
        if self.has_queue:
            self.steps.append("collect erp.items")

    def business(self, *running: int) -> None:
        """Users post, the collective run comes, and warehouses that are live load their deltas."""
        for _ in range(self.rng.randrange(5)):
            self.rng.choice([self.post, self.post, self.collect])()
            for n in running:
                self.rng.choice([lambda _: None, self.load_delta])(n)

    def load_delta(self, n: int) -> None:
        load, follow = f"load feed{n}", f"refresh sales{n}, load: false"
        undo = f"rollback feed{n}, cascade: true"
        broken = f'expect error "broken off" {{ {load}, fail_after: 1, package_size: 2 }}'
        variants = [[load, follow], [load], [broken], [broken, f"replay feed{n}"]]
        variants += [[load, f"{load}, mode: repeat"], [load, follow, undo]]
        steps = self.rng.choice(variants)
        if steps[0] == broken or steps[-1] not in (load, follow):
            # These need a delta that has records.
            unsent = (
                f"count(feed{n}.queue)"
                if self.has_queue
                else f"(select count(*) from feed{n}.pointers where not processed)"
            )
            steps = [f"if {unsent} > 0 {{", *steps, "}"]
        self.steps += steps

    def go_live(self, n: int, has_setup: bool) -> None:
        for _ in range(8):
            self.post()
        self.collect()
        self.steps += ["fill_setup erp.items"] * has_setup + [f"load feed{n}", f"refresh sales{n}, load: false"]

    def fill_setup(self, system: str) -> list[str]:
        return [f"fill_setup {system}.items where doc {half}" for half in ("< 4", ">= 4")]

    def interleave(self, steps: list[str], *running: int) -> None:
        for step in steps:
            self.business(*running)
            self.steps.append(step)

    def finish(self, *warehouses: int) -> None:
        self.business(*warehouses)
        self.collect()
        keeps_orphans = self.select in ("left join", "lookup")
        rows = [
            (doc, item, self.headers.get(doc, ""), amount)
            for (doc, item), amount in self.items.items()
            if keeps_orphans or doc in self.headers
        ]
        totals = Counter[str]()
        for *_, region, amount in rows:
            totals[region] += amount
        for n in warehouses:
            self.steps.append(f"refresh sales{n}")
            self.steps.append(f"expect sales{n} " + table("region amount", [row for row in totals.items() if row[1]]))
            if n in self.layered:
                self.steps.append(f"expect orders{n} " + table("doc item region amount", rows))
            self.steps.append(f"verify {'orders' if n in self.layered else 'sales'}{n}")


def without_downtime(history: History) -> None:
    rng = history.rng
    history.declare("abr", rng.choice(["queued", "direct"]), {1: rng.choice([LAYERED, SUMMED]), 2: LAYERED})
    history.go_live(1, has_setup=True)
    steps = ["load feed2, mode: init_without_data", "delete erp.items.setup", *history.fill_setup("erp")]
    history.interleave([*steps, "load feed2, mode: repair", "run feed2 -> orders2", "activate orders2"], 1)
    history.finish(1, 2)


def declare_any(history: History) -> bool:
    """Say whether the extractor has a setup table."""
    rng = history.rng
    delta, update, flows = rng.choice(
        [
            ("abr", "queued", [LAYERED, SUMMED]),
            ("abr", "direct", [LAYERED, SUMMED]),
            ("abr", "unserialized", [SUMMED]),
            ("add", rng.choice(["queued", "direct", "unserialized"]), [SUMMED]),
            ("aim", rng.choice(["queued", "direct"]), [LAYERED]),
            ("pointers", None, [LAYERED]),
        ]
    )
    history.declare(delta, update, {1: rng.choice(flows), 2: rng.choice(flows)})
    return delta in ("abr", "add")


def on_mirror(history: History, has_setup: bool) -> list[str]:
    steps = ["delete copy.items.setup", *history.fill_setup("copy")] * has_setup
    if history.rng.random() < 0.5:
        broken = f"process feed2, on: copy, package_size: 2, fail_after: {history.rng.randrange(4)}"
        steps += [f'expect error "" {{ {broken} }}', "replay feed2, on: copy"]
    else:
        steps.append("process feed2, on: copy")
    return [*steps, "adopt feed2, from: copy"]


def from_mirror(history: History) -> None:
    has_setup = declare_any(history)
    history.go_live(1, has_setup)
    history.interleave(["load feed2, mode: init, hold: true"], 1)
    history.business(1)
    # The only downtime.
    history.collect()
    history.steps += ["enable_delta feed2", "mirror erp, name: copy"]
    history.interleave(on_mirror(history, has_setup), 1)
    history.finish(1, 2)


def carelessly(history: History) -> None:
    """Postings go on also where they must not, and steps are left out."""
    rng = history.rng
    has_setup = declare_any(history)
    history.go_live(1, has_setup)
    history.may_be_refused = True
    if rng.random() < 0.5:
        steps = ["delete erp.items.setup", *history.fill_setup("erp")] * has_setup * rng.choice([0, 1, 1, 1])
        steps.insert(rng.randrange(len(steps) + 1), rng.choice(["enable_delta feed2", "print 1"]))
        history.interleave([*steps, "load feed2, mode: init"], 1)
    else:
        steps = ["load feed2, mode: init, hold: true", "mirror erp, name: copy"]
        steps.insert(rng.randrange(3), rng.choice(["enable_delta feed2", "print 1"]))
        history.interleave([*steps, *["delete copy.items.setup", "fill_setup copy.items"] * has_setup], 1)
        history.interleave(["process feed2, on: copy", "adopt feed2, from: copy"], 1)
    history.finish(1, 2)


PROCEDURES: list[Callable[[History], None]] = [without_downtime, from_mirror, carelessly]


def outcome(executable: str, seed: int) -> str:
    history, procedure = History(seed), PROCEDURES[seed % len(PROCEDURES)]
    procedure(history)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "history.chain"
        script.write_text(history.script + "\n".join(history.steps) + "\n")
        on_disk = ["--warehouse", f"{folder}/warehouse"] * (seed % 5 == 0)
        done = subprocess.run([executable, "run", script, *on_disk], capture_output=True, text=True, timeout=120)
        error = done.stderr.rpartition("error: ")[2]
        if done.returncode == 0:
            return f"{procedure.__name__}: right"
        is_refusal = any(words in error for words in REFUSALS)
        if done.returncode == 1 and is_refusal and history.may_be_refused:
            return f"{procedure.__name__}: refused"
        print(f"seed {seed}\n{script.read_text()}\n{done.stderr}")
        return "WRONG"


def main() -> int:
    seeds = seed_range(sys.argv[2] if len(sys.argv) > 2 else "0:90")
    with ThreadPoolExecutor(2) as pool:
        outcomes = Counter(pool.map(lambda seed: outcome(sys.argv[1], seed), seeds))
    print(dict(sorted(outcomes.items())))
    return 1 if "WRONG" in outcomes or len(outcomes) < len(PROCEDURES) + 1 else 0


if __name__ == "__main__":
    sys.exit(main())
