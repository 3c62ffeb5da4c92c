"""POST /push: formats, options, bad data and idempotency keys."""

import gzip
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from harness import ServeTest, main

SCRIPT = """
    datasource sales { from = push(); delta = new; id: int; town: char(10); amount: dec(9,2) }
    datasource days { from = push(); delta = full; day: date }
    datasource lenient { from = push(); delta = new; errors = keep; id: int }
    datasource changes {
      from = push(); delta = aim; modes = odp; order_by = [serial]
      key id: int; serial: int; odq_changemode: char(1); odq_entitycntr: int
    }
    datastore latest { key id: int; serial: int }
    transformation changes -> latest { id = id; serial = serial }
    datasource filed { from = csv("a.csv"); id: int }
"""
HEADER = "id,town,amount\n"
ROW = HEADER + "1,Köln,2.50\n"
XML = "<all><sale><id>1</id><town>Köln</town><amount>2.50</amount></sale></all>"
JSON = '{"id": 1, "town": "Köln", "amount": 2.5}'


class Pushes(ServeTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve(SCRIPT, "--body-limit", "1MiB")

    def sales(self):
        return self.rows("id, town, amount from sales")

    def assert_refused(self, answer, status, *parts):
        self.assertEqual(answer.status, status, answer.text)
        for part in parts:
            self.assertIn(part, answer.json["error"])

    def test_every_spelling_gives_the_same_record(self):
        latin = '<?xml version="1.0" encoding="ISO-8859-1"?><!--' + " " * 300_000 + "-->" + XML
        spellings = [
            ("", "text/csv", ROW),
            ("", 'Text/CSV; charset="windows-1252"', ROW.encode("cp1252")),
            ("", "text/csv", ROW.encode("utf-16")),
            ("", "text/csv; header=absent", "1,Köln,2.50"),
            ("", "text/tab-separated-values", ROW.replace(",", "\t")),
            ("?separator=%3B&decimal=,&header=false", "text/csv", "1;Köln;2,50\r\n"),
            ("", "text/csv", iter([HEADER.encode(), "1,Köln,".encode(), b"2.50\n"])),
            ("", "application/json", JSON),
            ("", "application/json; charset=iso-8859-1", f"[{JSON}]".encode("latin-1")),
            ("?record=new", "application/json", f'{{"old": [{JSON}, {JSON}], "new": [{JSON}]}}'),
            ("", "application/x-ndjson", JSON + "\n"),
            ("", "application/xml", XML),
            ("", "application/xml", latin.encode("latin-1")),
            ("?record=sale", "text/xml; charset=iso-8859-1", latin.encode("latin-1")),
        ]
        for number, (query, kind, body) in enumerate(spellings, 1):
            self.assertEqual(self.server.push("Sales" + query, body, kind).json, {"request": number, "rows": 1}, kind)
        self.assertEqual(self.sales(), ["1,Köln,2.50"] * len(spellings))

    def test_packed_bodies_count_at_their_unpacked_size(self):
        def push(body, coding="gzip"):
            return self.server.call(
                "POST", "/push/sales", body, {"Content-Type": "text/csv", "Content-Encoding": coding}
            )

        self.assertEqual(push(gzip.compress(ROW.encode())).json["rows"], 1)
        large = gzip.compress((HEADER + "1,a,1\n" * 200_000).encode())
        self.assert_refused(push(large), 413, "the request body unpacks to more than the limit of 1048576 bytes")
        self.assert_refused(self.server.push("sales", large), 413)
        self.assert_refused(push(gzip.compress(ROW.encode())[:-9]), 400, "the request body is cut off")
        self.assert_refused(push(ROW), 400, "not packed")
        self.assert_refused(push(ROW, "br"), 415, "gzip or zstd")
        self.assertEqual(len(self.sales()), 1)

    def test_bad_data_leaves_no_trace(self):
        push = self.server.push
        self.assert_refused(push("sales", ROW + "x,Bonn,1\n", key="k"), 400, "the request body, line 3", "id")
        self.assert_refused(push("sales", "id,town\n1,a\n"), 400, "the request body", "amount")
        self.assert_refused(push("sales", JSON[:-4], "application/json"), 400, "the request body")
        self.assert_refused(push("sales", XML[:-4], "application/xml"), 400, "the request body")
        self.assert_refused(push("sales", ROW.encode("cp1252")), 400, "the request body", "UTF-8")
        self.assert_refused(push("sales", bytes(range(256))), 400, "the request body")
        self.assert_refused(push("days", ""), 400, "empty")
        self.assert_refused(push("sales", ROW, "application/x-www-form-urlencoded"), 415, "text/csv")
        self.assert_refused(push("sales", ROW, "text/csv; charset=klingon"), 400, "klingon")
        self.assert_refused(push("sales?record=a", ROW), 400, "no parameter `record`", "separator")
        self.assert_refused(push("sales?decimal=x", ROW), 400, "decimal")
        self.assert_refused(push("sales?decimal=.&decimal=,", ROW), 400, "twice")
        self.assert_refused(push("sales", ROW, key="k" * 256), 400, "Idempotency-Key")
        self.assert_refused(push("nothing", ROW), 404, "nothing")
        self.assert_refused(push("filed", "id\n1\n"), 404, "push()")
        self.assert_refused(self.server.call("GET", "/push/sales"), 405, "POST")
        self.assertEqual(self.rows("* from sales.requests"), [])
        self.assertEqual(push("sales", ROW, key="k").json, {"request": 1, "rows": 1})

    def test_no_records_make_a_request_only_of_a_complete_load(self):
        self.assertEqual(self.server.push("sales", HEADER).json, {"request": None, "rows": 0})
        self.assertEqual(self.server.push("days", "day\n").json, {"request": 1, "rows": 0})

    def test_a_body_that_has_lost_its_lines_is_not_taken_for_an_empty_one(self):
        self.assertIn("--data-binary", self.server.push("days", "day,note2026-03-02,x").json["error"])
        self.assertIn("is blank", self.server.push("days", "\n", "application/x-ndjson").json["error"])
        self.assertEqual(self.server.push("days", "[]", "application/json").json, {"request": 1, "rows": 0})

    def test_settings_of_the_datasource_apply(self):
        self.server.push("days?date=MM/DD/YYYY", "day\n03/02/2026\n")
        self.assertEqual(self.rows("day from days"), ["2026-03-02"])
        kept = self.server.push("lenient", "id\n1\nx\n").json
        self.assertEqual(kept, {"request": 2, "rows": 2, "warning": "1 record faulty"})
        self.assertEqual(self.rows('count() from lenient where fault != ""'), ["1"])
        header = "id,serial,odq_changemode,odq_entitycntr\n"
        self.assertEqual(self.server.push("changes", header + "1,2,D,0\n1,1,C,1\n2,4,U,1\n2,3,C,1\n").status, 200)
        self.bwchain("run", "-e", "refresh latest")
        self.assertEqual(self.rows("id, serial from latest"), ["2,4"])
        self.assert_refused(self.server.push("changes", header + "1,3,?,1\n"), 400)

    def test_a_key_loads_once(self):
        with ThreadPoolExecutor(8) as clients:
            answers = list(clients.map(lambda _: self.server.push("sales", ROW, key="a").text, range(8)))
        self.server.kill()
        self.server = self.serve()
        answers.append(self.server.push("sales", ROW, key="a").text)
        self.assertEqual(answers, ['{"request":1,"rows":1}\n'] * 9)
        self.assert_refused(self.server.push("sales", ROW + "2,Bonn,1\n", key="a"), 422, "another body")
        self.assert_refused(self.server.push("sales?header=false", ROW, key="a"), 422)
        self.assertEqual(len(self.sales()), 1)
        self.assertEqual(self.server.push("lenient", "id\n1\n", key="a").json["request"], 2)

    def test_a_key_is_kept_for_seven_days(self):
        def age(hours):
            with closing(sqlite3.connect(self.folder / "warehouse/catalog.sqlite")) as catalog, catalog:
                catalog.execute("UPDATE pushes SET time = time - ?", [hours * 3_600_000_000])
                return catalog.execute("SELECT count(*) FROM pushes").fetchone()[0]

        self.server.push("sales", ROW, key="a")
        self.server.push("sales", ROW, key="b")
        age(7 * 24 - 1)
        self.assertEqual(self.server.push("sales", ROW, key="a").json["request"], 1)
        age(2)
        self.assertEqual(self.server.push("sales", ROW, key="b").json["request"], 3)
        age(7 * 24 + 1)
        self.server.push("sales", ROW, key="c")
        self.assertEqual(age(0), 1)


if __name__ == "__main__":
    main()
