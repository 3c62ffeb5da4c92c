"""Commands, flags, exit statuses, and what goes to which stream."""

import json

from harness import CommandTest, main

SCRIPT = """
    parameter inbox: path = "inbox"
    parameter factor: int = 1
    datasource items { from = csv("{inbox}/items.csv"); delta = new; region: char(5); amount: dec(9,2) }
    cube totals { key region: char(5); amount: dec(12,2) }
    transformation items -> totals { region = region; amount = amount * factor }
    chain greet { print "hello" }
    refresh totals
    select * from totals order by region
"""
TOTALS = "region,amount\nNORTH,4.00\nSOUTH,2.25\n"


class Run(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("flow/totals.chain", SCRIPT)
        self.write("flow/inbox/items.csv", "region,amount\nNORTH,1.50\nSOUTH,2.25\nNORTH,2.50\n")

    def run_flow(self, *arguments, status=0):
        return self.bwchain("run", "flow/totals.chain", *arguments, status=status)

    def test_results_go_to_stdout_and_a_line_for_each_process_to_stderr(self):
        done = self.run_flow("--format", "csv")
        self.assertEqual(done.stdout, TOTALS)
        load, dtp, _ = done.stderr.splitlines()
        self.assertRegex(load, r"^load items: 3 read, 0 filtered, 3 written.* \(\d+\.\d+ s\)$")
        self.assertRegex(dtp, r"^run items -> totals: 3 read, 0 filtered, ")

    def test_a_table_is_the_default_format_and_can_be_pasted_into_a_test(self):
        table = self.run_flow("--format", "table").stdout
        self.assertEqual(self.run_flow().stdout, table)
        self.assertRegex(table, r"\| NORTH +\| +4\.00 +\|")
        self.run_flow("-e", f"refresh totals; expect totals {{\n{table}}}")

    def test_json(self):
        rows = json.loads(self.run_flow("--format", "json").stdout)
        self.assertEqual(rows, [{"region": "NORTH", "amount": 4}, {"region": "SOUTH", "amount": 2.25}])

    def test_given_processes_run_in_place_of_the_script_s(self):
        self.assertEqual(
            self.run_flow("-e", "print count(totals); refresh totals; print count(totals)").stdout, "0\n2\n"
        )

    def test_a_chain_runs_alone(self):
        self.assertEqual(self.run_flow("greet").stdout, "hello\n")

    def test_set_takes_a_path_from_the_current_folder(self):
        self.write("inbox/items.csv", "region,amount\nWEST,7\n")
        done = self.run_flow("--set", "inbox=inbox", "--set", "factor=3", "--format", "csv")
        self.assertEqual(done.stdout, "region,amount\nWEST,21.00\n")

    def test_threads_change_neither_rows_nor_their_order(self):
        rows = "".join(f"R{n * 7919 % 5003},{n % 1000}.25\n" for n in range(150_000))
        self.write("flow/inbox/items.csv", "region,amount\n" + rows)
        unordered = ["-e", "refresh totals; select * from totals", "--format", "csv"]
        one, *others = (self.run_flow(*unordered, "--threads", threads).stdout for threads in ["1", "2", "7"])
        self.assertEqual(len(one.splitlines()), 1 + 5003)
        for other in others:
            self.assertEqual(other, one)

    def test_timings(self):
        self.run_flow("--timings", "timings.json")
        load, dtp = map(json.loads, (self.folder / "timings.json").read_text().splitlines()[:2])
        self.assertEqual((load["process"], load["object"], load["rows"]), ("load", "items", 3))
        self.assertEqual((dtp["process"], dtp["object"]), ("run", "items -> totals"))
        self.assertGreater(dtp["seconds"], 0)
        self.assertGreater(dtp["processor_seconds_so_far"], load["processor_seconds_so_far"])

    def test_today(self):
        self.assertEqual(self.run_flow("-e", "print today() + 1", "--today", "2024-02-28").stdout, "2024-02-29\n")

    def test_quiet_leaves_only_the_results(self):
        done = self.run_flow("--quiet", "--format", "csv")
        self.assertEqual((done.stdout, done.stderr), (TOTALS, ""))

    def test_verbose_names_each_file(self):
        self.assertNotIn("items.csv", self.run_flow().stderr)
        self.assertIn("items.csv: 3 rows", self.run_flow("--verbose").stderr)

    def test_a_warehouse_in_memory_leaves_nothing_behind(self):
        before = sorted(self.folder.rglob("*"))
        for _ in range(2):
            self.assertEqual(self.run_flow("--warehouse", ":memory:", "--format", "csv").stdout, TOTALS)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_a_failed_process_ends_the_run_with_1(self):
        done = self.run_flow("--set", "inbox=nowhere", "--quiet", status=1)
        self.assertEqual(done.stdout, "")
        self.assert_mentions(done.stderr, "load items", "nowhere/items.csv")

    def test_a_wrong_call_runs_nothing_and_exits_with_2(self):
        calls = {
            "--colour": ["--colour"],
            "xml": ["--format", "xml"],
            "--threads": ["--threads", "0"],
            "--today": ["--today", "2026-02-30"],
            "NAME=VALUE": ["--set", "inbox"],
            "outbox": ["--set", "outbox=x"],
            "factor": ["--set", "factor=many"],
            "gret": ["gret"],
            "CHAIN: it is empty": [""],
            "-e: it is empty": ["-e", ""],
            "--warehouse: it is empty": ["--warehouse", ""],
            "totls": ["-e", "print 1; refresh totls"],
        }
        for named, arguments in calls.items():
            with self.subTest(arguments):
                done = self.run_flow(*arguments, status=2)
                self.assertEqual(done.stdout, "")
                self.assertIn(named, done.stderr)


class Check(CommandTest):
    def test_check_runs_nothing(self):
        self.write("right.chain", 'print "ran"')
        done = self.bwchain("check", "right.chain")
        self.assertEqual(done.stdout, "")
        self.assertIn("no mistakes", done.stderr)

    def test_a_wrong_script_exits_with_2_before_its_first_process(self):
        self.write("wrong.chain", 'cube totals { key k: int; v: int }\nprint "ran"\ncompress totls\n')
        for command in ["check", "run", "test"]:
            with self.subTest(command):
                done = self.bwchain(command, "wrong.chain", status=2)
                self.assertNotIn("ran", done.stdout)
                self.assert_mentions(done.stderr, "wrong.chain:3", "compress totls", "^", "`totals`")

    def test_a_missing_script(self):
        self.assertIn("absent.chain", self.bwchain("run", "absent.chain", status=2).stderr)

    def test_version_and_help(self):
        self.assertRegex(self.bwchain("--version").stdout, r"^bwchain \d+\.\d+\.\d+\n$")
        self.assert_mentions(self.bwchain("--help").stdout, "run", "check", "test")


if __name__ == "__main__":
    main()
