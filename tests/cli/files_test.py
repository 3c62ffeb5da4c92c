"""Loading and exporting files."""

import csv
import gzip

from harness import CommandTest, main

SCRIPT = """
    datasource items { from = csv("items.csv"); note: string; amount: dec(9,2); day: date }
    datasource feed { from = csv("feed_*.csv"); delta = new; n: int }
"""


class Files(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("files.chain", SCRIPT)

    def process(self, processes, status=0):
        return self.bwchain("run", "files.chain", "-e", processes, "--format", "csv", status=status)

    def exported(self):
        with (self.folder / "out.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.reader(file))

    def test_a_bad_cell_is_named_by_file_line_field_value_and_cause(self):
        self.write("items.csv", "note,amount,day\na,1.00,2026-03-02\nb,12x,2026-03-02\nc,3.00,2026-02-30\n")
        done = self.process("load items; print 1", status=1)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"items\.csv, line 3, field amount: `12x` is not a number")
        self.assertRegex(done.stderr, r"items\.csv, line 4, field day: `2026-02-30` is not a date")

    def test_a_failed_load_leaves_the_psa_as_it_was(self):
        self.write("feed_1.csv", "n\n1\n")
        self.write("feed_2.csv", "n\n2\nthree\n")
        self.assertEqual(self.process('expect error "three" { load feed }; print count(feed)').stdout, "0\n")

    def test_a_missing_column_shows_the_header_found(self):
        self.write("items.csv", "note,amont,day\na,1,\n")
        self.assert_mentions(self.process("load items", status=1).stderr, "amount", "amont")

    def test_files_as_people_save_them(self):
        clean = "note,amount,day\nKäse,-1234.50,2026-03-02\n"
        german = "Report\r\n\r\nDay;Extra;AMOUNT;Note\r\n02.03.2026;x;1.234,50-; Käse "
        sap_list = "-------\n|note|amount   |day     |\n-------\n|Käse|1234.50- |20260302|\n-------\n"
        spellings = {
            "clean": clean.encode(),
            "byte-order mark": german.encode("utf-8-sig"),
            "UTF-16": german.encode("utf-16"),
            "gzip": gzip.compress(clean.encode()),
            "SAP list": sap_list.encode(),
            "sep line": ("sep=;\n" + clean.replace(",", ";")).encode(),
        }
        for name, content in spellings.items():
            with self.subTest(name):
                self.write("items.csv", content)
                self.assertEqual(self.process("load items; select note, amount, day from items").stdout, clean)

    def test_a_delta_takes_each_file_once_in_natural_order(self):
        self.write("feed_10.csv", "n\n10\n")
        self.write("feed_2.csv", "n\n2\n")
        self.assertEqual(self.process("load feed; load feed; select n from feed").stdout, "n\n2\n10\n")

    def test_an_export_loads_back_as_it_was(self):
        self.write(
            "items.csv",
            'note,amount,day\n"a,b;c",-0.05,0001-01-01\n"say ""hi""",1234567.89,\n"two\nlines",0,9999-12-31\n'
            "日本語,1,2026-03-02\n=1+1,2,2026-03-02\n''=quoted,3,2026-03-02\n",
        )
        rows = "select note, amount, day from items"
        for options in ["", ', separator: ";", decimal: ",", date: "DD.MM.YYYY"']:
            with self.subTest(options):
                first = self.process(f'load items; {rows}; export ({rows}), to: csv("out.csv"{options})').stdout
                self.assertIn("日本語", first)
                self.assertEqual(self.process(f'load items, file: "out.csv"; {rows}').stdout, first)

    def test_text_that_a_spreadsheet_would_run_is_guarded_unless_asked_not_to(self):
        notes = ["=1+1", "+1", "-1", "@SUM(A1)"]
        self.write("items.csv", "note,amount,day\n" + "".join(f"{note},-1,\n" for note in notes))
        export = 'load items; export (select note, amount from items), to: csv("out.csv"{})'
        self.process(export.format(""))
        self.assertEqual(self.exported()[1:], [["'" + note, "-1.00"] for note in notes])
        self.process(export.format(", guard: false"))
        self.assertEqual(self.exported()[1:], [[note, "-1.00"] for note in notes])

    def test_a_failed_export_leaves_the_old_file(self):
        self.write("feed_1.csv", "n\n1\n0\n")
        self.write("out.csv", "old\n")
        self.process('load feed; export (select 1 / n as share from feed), to: csv("out.csv")', status=1)
        self.assertEqual(self.exported(), [["old"]])


if __name__ == "__main__":
    main()
