"""The "sales" workload in Polars: prints seconds per stage as JSON and writes cube.csv.

Dates are YYYYMMDD integers. Amounts are scaled 64-bit integers: quantities in
thousandths, values in hundredths, rates in hundred-thousandths.
"""

import argparse
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from pathlib import Path

import polars as pl
from polars import col

ITEM_COLUMNS = {
    "ROCANCEL": pl.String,
    "VBELN": pl.String,
    "POSNR": pl.Int32,
    "ERDAT": pl.Int32,
    "AUART": pl.String,
    "VKORG": pl.String,
    "KUNNR": pl.String,
    "MATNR": pl.String,
    "WERKS": pl.String,
    "ARKTX": pl.String,
    "KWMENG": pl.Decimal(15, 3),
    "VRKME": pl.String,
    "NETWR": pl.Decimal(15, 2),
    "WAERK": pl.String,
}
MATERIAL_COLUMNS = {"MATNR": pl.String, "MATKL": pl.Categorical}
CUSTOMER_COLUMNS = {"KUNNR": pl.String, "DATEFROM": pl.Int32, "DATETO": pl.Int32, "LAND1": pl.Categorical}
RATE_COLUMNS = {"FCURR": pl.String, "TCURR": pl.String, "VALID_FROM": pl.Int32, "RATE": pl.Decimal(9, 5)}

KEY = ["doc", "item"]
ATTRIBUTES = [
    "customer", "material", "sales_org", "plant", "day", "month", "fiscal_period",
    "matl_group", "country", "text", "unit", "currency", "tier",
]  # fmt: skip
KEY_FIGURES = ["quantity", "net_value", "net_eur", "rebate"]
ROW = KEY + ATTRIBUTES + KEY_FIGURES
CUBE_KEY = ["month", "sales_org", "matl_group", "country", "tier"]
CUBE_PLACES = {"quantity": 3, "net_eur": 2, "rebate": 2}
RATE_DAYS = (date(2020, 1, 1), date(2030, 12, 31))


def scaled(column: str) -> pl.Expr:
    """A decimal column as a scaled integer."""
    return col(column).to_physical().cast(pl.Int64)


def divide_rounded(value: pl.Expr, divisor: int) -> pl.Expr:
    """Divide, rounding half away from zero."""
    return (value.abs() + divisor // 2) // divisor * value.sign()


def alpha(column: str, length: int) -> pl.Expr:
    """Left-pad a digits-only value with zeros."""
    value = col(column)
    return pl.when(value.str.contains("[^0-9]")).then(value).otherwise(value.str.pad_start(length, "0"))


def category(value: str) -> pl.Expr:
    return pl.lit(value, pl.Categorical)


def stream(frame: pl.LazyFrame) -> pl.DataFrame:
    return frame.collect(engine="streaming")


class Warehouse:
    """Master data, the active table, its change logs and the cube."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.materials = self.customers = self.rates = pl.DataFrame()
        self.intervals = 0
        self.versions = pl.DataFrame()  # every row ever activated
        self.is_active = pl.Series(dtype=pl.Boolean)  # which of them form the active table
        self.logs: dict[str, pl.DataFrame] = {}
        self.cube: pl.DataFrame | None = None
        self.seconds: dict[str, float] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Time one stage."""
        start = time.perf_counter()
        yield
        self.seconds[name] = round(time.perf_counter() - start, 4)

    def load_master_data(self) -> None:
        """Load the lookups: one row per material, per customer, and per currency and day."""
        self.materials = pl.read_csv(self.data / "materials.csv", schema=MATERIAL_COLUMNS)

        customers = pl.read_csv(self.data / "customers.csv", schema=CUSTOMER_COLUMNS)
        self.intervals = customers["KUNNR"].unique_counts().top_k(1).item()
        self.customers = customers.group_by("KUNNR").agg(
            col("DATEFROM", "DATETO", "LAND1").get(n, null_on_oob=True).name.suffix(f"_{n}")
            for n in range(self.intervals)
        )

        rates = pl.read_csv(self.data / "rates.csv", schema=RATE_COLUMNS).filter(TCURR="EUR")
        days = pl.select(ERDAT=pl.date_range(*RATE_DAYS).dt.strftime("%Y%m%d").cast(pl.Int32))
        self.rates = (
            days.join(rates.select("FCURR").unique(), how="cross")
            .sort("ERDAT")
            .join_asof(
                rates.sort("VALID_FROM"),
                left_on="ERDAT",
                right_on="VALID_FROM",
                by="FCURR",
                check_sortedness=False,
            )
            .select("ERDAT", WAERK="FCURR", RATE=scaled("RATE"))
        )

    def parse(self, request: str) -> pl.DataFrame:
        return pl.read_csv(self.data / f"items_{request}.csv", schema=ITEM_COLUMNS)

    def scan(self, request: str) -> pl.LazyFrame:
        return pl.scan_csv(self.data / f"items_{request}.csv", schema=ITEM_COLUMNS)

    def transform(self, source: pl.LazyFrame) -> pl.DataFrame:
        """Apply the filter, the start routine and the field rules, keeping the record order."""
        year, month = col("ERDAT") // 10_000, col("ERDAT") // 100 % 100
        countries = [
            pl.when(col("ERDAT").is_between(f"DATEFROM_{n}", f"DATETO_{n}")).then(f"LAND1_{n}")
            for n in range(self.intervals)
        ]
        is_a, is_b = col("net_eur").abs() >= 10_000_00, col("net_eur").abs() >= 1_000_00
        percent = pl.when(is_a).then(5).when(is_b).then(2).otherwise(0)
        return (
            source.filter(col("VKORG") != "9000", col("AUART") != "AF")
            .join(self.materials.lazy(), on="MATNR", how="left", maintain_order="left")
            .join(self.customers.lazy(), on="KUNNR", how="left", maintain_order="left")
            .join(self.rates.lazy(), on=["WAERK", "ERDAT"], how="left", maintain_order="left")
            .select(
                mode=col("ROCANCEL").fill_null(""),
                doc=alpha("VBELN", 10),
                item="POSNR",
                customer=alpha("KUNNR", 10),
                material=alpha("MATNR", 18),
                sales_org="VKORG",
                plant="WERKS",
                day="ERDAT",
                month=col("ERDAT") // 100,
                fiscal_period=year * 1000 + month - pl.when(month > 3).then(3).otherwise(991),
                matl_group=col("MATKL").fill_null(""),
                country=pl.coalesce(*countries, category("")),
                text=col("ARKTX").str.replace_all("  +", " ").str.strip_chars(" ").str.to_uppercase(),
                quantity=scaled("KWMENG"),
                unit="VRKME",
                net_value=scaled("NETWR"),
                currency="WAERK",
                net_eur=divide_rounded(scaled("NETWR") * col("RATE"), 100_000),
            )
            .with_columns(
                tier=pl.when(is_a).then(category("A")).when(is_b).then(category("B")).otherwise(category("C")),
                rebate=divide_rounded(col("net_eur") * percent, 100),
            )
            .collect(engine="in-memory")
        )

    def activate_init(self, records: pl.DataFrame) -> None:
        """Load an empty active table; it shares its columns with the change log."""
        if records.select(KEY).hash_rows().n_unique() != len(records) or (records["mode"] != "").any():
            raise ValueError("the initial load must hold after images with unique keys")
        self.versions = records.select(ROW)
        self.is_active = pl.repeat(True, len(records), eager=True)
        self.logs["init"] = self.versions.with_columns(mode=pl.lit("N"))

    def activate(self, request: str, records: pl.DataFrame) -> None:
        """Log the net effect of a delta per key, then apply it."""
        last_rows = stream(
            records.lazy()
            .with_row_index()
            .filter(col("mode") != "X")
            .group_by(KEY)
            .agg(col("index").max())
            .select(col("index").sort())
        )
        last = records[last_rows["index"]]
        found = stream(
            self.versions.select(*KEY, self.is_active.alias("is_active"))
            .lazy()
            .with_row_index("old_row")
            .filter("is_active")
            .join(last.lazy().select(KEY).with_row_index("new_row"), on=KEY)
            .select("old_row", "new_row")
            .sort("old_row")
        )
        old, new = self.versions[found["old_row"]], last[found["new_row"]]
        deleted = new["mode"] == "R"
        changed = ~deleted & pl.select(pl.any_horizontal(old[f].ne_missing(new[f]) for f in ROW)).to_series()
        is_new = (last["mode"] == "").scatter(found["new_row"], False)

        outdated = deleted | changed
        before = old.with_columns(
            -col(KEY_FIGURES), mode=pl.when(deleted).then(pl.lit("R")).otherwise(pl.lit("X"))
        ).filter(outdated)
        after = pl.concat(
            [
                new.filter(changed).select(*ROW, "mode"),
                last.filter(is_new).select(*ROW, mode=pl.lit("N")),
            ]
        )
        self.logs[request] = pl.concat([before, after])
        self.is_active.scatter(found["old_row"].filter(outdated), False)
        self.is_active.append(pl.repeat(True, len(after), eager=True))
        self.versions = pl.concat([self.versions, after.select(ROW)])

    def update_cube(self, request: str) -> None:
        """Add a change log into the cube."""
        rows = self.logs[request].lazy().select(*CUBE_KEY, *CUBE_PLACES)
        if self.cube is not None:
            rows = pl.concat([self.cube.lazy(), rows])
        self.cube = stream(rows.group_by(CUBE_KEY).sum())

    def write_cube(self, path: Path) -> None:
        """Write the sorted cube without its all-zero rows."""
        assert self.cube is not None
        self.cube.filter(pl.any_horizontal(col(*CUBE_PLACES) != 0)).sort(CUBE_KEY).with_columns(
            col(name).cast(pl.Decimal(38, 0)) * Decimal(1).scaleb(-places) for name, places in CUBE_PLACES.items()
        ).write_csv(path, quote_style="never")


def run_end_to_end(warehouse: Warehouse, out: Path) -> None:
    """From the CSV files to cube.csv; records are transformed as they are read."""
    with warehouse.stage("end_to_end"):
        warehouse.load_master_data()
        warehouse.activate_init(warehouse.transform(warehouse.scan("init")))
        warehouse.update_cube("init")
        warehouse.activate("delta", warehouse.transform(warehouse.scan("delta")))
        warehouse.update_cube("delta")
        warehouse.write_cube(out / "cube.csv")


def run_stages(warehouse: Warehouse, out: Path) -> None:
    """Every stage on its own, for the initial load and both deltas."""
    with warehouse.stage("master_data"):
        warehouse.load_master_data()
    for request in ("init", "delta", "small"):
        with warehouse.stage(f"parse_{request}"):
            source = warehouse.parse(request)
        with warehouse.stage(f"transform_{request}"):
            records = warehouse.transform(source.lazy())
        del source
        with warehouse.stage(f"activate_{request}"):
            if request == "init":
                warehouse.activate_init(records)
            else:
                warehouse.activate(request, records)
        del records
        with warehouse.stage(f"cube_{request}"):
            warehouse.update_cube(request)
    with warehouse.stage("write"):
        warehouse.write_cube(out / "cube_after_small.csv")


def main() -> None:
    runs = {"end_to_end": run_end_to_end, "stages": run_stages}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir", type=Path)
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--only", choices=runs, help="do one of the two runs")
    args = parser.parse_args()

    args.out_dir.mkdir(parents=True, exist_ok=True)
    seconds: dict[str, float] = {}
    for name in [args.only] if args.only else runs:
        warehouse = Warehouse(args.data_dir)
        runs[name](warehouse, args.out_dir)
        seconds |= warehouse.seconds
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
