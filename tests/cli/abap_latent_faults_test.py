"""Each latent fault gets its warning, and its innocent twins get none."""

from abap_harness import END_ROUTINE, AbapTest, marked_line
from harness import main

DATA = """DATA: t TYPE TABLE OF orders, u LIKE t, w TYPE orders, d TYPE d, m TYPE n LENGTH 2, q TYPE i.
"""
FILL = "SELECT * FROM orders INTO TABLE t"
READ = 'READ TABLE t INTO w WITH KEY product = w-product day = d BINARY SEARCH. "here'
ENTRIES = 'SELECT * FROM orders INTO TABLE u FOR ALL ENTRIES IN t WHERE doc = t-doc. "here'
NO_WARNING = "flow.chain: no mistakes\n"
EACH = "LOOP AT result_package ASSIGNING <result_fields>."


class LatentFaults(AbapTest):
    def judge(self, phrase, faulty, innocent):
        for routine in faulty:
            with self.subTest(routine):
                text = DATA + routine + ("" if '"here' in routine else ' "here')
                self.assert_one(self.check(text, 0), marked_line(text), "abap-latent-fault", phrase, "note:", "help:")
        for routine in innocent:
            with self.subTest(routine):
                self.assertEqual(self.check(DATA + routine, 0), NO_WARNING)

    def test_binary_search(self):
        buffer = f"{EACH}\n{READ}\nIF sy-subrc <> 0. APPEND w TO t. {{}} ENDIF. ENDLOOP."
        self.judge(
            "SORT t BY product day.",
            [
                f"{FILL}.\n{READ}",
                f"{FILL}. SORT t BY product.\n{READ}",
                f"{FILL}. SORT t BY day product.\n{READ}",
                f"{FILL}. SORT t BY product day DESCENDING.\n{READ}",
                f"{FILL}. SORT t DESCENDING BY product day.\n{READ}",
                f"{FILL} ORDER BY doc.\n{READ}",
                f"SORT t BY product day. {FILL}.\n{READ}",
                f"{FILL}. SORT u BY product day.\n{READ}",
                buffer.format(""),
            ],
            [
                f"{FILL}. SORT t BY product day.\n{READ}",
                f"{FILL}. SORT t BY product ASCENDING day doc DESCENDING.\n{READ}",
                f"{FILL} ORDER BY product day.\n{READ}",
                f"{FILL}. u = t. SORT u BY product day. t = u.\n{READ}",
                f"{FILL}.\n" + READ.replace(" BINARY SEARCH", ""),
                f"SORT u BY product day. LOOP AT u INTO w. APPEND w TO t. ENDLOOP.\n{READ}",
                f"{EACH}\n{READ}\nIF sy-subrc <> 0. INSERT w INTO t INDEX sy-tabix. ENDIF. ENDLOOP.",
                buffer.format("SORT t BY product day."),
                "DATA s TYPE SORTED TABLE OF orders WITH UNIQUE KEY doc. SELECT * FROM orders INTO TABLE s.\n"
                "READ TABLE s INTO w WITH KEY doc = 1 BINARY SEARCH.",
            ],
        )

    def test_binary_search_in_a_table_that_another_routine_fills(self):
        rules = f'start routine abap("s.abap"); {END_ROUTINE}'
        start = "DATA t TYPE TABLE OF orders.\nMETHOD start_routine.\n" + FILL + ".\nSORT t BY {}.\nENDMETHOD."
        end = f"DATA: w TYPE orders, d TYPE d.\n{READ}"
        self.write("s.abap", start.format("doc"))
        self.assert_one(self.check(end, 0, rules), 2, "abap-latent-fault", "s.abap:4")
        self.write("s.abap", start.format("product day"))
        self.assertEqual(self.check(end, 0, rules), NO_WARNING)

    def test_for_all_entries(self):
        self.judge(
            "IF t IS NOT INITIAL.",
            [
                f"{FILL}.\n{ENTRIES}",
                f"{FILL}. IF u IS NOT INITIAL.\n{ENTRIES}\nENDIF.",
                f"CHECK t IS NOT INITIAL. {FILL}.\n{ENTRIES}",
                f"{EACH} APPEND w TO t. ENDLOOP.\n{ENTRIES}",
            ],
            [
                f"{FILL}. IF t[] IS NOT INITIAL.\n{ENTRIES}\nENDIF.",
                f"{FILL}. IF t IS INITIAL. RETURN. ENDIF.\n{ENTRIES}",
                f"{FILL}. CHECK lines( t ) > 0.\n{ENTRIES}",
                f"{FILL}. IF sy-subrc = 0.\n{ENTRIES}\nENDIF.",
                f"{FILL}. DESCRIBE TABLE t LINES q. CHECK q > 0.\n{ENTRIES}",
                f"APPEND w TO t.\n{ENTRIES}",
                f"CHECK result_package IS NOT INITIAL. {EACH} APPEND w TO t. ENDLOOP.\n{ENTRIES}",
            ],
        )

    def test_not_before_or(self):
        self.judge(
            "NOT applies only to the first",
            ["CHECK NOT q = 1 OR q = 2.", "DELETE t WHERE NOT ( doc EQ 1 ) OR ( doc = 2 ) OR ( doc = 3 )."],
            [
                "CHECK NOT ( q = 1 OR q = 2 ).",
                "CHECK ( NOT q = 1 ) OR q = 2.",
                "CHECK NOT q = 1 OR m = 2.",
                "CHECK NOT d IS INITIAL OR m IS INITIAL.",
                "CHECK q NOT BETWEEN 1 AND 9 OR q BETWEEN 4 AND 5.",
            ],
        )

    def test_next_month(self):
        self.judge(
            "beyond 12",
            ["d+4(2) = d+4(2) + 1.", "m = d+4(2).\nADD 1 TO m.", "MOVE d+4(2) TO m.\nq = 1 + m."],
            [
                "m = d+4(2). m = m + 1. IF m > 12. m = 1. ENDIF.",
                "IF d+4(2) = '12'. m = 1. ELSE. m = d+4(2) + 1. ENDIF.",
                "m = d+4(2). IF m >= 4. q = m - 3. ELSE. q = m + 9. ENDIF.",
                "m = d+6(2). m = m + 1.",
                "DATA lv_month TYPE i. DO 3 TIMES. lv_month = lv_month + 1. ENDDO.",
                "d = d + 1.",
            ],
        )
        self.judge("below 1", ["m = d+4(2) - 1."], ["m = d+4(2) - 1. IF m = 0. m = 12. ENDIF."])

    def test_quarter(self):
        self.judge(
            "March, June",
            [
                "q = d+4(2) DIV 3 + 1.",
                "m = d+4(2).\nq = m / 3 + 1.",
                "q = floor( d+4(2) / '3' ).",
                "m = d+4(2).\nq = m - m MOD 3 + 1.",
            ],
            [
                "q = ( d+4(2) - 1 ) DIV 3 + 1.",
                "q = ( d+4(2) + 2 ) DIV 3.",
                "m = d+4(2). m = m - 1. q = m DIV 3 + 1.",
                "m = d+4(2). q = m DIV 3. IF m MOD 3 > 0. q = q + 1. ENDIF.",
                "q = q DIV 3 + 1.",
            ],
        )

    def test_empty_catch(self):
        attempt = "TRY. q = 1 / q.\nCATCH {} ENDTRY."
        self.judge(
            "hides every error",
            [attempt.format("cx_root."), attempt.format("cx_root INTO DATA(e).")],
            [attempt.format(rest) for rest in ("cx_root. CLEAR q.", "cx_sy_zerodivide.", "cx_root ##NO_HANDLER.")],
        )

    def test_hundredfold_amount(self):
        self.judge(
            "a fixed 100",
            ["w-amount = w-amount * 100.", "MULTIPLY w-amount BY 100.", "w-amount = '100' * w-amount."],
            ["q = q * 100.", "w-amount = w-amount * 100 / q.", "DATA(cents) = w-amount * 100.", "w-amount *= 10."],
        )


if __name__ == "__main__":
    main()
