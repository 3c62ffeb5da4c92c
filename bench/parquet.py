#!/usr/bin/env python3
"""Race `load` of a Parquet file in memory against DuckDB's reading it into a table, in turns.

Run it with a Python that has duckdb. bwchain is timed as a whole process, with its start-up and the loading of Arrow;
DuckDB only for its `create table`.
"""

import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
from compare import prepare
from options import workload_parser

ITEMS = (
    "rocancel: recordmode; key vbeln: char(10); key posnr: numc(6); erdat: date; auart: char(4); vkorg: char(4); "
    "kunnr: char(10); matnr: char(18); werks: char(4); arktx: char(40); kwmeng: dec(15,3); vrkme: char(3); "
    "netwr: dec(15,2); waerk: char(5)"
)
ITEM_TYPES = "{posnr: 'integer', erdat: 'date', kwmeng: 'decimal(15,3)', netwr: 'decimal(15,2)'}"

READINGS = (
    "id: int; taken: timestamp; sensor: int; level: float; drift: float; valid: bool; cost: dec(24,6); note: string"
)
READINGS_QUERY = """
    select range as id, timestamp '2026-01-01' + to_microseconds(range * 1234567) as taken,
           (hash(range) % 5000)::integer as sensor, hash(range, 1) / 1e15 as level,
           if(hash(range, 2) % 5 = 0, null, hash(range, 3) / 1e19) as drift, hash(range, 4) % 9 > 0 as valid,
           (hash(range, 5) % 1000000000 / 1000)::decimal(24,6) as cost,
           if(hash(range, 6) % 10 = 0, 'Prüfung ' || md5(range::varchar), null) as note
    from range({rows})
"""

type Cost = tuple[float, float]


def measure(work: Callable[[], object], who: int) -> Cost:
    """Seconds on the clock, and seconds of all cores together."""
    before, start = resource.getrusage(who), time.perf_counter()
    work()
    seconds, after = time.perf_counter() - start, resource.getrusage(who)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run_bwchain(executable: str, file: Path, fields: str, threads: int, then: str = "") -> Cost:
    script = file.with_suffix(".chain")
    script.write_text(f'datasource t {{ from = parquet("{file.name}"); {fields} }}\nload t\n{then}\n')
    command = [executable, "run", str(script), "--quiet", "--threads", str(threads)]
    return measure(partial(subprocess.run, command, check=True), resource.RUSAGE_CHILDREN)


def run_duckdb(file: Path, threads: int) -> Cost:
    with duckdb.connect(config={"threads": threads}) as database:
        statement = f"create table t as select * from read_parquet('{file}')"
        return measure(partial(database.execute, statement), resource.RUSAGE_SELF)


def write_files(executable: str, csv: Path, rows: int, folder: Path) -> dict[Path, str]:
    """Each file with the fields that read it."""
    items = f"from read_csv('{csv}', all_varchar = true, types = {ITEM_TYPES}, dateformat = '%Y%m%d')"
    duckdb.execute(f"copy ({items}) to '{folder}/items_by_duckdb.parquet'")
    duckdb.execute(f"copy ({items}) to '{folder}/items_in_one_group.parquet' (row_group_size {2 * rows})")
    duckdb.execute(f"copy ({READINGS_QUERY.format(rows=rows)}) to '{folder}/readings_by_duckdb.parquet'")
    export = 'export t, to: parquet("items_by_bwchain.parquet")'
    run_bwchain(executable, folder / "items_by_duckdb.parquet", ITEMS, 1, export)
    return {file: ITEMS if file.name.startswith("items") else READINGS for file in sorted(folder.glob("*.parquet"))}


def main() -> None:
    parser = workload_parser(__doc__)
    parser.add_argument("--rows", type=int, default=2_000_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    _, data = prepare(options.work, options.rows, options.seed)

    with tempfile.TemporaryDirectory(dir=options.work) as name:
        files = write_files(options.executable, data / "items_init.csv", options.rows, Path(name).resolve())
        for file, fields in files.items():
            runs = [
                run_bwchain(options.executable, file, fields, options.threads) + run_duckdb(file, options.threads)
                for _ in range(options.runs)
            ]
            ours, our_cpu, theirs, their_cpu = (statistics.median(times) for times in zip(*runs, strict=True))
            print(
                f"{file.stem}, {file.stat().st_size >> 20} MiB: bwchain {ours:.2f} s (CPU {our_cpu:.2f}), "
                f"DuckDB {theirs:.2f} s (CPU {their_cpu:.2f}), "
                f"ratio {theirs / ours:.2f} (CPU {their_cpu / our_cpu:.2f})"
            )


if __name__ == "__main__":
    main()
