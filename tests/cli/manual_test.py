"""The README and the manual are true: their scripts and commands run and print what they show, and their links lead on.

`page_reader.py` says how a page is read. A page that takes some data for granted gets it from a test of its own here.
"""

import re
import sqlite3
import time
import unittest
from contextlib import closing

import duckdb
from harness import ROOT, TIMEOUT_SECONDS, main
from page_reader import PageReader, is_as_shown
from pages import Page, pages
from postgres import Postgres

ITEMS = "doc,region,amount\n1,north,10.50\n2,NORTH,4.50\n3,south,7.00\n"
COUNTS_IN_ITS_PACKAGE = """
    datasource lines { from = push(); delta = full; key doc: int; key item: int }
    datastore numbered { key doc: int; key item: int; place: int }
    transformation lines -> numbered {
      corresponding
      end routine { for row in package { row.place = (select count(*) from package as p where p.doc == row.doc) } }
    }
    test "places" {
      insert lines {
        | doc | item |
        | 1   | 1    |
        | 1   | 2    |
        | 2   | 1    |
      }
      refresh numbered
    }
"""
without_own_test = {page.name: page for page in pages() if any(page.blocks())}


def test_of(name):
    page = without_own_test.pop(name)
    return lambda test: lambda self: test(self, page)


class Manual(PageReader):
    def lines(self, name):
        return (self.folder / name).read_text().splitlines()

    def printed(self, script, processes):
        return self.bwchain("run", script, "--format", "csv", "-e", processes).stdout.splitlines()

    def sqlite(self, name, statement):
        with closing(sqlite3.connect(self.folder / name, autocommit=True)) as database:
            return database.execute(statement).fetchall()

    @test_of("README.md")
    def test_readme(self, page):
        self.write("items_1.csv", ITEMS)
        self.follow(page)
        self.assert_mentions(self.transcript, "| NORTH  | 15.00  |\n| SOUTH  | 7.00   |\n")
        demo = self.bwchain("run", ROOT / "examples/sales/sales.chain", "--format", "csv")
        self.assertTrue(demo.stdout.endswith("202602,VALVES,2,5,908.00\n"), demo.stdout)

    @test_of("docs/tutorial.md")
    def test_tutorial(self, page):
        self.assertEqual(list(self.folder.iterdir()), [])
        self.follow(page)

    @test_of("examples/starter/README.md")
    def test_starter(self, page):
        self.bwchain("init", ".")
        self.follow(page)

    @test_of("docs/command-line.md")
    def test_command_line(self, page):
        rows = "".join(f"{doc:010};02.03.2026;2;10,50;03/04/2026\n" for doc in range(5166))
        self.write("items.csv", "doc;Posted on;quantity;net;due\n" + rows)
        self.follow(page)
        self.assertIn(self.bwchain("infer", "items.csv").stdout, page.text)

    @test_of("docs/repl.md")
    def test_repl(self, page):
        self.write("items.csv", "doc,region,amount\n1,north,10.50\n2,south,20.00\n3,north,0.25\n")
        self.follow(page)

    @test_of("docs/testing.md")
    def test_testing(self, page):
        self.follow(page)
        script = next(page.blocks()).text
        failure, coverage, shaken = (block.text for block in page.blocks() if block.language == "text")

        def report(*arguments, status):
            return re.sub(r"(?m)^ +", "", self.bwchain("test", *arguments, status=status).stdout)

        self.write("orders.chain", script)
        self.assertIn(coverage, report("orders.chain", "--coverage", status=0))
        self.write("orders.chain", script.replace("| 21 ", "| 20 ").replace("| 2   | 60 ", "| 3   | 5  "))
        self.assertIn(failure, report("orders.chain", status=1))
        self.write("lines.chain", COUNTS_IN_ITS_PACKAGE)
        self.assertIn(shaken, report("lines.chain", "--shake", status=1))

    @test_of("docs/files.md")
    def test_files(self, page):
        text = "Sales Document,created,amount\nMÜ1,02/03/2026,10.50\nMÜ2,02/03/2026,-1.00\n"
        self.write("inbox/items_1.csv", text.encode("windows-1252"))
        self.follow(page)
        self.assertEqual(self.lines("out/items.csv"), ["doc;amount", "MÜ1;10,50"])

    @test_of("docs/parquet.md")
    def test_parquet(self, page):
        (self.folder / "inbox").mkdir()
        rows = "values ('A', date '2026-03-02', 10.5), ('B', date '2026-03-02', -1)"
        table = f'({rows}) items("Sales Document", created, amount)'
        duckdb.sql(f"copy (from {table}) to '{self.folder}/inbox/items_1.parquet'")
        self.follow(page)
        self.assertEqual(duckdb.sql(f"from '{self.folder}/out/items.parquet'").fetchall(), [("A", 10.5)])

    @test_of("docs/workbooks-json-xml.md")
    def test_workbooks_json_xml(self, page):
        self.write("plan.csv", "material,month,Planned revenue\n4711,2026-03-01,10.50\n")
        self.write(
            "plan.chain", self.bwchain("infer", "plan.csv").stdout.replace("planned_revenue:", "`Planned revenue`:")
        )
        self.printed("plan.chain", 'load plan; export plan, to: xlsx("plan.xlsx", sheet: "2026")')
        self.write("orders_1.json", '{"d": {"results": [{"SalesOrder": "1", "ShipTo": {"City": "Ulm"}}]}}')
        item = "<E1EDP01><POSEX>10</POSEX><MENGE>2.000</MENGE></E1EDP01>"
        self.write("orders.xml", f"<IDOC><E1EDK01><BELNR>1</BELNR></E1EDK01>{item}</IDOC>")
        self.follow(page)
        self.assert_mentions(self.transcript, "out/plan.xlsx: 1 written", "load orders: 1 read", "load items: 1 read")

    @test_of("docs/databases.md")
    def test_databases(self, page):
        server = self.enterContext(Postgres())
        server.sql("""
            CREATE SCHEMA sales;
            CREATE TABLE sales.orders (order_no text, created date, amount numeric);
            INSERT INTO sales.orders VALUES ('A', '2026-03-02', 10.5), ('B', '2026-03-02', 2);
            CREATE TABLE orders (doc int, amount numeric, changed_at timestamptz);
            INSERT INTO orders VALUES (1, 10.5, '2026-03-02 10:00Z')""")
        self.environment["ERP_URI"] = server.uri
        self.follow(page)
        self.assertEqual(self.sqlite("out/mart.db", "SELECT * FROM daily"), [("2026-03-02", 12.5)])
        self.assert_mentions(self.transcript, "load changed_orders: 1 read")

    @test_of("docs/exchange.md")
    def test_exchange(self, page):
        self.sqlite("mart.db", "CREATE TABLE changes AS SELECT 'N' recordmode, 1 doc, 10 amount, 7 request, 1 record")
        central = 'warehouse "warehouse"\ndatastore orders { key doc: int; amount: dec(9,2) }\n'
        self.bwchain("run", self.write("../central/central.chain", central + "insert orders {\n| doc |\n| 1 |\n}\n"))
        self.follow(page)
        self.assert_mentions(self.transcript, "load received: 1 read", "load central_orders: 1 read")

    @test_of("docs/currencies.md")
    def test_currencies(self, page):
        self.write("sap/TCURR.csv", "MANDT;KURST;FCURR;TCURR;GDATU;UKURS\n100;M;JPY;EUR;79739898;0,60000\n")
        self.write("sap/TCURF.csv", "MANDT;KURST;FCURR;TCURR;GDATU;FFACT;TFACT;ABWCT\n100;M;JPY;EUR;79739898;100;1;\n")
        self.write("sap/TCURV.csv", "MANDT;KURST;XINVR;BWAER\n100;M;;\n")
        self.write("sap/TCURX.csv", "CURRKEY;CURRDEC\nJPY;0\n")
        self.follow(page)
        self.assertRegex(self.transcript, r"\n180(\.0+)?\n")

    @test_of("docs/warehouse.md")
    def test_warehouse(self, page):
        self.write("items_1.csv", ITEMS)
        self.follow(page)

    @test_of("docs/schedules.md")
    def test_schedules(self, page):
        self.follow(page)
        self.assertEqual(self.printed("jobs.chain", "run nightly; run reports"), ["night", "morning"])

    @test_of("docs/operating.md")
    def test_operating(self, page):
        self.follow(page)
        # Three locks at 24.50, and two from the corrected file.
        self.assertIn("202604,GEAR,117.50", self.lines("out/by_category.csv"))

    @test_of("docs/serve.md")
    def test_serve(self, page):
        self.follow(page)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self.printed("sales.chain", "select * from totals") != ["shop,amount", "A,12.50"]:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)
        self.bwchain("run", "sales.chain", "tidy")


for page in without_own_test.values():
    setattr(Manual, "test_" + re.sub(r"\W", "_", page.name), lambda self, page=page: self.follow(page))


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_a_heading(self):
        for page in pages():
            for file, anchor in page.links():
                with self.subTest(page=page.name, file=file.name, anchor=anchor):
                    self.assertTrue(file.exists())
                    if anchor:
                        self.assertIn(anchor, Page(file).anchors())

    def test_the_index_lists_every_page(self):
        index = Page(ROOT / "docs/README.md")
        self.assertEqual(set(ROOT.glob("docs/*.md")) - {file for file, _ in index.links()}, {index.path})


class ShownOutput(unittest.TestCase):
    def test_only_times_and_ellipses_may_differ(self):
        self.assertTrue(is_as_shown("load a: 3 read (0.120 s)\nx\ny\nend\n", "load ...: 3 read (0.001 s)\n...\nend\n"))
        self.assertFalse(is_as_shown("load a: 4 read (0.001 s)\n", "load a: 3 read (0.001 s)\n"))
        self.assertFalse(is_as_shown("| 1.250 |\n", "| 1.251 |\n"))
        self.assertFalse(is_as_shown("one\ntwo\n", "one...\n"))
        self.assertFalse(is_as_shown("a warning\n", ""))


if __name__ == "__main__":
    main()
