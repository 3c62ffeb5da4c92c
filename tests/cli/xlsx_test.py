"""Workbooks as a source."""

import zipfile

from documents import DocumentTest
from harness import main

SOURCE = 'xlsx("t.xlsx")'
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

OWN_FORMATS = {164: "000000", 165: r"[$-407]dd\.mm\.yyyy\ hh:mm;@", 166: "[Red]0.00\\ &quot;days&quot;", 167: "[h]:mm"}
GENERAL, DATE, TIME, PADDED, STAMP, DAYS, ELAPSED = range(7)
STYLES = (
    f"<styleSheet {MAIN}><numFmts>"
    + "".join(f'<numFmt numFmtId="{number}" formatCode="{code}"/>' for number, code in OWN_FORMATS.items())
    + '</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>'
    + "".join(f'<xf numFmtId="{number}"/>' for number in [0, 14, 21, *OWN_FORMATS])
    + "</cellXfs></styleSheet>"
)


def number(stored, style=GENERAL):
    return f'<c s="{style}"><v>{stored}</v></c>'


def cell(value):
    if not isinstance(value, str):
        return number(value)
    return value if value.startswith("<c") else f'<c t="inlineStr"><is><t>{value}</t></is></c>'


def sheet(*rows):
    return "".join(row if isinstance(row, str) else f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def relationships(*entries):
    listed = (f'<Relationship Id="{to}" Type="{TYPES}/{kind}" Target="{to}"/>' for kind, to in entries)
    return f"<Relationships>{''.join(listed)}</Relationships>"


class Workbooks(DocumentTest):
    def save(self, sheets, texts="", properties="", hidden=()):
        sheets = sheets if isinstance(sheets, dict) else {"Data": sheets}
        related = [("worksheet", f"/xl/{name}.xml") for name in sheets]
        listed = "".join(
            f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}" r:id="/xl/{name}.xml"/>'
            for name in sheets
        )
        with zipfile.ZipFile(self.folder / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
            book.writestr("_rels/.rels", relationships(("officeDocument", "xl/book.xml")))
            head = f'<workbook {MAIN} xmlns:r="{TYPES}"><workbookPr {properties}/>'
            book.writestr("xl/book.xml", f"{head}<sheets>{listed}</sheets></workbook>")
            book.writestr(
                "xl/_rels/book.xml.rels", relationships(*related, ("styles", "s.xml"), ("sharedStrings", "t.xml"))
            )
            book.writestr("xl/s.xml", STYLES)
            book.writestr("xl/t.xml", f"<sst {MAIN}>{texts}</sst>")
            for name, rows in sheets.items():
                book.writestr(f"xl/{name}.xml", f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>")

    def assert_column(self, field_type, cases, **book):
        self.save(sheet(["v", "n"], *([value, 1] for value in cases)), **book)
        self.assertEqual([row[0] for row in self.rows(SOURCE, f"v: {field_type}; n: int")], list(cases.values()))

    def test_numbers_are_what_excel_shows(self):
        noisy = [number("2.0400000000000001"), number("0.30000000000000004"), number("-7.0000000000000007E-2")]
        self.assert_column("dec(9,2)", dict(zip(noisy, ["2.04", "0.30", "-0.07"], strict=True)))
        cases = {noisy[0]: "2.04", number("10.0"): "10", number("1E+20"): "1" + "0" * 20, number(5, DAYS): "5"}
        self.assert_column("string", cases | {number("1.5E-5"): "0.000015", 12345678901234567: "12345678901234567"})
        self.assert_column("float", {noisy[1]: "0.30000000000000004"})

    def test_number_cells_do_not_follow_the_mark_of_text_cells(self):
        self.assert_column("dec(9,3)", {1.234: "1.234", "1.234": "1234.000", "2,5-": "-2.500"})
        self.save(sheet(["v"], [2.5], ["1.234"]))
        self.assert_refused(SOURCE, "v: dec(9,3)", "row 3, field v", "decimal:")
        self.assertEqual(self.rows('xlsx("t.xlsx", decimal: ",")', "v: dec(9,3)"), [["2.500"], ["1234.000"]])

    def test_serials_go_by_the_style_or_the_field(self):
        day = "2026-03-02"
        self.assert_column("date", {number(46083, DATE): day, 46083: day, 20260302: day, "02.03.2026": day, 0: ""})
        self.assert_column("date", {1: "1900-01-01", 59: "1900-02-28", 61: "1900-03-01", 2958465: "9999-12-31"})
        self.assert_column("date", {44621: day, number(0, DATE): "1904-01-01"}, properties='date1904="1"')
        self.assert_column("time", {0.60416666666666663: "14:30:00", 143000: "14:30:00", number(1, TIME): "24:00:00"})
        self.assert_column("timestamp", {46083.604166666664: f"{day}T14:30:00Z", 46083: f"{day}T00:00:00Z"})
        styled = {number(46083, DATE): day, number(46083.5, STAMP): f"{day}T12:00:00", number(0.5, TIME): "12:00:00"}
        self.assert_column("string", styled | {number(1.5, ELAPSED): "36:00:00", f'<c t="d"><v>{day}</v></c>': day})

    def test_codes_keep_the_zeros_that_their_format_shows(self):
        self.assert_column("char(6)", {number(4711, PADDED): "004711", 4711: "4711"})

    def test_texts_formulas_and_booleans(self):
        texts = "<si><t>plain</t></si><si><r><t>ri</t></r><r><rPr><b/></rPr><t>ch</t></r><rPh><t>x</t></rPh></si>"
        cases = {
            '<c t="s"><v>1</v></c>': "rich",
            '<c t="s"><v>0</v></c>': "plain",
            "a_x0009_b_x005F_x000D_c_xD83D__xDE00_": "a\tb_x000D_c😀",
            '<c t="str"><f>A1</f><v>made</v></c>': "made",
            "<c><f>1+1</f><v>2</v></c>": "2",
            '<c t="b"><v>1</v></c>': "true",
        }
        self.assert_column("string", cases, texts=texts)

    def test_titles_blank_rows_and_gaps(self):
        header = '<row r="4"><c r="B4" t="str"><v>Amount </v></c><c r="AA4" t="str"><v>DOC</v></c></row>'
        blank = '<row r="7"><c r="B7" s="1"/><c t="str"><f>""</f><v></v></c></row>'
        last = '<row r="9"><c r="A9" t="e"><v>#REF!</v></c><c><v>5</v></c><c r="AA9"><v>2</v></c></row>'
        self.save(sheet(["Sales", "doc"], header, '<row r="5"><c r="AA5"><v>1</v></c></row>', blank, last, ["A note"]))
        self.assertEqual(self.rows(SOURCE, "doc: int; amount: int"), [["1", "0"], ["2", "5"]])

    def test_a_column_without_a_heading_goes_by_its_letter(self):
        self.save(sheet(["Title"], ["Material", "<c/>", "Weight"], ["P1", "Pump", 2, "kg"]))
        fields = 'material: string; name: string column "Column B"; unit: string column "Column D"'
        self.assertEqual(self.rows(SOURCE, fields), [["P1", "Pump", "kg"]])
        self.assert_refused(SOURCE, 'material: string; n: int column "Column C"', "lacks `Column C`")

    def test_infer_finds_the_sheet_the_header_and_the_types(self):
        table = sheet(["Sales", 2026], ["Doc", "Day", "Amount"], [number(47, PADDED), number(46083, DATE), 1.234])
        self.save({"Cover": sheet(["Notes"]), "Data": table})
        inferred = self.bwchain("infer", "t.xlsx").stdout
        self.assertRegex(inferred, r"(?s)doc: char\(6\).*day: date.*amount: dec\(\d+,3\)")

    def test_without_a_header_fields_go_by_position(self):
        self.save(sheet([1, 2], [3]))
        source = 'xlsx("t.xlsx", header: false)'
        self.assertEqual(self.rows(source, "a: int; b: int"), [["1", "2"], ["3", "0"]])
        self.assert_refused(source, "a: int", "row 1", "cell B1")
        self.assert_refused(source, "a: int; b: int; c: int", "has 2 columns")

    def test_the_sheet_is_the_one_with_the_fields(self):
        sheets = {"Cover": sheet(["Notes"]), "Old": sheet(["n"], [0]), "May": sheet(["n"], [1])}
        self.save(sheets, hidden=["Old"])
        self.assertEqual(self.rows(SOURCE, "n: int"), [["1"]])
        self.assertEqual(self.rows('xlsx("t.xlsx", sheet: "old")', "n: int"), [["0"]])
        self.assert_refused('xlsx("t.xlsx", sheet: "June")', "n: int", "no sheet `June`", "`Cover`, `Old`, `May`")
        self.assert_refused(SOURCE, "n: int; m: int", "sheet `May`, row 1", "lacks `m`")
        self.save(sheets)
        self.assert_refused(SOURCE, "n: int", "`Old`, `May`", "sheet:")

    def test_faulty_cells(self):
        for field_type, value, cause in [
            ("string", '<c t="e"><v>#N/A</v></c>', "cell A2 holds the error `#N/A`"),
            ("int", "<c><f>1+1</f><v></v></c>", "cell A2 holds a formula without a stored result"),
            ("dec(9,2)", 0.125, "`0.125` has more decimal places"),
            ("dec(9,2)", number(46083, DATE), "`2026-03-02` is not a number"),
            ("date", 46083.5, "`2026-03-02T12:00:00` has a time of day"),
            ("date", 60, "there is no 29 February 1900"),
            ("date", number(-1, DATE), "`-1` is no date"),
        ]:
            with self.subTest(cause):
                self.save(sheet(["v"], [value]))
                self.assert_refused(SOURCE, f"v: {field_type}", f"t.xlsx, sheet `Data`, row 2, field v: {cause}")

    def test_other_and_damaged_files(self):
        self.save(sheet(["v"], *([n] for n in range(2000))))
        whole = (self.folder / "t.xlsx").read_bytes()
        compound = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
        for content, message in [
            (compound + "Workbook".encode("utf-16-le"), "old .xls format"),
            (compound + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
            (b"v\n1\n", "not an xlsx workbook"),
            (b"<html><table/></html>", "XML or HTML"),
            (b"", "is empty"),
            (whole[:-200], "cut off or damaged"),
            (whole[:-2000] + bytes(20) + whole[-1980:], "damaged"),
        ]:
            with self.subTest(message):
                self.write("t.xlsx", content)
                self.assert_refused(SOURCE, "v: int", "t.xlsx", message)
        self.save(sheet(["v"], ['<c t="s"><v>7</v></c>']))
        self.assert_refused(SOURCE, "v: int", "there is no text `7`")

    def test_a_part_that_unpacks_to_too_much_is_refused(self):
        with zipfile.ZipFile(self.folder / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
            book.writestr("_rels/.rels", "<a/>")
            book.getinfo("_rels/.rels").file_size = 1 << 30
        self.assert_refused(SOURCE, "v: int", "more than 250 times its size")


if __name__ == "__main__":
    main()
