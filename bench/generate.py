"""Generate the "sales" workload: sales order items, two deltas and master data."""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

type Ints = NDArray[np.int64]

CUSTOMERS = 100_000
MATERIALS = 200_000
MATERIAL_GROUPS = 200
SMALL_DELTA_RECORDS = 10_000
FIRST_DOCUMENT = 10_000_001
FIRST_DAY = np.datetime64("2022-01-01")
DAYS = 1826  # 2022 to 2026

# Sales organisation -> (share of customers, currency, countries served).
SALES_ORGS = {
    "1000": (0.26, "EUR", ["DE", "AT", "NL"]),
    "1100": (0.14, "EUR", ["FR", "ES", "IT"]),
    "2000": (0.22, "USD", ["US", "MX", "BR"]),
    "2100": (0.07, "CAD", ["CA", "US", "GL"]),
    "3000": (0.12, "GBP", ["GB", "IE", "MT"]),
    "4000": (0.07, "CHF", ["CH", "LI", "AT"]),
    "5000": (0.08, "SEK", ["SE", "NO", "DK"]),
    "9000": (0.04, "EUR", ["DE", "PL", "CZ"]),
}
ORDER_TYPES = {"TA": 0.75, "SO": 0.08, "KB": 0.07, "RE": 0.05, "AF": 0.05}
EUR_RATES = {"EUR": 1.0, "USD": 0.92, "GBP": 1.17, "CHF": 1.04, "SEK": 0.088, "CAD": 0.68}
UNITS = ["ST", "KG", "M", "L", "PAL"]
PLANTS = [str(1000 + 100 * n) for n in range(24)]
QUALITIES = ["Heavy", "compact", "Steel", "brass", "Coated", "flexible", "PVC", "Precision"]
PARTS = ["Pump", "valve", "Bearing", "hex bolt", "Gasket", "cable", "Drive shaft", "Filter"]
FINISHES = ["black", "Zinc", "type B", "DIN 933", "blue", "Mk II", "set", "left"]


def pick(values: list[str] | pl.Series, index: Ints) -> pl.Series:
    """Return values[index] as a string column."""
    return pl.Series(values, dtype=pl.String).gather(index)


def dats(days: NDArray[np.datetime64]) -> pl.Series:
    """Spell dates as YYYYMMDD."""
    return pl.Series(days).dt.strftime("%Y%m%d")


def decimal_text(scaled: pl.Expr, places: int) -> pl.Expr:
    """Spell a scaled integer with a dot and a leading minus."""
    return pl.concat_str(
        pl.when(scaled < 0).then(pl.lit("-")).otherwise(pl.lit("")),
        scaled.abs() // 10**places,
        pl.lit("."),
        (scaled.abs() % 10**places).cast(pl.String).str.zfill(places),
    )


def skewed(rng: np.random.Generator, values: int, size: int) -> Ints:
    """Draw from range(values); the most popular 1% get about a fifth of the draws."""
    rank = (values * rng.random(size) ** 3).astype(np.int64)
    return rng.permutation(values)[rank]


def rank_in_run(keys: Ints) -> Ints:
    """Number the equal values of a sorted array from zero."""
    return np.arange(len(keys)) - np.searchsorted(keys, keys)


def material_texts(rng: np.random.Generator) -> pl.Series:
    """Mixed-case item texts, some with stray spaces and 2% with a comma."""
    gaps = rng.choice([" ", "  ", "   "], (MATERIALS, 3), p=[0.95, 0.045, 0.005])
    columns = [
        rng.choice(["", " "], MATERIALS, p=[0.99, 0.01]),
        rng.choice(QUALITIES, MATERIALS),
        gaps[:, 0],
        rng.choice(PARTS, MATERIALS),
        rng.choice(["", ","], MATERIALS, p=[0.98, 0.02]),
        gaps[:, 1],
        np.char.add(rng.integers(2, 2000, MATERIALS).astype(str), "mm"),
        gaps[:, 2],
        rng.choice(FINISHES, MATERIALS),
    ]
    return pl.Series(["".join(words)[:40] for words in zip(*(c.tolist() for c in columns), strict=True)])


class Sales:
    """A source system: master data, order headers and the current order items."""

    def __init__(self, rows: int, seed: int) -> None:
        rng = self.rng = np.random.default_rng(seed)

        numbers = 100_000 + rng.choice(90_000_000, MATERIALS, replace=False)
        numeric = rng.random(MATERIALS) < 0.8
        self.matnr = pl.Series(
            [str(n) if plain else f"MAT-{n}-{chr(65 + n % 26)}" for n, plain in zip(numbers, numeric, strict=True)]
        )
        self.text = material_texts(rng)
        self.unit = rng.choice(len(UNITS), MATERIALS, p=[0.7, 0.12, 0.08, 0.06, 0.04])
        self.eur_cents = rng.lognormal(8.3, 1.3, MATERIALS)

        self.kunnr = pl.Series(1000 + rng.choice(9_000_000, CUSTOMERS, replace=False)).cast(pl.String)
        shares = [share for share, _, _ in SALES_ORGS.values()]
        self.customer_org = rng.choice(len(SALES_ORGS), CUSTOMERS, p=shares)

        # Headers, one per document; dates rise with the document number.
        self.doc = np.repeat(np.arange(rows), rng.integers(1, 8, rows))[:rows]
        self.item_count = np.bincount(self.doc)
        documents = len(self.item_count)
        self.day = np.sort(rng.integers(0, DAYS, documents))
        self.order_type = rng.choice(len(ORDER_TYPES), documents, p=list(ORDER_TYPES.values()))
        self.customer = skewed(rng, CUSTOMERS, documents)
        self.org = self.customer_org[self.customer]
        home = np.array([list(EUR_RATES).index(c) for _, c, _ in SALES_ORGS.values()])
        foreign = rng.integers(0, len(EUR_RATES), documents)
        self.currency = np.where(rng.random(documents) < 0.9, home[self.org], foreign)

        # Items, with the materials of later items drawn up front from the same skew.
        self.material = skewed(rng, MATERIALS, 2 * rows + SMALL_DELTA_RECORDS)
        self.plant = rng.integers(0, len(PLANTS), len(self.material))
        self.position = rank_in_run(self.doc) + 1
        self.quantity = self.draw_quantity(np.arange(rows))
        self.alive = np.ones(rows, dtype=bool)

    def draw_quantity(self, items: Ints) -> Ints:
        """Quantities in thousandths; pieces are whole."""
        amount = (1000 + self.rng.lognormal(8.8, 1.2, len(items))).astype(np.int64)
        return np.where(self.unit[self.material[items]] == 0, amount // 1000 * 1000, amount)

    def images(self, items: Ints, mode: str | None) -> pl.DataFrame:
        """The items as they stand now; 'X' and 'R' images and returns are negated."""
        doc, material = self.doc[items], self.material[items]
        is_return = self.order_type[doc] == list(ORDER_TYPES).index("RE")
        quantity = self.quantity[items] * np.where(is_return, -1, 1) * (-1 if mode else 1)
        rate = np.array(list(EUR_RATES.values()))[self.currency[doc]]
        value = np.rint(quantity / 1000 * self.eur_cents[material] / rate).astype(np.int64)
        return pl.select(
            ROCANCEL=pl.repeat(mode, len(items), dtype=pl.String),
            VBELN=pl.Series(FIRST_DOCUMENT + doc),
            POSNR=pl.Series(10 * self.position[items]).cast(pl.String).str.zfill(6),
            ERDAT=pick(dats(FIRST_DAY + np.arange(DAYS)), self.day[doc]),
            AUART=pick(list(ORDER_TYPES), self.order_type[doc]),
            VKORG=pick(list(SALES_ORGS), self.org[doc]),
            KUNNR=pick(self.kunnr, self.customer[doc]),
            MATNR=pick(self.matnr, material),
            WERKS=pick(PLANTS, self.plant[items]),
            ARKTX=pick(self.text, material),
            KWMENG=decimal_text(pl.lit(pl.Series(quantity)), 3),
            VRKME=pick(UNITS, self.unit[material]),
            NETWR=decimal_text(pl.lit(pl.Series(value)), 2),
            WAERK=pick(list(EUR_RATES), self.currency[doc]),
        )

    def add_items(self, count: int) -> Ints:
        """Append items to random documents."""
        doc = np.sort(self.rng.integers(0, len(self.item_count), count))
        items = len(self.doc) + np.arange(count)
        self.position = np.append(self.position, self.item_count[doc] + rank_in_run(doc) + 1)
        self.item_count += np.bincount(doc, minlength=len(self.item_count))
        self.doc = np.append(self.doc, doc)
        self.quantity = np.append(self.quantity, self.draw_quantity(items))
        self.alive = np.append(self.alive, np.ones(count, dtype=bool))
        return items

    def delta(self, records: int) -> pl.DataFrame:
        """Change, add and delete items; a tenth of the changes and deletions hit a key again."""
        rng = self.rng
        changes, deletions = records * 3 // 10, records // 10
        parts: list[pl.DataFrame] = []

        def emit(items: Ints, mode: str | None, time: NDArray[np.float64]) -> None:
            parts.append(self.images(items, mode).with_columns(time=time))

        def change_and_delete(items: Ints, time: NDArray[np.float64], changed: int) -> None:
            emit(items[:changed], "X", time[:changed])
            edited = items[:changed][rng.random(changed) < 0.9]
            self.quantity[edited] = self.draw_quantity(edited)
            moved = edited[rng.random(len(edited)) < 0.2]
            self.plant[moved] = rng.integers(0, len(PLANTS), len(moved))
            emit(items[:changed], None, time[:changed])
            emit(items[changed:], "R", time[changed:])
            self.alive[items[changed:]] = False

        first_changes, first_deletions = changes - changes // 10, deletions - deletions // 10
        old = rng.choice(np.flatnonzero(self.alive), first_changes + first_deletions, replace=False)
        old_time = rng.random(len(old))
        change_and_delete(old, old_time, first_changes)

        new = self.add_items(records - 2 * changes - deletions)
        new_time = rng.random(len(new))
        emit(new, None, new_time)

        touched = np.append(old[:first_changes], new)
        since = np.append(old_time[:first_changes], new_time)
        again = rng.choice(len(touched), changes // 10 + deletions // 10, replace=False)
        change_and_delete(touched[again], rng.uniform(since[again], 1.0), changes // 10)

        return pl.concat(parts).sort("time", maintain_order=True).drop("time")

    def materials(self) -> pl.DataFrame:
        """Material groups; 1% of the materials have no master record."""
        groups = [f"MG{n:05d}" for n in range(MATERIAL_GROUPS)]
        group = self.rng.integers(0, MATERIAL_GROUPS, MATERIALS)
        table = pl.DataFrame({"MATNR": self.matnr, "MATKL": pick(groups, group)})
        return table.filter(self.rng.random(MATERIALS) >= 0.01)

    def customers(self) -> pl.DataFrame:
        """One to three gapless intervals each; 0.5% of the customers have no master record."""
        rng = self.rng
        intervals = rng.integers(1, 4, CUSTOMERS) * (rng.random(CUSTOMERS) >= 0.005)
        customer = np.repeat(np.arange(CUSTOMERS), intervals)
        nth = rank_in_run(customer)
        end = FIRST_DAY + nth * (DAYS // 2) + rng.integers(0, DAYS // 2, len(customer))
        start = np.roll(end, 1) + np.timedelta64(1, "D")
        is_last = nth == intervals[customer] - 1
        countries = [c for _, _, served in SALES_ORGS.values() for c in served]
        country = 3 * self.customer_org[customer] + rng.choice(3, len(customer), p=[0.7, 0.2, 0.1])
        return pl.DataFrame(
            {
                "KUNNR": pick(self.kunnr, customer),
                "DATEFROM": dats(np.where(nth == 0, np.datetime64("1900-01-01"), start)),
                "DATETO": dats(np.where(is_last, np.datetime64("9999-12-31"), end)),
                "LAND1": pick(countries, country),
            }
        )

    def rates(self) -> pl.DataFrame:
        """A rate to EUR per currency and working day, from before the first order."""
        days = FIRST_DAY + np.arange(-7, DAYS)
        days = days[np.is_busday(days)]
        parts = []
        for currency, rate in EUR_RATES.items():
            drift = self.rng.normal(0, 0 if currency == "EUR" else 0.003, len(days)).cumsum()
            scaled = pl.Series(np.rint(rate * np.exp(drift) * 1e5).astype(np.int64))
            parts.append(
                pl.select(
                    FCURR=pl.repeat(currency, len(days)),
                    TCURR=pl.lit("EUR"),
                    VALID_FROM=dats(days),
                    RATE=decimal_text(pl.lit(scaled), 5),
                )
            )
        return pl.concat(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000, help="items in the initial load")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    if args.rows < SMALL_DELTA_RECORDS:
        parser.error(f"--rows must be at least {SMALL_DELTA_RECORDS}")

    args.out.mkdir(parents=True, exist_ok=True)
    sales = Sales(args.rows, args.seed)
    sales.materials().write_csv(args.out / "materials.csv")
    sales.customers().write_csv(args.out / "customers.csv")
    sales.rates().write_csv(args.out / "rates.csv")
    sales.images(np.arange(args.rows), None).write_csv(args.out / "items_init.csv")
    sales.delta(args.rows // 5).write_csv(args.out / "items_delta.csv")
    sales.delta(SMALL_DELTA_RECORDS).write_csv(args.out / "items_small.csv")


if __name__ == "__main__":
    main()
