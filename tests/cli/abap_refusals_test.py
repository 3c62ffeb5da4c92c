"""ABAP that bwchain does not run is one error at its line, and files read as their editors save them."""

from abap_harness import STORES, AbapTest
from harness import main

DATA = """DATA: t TYPE TABLE OF orders, w TYPE orders, s TYPE string, n TYPE i, lines TYPE string_table.
FIELD-SYMBOLS <f> TYPE orders.
"""

# A statement | words of the message | words of the way round
OUTSIDE = """
CREATE OBJECT o. | a class or object | CALL FUNCTION
DATA o TYPE REF TO zcl_tools. | object or data reference | `function`
DATA(o) = NEW zcl_tools( ). | object or data reference | CALL FUNCTION
n = zcl_tools=>rate( n ). | the method `zcl_tools=>rate` | CALL FUNCTION
CALL METHOD zcl_tools=>run. | the method `zcl_tools=>run` | CALL FUNCTION
CALL METHOD zcl_tools=>rate RECEIVING r = n. | a method | CALL FUNCTION
CALL FUNCTION 'Z_RATE' EXPORTING a = n. | the function module Z_RATE | function z_rate(
CALL FUNCTION 'Z_RATE' TABLES a = t. | TABLES or CHANGING | takes values
CALL FUNCTION 'Z_RATE' DESTINATION 'ERP'. | anything but the warehouse | DataSource
CALL FUNCTION s. | dynamic access | CASE
CALL BADI b->run. | anything but the warehouse | DataSource
PERFORM clean USING n. | PERFORM | CALL FUNCTION
INCLUDE zbw_tools. | an include program | paste
TABLES orders. | a table work area | DATA
WRITE n TO s. | WRITE | template
MESSAGE 'no' TYPE 'E'. | MESSAGE | MONITOR
COMMIT WORK. | anything but the warehouse | DTP
UPDATE orders SET note = 'x'. | anything but the warehouse | DTP
INSERT orders FROM w. | changing a database table | DTP
INSERT INTO orders VALUES w. | changing a database table | DTP
MODIFY orders FROM TABLE t. | changing a database table | DTP
MODIFY orders FROM w. | anything but an internal table | DTP
DELETE FROM orders WHERE doc = 1. | changing a database table | DTP
AUTHORITY-CHECK OBJECT 'S' ID 'A' FIELD s. | anything but the warehouse | DataSource
ASSIGN (s) TO <f>. | dynamic access | CASE
ASSIGN COMPONENT s OF STRUCTURE w TO FIELD-SYMBOL(<c>). | dynamic access | CASE
ASSIGN w TO <f> CASTING. | CASTING | assign
SORT t BY (s). | dynamic access | CASE
SORT t BY note AS TEXT. | AS TEXT | code points
SORT t AS TEXT. | AS TEXT | code points
SORT t BY note+1(2). | a part of a component | of its own
SELECT * FROM (s) INTO TABLE t. | dynamic access | CASE
SELECT * FROM orders INTO TABLE t WHERE (s). | dynamic access | CASE
SELECT a~doc FROM orders AS a INNER JOIN product AS b ON a~product = b~product INTO TABLE t. | a join | `view`
SELECT * FROM orders AS a INTO TABLE t. | an alias | leave it out
SELECT product SUM( amount ) FROM orders INTO TABLE t GROUP BY product. | GROUP BY | COLLECT
SELECT * FROM orders INTO TABLE t WHERE doc IN ( SELECT doc FROM orders ). | a subquery | `view`
SELECT * FROM orders INTO TABLE t WHERE note IS NULL. | NULL | IS INITIAL
SELECT * FROM orders INTO TABLE t PACKAGE SIZE 100. | PACKAGE SIZE | at once
SELECT * FROM orders CLIENT SPECIFIED INTO TABLE t. | for the database | leave it out
SELECT COUNT( DISTINCT product ) FROM orders INTO n. | DISTINCT in an aggregate | SELECT DISTINCT
SELECT AVG( amount ) FROM orders INTO n. | this column | `view`
DATA k TYPE TABLE OF orders WITH NON-UNIQUE SORTED KEY by_day COMPONENTS day. | a secondary key | leave it out
LOOP AT t INTO w USING KEY by_day. | a secondary key | leave it out
LOOP AT t REFERENCE INTO DATA(r). | a data reference | ASSIGNING
LOOP AT t INTO w GROUP BY w-product. | GROUP BY | AT END OF
READ TABLE t INTO w INDEX 1 COMPARING note. | COMPARING | compare
APPEND w TO t SORTED BY amount. | SORTED BY | SORT
n = REDUCE i( INIT a = 0 FOR r IN t NEXT a = a + 1 ). | REDUCE | LOOP
t = FILTER #( t WHERE doc = 1 ). | FILTER | LOOP
n = COND #( WHEN n = 1 THEN THROW cx_root( ) ). | THROW | RAISE EXCEPTION
n = EXACT i( s ). | EXACT | compare
FINAL(x) = 1. | FINAL | DATA(
FIND REGEX '(a)' IN s RESULTS DATA(r). | RESULTS | MATCH OFFSET
FIND 'a' IN TABLE lines. | searching a table or a section | LOOP
REPLACE SECTION OFFSET 1 LENGTH 2 OF s WITH 'a'. | searching a table or a section | offset
SPLIT s AT 'a' INTO s s IN BYTE MODE. | byte processing | characters
DATA x TYPE x LENGTH 2. | the type x | string
SEARCH s FOR 'a'. | SEARCH | FIND
OVERLAY s WITH 'a'. | OVERLAY | TRANSLATE
CLEAR s WITH 'a'. | CLEAR with | repeat(
CONVERT DATE sy-datum INTO TIME STAMP n TIME ZONE 'UTC'. | CONVERT | `function`
GET TIME STAMP FIELD n. | GET | sy-datum
RAISE EXCEPTION TYPE cx_rsrout_abort EXPORTING textid = s. | an exception with | MONITOR
RAISE no_data. | an exception with | CX_RSROUT_ABORT
RAISE EXCEPTION TYPE zcx_mine. | `zcx_mine` | CX_RSROUT_
CATCH SYSTEM-EXCEPTIONS arithmetic_errors = 4. | CATCH SYSTEM-EXCEPTIONS | TRY
s = sy-sysid. | `sy-sysid` | write its value
s = |{ n CURRENCY = 'JPY' }|. | this format option | from its parts
s = to_mixed( s ). | the function `to_mixed` | CALL FUNCTION
s = count( val = s sub = 'x' len = 1 ). | this argument of `count` | docs/abap.md
WAIT UP TO 1 SECONDS. | WAIT | leave it out
PROVIDE * FROM t BETWEEN 1 AND 2. | PROVIDE | docs/abap.md
"""

WRONG = """
READ TABLE t INTO w INTO w INDEX 1. | INTO twice
READ TABLE t INTO w ASSIGNING <f> INDEX 1. | INTO does not go with ASSIGNING
READ TABLE t INTO w INDEX 1 BINARY SEARCH. | INDEX does not go with BINARY
READ TABLE t ASSIGNING <f> INDEX 1 TRANSPORTING note. | ASSIGNING does not go with TRANSPORTING
READ TABLE t INTO w WITH KEY doc = 1 doc = 2. | `doc` is given twice
LOOP AT t INTO w WHERE doc = 1 ASSIGNING <f>. | INTO does not go with ASSIGNING
MODIFY TABLE t FROM w INDEX 1. | TABLE does not go with INDEX
MODIFY t FROM w INDEX 1 TRANSPORTING note WHERE doc = 1. | INDEX does not go with WHERE
APPEND LINES OF t TO t ASSIGNING <f>. | LINES does not go with ASSIGNING
SORT t ASCENDING DESCENDING. | ASCENDING does not go with DESCENDING
SHIFT s LEFT RIGHT. | LEFT does not go with RIGHT
SELECT * FROM orders INTO TABLE t WHERE doc = 1 WHERE doc = 2. | WHERE twice
SELECT * FROM orders INTO w APPENDING TABLE t. | INTO does not go with APPENDING
DATA c TYPE c LENGTH 1 LENGTH 2. | LENGTH twice
DATA c(1) TYPE c LENGTH 2. | takes no offset or length
DATA c TYPE TABLE OF c LENGTH 2. | takes no LENGTH
TYPES c TYPE i VALUE 2. | TYPE does not go with VALUE
CONSTANTS c TYPE i. | needs a VALUE
w = VALUE #( note+1(2) = 'ab' ). | takes no offset or length
s = substring( val = s off = 1 off = 2 ). | `off` is given twice
s = |{ n WIDTH = 1 WIDTH = 2 }|. | `width` is given twice
SELECT SINGLE doc note FROM orders INTO CORRESPONDING FIELDS OF (n, s). | needs a structure
s = |\\d|. | a backslash stands before
s = 'open. | does not end on its line
n = 1 | no period
IF n = 1. | no ENDIF
ENDLOOP. | cannot stand here
CLASS lcl_transform DEFINITION. n = 1. | no ENDCLASS
"""

CLEAN = """METHOD end_routine.
*$*$ begin of routine - insert your code only below this line        *-*
* Prüfung – für 5 €
  LOOP AT RESULT_PACKAGE ASSIGNING <RESULT_FIELDS>. "größer
    <RESULT_FIELDS>-note = 'a  b' && <RESULT_FIELDS>-doc.
  ENDLOOP.
ENDMETHOD.
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


class Refusals(AbapTest):
    def test_what_is_outside_the_subset(self):
        for statement, *phrases in rows(OUTSIDE):
            with self.subTest(statement):
                self.assert_one(self.check(DATA + statement, 2), 3, "abap-outside-subset", *phrases)

    def test_no_addition_is_passed_over(self):
        for statement, phrase in rows(WRONG):
            with self.subTest(statement):
                self.assert_one(self.check(DATA + statement, 2), 3, "abap-syntax", phrase)

    def test_no_name_or_option_is_passed_over(self):
        for statement, mistake, phrase in [
            ("TRY. EXIT. CATCH cx_root INTO s. EXIT. ENDTRY.", "abap-wrong", "a reference to an exception"),
            ("TYPES a TYPE i. TYPES a TYPE c.", "declared-twice", "`a`"),
            ("DATA a TYPE i VALUE n.", "abap-wrong", "a literal or a constant"),
            ("s = |{ s ALPHA = OUT WIDTH = 6 ALIGN = RIGHT }|.", "abap-wrong", "ALPHA goes only with"),
        ]:
            with self.subTest(statement):
                self.assert_one(self.check(DATA + statement, 2), 3, mistake, phrase)

    def test_a_block_in_another_language_is_one_mistake(self):
        for block, phrase in [
            ("CLASS lcl_a DEFINITION.\nPUBLIC SECTION.\nMETHODS a.\nENDCLASS.", "a class"),
            ("DEFINE twice.\n&1 = &1 * 2.\nEND-OF-DEFINITION.", "a macro"),
            ("EXEC SQL.\nDROP TABLE a;\nENDEXEC.", "anything but the warehouse"),
            ("METHOD procedure BY DATABASE PROCEDURE FOR HDB.\nout = select a.b from :in;\nENDMETHOD.", "AMDP"),
        ]:
            with self.subTest(block):
                self.assert_one(self.check(block, 2), 1, "abap-outside-subset", phrase)

    def test_a_routine_of_another_kind(self):
        report = self.check("METHOD start_routine.\nENDMETHOD.", 2)
        self.assert_mentions(report, "none for `end_routine`: start_routine")

    def test_an_indented_comment(self):
        self.assert_one(self.check(b"EXIT.\n  * Read the rates.\n", 2), 2, "abap-syntax", "first column")

    def test_limits(self):
        for text, phrase in [
            ("IF 1 = 1.\n" * 101 + "ENDIF.\n" * 101, "100 levels of blocks"),
            (f"n = {'( ' * 100_000}1{' )' * 100_000}.", "50 levels of brackets"),
            (f"CHECK {'NOT ' * 10_000}n = 1.", "50 levels"),
            (f"n = 1{' + 1' * 5_000}.", "300 levels of operators"),
            (f"s = s{' && s' * 20_000}.", "20,000 words"),
            (f"CONCATENATE {'s ' * 10_000} INTO: {'s, ' * 10_000} s.", "a file 200,000"),
            ("* a comment\n" * 200_000, "2 MiB"),
        ]:
            with self.subTest(phrase):
                self.assertIn(phrase, self.check(DATA + text, 2))


class SavedFiles(AbapTest):
    def test_these_read_like_the_clean_file(self):
        flow = 'transformation feed -> orders { corresponding; end routine abap("r.abap") }'
        steps = "insert feed {\n| doc |\n| 7 |\n}\nrefresh orders, load: false"
        test = f'test "t" {{\n{steps}\nexpect orders[7].note == "a  b7" }}'
        self.write("flow.chain", f"{STORES}{flow}\n{test}\n")
        for name, content in {
            "clean": CLEAN.encode(),
            "CRLF": CLEAN.replace("\n", "\r\n").encode(),
            "byte order mark": ("* first\n" + CLEAN).encode("utf-8-sig"),
            "Windows-1252 comments": CLEAN.encode("cp1252"),
            "tabs": CLEAN.replace("\n  ", "\n\t").replace(" = ", "\t=\t").encode(),
            "no last line end": CLEAN.rstrip().encode(),
            "padded lines": "".join(line.ljust(80) + "\r\n" for line in CLEAN.splitlines()).encode(),
        }.items():
            with self.subTest(name):
                self.write("r.abap", content)
                self.assertIn("1 passed", self.bwchain("test", "flow.chain").stdout)

    def test_these_get_their_cause(self):
        for content, line, phrase in [
            (b"\r\n", 1, "is empty"),
            (CLEAN.encode("utf-16"), 1, "is in UTF-16"),
            (CLEAN.encode("utf-16-be"), 1, "binary or in UTF-16"),
            (CLEAN.replace("\n", "\r").encode(), 1, "CR alone"),
            (CLEAN.replace("a  b", "ä").encode("cp1252"), 5, "0xE4 is not UTF-8"),
            (CLEAN.replace("'a  b'", "\u2018a\u2019").encode(), 5, "typographic quote, U+2018"),
            (CLEAN.replace('"größer', "\u201cmore").encode(), 4, "typographic quote, U+201C"),
            (CLEAN.replace(">-note", ">\u2013note").encode(), 5, "a dash"),
            (CLEAN.replace("  ENDLOOP", "\u00a0\u00a0ENDLOOP").encode(), 6, "special space, U+00A0"),
        ]:
            with self.subTest(phrase):
                self.assert_one(self.check(content, 2), line, "abap-syntax", phrase)


if __name__ == "__main__":
    main()
