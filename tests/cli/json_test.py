"""JSON and JSON Lines as a source."""

import gzip
import json

from documents import DocumentTest
from harness import main

SOURCE = 'json("t.json")'
FIELDS = "doc: int; amount: dec(9,2)"
RECORDS = [{"doc": 1, "amount": 2.5}, {"Amount": -3, "other": [{"doc": '}]"\\'}], "DOC": 2}]
ROWS = [["1", "2.50"], ["2", "-3.00"]]


class Json(DocumentTest):
    def test_every_layout_gives_the_same_rows(self):
        lines = "".join(json.dumps(record) + "\n" for record in RECORDS)
        forms = {
            "array": json.dumps(RECORDS).encode(),
            "indented": json.dumps(RECORDS, indent=2).replace("\n", "\r\n").encode(),
            "lines": lines.encode(),
            "lines with gaps": ("\n" + lines.replace("\n", "\r\n\r\n").rstrip()).encode(),
            "indented objects": "\n".join(json.dumps(record, indent=1) for record in RECORDS).encode(),
            "OData 2": json.dumps({"d": {"__count": "2", "results": RECORDS}}).encode(),
            "OData 4": json.dumps({"@odata.context": "x", "links": [{"a": 1}], "value": RECORDS}).encode(),
            "marked": json.dumps(RECORDS).encode("utf-8-sig"),
            "UTF-16": lines.encode("utf-16"),
            "gzip": gzip.compress(lines.encode()),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.write("t.json", content)
                self.assertEqual(self.rows(SOURCE, FIELDS), ROWS)

    def test_record_names_one_of_several_lists(self):
        self.write("t.json", json.dumps({"open": RECORDS[:1], "old": {"closed": RECORDS[1:]}}))
        self.assert_refused(SOURCE, FIELDS, "`open`, `old.closed`", "record:")
        self.assertEqual(self.rows('json("t.json", record: "old.closed")', FIELDS), ROWS[1:])
        self.assertEqual(self.rows('json("t.json", record: "closed")', FIELDS), ROWS[1:])
        self.assert_refused('json("t.json", record: "shut")', FIELDS, "no list of records named `shut`", "`open`")

    def test_an_empty_list_is_no_rows_but_an_error_answer_is_refused(self):
        for content in ["[]", '{"d": {"results": []}}', '{"value": []}']:
            self.write("t.json", content)
            self.assertEqual(self.rows(SOURCE, FIELDS), [])
        self.write("t.json", '{"error": {"code": "403", "details": []}}')
        self.assert_refused(SOURCE, FIELDS, "lacks `doc`, `amount`", "`error`")

    def test_numbers_keep_their_digits_whatever_the_mark_of_texts(self):
        self.write(
            "t.json", '[{"n": 1.234}, {"n": "1.234"}, {"n": 12345678901234567890.123}, {"n": "2,5"}, {"n": 1e2}]'
        )
        expected = ["1.234", "1234.000", "12345678901234567890.123", "2.500", "100.000"]
        for source in [SOURCE, 'json("t.json", decimal: ",")']:
            self.assertEqual(self.rows(source, "n: dec(30,3)"), [[n] for n in expected])

    def test_a_text_has_a_decimal_point_unless_it_has_a_comma(self):
        self.write("t.json", '[{"n": "12.500"}]')
        self.assertEqual(self.rows(SOURCE, "n: dec(9,3)"), [["12.500"]])
        self.write("t.json", '[{"n": "12,500"}]')
        self.assert_refused(SOURCE, "n: dec(9,3)", "record 1, field n", "decimal:")

    def test_null_and_a_key_that_some_records_lack_are_initial(self):
        self.write("t.json", '[{"doc": null}, {"doc": 2, "amount": 1}]')
        self.assertEqual(self.rows(SOURCE, FIELDS + "; n: int optional"), [["0", "0.00", "0"], ["2", "1.00", "0"]])
        self.assert_refused(SOURCE, FIELDS + "; n: int", "t.json", "lacks `n`", "`doc`, `amount`")

    def test_a_path_reaches_into_an_object(self):
        self.write("t.json", '[{"to": {"city": {"id": 7}, "na\\u006de": "\\u00c4\\ud83d\\ude00"}, "id": true}]')
        fields = 'city: int column "to.city.id"; name: string column "to.name"; id: bool'
        self.assertEqual(self.rows(SOURCE, fields), [["7", "Ä😀", "true"]])

    def test_infer_lists_the_plain_values_of_the_largest_list(self):
        self.write("t.json", json.dumps({"links": [{"a": 1}], "value": [{"doc": 1, "tags": []}, {"to": {"id": 2}}]}))
        inferred = self.bwchain("infer", "t.json").stdout
        self.assert_mentions(inferred, "doc: int", 'column "to.id"')
        self.assertIn("No field can hold the values of `tags`", inferred)

    def test_odata_dates_and_times(self):
        self.write("t.json", r'[{"d": "\/Date(1772409600000)\/", "s": "/Date(-1000+0000)/", "c": "PT14H5M09S"}]')
        rows = self.rows(SOURCE, "d: date; s: timestamp; c: time")
        self.assertEqual(rows, [["2026-03-02", "1969-12-31T23:59:59Z", "14:05:09"]])

    def test_faults_name_their_place_and_cause(self):
        good = '{"doc": 1, "amount": 1}'
        cases = {
            '[{"doc": [1], "amount": 1}]': "record 1, field doc: it is a list",
            '[{"doc": {"a": 1}, "amount": 1}]': "record 1, field doc: it is an object",
            '[{"doc": 1, "amount": 1, "doc": 2}]': "field doc: the record has `doc` more than once",
            '[{"doc": 1, "amount": 1.005}]': "`1.005` has more decimal places",
            '[{"doc": 01, "amount": 1}]': "is not JSON",
            '[{"doc": 1, "amount": NaN}]': "is not JSON",
            '[{"doc": 1 "amount": 1}]': "is not JSON",
            f"[{good}, 5]": "record 2: `5` is no record",
            f"[{good},\n{good}": "line 2: the file is cut off",
            f'[{good},\n{{"doc": 1': "line 2: the value that starts here never ends",
            f"[{good},]": "where a value belongs",
            f"[{good}] x": "the end of the file",
            f'{good}\n{{"doc": \n{good}': "line 2",
            f"{good}\n{good}{good}": "line 2",
            "[" * 100_000: "nested more than 200 deep",
            '{"a":' * 100_000: "nested more than 200 deep",
            '[{"a": "' + "x" * (17 << 20) + '"}]': "more than 16 MiB",
            "": "t.json is empty",
            "doc,amount\n1,2\n": "this is not JSON",
            "<a/>": "xml(...)",
        }
        for content, message in cases.items():
            with self.subTest(content[:60]):
                self.write("t.json", content.encode())
                self.assert_refused(SOURCE, FIELDS, "t.json", message)

    def test_another_encoding_must_be_named(self):
        self.write("t.json", '[{"name": "Müller"}]'.encode("cp1252"))
        self.assert_refused(SOURCE, "name: string", "0xFC is not UTF-8", "encoding:")
        self.assertEqual(self.rows('json("t.json", encoding: "windows-1252")', "name: string"), [["Müller"]])

    def test_another_encoding_is_no_fault_of_a_record(self):
        self.write("t.json", '[{"name": "Meier"}, {"name": "Müller"}]'.encode("cp1252"))
        self.assert_refused(SOURCE, "errors = keep; name: string", "record 2", "0xFC is not UTF-8")

    def test_kept_faults_become_records(self):
        self.write("t.jsonl", '{"doc": 1, "amount": [2]}\n{"doc":\n{"doc": 3, "amount": 4}\n')
        rows = self.rows('json("t.jsonl")', "errors = keep; " + FIELDS)
        self.assertEqual(rows, [["1", "0.00"], ["0", "0.00"], ["3", "4.00"]])

    def test_a_large_file_keeps_its_order_on_any_number_of_threads(self):
        notes = ['\\"}' * (n % 13) if n != 500 else "x" * 1_200_000 for n in range(30_000)]
        records = [{"doc": n, "note": note} for n, note in enumerate(notes)] + [{"doc": 30_000, "late": 1}]
        expected = [[str(n), str(len(note))] for n, note in enumerate([*notes, ""])]
        for content in [json.dumps({"value": records}), "\n".join(map(json.dumps, records))]:
            self.write("t.json", content.encode())
            for threads in ["1", "4"]:
                select = "select doc, length(note) as size from t"
                rows = self.rows(SOURCE, "doc: int; note: string; late: int", select, "--threads", threads)
                self.assertTrue(rows == expected)


if __name__ == "__main__":
    main()
