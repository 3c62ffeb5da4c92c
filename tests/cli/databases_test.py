"""Loading from and exporting to SQLite and PostgreSQL, checked by Python's sqlite3 and by psql."""

import contextlib
import csv
import io
import os
import random
import signal
import socket
import sqlite3
import subprocess
import time
from decimal import Decimal
from unittest import mock

from harness import CommandTest, main
from postgres import PASSWORD, USER, Postgres

EVERY_TYPE = """
    flag: bool; code: numc(4); n: int; amount: dec(9,2); wide: dec(31,5); ratio: float
    day: date; hour: time; moment: timestamp; short: char(5); note: string
"""
EVERY_VALUE = [
    "flag,code,n,amount,wide,ratio,day,hour,moment,short,note",
    "false,0000,0,0.00,0.00000,0,,00:00:00,,,",
    "true,0042,9223372036854775807,-1234567.05,-12345678901234567890123456.00001,0.30000000000000004,0001-01-01,"
    "24:00:00,9999-12-31T23:59:59.999999Z,Größe,x'); DROP TABLE t; --",
    "true,9999,-9223372036854775808,0.10,10000.50000,-2.5,2026-03-02,14:30:15,1969-03-02T10:00:00Z,007,a\\b",
]


class Databases:
    """What holds for each kind of database. `self.uri` leads to an empty one, and `self.sql` gives rows of text."""

    def script(self, text, status=0, *flags):
        self.write("script.chain", text)
        with mock.patch.dict(os.environ, DB=self.uri):
            return self.bwchain("run", "script.chain", "--format", "csv", *flags, status=status)

    def source(self, fields, arguments='table: "t"'):
        return f'datasource s {{ from = database(env("DB"), {arguments})\n{fields} }}\n'

    def load(self, fields, arguments='table: "t"'):
        done = self.script(self.source(fields, arguments) + "load s; select * from s")
        return [row[:-2] for row in csv.reader(io.StringIO(done.stdout))][1:]

    def refusal(self, fields, arguments='table: "t"'):
        return self.script(self.source(fields, arguments) + "load s", 1).stderr

    def export(self, fields, lines, arguments='table: "t"', status=0):
        self.write("rows.csv", "".join(line + "\n" for line in lines).encode())
        names = ", ".join(f"`{name}`" for name in next(csv.reader(lines)))
        return self.script(
            f'datasource s {{ from = csv("rows.csv")\n{fields} }}\nload s\n'
            f'export (select {names} from s), to: database(env("DB"), {arguments})',
            status,
        ).stderr

    def test_every_type_comes_back_as_it_went(self):
        self.export(EVERY_TYPE, EVERY_VALUE)
        self.assertEqual(self.load(EVERY_TYPE), list(csv.reader(EVERY_VALUE[1:])))
        self.assertEqual(
            self.sql("SELECT count(*), count(day), count(moment), count(note) FROM t"), [["3", "2", "2", "3"]]
        )

    def test_decimals_of_every_scale_stay_exact(self):
        chance = random.Random(1)
        scales = range(15)

        def number(scale):
            digits = chance.randint(1, 31)
            zeros = chance.randrange(digits)
            return (
                f"{Decimal(f'{chance.choice("+-")}{chance.randrange(10 ** (digits - zeros)) * 10**zeros}E-{scale}'):f}"
            )

        rows = [[str(n), *map(number, scales)] for n in range(300)]
        fields = "n: int; " + "; ".join(f"d{scale}: dec(31,{scale})" for scale in scales)
        self.export(fields, [",".join(row) for row in [["n", *(f"d{scale}" for scale in scales)], *rows]])
        for found in self.sql("SELECT * FROM t ORDER BY n"), self.load(fields):
            self.assertEqual([[*map(Decimal, row)] for row in found], [[*map(Decimal, row)] for row in rows])

    def test_many_rows_go_out_and_in(self):
        self.export("n: int; amount: dec(15,2)", ["n,amount", *(f"{n},{n}.25" for n in range(100_000))])
        self.assertEqual(self.sql("SELECT count(*), sum(n) FROM t"), [["100000", "4999950000"]])
        script = self.source("amount: dec(15,2)") + "load s; print (select sum(amount) from s)"
        self.assertEqual(self.script(script).stdout, "4999975000.00\n")

    def test_a_computed_decimal_is_exact(self):
        self.script('export (select 1 / 3 as third, 5 / 2 as half), to: database(env("DB"), table: "t")')
        self.assertEqual(self.sql("SELECT * FROM t"), [["0." + "3" * 38, "2.5"]])

    def test_odd_names_are_quoted(self):
        table = r'''table: "select \"t\"; 'x'"'''
        self.export('`a "b" c`: int; `order`: int', ['"a ""b"" c",order', "1,2"], table)
        self.assertEqual(self.sql('''SELECT "a ""b"" c", "order" FROM "select ""t""; 'x'"'''), [["1", "2"]])
        self.assertEqual(self.load(r'a: int column "A \"B\" C"', table), [["1"]])

    def test_fields_find_their_columns_and_null_is_initial(self):
        self.sql(
            """CREATE TABLE t (other text, "Net Value" numeric, "DOC" text); INSERT INTO t VALUES ('x', NULL, '7')"""
        )
        fields = 'doc: char(3) alpha; net: dec(5,2) column "net value"; absent: date optional'
        self.assertEqual(self.load(fields), [["007", "0.00", ""]])
        self.assert_mentions(self.refusal("amount: int"), "t in ", "lacks `amount`", "`Net Value`")

    def test_an_empty_table_both_ways(self):
        self.export("n: int", ["n"])
        self.assertEqual(self.sql("SELECT count(n) FROM t"), [["0"]])
        self.assertEqual(self.load("n: int"), [])

    def test_a_value_that_does_not_fit_is_named(self):
        self.sql("CREATE TABLE t (amount numeric); INSERT INTO t VALUES (1.5), (1.234)")
        self.assert_mentions(self.refusal("amount: dec(9,2)"), "t in ", "row 2, field amount", "1.234")

    def test_a_decimal_comma_is_for_text_only(self):
        self.sql("CREATE TABLE t (a text, b numeric, c text); INSERT INTO t VALUES ('1.234', 1.234, '02/03/2026')")
        found = self.load("a: dec(9,3); b: dec(9,3); c: date", 'table: "t", decimal: ",", date: "MM/DD/YYYY"')
        self.assertEqual(found, [["1234.000", "1.234", "2026-02-03"]])

    def test_a_missing_table(self):
        self.sql("CREATE TABLE other (n int)")
        self.assertRegex(
            self.refusal("n: int"), r'^error: .*t in .+: (no such table: t|relation "t" does not exist)\n$'
        )

    def test_a_query_reads_and_changes_nothing(self):
        self.sql("CREATE TABLE t (n int); INSERT INTO t VALUES (1), (2)")
        for ending in "; ", " -- falling":
            query = f'query: "SELECT n * 10 AS n FROM t ORDER BY 1 DESC{ending}"'
            self.assertEqual(self.load("n: int", query), [["20"], ["10"]])
        self.assertIn("the query in ", self.refusal("n: int", 'query: "DELETE FROM t RETURNING n"'))
        self.assertIn("more than once", self.refusal("n: int", 'query: "SELECT n, n + 1 AS n FROM t"'))
        self.assertEqual(self.sql("SELECT count(*) FROM t"), [["2"]])

    def test_a_result_that_breaks_off_is_no_result(self):
        self.sql("CREATE TABLE t (n int)")
        for last in 1, 2, 16384, 16385, 50_000:
            query = (
                f"WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {last}) "
                f"SELECT abs(-9223372036854775807 - n / {last}) AS n FROM c"
            )
            with self.subTest(last):
                self.assertRegex(self.refusal("n: int", f'query: "{query}"'), "the query in .*(overflow|out of range)")

    def test_replacing_keeps_the_table_while_it_fits(self):
        self.export("n: int", ["n", "1"])
        self.sql("CREATE VIEW v AS SELECT n FROM t; CREATE UNIQUE INDEX i ON t (n)")
        self.export("n: int; note: string", ["n,note", "2,new"])
        self.assertEqual(self.sql("SELECT n, note FROM v JOIN t USING (n)"), [["2", "new"]])
        self.assertIn("unique", self.export("n: int; note: string", ["n,note", "3,a", "3,b"], status=1).lower())
        self.assertEqual(self.sql("SELECT * FROM t"), [["2", "new"]])

        self.sql("DROP VIEW v")
        self.export("n: date", ["n", "2026-03-02"])
        self.assertEqual(self.sql("SELECT * FROM t"), [["2026-03-02"]])

    def test_the_rows_of_a_foreign_table_are_replaced_only_on_request(self):
        self.export("n: int", ["n", "1"])
        self.sql("""DROP TABLE t; CREATE TABLE t ("N" integer, kept text DEFAULT 'yes')""")
        self.export("n: int", ["n", "2"])
        refusal = self.export("n: int", ["n", "3"], status=1)
        self.assertRegex(refusal, r"error: export t in (?:(?!t in ).)*: the table has rows.*`replace: true`")
        forced = 'table: "t", replace: true'
        self.assertIn("no column `m`", self.export("m: int", ["m", "3"], forced, status=1))
        self.assertEqual(self.sql("SELECT * FROM t"), [["2", "yes"]])
        self.export("n: int", ["n", "4"], forced)
        self.assertEqual(self.sql("SELECT * FROM t"), [["4", "yes"]])

    def test_a_foreign_column_may_not_change_a_value(self):
        self.sql("CREATE TABLE t (amount numeric(20,1), code integer)")
        fields = "amount: dec(21,2); code: char(3)"
        refusal = self.export(fields, ["amount,code", "1234567890123456.78,7"], status=1)
        self.assert_mentions(refusal, "`amount`", "would change", "1234567890123456.78")
        self.assert_mentions(self.export(fields, ["amount,code", "1.50,007"], status=1), "`code`", "`007`")
        self.export(fields, ["amount,code", "1.50,7"])
        self.assertEqual(self.sql("SELECT * FROM t"), [["1.5", "7"]])

    def test_a_delta_fetches_only_what_may_be_new_and_loses_nothing(self):
        cases = [
            ("int", "bigint", "1", ["100", "5"], ["101", "0", "NULL"]),
            ("dec(9,2)", "numeric", "0", ["100.1", "5"], ["100.1", "0", "NULL"]),
            ("int", "text", "1", ["'99'", None], ["'100'", "' 101'", "''"]),
            ("date", "date", '"1d"', ["'2024-03-02'", "'2020-01-01'"], ["'2024-03-01'", "NULL"]),
            ("date", "text", '"1d"', ["'2024-03-02'", None], ["'01.04.2024'", "'20240303'", "'0000-00-00'", "NULL"]),
            (
                "timestamp",
                "timestamptz",
                '"1s"',
                ["'2024-03-02 01:00:00Z'", "'2020-01-01'"],
                ["'2024-03-01 23:00:00-05:00'"],
            ),
        ]
        for number, (kind, column, safety, (newest, old), later) in enumerate(cases):
            source = self.source(
                f"delta = aim; key id: int; changed: {kind}", f'table: "t", delta_field: changed, safety: {safety}'
            )
            arguments = source + "load s; print count(s)", 0, "--warehouse", f"warehouse{number}"
            with self.subTest(kind=kind, column=column):
                self.sql(
                    f"DROP TABLE IF EXISTS t; CREATE TABLE t (id text, changed {column});"
                    f"INSERT INTO t VALUES ('0', {newest})"
                )
                self.assertEqual(self.script(*arguments).stdout, "1\n")
                rows = [f"('{n + 1}', {value})" for n, value in enumerate(later)]
                rows += [f"('would fail the load', {old})"] if old else []
                self.sql("INSERT INTO t VALUES " + ", ".join(rows))
                self.assertEqual(self.script(*arguments).stdout, f"{1 + len(later)}\n")

    def test_an_open_hub_adds_rows_and_follows_a_new_field(self):
        for doc, more in (1, ""), (2, "; note: string"):
            script = f"""
                datastore orders {{ key doc: int{more} }}
                openhub hub {{ to = database(env("DB"), table: "t"); key doc: int{more} }}
                transformation orders -> hub {{ corresponding }}
                insert orders {{
                  | doc |
                  | {doc} |
                }}
                run orders -> hub; run orders -> hub
                """
            self.script(script, 0, "--warehouse", "warehouse")
        self.assertEqual(self.sql("SELECT doc, note FROM t ORDER BY doc"), [["1", "NULL"], ["2", ""]])

    def test_a_new_open_hub_does_not_add_to_the_rows_of_another(self):
        script = """
            datastore orders { key doc: int }
            openhub hub { to = database(env("DB"), table: "t"); key doc: int }
            transformation orders -> hub { corresponding }
            insert orders {
              | doc |
              | 1   |
            }
            run orders -> hub
            """
        self.script(script)
        self.assertIn("has rows that this open hub has not sent", self.script(script, 1).stderr)
        self.script(script.replace('"t"', '"t", replace: true'))
        self.assertEqual(self.sql("SELECT doc, recordmode, request FROM t"), [["1", "", "2"]])

    def test_writers_that_race_leave_each_receipt_once(self):
        environment = os.environ | {"BWCHAIN_TEST_DATABASE": self.uri}
        command = [self.executable.with_name("io_test"), "of writers that race*"]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(self.sql("SELECT count(*) FROM bwchain_receipts"), [["5"]])


class Sqlite(Databases, CommandTest):
    uri = "sqlite:odd ?#% name.db"

    def connect(self):
        file = self.folder / self.uri.removeprefix("sqlite:")
        return contextlib.closing(sqlite3.connect(file, isolation_level=None))

    def sql(self, statements):
        with self.connect() as database:
            if statements.startswith("SELECT"):
                return [["NULL" if cell is None else str(cell) for cell in row] for row in database.execute(statements)]
            database.executescript(statements)
            return []

    def test_values_are_stored_so_that_sql_can_use_them(self):
        self.export(EVERY_TYPE, EVERY_VALUE)
        found = self.sql(
            "SELECT flag, code, amount, wide, date(day, '+1 day'), unixepoch(moment) FROM t WHERE wide > 9"
        )
        self.assertEqual(found[-1], ["1", "9999", "0.1", "10000.5", "2026-03-03", "-26316000"])

    def test_each_cell_has_a_type_of_its_own(self):
        cells = [None] * 20_000 + [2**62 + 1, 0.1, "2.50", 3.0, 12345678901234.56]
        with self.connect() as database:
            database.execute("BEGIN")
            database.execute("CREATE TABLE t (x)")
            database.executemany("INSERT INTO t VALUES (?)", [[cell] for cell in cells])
            database.execute("COMMIT")
        found = [Decimal(row[0]) for row in self.load("x: dec(25,2)")]
        self.assertEqual(found, [Decimal(str(cell or 0)) for cell in cells])

    def test_floats_come_back_bit_for_bit(self):
        chance = random.Random(2)
        floats = [chance.uniform(-1, 1) * 10.0 ** chance.randint(-300, 300) for _ in range(3000)]
        with self.connect() as database:
            database.execute("BEGIN")
            database.execute("CREATE TABLE t (x REAL)")
            database.executemany("INSERT INTO t VALUES (?)", [[value] for value in floats])
            database.execute("COMMIT")
        self.assertEqual([float(row[0]) for row in self.load("x: float")], floats)

    def test_dates_as_programs_store_them(self):
        self.sql(
            "CREATE TABLE t (d); INSERT INTO t VALUES ('2026-03-02'), (20260302), ('2026-03-02 00:00:00'), ('2.3.2026')"
        )
        self.assertEqual(self.load("d: date"), [["2026-03-02"]] * 4)

    def test_bytes_that_are_no_text(self):
        self.sql("CREATE TABLE t (note); INSERT INTO t VALUES (x'fffe')")
        self.assert_mentions(self.refusal("note: string"), "row 1", "UTF-8")

    def test_reading_makes_no_file(self):
        self.assertIn("there is no file", self.refusal("n: int"))
        self.assertEqual([file.name for file in self.folder.iterdir()], ["script.chain"])

    def test_a_file_that_is_no_database_or_is_damaged(self):
        file = self.write(self.uri.removeprefix("sqlite:"), "n\n1\n" * 100)
        self.assertIn("not a database", self.refusal("n: int"))
        self.assertIn("not a database", self.export("n: int", ["n"], status=1))
        file.unlink()
        self.export("n: int", ["n", *map(str, range(50_000))])
        whole = file.read_bytes()
        for page in 5, len(whole) // 4096 - 5:
            file.write_bytes(whole[: page * 4096] + bytes(4096) + whole[(page + 1) * 4096 :])
            self.assertRegex(self.refusal("n: int"), "damaged|malformed")
        for size in len(whole) - 1, len(whole) - 3000, len(whole) - 4096, 5000, 50:
            file.write_bytes(whole[:size])
            self.assertRegex(self.refusal("n: int"), "cut off|damaged|malformed|not a database")
            self.export("n: int", ["n"], status=1)

    def test_a_locked_file(self):
        self.sql("CREATE TABLE t (n)")
        with self.connect() as database:
            database.execute("BEGIN EXCLUSIVE")
            self.assertRegex(self.refusal("n: int"), "t in .*: database is locked")


class Postgresql(Databases, CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Postgres())

    def setUp(self):
        super().setUp()
        self.uri = self.server.uri
        self.sql = self.server.sql
        self.server.clear()

    def test_columns_have_real_types(self):
        self.export(EVERY_TYPE, EVERY_VALUE)
        found = self.sql("SELECT pg_typeof(wide), wide * 2, day + 1, hour, moment, NOT flag FROM t WHERE code = '9999'")
        self.assertEqual(found, [["numeric", "20001.00000", "2026-03-03", "14:30:15", "1969-03-02 10:00:00+00", "f"]])

    def test_types_of_its_own(self):
        self.sql("""
            CREATE TYPE mood AS ENUM ('fine'); CREATE DOMAIN price AS numeric(5,2);
            CREATE TABLE t (id uuid, c char(9), m mood, p price, r real, cash money, z timestamptz, local timestamp,
                            j jsonb, moods mood[]);
            INSERT INTO t VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'ab', 'fine', 1.5, 0.1, 1234.5,
                                  '2026-03-02 10:00:00.5+02', '2026-03-02 10:00', '[1]', '{fine}')""")
        fields = "id: char(36); c: string; m: char(4); p: dec(5,2); r: dec(5,2); cash: dec(9,2); z: timestamp"
        found = self.load(fields + "; local: timestamp; j: string; moods: string", 'table: "public.t", decimal: ","')
        expected = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 ab fine 1.50 0.10 1234.50 2026-03-02T08:00:00.500000Z"
        self.assertEqual(found, [[*expected.split(), "2026-03-02T10:00:00Z", "[1]", "{fine}"]])

    def test_values_that_no_field_holds(self):
        refusal = self.refusal("d: date; x: dec(5,2)", '''query: "SELECT 'infinity'::date AS d, 'NaN'::numeric AS x"''')
        self.assert_mentions(refusal, "`infinity` is not a date", "`NaN` is not a number")

    def test_a_function_in_a_query_cannot_write(self):
        self.sql("CREATE SEQUENCE q")
        self.assertIn("read-only", self.refusal("n: int", '''query: "SELECT nextval('q') AS n"'''))

    def test_a_value_that_a_foreign_column_cannot_take(self):
        self.sql("CREATE TABLE t (n smallint)")
        self.assertIn("smallint out of range", self.export("n: int", ["n", "70000"], status=1))

    def test_a_table_in_another_schema(self):
        self.sql('CREATE SCHEMA "Mart"')
        self.export("n: int", ["n", "1"], 'table: "Mart.t"')
        self.assertEqual(self.sql('SELECT * FROM "Mart".t'), [["1"]])

    def start_slow_load(self):
        query = "SELECT n FROM generate_series(1, 90000) n WHERE n < 90000 OR pg_sleep(100) IS NULL"
        self.write("script.chain", self.source("n: int", f'query: "{query}"') + "load s; print count(s)")
        with mock.patch.dict(os.environ, DB=self.uri):
            process = self.start("run", "script.chain", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        while not (sleeper := self.sql("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'")):
            self.assertIsNone(process.poll())
            time.sleep(0.05)
        return process, sleeper[0][0]

    def test_a_lost_connection(self):
        process, backend = self.start_slow_load()
        self.sql(f"SELECT pg_terminate_backend({backend}, 10000)")
        output, message = process.communicate(timeout=30)
        self.assertEqual((process.returncode, output), (1, ""))
        self.assertRegex(message, r"^error: .*the query in postgresql://127.0.0.1:\d+/postgres: .*connection.*\n$")

    def test_ctrl_c_ends_a_slow_query(self):
        process, _ = self.start_slow_load()
        process.send_signal(signal.SIGINT)
        self.assertIn("interrupted", process.communicate(timeout=30)[1])

    def test_a_server_that_is_absent_or_silent(self):
        with socket.socket() as silent:
            silent.bind(("127.0.0.1", 0))
            self.uri = f"postgresql://127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=2"
            self.assertRegex(self.refusal("n: int"), r"t in postgresql://127.0.0.1:\d+/db: .*refused")
            silent.listen()
            self.assertIn("timeout expired", self.refusal("n: int"))

    def test_passwords_as_people_write_them(self):
        self.sql("CREATE ROLE odd LOGIN PASSWORD 'a@b:c=d'")
        place = f"127.0.0.1:{self.server.port}/postgres"
        for self.uri in [
            f"postgres://odd:a@b:c=d@{place}",
            f"postgresql://odd:a%40b%3Ac%3Dd@{place}",
            f"postgresql://{place}?user=odd&password=a@b:c=d",
        ]:
            self.assertEqual(self.load("n: int", 'query: "SELECT 1 AS n"'), [["1"]])

    def test_no_part_of_a_password_is_shown_or_stored(self):
        place = f"127.0.0.1:{self.server.port}/postgres"
        uris = [self.uri, f"postgresql://{USER}:{PASSWORD}/postgres", f"postgresql://{USER}:{PASSWORD}@[::1/postgres"]
        uris += [f"postgress://{USER}:{PASSWORD}@{place}", f"host=127.0.0.1 password={PASSWORD}"]
        for odd in ["", "%41", "%", "%00", "@", "/", "?", "&", "=", "#", " ", ":", "?a=", "&a"]:
            for password in f"{PASSWORD}{odd}{PASSWORD}", f"{PASSWORD}{odd}{PASSWORD}=":
                uris += [f"postgresql://{USER}:{password}@{place}", f"postgresql://{USER}@{place}?password={password}"]
        for self.uri in uris:
            done = self.script(self.source("n: int") + "load s", 1, "--warehouse", "warehouse", "--verbose")
            self.assertNotIn(PASSWORD.lower(), (done.stdout + done.stderr).lower())
        self.assertIn(
            "authentication failed",
            self.script(self.source("n: int") + "select * from s.requests", 0, "--warehouse", "warehouse").stdout,
        )
        for file in (self.folder / "warehouse").rglob("*"):
            self.assertFalse(file.is_file() and PASSWORD.encode() in file.read_bytes(), file)


class Scripts(CommandTest):
    def check(self, uri, status):
        self.write(
            "script.chain",
            f"""
            const word = "sesame"
            const secret = env("SECRET")
            parameter address: string = "postgresql://me:sesame@127.0.0.1/db"
            datasource s {{ from = database({uri}, table: "t"); n: int }}
            """,
        )
        return self.bwchain("check", "script.chain", status=status).stderr

    def test_a_password_in_the_script_is_refused_and_not_shown(self):
        for uri in [
            '"postgresql://me:sesame@127.0.0.1/db"',
            '"postgres://127.0.0.1/db?user=me&password=sesame"',
            '"postgresql://me:{word}@127.0.0.1/db"',
            "address",
        ]:
            message = self.check(uri, 2)
            self.assertIn("env(", message)
            self.assertNotIn("sesame", message)
        self.assertNotIn("sesame", self.check('"postgresql://me:sesame@127.0.0.1/db", tabel: "t"', 2))

    def test_a_password_from_the_environment_passes(self):
        for uri in [
            '"postgresql://me@127.0.0.1:5432/db"',
            '"postgresql://me:{secret}@127.0.0.1/db"',
            'concat("postgresql://127.0.0.1/db?password=", env("SECRET"), "&user=me")',
        ]:
            self.assertNotIn("error", self.check(uri, 0))


if __name__ == "__main__":
    main()
