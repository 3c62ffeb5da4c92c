"""The targets that delta_equals_full_test.py loads, and what each must hold.

Each `rows` function is the oracle of its target. It sees the source's documents as they are now, and knows nothing of
record modes, requests or change logs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

Row = tuple[int | str, ...]


class Document(NamedTuple):
    doc: int
    grp: str
    cat: str
    amount: int
    code: str


@dataclass(frozen=True)
class Dtp:
    """`rules` is its transformation; the second one, if it goes `through` an InfoSource."""

    source: str
    rules: str
    settings: tuple[str, ...] = ()
    through: str | None = None

    @property
    def reads_images(self) -> bool:
        return self.source in ("feed", "journal")

    @property
    def meets_faults(self) -> bool:
        """Only the DataSource and the write-optimized store hold codes that are no number."""
        return self.reads_images and "int(" in self.rules


@dataclass(frozen=True)
class Target:
    """`extra` declares what only this target needs. A write-optimized store has no `rows`: it keeps every image."""

    kind: str
    name: str
    fields: str
    dtps: tuple[Dtp, ...]
    rows: Callable[[Iterable[Document]], Iterable[Row]] | None
    extra: str = ""
    query: str = ""

    @property
    def declaration(self) -> str:
        if self.kind == "texts":
            return f"characteristic {self.name.removesuffix('.texts')}: int"
        return f"{self.kind} {self.name}{': int' if self.kind == 'characteristic' else ''} {{ {self.fields} }}"

    @property
    def select(self) -> str:
        return self.query or f"select * from {self.name}"

    def dtp_name(self, dtp: Dtp) -> str:
        return f"to_{self.name.replace('.', '_')}_{self.dtps.index(dtp)}"


def totals(postings: Iterable[tuple[Row, tuple[int, ...]]], *, keep_zeros: bool = False) -> Iterator[Row]:
    sums: dict[Row, tuple[int, ...]] = {}
    for key, figures in postings:
        sums[key] = tuple(map(sum, zip(sums[key], figures, strict=True))) if key in sums else figures
    return (key + figures for key, figures in sums.items() if keep_zeros or any(figures))


def spread(documents: Iterable[Document]) -> Iterator[tuple[Document, int, int]]:
    """Every document outside category C in as many parts as its code says; the last part takes the rest."""
    for d in documents:
        parts = 0 if d.cat == "C" else int(d.code)
        for part in range(1, parts + 1):
            yield d, part, 7 if part < parts else d.amount - 7 * (parts - 1)


def ranked(documents: Iterable[Document]) -> Iterator[Row]:
    seen: Counter[str] = Counter()
    for d in sorted(documents):
        seen[d.grp] += 1
        yield d.doc, d.grp, seen[d.grp]


def extremes(documents: Iterable[Document]) -> Iterator[Row]:
    amounts: dict[str, list[int]] = {}
    for d in documents:
        amounts.setdefault(d.grp, []).append(d.amount)
    return ((grp, min(each), max(each), len(each)) for grp, each in amounts.items())


def tenures(documents: Iterable[Document]) -> Iterator[Row]:
    """Four documents share a key, and each has 200 days of its own to move in."""
    for d in documents:
        start = date(2020, 1, 1) + timedelta(d.doc % 4 * 200 + d.amount % 100)
        yield d.doc // 4, str(start), str(start + timedelta(10 * int(d.code))), d.grp


DETAILS = "key doc: int; grp: char(1); cat: char(1); amount: int; code: char(1)"

SPREAD = """expert routine {
    for row in package {
      if row.cat == "C" { skip }
      let parts = int(row.code)
      var shares: table { key part: int; share: int }
      for p in 1..parts { append shares { part = p; share = 7 } }
      if parts > 0 { collect shares { part = parts; share = row.amount - 7 * parts } }
      for s in shares { emit { part = s.part; amount = s.share } }
    }
  }"""

BY_GROUP = """expert routine {
    for g in groups {
      for row in g { emit { grp = g.grp; pieces = int(row.code) } }
    }
  }"""

RANK = """expert routine {
    for g in groups {
      var docs: table { key doc: int }
      for row in g { append docs { doc = row.doc } }
      sort docs by doc
      var place: int
      for d in docs {
        place += 1
        emit { doc = d.doc; grp = g.grp; rank = place }
      }
    }
  }"""

TENURE = """tenure = doc div 4; holder = grp
  date_from = date("2020-01-01") + (doc mod 4 * 200 + amount mod 100)
  date_to = result.date_from + 10 * int(code)"""

JOURNAL = Target("datastore", "journal", "kind = write_optimized; " + DETAILS, (Dtp("feed", "corresponding"),), None)


def copy_of_feed(name: str) -> Target:
    return Target(
        "datastore",
        name,
        DETAILS + "; pieces: int",
        (Dtp("feed", "corresponding; pieces = int(code)"),),
        lambda ds: [(*d, int(d.code)) for d in ds],
    )


def targets_behind(source: str) -> list[Target]:
    """Those that any source with before images can feed."""

    def dtp(rules: str, *settings: str, through: str | None = None) -> Dtp:
        return Dtp(source, rules, settings, through)

    return [
        Target(
            "datastore",
            "sides",
            "key doc: int; key side: char(1); value: int",
            (dtp("doc = doc; group { side = grp; value = amount }; group { side = lower(cat); value = int(code) }"),),
            lambda ds: [row for d in ds for row in ((d.doc, d.grp, d.amount), (d.doc, d.cat.lower(), int(d.code)))],
        ),
        Target(
            "cube",
            "balance",
            "key side: char(1); amount: int; tally: int",
            (dtp("tally = 1; group { side = grp; amount = amount }; group { side = cat; amount = -amount }"),),
            lambda ds: totals(p for d in ds for p in (((d.grp,), (d.amount, 1)), ((d.cat,), (-d.amount, 1)))),
        ),
        Target(
            "datastore",
            "parts",
            "key doc: int; key part: int; grp: char(1); amount: int",
            (dtp(SPREAD),),
            lambda ds: [(d.doc, part, d.grp, share) for d, part, share in spread(ds)],
        ),
        Target(
            "datastore",
            "part_totals",
            "key grp: char(1); key part: int; amount: int sum",
            (dtp(SPREAD),),
            lambda ds: totals((((d.grp, part), (share,)) for d, part, share in spread(ds)), keep_zeros=True),
        ),
        Target(
            "datastore",
            "grouped",
            "key doc: int; grp: char(1); pieces: int",
            (dtp(BY_GROUP, "group_by = [grp]"),),
            lambda ds: [(d.doc, d.grp, int(d.code)) for d in ds],
        ),
        Target(
            "cube",
            "grouped_totals",
            "key grp: char(1); amount: int; pieces: int",
            (dtp(BY_GROUP, "group_by = [grp]"),),
            lambda ds: totals(((d.grp,), (d.amount, int(d.code))) for d in ds),
        ),
        Target(
            "datastore",
            "large",
            "key grp: char(1); key doc: int; amount: int; pieces: int",
            (
                dtp(
                    """corresponding; pieces = int(code)
  end routine {
    sort package by amount desc
    delete package where amount < 20
    for row in package { row.pieces += row.amount }
  }""",
                    "group_by = [cat]",
                ),
            ),
            lambda ds: [(d.grp, d.doc, d.amount, int(d.code) + d.amount) for d in ds if d.amount >= 20],
        ),
        Target(
            "cube",
            "doubled",
            "key doc: int; amount: int; pieces: int",
            (dtp("doc = doc; amount = amount + 1; pieces = int(code)", 'filter = grp != "B"', through="bridge"),),
            lambda ds: totals(((d.doc,), (2 * d.amount + 1, int(d.code))) for d in ds if d.grp != "B"),
            extra="infosource bridge { key doc: int; amount: int; code: char(1) }\n"
            f"transformation {source} -> bridge {{ doc = doc; amount = 2 * amount; code = code }}",
        ),
        Target(
            "texts",
            "label.texts",
            "",
            (dtp('label = doc; language = cat; text = concat(grp, " of ", string(int(code)))'),),
            lambda ds: [(d.doc, d.cat, f"{d.grp} of {d.code}") for d in ds],
        ),
        Target(
            "characteristic",
            "tenure",
            "holder: char(1) time_dependent",
            (dtp(TENURE),),
            tenures,
            query='select * from tenure where holder != ""',
        ),
    ]


# A deletion by either transformation takes the whole row, so these cannot have a document that comes back.
SHARED = [
    Target(
        "datastore",
        "shared",
        "key doc: int; amount: int; pieces: int",
        (Dtp("mirror", "doc = doc; amount = amount"), Dtp("twin", "doc = doc; pieces = pieces")),
        lambda ds: [(d.doc, d.amount, int(d.code)) for d in ds],
    ),
    Target(
        "characteristic",
        "item",
        "activation = manual; family: char(1); weight: int",
        (Dtp("mirror", "item = doc; family = grp"), Dtp("twin", "item = doc; weight = amount")),
        lambda ds: [(d.doc, d.grp, d.amount) for d in ds],
    ),
]

RELOADED = [
    Target(
        "datastore",
        "ranks",
        "snapshot = true; key doc: int; grp: char(1); rank: int",
        (Dtp("mirror", RANK, ("mode = full", "group_by = [grp]")),),
        ranked,
    ),
    Target(
        "cube",
        "extremes",
        "key grp: char(1); low: int min; high: int max; tally: int",
        (Dtp("mirror", "grp = grp; low = amount; high = amount; tally = 1", ("mode = full",)),),
        extremes,
    ),
]
