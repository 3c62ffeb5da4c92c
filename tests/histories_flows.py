"""The flows that histories.py plays on: how a seed picks and declares them, and what each target must hold."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

SOURCE = "feed"
BAD_CODE, MENDED_CODE = "x", "7"


@dataclass(frozen=True)
class Document:
    """A row of the source table."""

    doc: int
    grp: str
    cat: str
    cents: int
    code: str


# Never changed, and passes every filter: no load is empty, and every target gets a request.
ANCHOR = Document(doc=1, grp="A", cat="A", cents=9000, code="1")


@dataclass(frozen=True)
class Column:
    """A target field: its type, its rule (None if `corresponding`), and its value in Python."""

    type: str
    rule: str | None
    value: Callable[[Document], int | str]


COLUMNS = {
    "doc": Column("int", None, lambda d: d.doc),
    "grp": Column("char(1)", None, lambda d: d.grp),
    "cat": Column("char(1)", None, lambda d: d.cat),
    "code": Column("char(1)", None, lambda d: d.code),
    "amount": Column("dec(15,2)", None, lambda d: d.cents),
    "tier": Column(
        "char(1)",
        'if amount >= 50 then "H" else "L"',
        lambda d: "H" if d.cents >= 5000 else "L",
    ),
    "squared": Column("dec(15,2)", "amount * amount", lambda d: (d.cents**2 + 50) // 100),
    "tally": Column("int", "1", lambda d: 1),
    "pieces": Column("int", "int(code)", lambda d: int(d.code)),
}


@dataclass(frozen=True)
class Selection:
    """One DTP per filter, perhaps a start routine, and the documents that get through in all."""

    filters: tuple[str | None, ...] = (None,)
    drop: str | None = None
    keeps: Callable[[Document], bool] = lambda d: True


EVERYTHING = Selection()
BY_CATEGORY = Selection(('cat != "C"',), keeps=lambda d: d.cat != "C")
BY_AMOUNT = Selection(("amount > 20",), keeps=lambda d: d.cents > 2000)
BY_ROUTINE = Selection(drop='cat == "B"', keeps=lambda d: d.cat != "B")
SPLIT_BY_KEY = Selection(("doc <= 3", "doc > 3"))
SPLIT_BY_CATEGORY = Selection(('cat == "A"', 'cat == "B"'), keeps=lambda d: d.cat != "C")
SINGLE = (EVERYTHING, BY_CATEGORY, BY_AMOUNT, BY_ROUTINE)


@dataclass(frozen=True)
class Target:
    """A DataStore or cube with the transformation and DTPs that feed it."""

    name: str
    parent: Target | None  # None: the DataSource
    keys: tuple[str, ...]
    fields: tuple[str, ...]
    selection: Selection = EVERYTHING
    cube: bool = False
    summed: bool = False
    full: bool = False
    snapshot: bool = False
    additive: bool = False  # fed with differences: rows that sum to zero are not compared

    @property
    def columns(self) -> tuple[str, ...]:
        return self.keys + self.fields

    @property
    def dtps(self) -> list[str]:
        return [f"{self.name}_dtp{n}" for n in range(len(self.selection.filters))]

    @property
    def stacks(self) -> bool:
        return self.parent is None and "pieces" in self.fields

    @property
    def lineage(self) -> list[Target]:
        return [*self.parent.lineage, self] if self.parent else [self]


# The oracle


def money(cents: int) -> str:
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"


def expected_rows(target: Target, table: Iterable[Document]) -> list[list[str]]:
    """What the target's select must print, header first."""
    groups: dict[tuple[int | str, ...], list[Document]] = {}
    for document in table:
        mended = replace(document, code=document.code.replace(BAD_CODE, MENDED_CODE))
        if all(step.selection.keeps(mended) for step in target.lineage):
            key = tuple(COLUMNS[name].value(mended) for name in target.keys)
            groups.setdefault(key, []).append(mended)

    rows = [list(target.columns)]
    for key, members in sorted(groups.items(), key=lambda item: item[0]):
        values: list[int | str]
        if target.summed:
            values = [sum(int(COLUMNS[name].value(d)) for d in members) for name in target.fields]
        else:
            (only,) = members
            values = [COLUMNS[name].value(only) for name in target.fields]
        if (target.cube or target.additive) and not any(values):
            continue
        rows.append(
            [
                money(int(value)) if COLUMNS[name].type.startswith("dec") else str(value)
                for name, value in zip(target.columns, [*key, *values], strict=True)
            ]
        )
    return rows


# Flows


def choose_flow(rng: random.Random, delta: str) -> list[Target]:
    """Targets in dependency order, in shapes for which "delta equals full" is promised."""
    targets: list[Target] = []
    details = ("grp", "cat", "code", "amount")

    def add(target: Target) -> Target:
        targets.append(replace(target, name=f"{target.name}{len(targets)}"))
        return targets[-1]

    def add_totals(parent: Target | None) -> None:
        additive = parent is None and delta == "add"
        full = parent is not None and rng.random() < 0.2
        cube = rng.random() < 0.5 or (parent is None and delta == "full")
        keys = rng.choice([("grp",), ("grp", "cat"), ("grp", "cat" if additive else "tier")])
        fields = ("amount",) if additive else ("amount", "squared", "tally", "pieces")
        snapshot = full and not cube
        if snapshot:  # a filter would be its selection, on fields that the totals lack
            choices = [EVERYTHING, BY_ROUTINE]
        elif additive:
            choices = [EVERYTHING, BY_CATEGORY, SPLIT_BY_CATEGORY]
        else:
            choices = [*SINGLE, SPLIT_BY_CATEGORY, SPLIT_BY_CATEGORY]
        totals = add(
            Target(
                "totals",
                parent,
                keys,
                fields,
                rng.choice(choices),
                cube=cube,
                summed=True,
                full=full,
                snapshot=snapshot,
                additive=additive,
            )
        )
        if rng.random() < 0.5:
            in_cube = not cube or rng.random() < 0.5
            rolled = Target("rolled", totals, ("grp",), ("amount",), summed=True)
            add(replace(rolled, cube=in_cube, additive=cube))

    def add_details(parent: Target | None) -> None:
        keys = rng.choice([("doc",), ("grp", "doc"), ("tier", "doc")])
        fields = tuple(name for name in (*details, "pieces") if name not in keys)
        picked = add(Target("picked", parent, keys, fields, rng.choice([*SINGLE, SPLIT_BY_KEY])))
        if rng.random() < 0.6:
            add_totals(picked)

    if delta != "add":
        mirror = Target("mirror", None, ("doc",), (*details, "pieces"), snapshot=delta == "full")
        mirror = add(mirror)
        add_details(mirror)
        if rng.random() < 0.5:
            add_totals(mirror)
    if delta == "abr":
        add_details(None)
    if delta != "aim":
        add_totals(None)
    return targets


def block(head: str, lines: Iterable[str]) -> str:
    return "".join([f"{head} {{\n", *(f"  {line}\n" for line in lines), "}\n"])


def declare_source(delta: str) -> str:
    lines = [f'from = csv("{SOURCE}_*.csv")', f"delta = {delta}"]
    lines.append("doc: numc(4)" if delta == "add" else "key doc: int")
    if delta != "full":
        lines.append("rocancel: recordmode")
    lines += [f"{name}: {COLUMNS[name].type}" for name in ("grp", "cat", "code", "amount")]
    return block(f"datasource {SOURCE}", lines)


def declare_target(rng: random.Random, target: Target) -> list[str]:
    route = f"{target.parent.name if target.parent else SOURCE} -> {target.name}"
    modifier = " sum" if target.summed and not target.cube else ""
    fields = ["snapshot = true"] if target.snapshot else []
    fields += [f"key {name}: {COLUMNS[name].type}" for name in target.keys]
    fields += [f"{name}: {COLUMNS[name].type}{modifier}" for name in target.fields]

    drop = target.selection.drop
    rules = [f"start routine {{ delete package where {drop} }}"] if drop else []
    rules.append("corresponding")
    rules += [f"{name} = {COLUMNS[name].rule}" for name in target.columns if COLUMNS[name].rule]

    blocks = [
        block(f"{'cube' if target.cube else 'datastore'} {target.name}", fields),
        block(f"transformation {route}", rules),
    ]
    for name, condition in zip(target.dtps, target.selection.filters, strict=True):
        settings = [f"mode = {'full' if target.full else 'delta'}"]
        settings.append(f"package_size = {rng.choice([1, 2, 3, 7, 50000])}")
        if condition:
            settings.append(f"filter = {condition}")
        if target.stacks:
            settings += ["errors = stack", "max_errors = 100000"]
        blocks.append(block(f"dtp {name}: {route}", settings))
    return blocks


# Histories
