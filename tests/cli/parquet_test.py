"""Parquet files that DuckDB writes load to the right values, and DuckDB reads ours to the same."""

import csv
import io
import random
import struct

import duckdb
from harness import CommandTest, main

INT32, INT96, FIXED_BYTES, DECIMAL = 1, 3, 7, 5

# Our type, DuckDB's type in our Parquet file, and values as both spell them. None is initial, and null to DuckDB.
EDGES = {
    "flag": ("bool", "BOOLEAN", ["true", "false"]),
    "whole": ("int", "BIGINT", ["-9223372036854775808", "9223372036854775807", "0"]),
    "small": ("dec(9,2)", "DECIMAL(9,2)", ["-9999999.99", "0.01", "0.00"]),
    "medium": ("dec(18,17)", "DECIMAL(18,17)", ["-9.99999999999999999", "0.00000000000000001"]),
    "large": ("dec(31,4)", "DECIMAL(31,4)", ["9" * 27 + ".9999", "-" + "9" * 27 + ".9999", "-0.0001"]),
    "ratio": ("float", "DOUBLE", ["0.1", "-1.7976931348623157e308", "5e-324", "0"]),
    "code": ("char(4)", "VARCHAR", ["", "äöüß", " a", '"', "007"]),
    "note": ("string", "VARCHAR", ["a,b", "two\nlines", "😀 ", "=1+1", "NULL", "x" * 70_000, ""]),
    "digits": ("numc(24)", "VARCHAR", ["0" * 24, "9" * 24, "0" * 22 + "42"]),
    "change": ("recordmode", "VARCHAR", ["", "X", "D"]),
    "created": ("date", "DATE", [None, "0001-01-01", "1582-10-10", "1969-12-31", "9999-12-31"]),
    "clock": ("time", "TIME", ["00:00:00", "23:59:59", "24:00:00"]),
    "moment": (
        "timestamp",
        "TIMESTAMP WITH TIME ZONE",
        [None, "0001-01-01T00:00:00Z", "1969-12-31T23:59:59.999999Z", "9999-12-31T23:59:59.999999Z"],
    ),
}

# A DuckDB expression, the type of the field that reads it, and the value that the field then has.
CONVERSIONS = [
    ("null::integer", "int", "0"),
    ("null::varchar", "date", ""),
    ("null::double", "string", ""),
    ("255::utinyint", "numc(4)", "0255"),
    ("4294967295::uinteger", "int", "4294967295"),
    ("18446744073709551615::ubigint", "dec(20,0)", "18446744073709551615"),
    ("-7::smallint", "dec(5,2)", "-7.00"),
    ("4711", "char(10) alpha", "0000004711"),
    ("20260302", "date", "2026-03-02"),
    ("0", "date", ""),
    ("93000", "time", "09:30:00"),
    ("20260302143000", "timestamp", "2026-03-02T14:30:00Z"),
    ("1", "bool", "true"),
    ("true", "int", "1"),
    ("1.234::decimal(9,3)", "dec(9,3)", "1.234"),
    ("1.234::decimal(9,3)", "float", "1.234"),
    ("-123456789012345678901.5::decimal(38,1)", "dec(22,1)", "-123456789012345678901.5"),
    ("null::decimal(38,1)", "dec(22,1)", "0.0"),
    ("12.500::decimal(30,3)", "dec(3,1)", "12.5"),
    ("12.000::decimal(18,3)", "numc(3)", "012"),
    ("0.05::decimal(4,2)", "string", "0.05"),
    ("0.1::double", "dec(31,30)", "0.1" + "0" * 29),
    ("19.99::double", "dec(15,2)", "19.99"),
    ("19.99::float", "dec(15,2)", "19.99"),
    ("1e22::double", "string", "1" + "0" * 22),
    ("20260302::double", "date", "2026-03-02"),
    ("date '2026-03-02'", "timestamp", "2026-03-02T00:00:00Z"),
    ("date '2026-03-02'", "string", "2026-03-02"),
    ("timestamp '1960-03-02'", "date", "1960-03-02"),
    ("timestamp_ms '1960-03-02 10:00:00.5'", "timestamp", "1960-03-02T10:00:00.500000Z"),
    ("timestamp_ns '1960-03-02 10:00:00.123456'", "timestamp", "1960-03-02T10:00:00.123456Z"),
    ("timestamp_ns '2026-03-02 10:00:00.123456789'", "string", "2026-03-02T10:00:00.123456789"),
    ("timestamptz '2026-03-02 10:00:00+02'", "timestamp", "2026-03-02T08:00:00Z"),
    ("' 1,234.50- '", "dec(9,2)", "-1234.50"),
    ("'02.03.2026'", "date", "2026-03-02"),
    ("'ab  '", "char(2)", "ab"),
    ("encode('grün')", "char(4)", "grün"),
    ("'b'::enum('a', 'b')", "string", "b"),
    ("uuid '00112233-4455-6677-8899-aabbccddeeff'", "string", "00112233-4455-6677-8899-aabbccddeeff"),
]

# The same, with a part of the cause for which the value is refused.
FAULTS = [
    ("1.005::decimal(9,3)", "dec(9,2)", "`1.005` has more decimal places than dec(9,2)"),
    ("1000", "dec(5,2)", "`1000` does not fit dec(5,2)"),
    ("0.1::double + 0.2::double", "dec(15,2)", "`0.30000000000000004` has more decimal places"),
    ("9223372036854775808::ubigint", "int", "does not fit int"),
    ("9007199254740993", "float", "has more digits than a float"),
    ("-1", "numc(3)", "holds only digits"),
    ("'nan'::double", "float", "NaN is not a number"),
    ("'-inf'::float", "dec(9,2)", "infinity is not a number"),
    ("20260230", "date", "there is no day 30"),
    ("date '10000-01-01'", "date", "outside the years 1 to 9999"),
    ("'infinity'::timestamp", "timestamp", "outside the years 1 to 9999"),
    ("timestamp '2026-03-02 10:00:00'", "date", "has a time of day"),
    ("timestamp_ns '2026-03-02 10:00:00.000000001'", "timestamp", "finer than the microseconds"),
    ("time '10:00:00.5'", "time", "is not a time"),
    ("'abc'", "char(2)", "char(2)"),
    (r"'\xFF'::blob", "string", "not UTF-8"),
    ("repeat('x', 17000000)", "string", "more than 16 MiB"),
]


def thrift(fields):
    """A struct in Thrift's compact protocol. A number is an i32, or an i64 if it is in a tuple."""

    def varint(number):
        return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)

    def encode(value):
        match value:
            case int():
                return 5, varint(2 * value)
            case tuple():
                return 6, varint(2 * value[0])
            case bytes():
                return 8, varint(len(value)) + value
            case list():
                return 9, bytes([len(value) << 4 | encode(value[0])[0]]) + b"".join(encode(item)[1] for item in value)
        return 12, thrift(value)

    out, last = b"", 0
    for number, value in sorted(fields.items()):
        kind, content = encode(value)
        out, last = out + bytes([number - last << 4 | kind]) + content, number
    return out + b"\0"


def handmade(physical_type, values, details=None, rows=None):
    """A file of one plain column `v`, for what DuckDB does not write. The numbers are those of parquet.thrift."""
    data, rows = b"".join(values), (rows or len(values),)
    page = thrift({1: 0, 2: len(data), 3: len(data), 5: {1: len(values), 2: 0, 3: 3, 4: 3}}) + data
    size = (len(page),)
    chunk = {2: (4,), 3: {1: physical_type, 2: [0], 3: [b"v"], 4: 0, 5: rows, 6: size, 7: size, 9: (4,)}}
    schema = [{4: b"schema", 5: 1}, {1: physical_type, 3: 0, 4: b"v", **(details or {})}]
    footer = thrift({1: 1, 2: schema, 3: rows, 4: [{1: [chunk], 2: size, 3: rows}]})
    return b"PAR1" + page + footer + struct.pack("<I", len(footer)) + b"PAR1"


class Parquet(CommandTest):
    def setUp(self):
        super().setUp()
        self.duck = self.enterContext(duckdb.connect(config={"threads": 1}))
        self.data = self.folder / "data.parquet"

    def save(self, query, options=""):
        self.duck.execute(f"copy ({query}) to '{self.data}' (format parquet{options})")

    def run_on(self, fields, processes, *arguments, source='parquet("data.parquet")', status=0):
        self.write("s.chain", f"datasource t {{\nfrom = {source}\n{fields}\n}}\nload t\n{processes}\n")
        return self.bwchain("run", "s.chain", "--quiet", "--format", "csv", *arguments, status=status)

    def rows(self, fields, *arguments, **options):
        names = ", ".join(field.partition(":")[0] for field in fields.split(";"))
        output = self.run_on(fields, f"select {names} from t", *arguments, **options).stdout
        return list(csv.reader(io.StringIO(output)))[1:]

    def refusal(self, fields, *arguments):
        return self.run_on(fields, "", *arguments, status=1).stderr

    def assert_same(self, left, right):
        for first, second in [(left, right), (right, left)]:
            self.assertEqual(
                self.duck.sql(f"select count(*) from (from {first} except all from {second})").fetchone(), (0,)
            )

    def test_edge_values_pass_between_us_and_duckdb(self):
        self.duck.execute(f"create table edges ({', '.join(f'{name} {edge[1]}' for name, edge in EDGES.items())})")
        rows = [[values[row % len(values)] for _, _, values in EDGES.values()] for row in range(7)]
        self.duck.executemany(f"insert into edges values ({', '.join('?' * len(EDGES))})", rows)
        self.save("from edges")
        fields = "\n".join(f"{name}: {edge[0]}" for name, edge in EDGES.items())
        select = f"(select {', '.join(EDGES)} from t)"
        exports = f'export {select}, to: parquet("out.parquet")\nexport {select}, to: csv("out.csv", guard: false)'
        self.run_on(fields, exports)

        ours = f"'{self.folder}/out.parquet'"
        types = {name: edge[1] for name, edge in EDGES.items()}
        self.assertEqual({row[0]: row[1] for row in self.duck.sql(f"describe from {ours}").fetchall()}, types)
        self.assert_same("edges", ours)
        texts = [name for name, kind in types.items() if kind == "VARCHAR"]
        self.assert_same("edges", f"read_csv('{self.folder}/out.csv', types = {types}, force_not_null = {texts})")

        self.run_on(fields, f'export {select}, to: parquet("again.parquet")', source='parquet("out.parquet")')
        self.assert_same("edges", f"'{self.folder}/again.parquet'")

    def save_one_row(self, cases):
        self.save("select " + ", ".join(f"{case[0]} as c{number}" for number, case in enumerate(cases)))
        return ";".join(f"c{number}: {case[1]}" for number, case in enumerate(cases))

    def test_values_go_into_fields_of_other_types(self):
        (row,) = self.rows(self.save_one_row(CONVERSIONS))
        self.assertEqual([(*case[:2], value) for case, value in zip(CONVERSIONS, row, strict=True)], CONVERSIONS)

    def test_nothing_is_rounded_or_cut(self):
        lines = self.refusal(self.save_one_row(FAULTS)).splitlines()
        for number, (_, _, cause) in enumerate(FAULTS):
            (line,) = (line for line in lines if f"data.parquet, row 1, field c{number}: " in line)
            self.assertIn(cause, line)

    def test_doubles_go_by_their_shortest_form(self):
        dice = random.Random(1)
        values = [dice.randrange(-(10**digits), 10**digits) / 1000 for digits in range(1, 18) for _ in range(40)]
        self.save(f"select unnest({[repr(value) for value in values]})::double as v")
        expected = [[f"{whole}.{places:0<3}"] for whole, _, places in (repr(value).partition(".") for value in values)]
        self.assertEqual(self.rows("v: dec(18,3)"), expected)

    def test_columns_match_by_name_and_others_are_ignored(self):
        self.save("""select [1] as list, {'a': 1} as nest, 2 as "Net Value", 'x' as DOC""")
        self.assertEqual(self.rows('doc: string;net: int column "net value";gone: int optional'), [["x", "2", "0"]])
        self.assert_mentions(self.refusal("item: int"), "data.parquet: the header lacks `item`", "`Net Value`")
        self.assert_mentions(self.refusal("list: string"), "data.parquet: the column `list` holds nested lists")

    def test_text_columns_prove_their_conventions_without_touching_typed_ones(self):
        self.save("""select if(range < 20000, '1.234', '2,5') as a, 1.234::float as b,
                     if(range < 20000, '02/03/2026', '03/25/2026') as c from range(20001)""")
        self.assertEqual(self.rows("a: dec(9,1);b: dec(9,3);c: date")[0], ["1234.0", "1.234", "2026-02-03"])
        self.save("select '1.234' as a")
        self.assertEqual(self.rows("a: int", source='parquet("data.parquet", decimal: ",")'), [["1234"]])

    def test_rows_keep_their_order_however_they_are_grouped_and_shared_out(self):
        query = """select range as n, nullif(range % 7, 3) as maybe, nullif(repeat('é', range % 40), '') as word
                   from range(150000)"""
        expected = [[str(n), str(0 if n % 7 == 3 else n % 7), "é" * (n % 40)] for n in range(150000)]
        fields = "n: int;maybe: int;word: char(39)"
        for options in [", row_group_size 1000000", ", row_group_size 20000, compression zstd, parquet_version v2"]:
            self.save(query, options)
            self.assertTrue(self.rows(fields, "--threads", "5") == expected)
        for threads in "14":
            self.run_on(
                fields, f'export (select n, maybe, word from t), to: parquet("{threads}.parquet")', "--threads", threads
            )
        self.assertTrue((self.folder / "1.parquet").read_bytes() == (self.folder / "4.parquet").read_bytes())
        self.assertTrue(self.rows(fields, source='parquet("4.parquet")') == expected)

    def test_the_first_faults_are_listed_whatever_the_threads(self):
        self.save("select if(range % 3000 = 2999, 1000, 1) as n from range(100000)", ", row_group_size 20000")
        message = self.refusal("n: numc(3)", "--threads", "4")
        self.assert_mentions(message, "row 3000, field n", "row 60000, field n", "the first 20")
        self.assertEqual(message, self.refusal("n: numc(3)", "--threads", "1"))

    def test_faulty_records_can_be_kept(self):
        self.save("select unnest([1, 2, 3, 4]) as n, unnest(['1', 'nan', '2.5', '4']::double[]) as v")
        flow = """
            datastore d { key n: int; v: int }
            transformation t -> d { corresponding }
            dtp fill: t -> d { errors = stack }
            run fill
            activate d
            select n, v from d order by n
        """
        self.assertEqual(self.run_on("errors = keep; n: int; v: int", flow).stdout, "n,v\n1,1\n4,4\n")

    def test_a_table_without_rows_keeps_its_columns(self):
        self.save("select 1 as n where false")
        self.run_on("n: int", 'export (select n from t), to: parquet("out.parquet")')
        result = self.duck.sql(f"from '{self.folder}/out.parquet'")
        self.assertEqual((result.columns, result.fetchall()), (["n"], []))

    def test_a_decimal_without_a_size_gets_a_scale_that_is_exact(self):
        self.save("select unnest([1, -4000, 0]) as n")
        self.run_on("n: dec(5,0)", 'export (select n / 16 as part from t), to: parquet("out.parquet")')
        result = self.duck.sql(f"select typeof(part), part::varchar from '{self.folder}/out.parquet'").fetchall()
        self.assertEqual(result, [("DECIMAL(38,4)", value) for value in ["0.0625", "-250.0000", "0.0000"]])

    def test_a_decimal_column_that_no_scale_suits_is_not_written(self):
        self.save("select unnest([1, 100]) as n")
        done = self.run_on("n: dec(5,0)", 'export (select n / 3 as third from t), to: parquet("out.parquet")', status=1)
        self.assert_mentions(done.stderr, "out.parquet", "round(third, 6)")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["data.parquet", "s.chain"])

    def test_a_file_that_is_not_whole_gives_one_message(self):
        self.save("select range as n from range(1000)")
        whole = self.data.read_bytes()
        (footer,) = struct.unpack("<I", whole[-8:-4])
        for content, cause in [
            (b"", "is empty"),
            (b"n\n1\n", "is not a Parquet file"),
            (b"PAR1", "is cut short"),
            (whole[:-1], "is cut short"),
            (whole[: -8 - footer] + b"\xff" * footer + whole[-8:], "is damaged"),
            (whole[:100] + whole[-8 - footer :], "is damaged"),
        ]:
            self.write("data.parquet", content)
            (line,) = self.refusal("n: int").splitlines()
            self.assert_mentions(line, "data.parquet", cause)

    def test_our_pages_have_checksums(self):
        self.save("select md5(range::varchar) as word from range(1000)")
        self.run_on("word: string", 'export (select word from t), to: parquet("data.parquet")')
        content = bytearray(self.data.read_bytes())
        content[len(content) // 2] ^= 1
        self.write("data.parquet", bytes(content))
        self.assert_mentions(self.refusal("word: string"), "the column `word` is damaged", "checksum")

    def test_a_file_that_claims_more_rows_than_it_has_is_refused(self):
        self.write("data.parquet", handmade(INT32, [b"1234"], rows=2))
        self.assert_mentions(self.refusal("v: int"), "row 1: from here on, the column `v` is damaged")
        self.write("data.parquet", handmade(INT32, [b"1234"], rows=2**48))
        self.assert_mentions(self.refusal("v: int"), "data.parquet unpacks to more than 1000 times its size")

    def test_sparks_timestamps_keep_their_range_and_their_nanoseconds(self):
        moments = [(86_399_999_999_000, 5_373_484), (0, 1_721_426), (1, 2_440_588)]
        self.write("data.parquet", handmade(INT96, [struct.pack("<qi", *moment) for moment in moments]))
        expected = [["9999-12-31T23:59:59.999999000"], ["0001-01-01T00:00:00"], ["1970-01-01T00:00:00.000000001"]]
        self.assertEqual(self.rows("v: string"), expected)
        (line,) = self.refusal("v: timestamp").splitlines()
        self.assert_mentions(line, "row 3", "finer than the microseconds")

    def test_decimals_of_any_number_of_bytes(self):
        for size in [1, 5, 8, 9, 13, 20]:
            numbers = [-(10 ** min(2 * size, 31)) + 1, -1, 0, 10 ** min(2 * size, 31) - 1]
            values = [number.to_bytes(size, signed=True) for number in numbers]
            self.write("data.parquet", handmade(FIXED_BYTES, values, {2: size, 6: DECIMAL, 7: 0, 8: 2 * size}))
            self.assertEqual(self.rows("v: dec(31,0)"), [[str(number)] for number in numbers])

    def test_infer_takes_the_declared_types(self):
        self.save("select 1.5::decimal(38,2) as net, date '2026-03-02' as created, '007' as code, [1] as list")
        declaration = self.bwchain("infer", "data.parquet").stdout
        self.assert_mentions(declaration, "net: dec(31,2)", "created: date", "code: char(")
        self.assertNotIn("list:", declaration)


if __name__ == "__main__":
    main()
