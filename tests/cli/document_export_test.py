"""Workbooks, JSON and XML as destinations."""

import json
import random
import zipfile
from decimal import Decimal
from xml.etree import ElementTree

from documents import DocumentTest
from harness import main

FIELDS = """text: string; code: char(10); item: numc(6); n: int; amount: dec(31,3); ratio: float; flag: bool
            day: date; clock: time; moment: timestamp"""
SAMPLE = {
    "text": "=1+1",
    "code": "007",
    "item": "000010",
    "n": 9007199254740993,
    "amount": "1234.500",
    "ratio": 0.30000000000000004,
    "flag": True,
    "day": "2026-03-02",
    "clock": "12:00:00",
    "moment": "2026-03-02T06:00:00Z",
}
PIECES = [" ", "\t", "\r", "\n", "_x000D", "_x005F_", "_", "<", "&", "]]>", '"', "'", "\\", "=", "ä", "😀", "a", "1"]


def random_record(choose):
    def whole(digits):
        return choose.choice([-1, 1]) * choose.randrange(10 ** choose.randrange(digits))

    day = f"{choose.choice([1, 1899, 1900, 2026, 9999]):04}-{choose.randint(1, 4):02}-{choose.randint(1, 28):02}"
    clock = f"{choose.randrange(24):02}:{choose.randrange(60):02}:{choose.randrange(60):02}"
    return {
        "text": "".join(choose.choices(PIECES, k=choose.randrange(5))),
        "n": whole(19),
        "amount": f"{whole(28)}.{choose.randrange(999)}",
        "ratio": choose.uniform(-1, 1) * 10.0 ** choose.randint(-300, 300),
        "day": choose.choice([day, None]),
        "clock": choose.choice([clock, "24:00:00", None]),
        "moment": f"{day}T{clock}{choose.choice(['', '.999', '.123456'])}Z",
    }


class Export(DocumentTest):
    def export(self, records, destination, fields=FIELDS, status=0):
        self.write("in.json", json.dumps(records).encode())
        return self.load('json("in.json")', fields, f"export ({{all}}), to: {destination}\n{{all}}", status=status)

    def test_what_is_written_reads_back(self):
        choose = random.Random(5)
        many = [SAMPLE, {}, *(random_record(choose) for _ in range(2000))]
        for place in ['xlsx("o.xlsx", sheet: "P&L")', 'json("o.json")', 'json("o.jsonl")', 'xml("o.xml")']:
            for records, fields in [(many, FIELDS), ([], FIELDS), ([{"text": ""}, {"text": " "}], "text: string")]:
                with self.subTest(place, rows=len(records)):
                    written = self.export(records, place, fields).stdout
                    self.assertEqual(self.load(place, fields).stdout.splitlines(), written.splitlines())

    def test_json_has_exact_numbers_and_codes_as_text(self):
        expected = SAMPLE | {"amount": Decimal("1234.500"), "ratio": Decimal("0.30000000000000004")}
        self.export([SAMPLE, SAMPLE], 'json("o.json")')
        self.assertEqual(json.loads((self.folder / "o.json").read_text(), parse_float=Decimal), [expected] * 2)
        self.export([SAMPLE, SAMPLE], 'json("o.ndjson")')
        lines = (self.folder / "o.ndjson").read_text().splitlines()
        self.assertEqual([json.loads(line, parse_float=Decimal) for line in lines], [expected] * 2)

    def test_xml_has_an_element_for_each_record_and_field(self):
        self.export([SAMPLE], 'xml("o.xml", record: "items/item")')
        root = ElementTree.parse(self.folder / "o.xml").getroot()
        self.assertEqual([root.tag, *(item.tag for item in root)], ["items", "item"])
        expected = {name: str(value) for name, value in SAMPLE.items()} | {"flag": "true"}
        self.assertEqual({field.tag: field.text for field in root[0]}, expected)

    def test_a_workbook_has_typed_cells_and_no_formula(self):
        self.export([SAMPLE], 'xlsx("o.xlsx")')
        with zipfile.ZipFile(self.folder / "o.xlsx") as book:
            parts = {name: ElementTree.fromstring(book.read(name)) for name in book.namelist()}
        sheet = parts["xl/worksheets/sheet1.xml"]
        cells = [(cell.get("t"), "".join(cell.itertext())) for cell in sheet.findall(".//{*}row")[1]]
        texts = [("inlineStr", text) for text in ["=1+1", "007", "000010", "9007199254740993"]]
        numbers = [(None, "1234.500"), (None, "0.30000000000000004"), ("b", "1")]
        self.assertEqual(cells, [*texts, *numbers, (None, "46083"), (None, "0.5"), (None, "46083.25")])
        self.assertIsNone(sheet.find(".//{*}f"))
        self.assertEqual(self.rows('xlsx("o.xlsx")', "day: string; clock: string"), [["2026-03-02", "12:00:00"]])

    def test_what_a_format_cannot_hold_is_refused(self):
        for text, place, message in [
            ("\x01", 'xml("o")', "control character"),
            ("x" * 32_768, 'xlsx("o")', "32767 characters"),
            ("", 'xlsx("o", sheet: "a/b")', "no name for a sheet"),
            ("", 'xml("o", record: "a b")', "`record:` takes a name"),
        ]:
            self.assert_mentions(self.export([{"text": text}], place, "text: string", status=1).stderr, message)
            self.assertFalse((self.folder / "o").exists())
        self.write("in.csv", b"n\n" + b"1\n" * (1 << 20))
        done = self.load('csv("in.csv")', "n: int", 'export t, to: xlsx("o")', status=1)
        self.assert_mentions(done.stderr, "1048575 rows")


if __name__ == "__main__":
    main()
