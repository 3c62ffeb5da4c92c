"""`bwchain infer` prints declarations that pass the checker and load the file with no loss."""

import csv
import gzip
import io
import json
import random
import re
from datetime import date, timedelta
from decimal import Decimal

import duckdb
from harness import CommandTest, main


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


class Infer(CommandTest):
    def infer(self, content, *flags, name="data.csv"):
        self.write(name, content)
        script = self.bwchain("infer", name, *flags).stdout
        self.write("inferred.chain", script.encode())
        self.bwchain("check", "inferred.chain")
        return script

    def fields(self, content, *flags):
        return re.findall(r"^  ((?:key )?\S+: .*)", self.infer(content, *flags), re.MULTILINE)

    def loaded(self):
        """The values of the declared fields, without `request` and `record`."""
        done = self.bwchain("run", "inferred.chain", "-e", "load data; select * from data", "--format", "json")
        return [list(row.values())[:-2] for row in json.loads(done.stdout, parse_float=Decimal)]

    def refusal(self, content, *flags, status=1):
        self.write("data.csv", content)
        return self.bwchain("infer", "data.csv", *flags, status=status).stderr


class DataFiles(Infer):
    def test_a_german_report(self):
        report = """
            Umsatz März;;;;
            ;;;;
            Beleg;Gebucht am;Menge;Netto (€);Ort
            0000004711;25/03/2026;1.000;1.234,5;Köln
            0000004712;02/03/2026;2;12,50-;Gießen
            Summe;;1.002;1.222,00;
            """
        self.assertEqual(
            self.infer(report),
            "# Inferred from 2 rows; lines skipped as titles, rules or totals: 3.\n"
            "datasource data {\n"
            '  from = csv("data.csv", decimal: ",", date: "DD/MM/YYYY")\n\n'
            "  beleg: char(10)\n"
            '  gebucht_am: date column "Gebucht am"\n'
            "  menge: int\n"
            '  netto: dec(17,2) column "Netto (€)"\n'
            "  ort: char(10)\n"
            "}\n",
        )
        self.assertEqual(self.loaded()[1], ["0000004712", "2026-03-02", 2, Decimal("-12.50"), "Gießen"])

    def test_the_type_of_each_kind_of_column(self):
        months = [f"2025{month:02}15" for month in range(1, 13)]
        for name, cells, expected in [
            ("a", ["12", "007"], "char(5)"),
            ("a", ["+4930123", "+331"], "char(20)"),
            ("a", ["12E3", "1"], "char(10)"),
            ("a", ["1" * 19], "char(40)"),
            ("a", ["1.5E-300", "2"], "float"),
            ("a", ["123456789012345.12345"], "dec(23,5)"),
            ("price", ["5"], "dec(17,2)"),
            ("a", ["TRUE", "false"], "bool"),
            ("a", ["1", "0"], "int"),
            ("a", ["24:00:00", "8:15"], "time"),
            ("erzet", ["081500", "235959"], "time"),
            ("a", ["2026-03-02T10:00:00+01:00", "2026-03-02"], "timestamp"),
            ("a", ["2026-03-02T10:00:00.123456789Z"], "char(60)  # a timestamp would drop"),
            ("a", [*months, "00000000", "99991231"], "date"),
            ("erdat", ["20260302"], "date"),
            ("erdat", ["20260230"], "int"),
            ("doc", [str(20000101 + step) for step in range(20)], "char(20)  # may be a date"),
            ("a", ["1.234", "2.500"], "char(10)  # numbers with a decimal point or a decimal comma"),
            ("a", ["02/03/2026"], "char(20)  # dates with the day or the month first"),
            ("a", ["1,5", "1.5"], "char(5)"),
            ("a", ["1.5", "n/a", "2"], "char(5)  # figures, but for 1 such as `n/a`"),
            ("a", [""], "string  # empty in this file"),
            ("a", ["x" * 200], "string"),
            ("a", ["1"] * 200_000 + ["2.5"], "dec(17,2)"),
        ]:
            with self.subTest(cells=cells[:2]):
                field = self.fields(saved([["row", name], *enumerate(cells)], ";"))[1]
                self.assertTrue(field.startswith(f"{name}: {expected}"), field)

    def test_flags_settle_what_the_file_cannot(self):
        content = "a;b;c\n1.234;02/03/2026;Jörg\n".encode("cp1252")
        self.assert_mentions(self.refusal(content), "line 2", "not UTF-8", "--encoding")
        self.infer(content, "--encoding", "windows-1252", "--decimal", ",", "--date", "MM/DD/YYYY")
        self.assertEqual(self.loaded(), [[1234, "2026-02-03", "Jörg"]])
        self.assert_mentions(self.refusal("a,b\tc\n1,2\t3\n"), "more than one separator", "--separator")
        self.infer("a,b\tc\nx,y\t3\n", "--separator", r"\t")
        self.assertEqual(self.loaded(), [["x,y", 3]])
        self.assertIn("--no-header", self.infer("1,x\n2,y\n"))
        self.infer("1,x\n2,y\n", "--no-header")
        self.assertEqual(self.loaded(), [[1, "x"], [2, "y"]])
        self.assertIn("does not apply to csv", self.refusal("a\n1\n", "--sheet", "x", status=2))
        self.assertIn("`decimal:` takes", self.refusal("a\n1\n", "--decimal", "x", status=2))

    def test_odd_headers_stay_text(self):
        header = ["select", "request", "key", "Crcy", "CRCY", "", "2026", 'a"}\n{x}\\', "`", "from", "a\x1b[0m"]
        cells = [f"v{column}" for column in range(len(header))]
        names = [field.partition(":")[0] for field in self.fields(saved([header, cells]))]
        self.assertEqual(names[:7], ["`select`", "request_2", "key", "crcy", "crcy_2", "column_1", "column_2026"])
        self.assertEqual(self.loaded(), [cells])

    def test_any_file_name_gives_a_script(self):
        for name in ['{a} "b".csv', "if.csv", "2026.txt", "date.csv", "sum.csv"]:
            with self.subTest(name):
                self.infer("a\n1\n", name=name)
        self.assertIn("datasource data {", self.infer(gzip.compress(b"a\n1\n"), name="data.csv.gz"))

    def test_the_header_is_found_below_titles(self):
        for content in [
            "Sales, March\n\na,b,c\n1,x,y\n",
            "Made by,Anna,\n,,\na,b,c\n1,x,y\n",
            "02.03.2026  List  1\n\n\ta\tb\tc\n\n\t1\tx\ty\n",
            "Table: Z\n-------\n|a|b|c|\n-------\n|1|x|y|\n-------\n",
            "Export;2026-01-01;all\n\na;b;c\n1;x;y\n",
            "sep=;\na;b;c;\n1;x;y;\n",
        ]:
            with self.subTest(content):
                self.assertEqual(self.fields(content), ["a: int", "b: char(5)", "c: char(5)"])

    def test_a_note_beside_the_table_does_not_make_a_header(self):
        self.infer("a,b,\nu,x,\nv,y,note\nw,z,\n")
        self.assertEqual(self.loaded(), [["u", "x", ""], ["v", "y", "note"], ["w", "z", ""]])

    def test_a_broken_file_is_refused(self):
        self.assertIn("is empty", self.refusal(""))
        self.assertIn("line 2: the row has 2 cells instead of 3", self.refusal("a,b,c\n1,2\n3,4\n"))
        self.assertIn("line 2: the row has 2 cells instead of 1", self.refusal("amount\n1,5\n2,5\n"))
        self.assertIn("an Excel workbook", self.refusal(b"PK\x03\x04\x14\x00"))

    def test_declared_types_are_kept_and_a_nested_column_is_named(self):
        query = "select '01' as doc, 1.5::decimal(9,3) as net, [1] as parts"
        duckdb.sql(query).write_parquet(str(self.folder / "made"))
        script = self.infer((self.folder / "made").read_bytes(), name="data.parquet")
        self.assert_mentions(script, 'from = parquet("data.parquet")', "`parts`, so it is left out", "net: dec(9,3)")
        self.assertEqual(self.loaded(), [["01", Decimal("1.500")]])

    def test_documents(self):
        script = self.infer('[{"a": 1.234, "b": {"c": "007"}, "d": [1]}, {"A": 2}]', name="data.json")
        self.assertIn("`d`, so it is left out", script)
        self.assertEqual(self.loaded(), [[Decimal("1.234"), "007"], [2, ""]])
        self.infer('{"a": 1.234, "b": "1,5"}\n', name="data.jsonl")
        self.assertEqual(self.loaded(), [[Decimal("1.234"), Decimal("1.5")]])
        self.infer('<all><x/><one id="01"><day>2.3.2026</day></one></all>', "--record", "one", name="data.xml")
        self.assertEqual(self.loaded(), [["01", "2026-03-02"]])

        self.infer("doc,day,net\n007,2026-03-02,1.234\n")
        self.bwchain("run", "inferred.chain", "-e", 'load data; export (select doc, day, net from data), to: xlsx("a")')
        self.infer((self.folder / "a").read_bytes(), "--type", "xlsx", name="data.bin")
        self.assertEqual(self.loaded(), [["007", "2026-03-02", Decimal("1.234")]])

    def test_change_modes_give_a_delta(self):
        odp = "doc,net,ODQ_CHANGEMODE,ODQ_ENTITYCNTR\nA,5,C,1\n"
        for content, settings in [
            (odp + "A,-5,U,-1\nA,7,U,1\n", ["modes = odp", "delta = abr", "odq_changemode: char(1)"]),
            (odp + "A,7,U,0\n", ["modes = odp", "delta = aim", "odq_entitycntr: int"]),
            ("doc,net,__operation_type\nA,5,I\nA,,X\n", ["modes = datasphere", "delta = aim"]),
        ]:
            with self.subTest(content):
                self.assert_mentions(self.infer(content), *settings)
                self.bwchain("run", "inferred.chain", "-e", "load data")


def random_column(rng, is_german):
    """Makes cells, each with the value that it stands for."""

    def amount():
        value = Decimal(rng.randrange(-(10 ** rng.randrange(1, 25)), 10**6)).scaleb(-rng.randrange(5))
        text = f"{value:,f}" if rng.random() < 0.5 else f"{value:f}"
        return text.translate(str.maketrans(".,", ",.")) if is_german else text, value

    def day():
        value = date(1990, 1, 1) + timedelta(rng.randrange(20_000))
        return value.strftime(day_format), value.isoformat()

    def code():
        return (f"{rng.randrange(1000):06}",) * 2

    def words():
        return (
            "a" + "".join(rng.choices(["ü", " ", ",", ";", '"', "\n", "{", "\\", "1"], k=rng.randrange(9))) + "z",
        ) * 2

    day_format = rng.choice(["%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%d/%m/%Y" if is_german else "%m/%d/%Y"])
    return rng.choice([amount, day, code, words])


class Properties(Infer):
    def test_what_is_inferred_loads_each_value_or_its_text(self):
        for seed in range(40):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                is_german = rng.random() < 0.5
                columns = [random_column(rng, is_german) for _ in range(rng.randrange(2, 7))]
                header = rng.choices(["Date", "net", "NET", "if", "record", "a b", "{x}", "Größe", "%"], k=len(columns))
                rows = [[column() for column in columns] for _ in range(rng.choice([1, 2, 30]))]
                separator = rng.choice(";\t|" if is_german else ",;\t|")
                self.infer(saved([header, *([text for text, _ in row] for row in rows)], separator))
                for row, values in zip(rows, self.loaded(), strict=True):
                    for cell, value in zip(row, values, strict=True):
                        self.assertIn(value, cell)

    def test_the_thread_count_does_not_show(self):
        content = saved([["a", "b"], *([row, f"{row}.5" if row % 70_000 else "x" * 30] for row in range(150_000))])
        self.assertEqual(self.infer(content, "--threads", "1"), self.infer(content, "--threads", "4"))


class FieldLists(Infer):
    DD03L = """
        TABNAME,FIELDNAME,AS4LOCAL,POSITION,KEYFLAG,REFTABLE,REFFIELD,DATATYPE,LENG,DECIMALS
        ZITEM,NETWR,A,0010,,ZITEM,WAERK,CURR,000015,000002
        ZITEM,.INCLUDE,A,0003,,,,,0,0
        ZITEM,MENGE,A,0009,,MARA,MEINS,QUAN,13,3
        ZITEM,/BIC/DOC,A,0001,X,,,CHAR,10,0
        ZLOG,AT,A,0001,,,,TIMS,6,0
        ZITEM,POSNR,A,0002,X,,,NUMC,6,0
        ZITEM,POSNR,N,0002,X,,,NUMC,8,0
        ZITEM,RECORDMODE,A,0005,,,,CHAR,1,0
        ZITEM,WAERK,A,0004,,,,CUKY,5,0
        ZLOG,SHAPE,A,0002,,,,GGM1,0,0
        """
    STORES = """\
# The record mode is left out, since a store keeps its own.
datastore zitem {
  key bic_doc: char(10)
  key posnr: numc(6)
  waerk: char(5)
  menge: dec(13,3)  # its unit is MARA-MEINS
  netwr: dec(15,2) currency waerk
}

datastore zlog {
  kind = write_optimized  # the list marks no key

  `at`: time
  shape: string  # no type here matches GGM1(0)
}
"""

    def test_each_table_becomes_a_store(self):
        self.assertEqual(self.infer(self.DD03L), self.STORES)
        rows = "".join("\t" + line.replace(",", "\t") + "\r\n" for line in self.DD03L.split())
        self.assertEqual(self.infer(f"02.03.2026  List  1\r\n\r\n{rows}".encode()), self.STORES)
        self.assertIn("datasource data {", self.infer(self.DD03L, "--as-data"))

    def test_a_list_with_no_table_becomes_a_datasource(self):
        fields = self.fields("""
            Pos.,FIELDNAME,Description,DATATYPE,LENG,DECIMALS,Conversion Routines,KEYFLAG
            2,/BIC/DAY,"Posted
            on",DATS,8,0,RSDAT,
            1,KUNNR,,CHAR,10,0,ALPHA,X
            """)
        self.assertEqual(fields, ["key kunnr: char(10) alpha", 'bic_day: date column "/BIC/DAY"  # Posted\\non'])

    def test_a_wrong_length_is_refused(self):
        self.assert_mentions(self.refusal("FIELDNAME,DATATYPE,LENG\nA,CHAR,ten\n"), "data.csv", "`A`", "`ten`")


if __name__ == "__main__":
    main()
