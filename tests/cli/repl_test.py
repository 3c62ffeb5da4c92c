"""The REPL, from a pipe and on a terminal."""

import signal
import subprocess
import textwrap

from harness import TIMEOUT_SECONDS, CommandTest, main
from terminal import Terminal

SHOP = """
    parameter rate: int = 2
    datasource items { from = csv("items.csv"); delta = aim; key doc: int; region: char(5); amount: dec(9,2) }
    datastore orders { key doc: int; region: char(5); amount: dec(9,2) }
    transformation items -> orders { corresponding }
    # Twice as much.
    function double(x: int) -> int { return x * rate }
    print "top level"
    """
ITEMS = "doc,region,amount\n1,north,10.50\n2,south,20.00\n3,north,0.25\n"


class ReplTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("shop.chain", SHOP)
        self.write("items.csv", ITEMS)


class FromAPipe(ReplTest):
    def repl(self, text, *arguments, status=0):
        command = [self.executable, "repl", "--format", "csv", *arguments]
        given = text if isinstance(text, bytes) else textwrap.dedent(text).encode()
        done = subprocess.run(command, cwd=self.folder, input=given, capture_output=True, timeout=TIMEOUT_SECONDS)
        self.log = done.stderr.decode()
        self.assertEqual(done.returncode, status, self.log)
        return done.stdout.decode().splitlines()

    def converse(self, *arguments):
        """Gives a function that sends an entry and returns the next line of results."""
        pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
        self.process = self.start("repl", *arguments, text=True, **pipes)

        def ask(entry):
            print(entry, file=self.process.stdin, flush=True)
            return self.process.stdout.readline().strip()

        return ask

    def test_plain_bwchain_is_the_repl(self):
        done = subprocess.run([self.executable], input="6 * 7", capture_output=True, text=True, check=True)
        self.assertEqual((done.stdout, done.stderr), ("42\n", ""))

    def test_expressions_stand_alone(self):
        entries = {
            "1 + 2": "3",
            "-4": "-4",
            'upper("ab")': "AB",
            "(1 + 2) * 3": "9",
            'if 1 < 2 then "a" else "b"': "a",
            'if 1 < 2 { print "block" }': "block",
            'left("abc", 2)': "ab",
            "not true": "false",
            "rate - 1": "1",
            "double(4)": "8",
            "count(orders)": "0",
            'print("x")': "x",
        }
        self.assertEqual(self.repl("\n".join(entries), "shop.chain"), list(entries.values()))

    def test_tables_and_rows_stand_alone(self):
        shown = self.repl(
            """
            refresh orders
            orders where amount > 15
            orders[3]
            orders[9]
            orders[1].region
            (select count(*) as n from orders.changelog)
            """,
            "shop.chain",
        )
        header = "doc,region,amount"
        self.assertEqual(shown, [header, "2,south,20.00", header, "3,north,0.25", header, "north", "n", "3"])

    def test_variables_last_and_may_be_bound_again(self):
        shown = self.repl(
            """
            let name = upper("ab")
            let n = 1; let n = n + 1 / 4
            const unit = "m"
            let n = 1 / 0
            "{name} {n} {unit}"
            """,
            status=1,
        )
        self.assertEqual(shown, ["AB 1.25 m"])

    def test_a_stopped_clock_stays_stopped(self):
        self.assertEqual(self.repl('clock "2026-03-29 01:00"\nconst a = 1\ntoday()'), ["2026-03-29"])

    def test_lines_join_as_in_a_script(self):
        shown = self.repl(
            """
            refresh orders
            delete orders

            # only these
              where region == "north"
            select doc,
              amount
            from orders
            if false {
              print 1
            }
            else { print 2 }
            1 \\
            ; 2 +
            3
            """,
            "shop.chain",
        )
        self.assertEqual(shown, ["doc,amount", "2,20.00", "2", "1", "5"])

    def test_a_script_as_an_editor_on_windows_saves_it(self):
        text = '\ufeffprint 1 +\r\n  2\r\n\r\nprint "ä"'
        self.assertEqual(self.repl(text.encode()), ["3", "ä"])

    def test_declarations_in_a_row_may_come_in_any_order(self):
        self.assertEqual(self.repl("const a = b + 1\nconst b = 2\na"), ["3"])

    def test_a_wrong_declaration_leaves_its_neighbours_alone(self):
        self.assertEqual(self.repl("const a = 1\nconst b = nothing\nconst c = a + 1\nc", status=2), ["2"])

    def test_no_mistake_ends_it_or_loses_anything(self):
        mistakes = {
            b"laod items": "did you mean `load`",
            b"1 +* 2": "expected a value",
            b"ordrs": "did you mean `orders`",
            b"orders { a = 1 }": "start it with a verb",
            b"x = 5": "write `let x = 5`",
            b"1 / 0": "division by zero",
            b"delete orders; nonsense here": "no statement `nonsense`",
            b"datastore orders { key other: int }": "gets no value",
            b'print "\xff"': "not UTF-8",
            b"print (1\n:nonsense": "no command `:nonsense`",
            b"}": "}",
        }
        shown = self.repl(b"refresh orders\n" + b"\n".join(mistakes) + b"\ncount(orders)", "shop.chain", status=2)
        self.assertEqual(shown, ["3"])
        self.assert_mentions(self.log, *mistakes.values())

    def test_redefinition_keeps_data_and_delta_positions(self):
        shown = self.repl(
            """
            refresh orders
            datastore orders { key doc: int; region: char(9); amount: dec(15,2); big: bool }
            transformation items -> orders { corresponding; big = amount > 5 }
            insert items {
              | doc | amount |
              | 4   | 7      |
            }
            refresh orders, load: false
            select doc, region, big from orders order by doc
            """,
            "shop.chain",
        )
        self.assertEqual(shown, ["doc,region,big", "1,north,false", "2,south,false", "3,north,false", "4,,true"])

    def test_a_redefinition_that_would_lose_data_is_refused(self):
        text = "refresh orders\ndatastore orders { key doc: int; amount: dec(9,2) }\norders[1].region"
        self.assertEqual(self.repl(text, "shop.chain", status=1), ["north"])
        self.assertIn("the field `region` is gone", self.log)

    def test_reset_clears_the_way_for_any_declaration(self):
        narrower = "datastore orders { key doc: int }"
        text = f"refresh orders\n{narrower}\n:reset\n{narrower}\nrefresh orders\norders[3]"
        self.assertEqual(self.repl(text, "shop.chain", status=1), ["doc", "3"])
        self.assertIn("`:reset` empties", self.log)

    def test_a_variable_can_be_forgotten(self):
        self.assertEqual(self.repl("let rate = 7; let b = 1\n:forget rate\nrate + b", "shop.chain"), ["3"])

    def test_a_typed_dtp_that_would_hold_back_the_warehouse_is_warned_of(self):
        text = "cube c { key region: char(5); amount: dec(9,2) }; transformation orders -> c { corresponding }"
        self.repl(text, "shop.chain", "--warehouse", "stores")
        self.assertIn("warning: once orders -> c has run", self.log)

    def test_a_renamed_dtp_goes_on_where_it_was(self):
        text = "refresh orders\ndtp feed: items -> orders\nrun feed\ncount(orders.requests)"
        self.assertEqual(self.repl(text, "shop.chain"), ["1"])

    def test_callers_follow_a_new_function_until_it_is_forgotten(self):
        text = "const four = double(2);\nfunction double(x: int) -> int { return 0 }\nfour\n:forget double\nfour"
        self.assertEqual(self.repl(text, "shop.chain"), ["0", "4"])

    def test_a_typed_declaration_cannot_lock_the_script_out_of_its_warehouse(self):
        wider = "datastore orders { key doc: int; region: char(9); amount: dec(9,2) }\nrefresh orders"
        self.repl(wider, "shop.chain", "--warehouse", "stores", status=1)
        self.assertIn("would change how orders is stored on disk", self.log)
        done = self.bwchain("run", "shop.chain", "--warehouse", "stores", "-e", "print count(orders)")
        self.assertEqual(done.stdout, "3\n")

    def test_typed_stores_on_disk_keep_their_data_too(self):
        text = """
            warehouse "stores"
            datastore t { key a: int }
            insert t {
              | a |
              | 1 |
            }
            datastore t { key a: int; b: int }
            t
            """
        self.assertEqual(self.repl(text), ["a,b", "1,0"])
        self.assertTrue((self.folder / "stores/catalog.sqlite").exists())

    def test_reload_takes_up_an_edit_and_nothing_else_does(self):
        ask = self.converse("shop.chain")
        self.assertEqual(ask("refresh orders; const own = 5; double(own);"), "10")
        self.write("shop.chain", SHOP.replace("x * rate", "x * 100"))
        self.assertEqual(ask("const other = 1; double(own);"), "10")
        self.assertEqual(ask("function double(x: int) -> int { return 0 }; double(1);"), "0")
        self.assertEqual(ask(":reload\ndouble(own) + count(orders);"), "503")
        self.write("shop.chain", "datastore {")
        self.assertEqual(ask(":reload\ndouble(own) + count(orders);"), "503")

    def test_sigterm_ends_it(self):
        self.assertEqual(self.converse()("1;"), "1")
        self.process.send_signal(signal.SIGTERM)
        self.assertEqual(self.process.wait(TIMEOUT_SECONDS), 1)

    def test_a_file_needs_no_declaration(self):
        self.write("a_1.csv", "Name;Net Value\nx;1,50\ny;2,25\n")
        self.write("a_2.csv", "Name;Net Value\na much longer name than any before;4,00\n")
        shown = self.repl(
            """
            select sum(net_value) as net from csv("a_*.csv")
            csv("a_2.csv")
            export (select * from csv("items.csv")), to: parquet("items.parquet")
            select p.region from parquet("items.parquet") as p join csv("a_1.csv") as a on p.doc == a.net_value * 2
            """
        )
        self.assertEqual(
            shown, ["net", "7.75", "name,net_value", "a much longer name than any before,4.00", "region", "north"]
        )
        done = self.bwchain("run", "shop.chain", "-e", 'print count(csv("items.csv"))')
        self.assertEqual(done.stdout, "3\n")

    def test_a_file_that_changes_is_looked_at_anew(self):
        ask = self.converse("--format", "json")
        self.assertEqual(ask('print (select max(doc) from csv("items.csv"));'), "3")
        self.write("items.csv", "doc\nseven\n")
        self.assertEqual(ask('print (select max(doc) from csv("items.csv"));'), "seven")

    def test_a_file_that_cannot_be_read_is_named(self):
        self.write("torn.csv", "a,b\n1,2\n3\n4,5,6\n")
        self.repl('csv("none.csv")\ncsv("torn.csv")\nlet f = "a"; csv(f)', status=2)
        self.assert_mentions(self.log, "there is no file none.csv", "torn.csv, line 3", "takes no variable")

    def test_objects_and_describe(self):
        shown = self.repl("refresh orders\n:objects\n:describe ORDERS", "shop.chain")
        self.assertEqual(shown[2], "orders,DataStore,3,items")
        self.assertEqual(shown[3:], ["field,type,key,notes", "doc,int,key,", "region,char(5),,", 'amount,"dec(9,2)",,'])

    def test_describe_takes_a_file(self):
        self.assertEqual(self.repl(':describe csv("items.csv")')[1], "doc,int,,")

    def test_help_explain_time_and_run(self):
        text = ":help\n:help upper\n:help double\n:explain items -> orders\n:time 1 + 1\n:run\n:quit\nprint 99"
        shown = "\n".join(self.repl(text, "shop.chain"))
        self.assert_mentions(shown, ":describe", "upper(", "Twice as much.", "items.region", "\n2\ntop level")
        self.assertNotIn("99", shown)
        self.assertRegex(self.log, r"\d ms\n")

    def test_a_typed_test_runs_at_once_on_stores_of_its_own(self):
        text = 'refresh orders\ntest "empty" { expect count(orders) == 0 };\ntest "full" { expect count(orders) == 3 }'
        shown = "\n".join(self.repl(text, "shop.chain", status=1))
        self.assertRegex(shown, r"ok .*empty[^$]*FAIL .*full")

    def test_a_long_table_is_read_in_one_go(self):
        rows = "".join(f"| {n} |\n" for n in range(20_000))
        self.assertEqual(self.repl(f"insert orders {{\n| doc |\n{rows}}}\ncount(orders)", "shop.chain"), ["20000"])


class OnATerminal(ReplTest):
    def open(self, **size):
        terminal = Terminal([self.executable, "repl", "shop.chain"], self.folder, **size)
        self.addCleanup(terminal.close)
        terminal.read_until(r"bw> \Z")
        return terminal

    def test_an_entry_goes_on_until_it_is_whole(self):
        terminal = self.open()
        terminal.enter("function f() -> string {", prompt="... ")
        terminal.enter('return "größer"', prompt="... ")
        self.assertEqual(terminal.enter("}"), ["declared f"])
        self.assertEqual(terminal.enter("upper(f())"), ["GRÖßER"])
        terminal.send("\x04")
        self.assertEqual(terminal.process.wait(TIMEOUT_SECONDS), 0)

    def test_a_pasted_where_stays_with_its_delete(self):
        terminal = self.open()
        terminal.enter("refresh orders")
        terminal.send("delete orders\r\twhere doc == 1")
        terminal.read_until("doc == 1")
        terminal.enter("")
        self.assertEqual(terminal.enter("count(orders)"), ["2"])

    def test_a_paste_ends_at_a_failure_and_at_ctrl_c(self):
        terminal = self.open()
        terminal.enter("refresh orders; function spin() -> int { while true { }; return 1 }")
        self.assertIn("were waiting", terminal.enter("1 / 0\rdelete orders")[-1])
        terminal.send('print upper("go"); spin()\rdelete orders\r')
        terminal.read_until("GO")
        terminal.send("\x03")
        terminal.read_until(r"bw> \Z")
        self.assertEqual(terminal.enter("count(orders)"), ["3"])

    def test_a_script_with_a_mistake_can_be_mended_and_reloaded(self):
        self.write("shop.chain", "const a = nothing")
        terminal = self.open()
        self.write("shop.chain", "const a = 1")
        terminal.enter(":reload")
        self.assertEqual(terminal.enter("a"), ["1"])

    def test_tab_completes(self):
        terminal = self.open()
        words = [("refr", "refresh"), ("refresh ord", "orders"), ("doub", "double"), (":desc", ":describe")]
        words += [('csv("it', "items.csv")]
        for typed, whole in [*words, ("select * from orders where reg", "region"), (":help cond", "condense")]:
            terminal.send(typed + "\t")
            terminal.read_until(whole)
            terminal.send("\x03")
            terminal.read_until(r"\nbw> \Z")
        terminal.send("select * from orders.\t")
        self.assert_mentions(terminal.read_until(r"\nbw> select"), "changelog", "inbound")

    def test_history_outlasts_it_and_is_private(self):
        first = self.open()
        first.enter("6 *", prompt="... ")
        first.enter("7")
        first.enter(" 1 + 1")
        self.assertEqual(self.open().enter("\x1b[A")[-1], "42")
        self.assertEqual((self.folder / ".local/state/bwchain/history").stat().st_mode & 0o777, 0o600)

    def test_ctrl_c_stops_the_entry_and_keeps_all_else(self):
        terminal = self.open()
        terminal.enter("let n = 5; refresh orders; function spin() -> int { while true { }; return 1 }")
        for _ in range(3):
            terminal.send('print upper("go"); spin()\r')
            terminal.read_until("GO")
            terminal.send("\x03")
            self.assertIn("interrupted", terminal.read_until(r"bw> \Z"))
        terminal.enter("if true {", prompt="... ")
        terminal.send("\x03")
        terminal.read_until(r"bw> \Z")
        self.assertEqual(terminal.enter("n + count(orders)"), ["8"])

    def test_a_table_is_cut_to_the_terminal(self):
        self.write("w.csv", "n,text,more,last\n" + "".join(f"{n},{'日本語' * 9},{'x' * 30},1\n" for n in range(30)))
        terminal = self.open(columns=45, lines=14)
        lines = terminal.enter('csv("w.csv")')
        self.assertEqual(lines[0], "| n | text              | more              |")
        self.assertEqual(lines[1], "| 0 | 日本語日本語日本… | xxxxxxxxxxxxxxxx… |")
        self.assertEqual(lines[11:], ["30 rows, the first 10 shown; 1 more column: …"])
        self.assertEqual(terminal.enter('csv("w.csv") where n == 7')[1], "| n     | 7" + " " * 33 + "|")
        terminal.enter(":rows all")
        self.assertEqual(len(terminal.enter('csv("w.csv")')), 32)


if __name__ == "__main__":
    main()
