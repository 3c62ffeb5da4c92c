"""XML as a source."""

import gzip

from documents import DocumentTest
from harness import main

SOURCE = 'xml("t.xml", record: "item")'
GUESSED = 'xml("t.xml")'
FIELDS = "doc: int; name: string"
ITEMS = '<item doc="1"><name>Müller &amp; Co</name></item><item><NAME><![CDATA[<b>]]></NAME><doc>\n 2\n</doc></item>'
ROWS = [["1", "Müller & Co"], ["2", "<b>"]]

IDOC = """
    <ORDERS05>
      <IDOC BEGIN="1">
        <E1EDK01><BELNR>4711</BELNR></E1EDK01>
        <E1EDP01><POSEX>10</POSEX><NETWR cur="E&amp;">1.500</NETWR><E1EDP19><IDTNR>A</IDTNR></E1EDP19></E1EDP01>
        <E1EDP01><POSEX>20</POSEX><NETWR cur="USD">2.00-</NETWR></E1EDP01>
        <E1EDS01><SUMME>3</SUMME></E1EDS01>
      </IDOC>
      <IDOC BEGIN="1"><E1EDP01><POSEX>30</POSEX></E1EDP01></IDOC>
    </ORDERS05>
"""


class Xml(DocumentTest):
    def test_every_spelling_gives_the_same_rows(self):
        def declared(encoding):
            return f'<?xml version="1.0" encoding="{encoding}"?>\r\n<list>{ITEMS}</list>'

        forms = {
            "plain": f"<list><!-- c -->{ITEMS}</list>".encode(),
            "asXML": f'<a:abap xmlns:a="urn:a" version="1.0"><a:values><T>{ITEMS}</T></a:values></a:abap>'.encode(),
            "prefixed": f'<l xmlns="urn:d" xmlns:p="urn:p">{ITEMS.replace("item", "p:item")}</l>'.encode(),
            "Latin": declared("ISO-8859-1").encode("latin-1"),
            "Windows": declared("windows-1252").encode("cp1252"),
            "UTF-16": declared("utf-16").encode("utf-16"),
            "UTF-8 that says UTF-16": declared("utf-16").encode(),
            "marked": declared("UTF-8").encode("utf-8-sig"),
            "gzip": gzip.compress(declared("UTF-8").encode()),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.write("t.xml", content)
                self.assertEqual(self.rows(SOURCE, FIELDS), ROWS)
                self.assertEqual(self.rows(GUESSED, FIELDS), ROWS)

    def test_paths_reach_below_and_above_the_record(self):
        self.write("t.xml", IDOC)
        fields = """doc: string column "../E1EDK01/BELNR"; posex: int; netwr: dec(9,2); cur: string column "NETWR/cur"
                    material: string column "E1EDP19/IDTNR" """
        expected = [["4711", "10", "1.50", "E&", "A"], ["4711", "20", "-2.00", "USD", ""], ["", "30", "0.00", "", ""]]
        for source in ['xml("t.xml", record: "E1EDP01")', GUESSED]:
            self.assertEqual(self.rows(source, fields), expected)
        self.assert_refused('xml("t.xml", record: "E1EDP01")', 'n: int column "../E1EDS01/SUMME"', "comes after")

    def test_infer_finds_the_records(self):
        self.write("t.xml", IDOC)
        self.assert_mentions(self.bwchain("infer", "t.xml").stdout, "posex: ", 'column "E1EDP19/IDTNR"')

    def test_the_text_of_a_record_is_a_column(self):
        self.write("t.xml", '<rates><rate to="USD">1.08</rate><rate to="CHF">0.9</rate></rates>')
        self.assertEqual(
            self.rows(GUESSED, 'cur: string column "to"; rate: dec(5,2)'), [["USD", "1.08"], ["CHF", "0.90"]]
        )

    def test_two_tables_of_one_element_are_not_mixed_unasked(self):
        self.write("t.xml", f"<r><A>{ITEMS}</A><B><item><doc>3</doc><name/></item></B></r>")
        self.assert_refused(SOURCE, FIELDS, "`/r/A/item`", "`/r/B/item`")
        self.assert_refused(GUESSED, FIELDS, "`/r/A/item`", "`/r/B/item`", "record:")
        self.assertEqual(self.rows('xml("t.xml", record: "B/item")', FIELDS), [["3", ""]])
        self.assertEqual(self.rows('xml("t.xml", record: "*/item")', FIELDS), [*ROWS, ["3", ""]])

    def test_an_empty_table_differs_from_a_misspelt_record(self):
        self.write("t.xml", '<abap version="1.0"><values><T/></values></abap>')
        self.assertEqual(self.rows(SOURCE, FIELDS), [])
        self.write("t.xml", f"<list>{ITEMS}</list>")
        self.assert_refused('xml("t.xml", record: "itme")', FIELDS, "no element `itme`", "`/list/item`")

    def test_entities_are_neither_loaded_nor_expanded(self):
        self.write("secret.txt", "hidden words")
        self.write("outer.dtd", '<!ENTITY e "hidden words"><!ATTLIST item name CDATA "hidden words">')
        bomb = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        for doctype in [
            f'[<!ENTITY e SYSTEM "{self.folder}/secret.txt">]',
            '[<!ENTITY % p SYSTEM "outer.dtd"> %p;]',
            f'[{bomb}<!ENTITY e "&e12;">]',
            'SYSTEM "outer.dtd"',
        ]:
            for item in ['<item doc="1"><name>&e;</name></item>', '<item doc="1" name="&e;"/>']:
                with self.subTest(doctype[:40] + item):
                    self.write("t.xml", f"<!DOCTYPE l {doctype}><l>{item}</l>")
                    done = self.load(SOURCE, FIELDS, status=1)
                    self.assertRegex(done.stderr, r"t\.xml, line 1: .*[Ee]ntity")
                    self.assertNotIn("hidden words", done.stdout + done.stderr)
        self.write("t.xml", '<!DOCTYPE l SYSTEM "outer.dtd"><l><item doc="1"/></l>')
        self.assertEqual(self.rows(SOURCE, FIELDS + " optional"), [["1", ""]])

    def test_faults_name_their_place_and_cause(self):
        cases = {
            b"<l><item><doc>x</doc><name/></item></l>": "record 1, field doc: `x` is not a number",
            b"<l><item><doc>1</doc><doc>2</doc><name/></item></l>": "the record has `doc` more than once",
            b"<l><item><doc><n>1</n></doc><name/></item></l>": "field doc: it holds other elements",
            b"<l><item><doc>1</doc><nmae/></item></l>": "lacks `name`; it has `doc`, `nmae`",
            b"<l>\n<item><doc>1</name></item></l>": "line 2: this is not well-formed XML",
            b"<l><item><doc>1</doc><name/></item>": "cut off",
            b"<l><item><doc>1</doc><name>M\xfcller</name></item></l>": "encoding",
            b"<l>" * 100_000: "nested more than 200 deep",
            b"<l>" + b"x" * (17 << 20) + b"</l>": "more than 16 MiB",
            b"": "t.xml is empty",
            b"doc,name\n1,a\n": "this is not XML",
            b'[{"doc": 1}]': "json(...)",
        }
        for content, message in cases.items():
            with self.subTest(content[:60]):
                self.write("t.xml", content)
                self.assert_refused(SOURCE, FIELDS, "t.xml", message)


if __name__ == "__main__":
    main()
