"""`bwchain test --watch` runs again when a file changes, and only then."""

import signal
import time

from harness import TIMEOUT_SECONDS, CommandTest, main

SCRIPT = """
import "../lib/limit.chain"
datasource feed { from = csv("data/*.csv"); n: int }
test "small" { load feed; expect (select sum(n) from feed) < limit() }
"""


class Watch(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("project/t.chain", SCRIPT)
        self.write("project/data/1.csv", "n\n1\n")
        self.output = self.folder / "project/output.txt"
        self.seen = 0

    def limit(self, body):
        self.write("lib/limit.chain", f"function limit() -> int {{ {body} }}")

    def watch(self, *arguments):
        with self.output.open("w") as file:
            return self.start("test", "project/t.chain", "--watch", *arguments, stdout=file, stderr=file)

    def until(self, end="waiting for a change"):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while end not in (text := self.output.read_text()[self.seen :]):
            self.assertLess(time.monotonic(), deadline, text)
            time.sleep(0.02)
        self.seen += text.index(end) + len(end)
        return text[: text.index(end)]

    def test_an_abap_file_in_another_folder(self):
        self.write(
            "project/t.chain",
            """
            datasource feed { from = csv("data/*.csv"); n: int }
            datastore store { key n: int }
            transformation feed -> store { n = routine abap("../abap/n.abap") }
            test "two" { refresh store; expect (select sum(n) from store) == 2 }
            """,
        )
        self.write("abap/n.abap", "PERFORM add.")
        self.watch()
        self.assertIn("abap/n.abap:1:", self.until())
        self.write("abap/n.abap", "RESULT = SOURCE_FIELDS-n + 1.")
        self.assert_mentions(self.until(), "abap/n.abap has changed", "1 passed")

    def test_scripts_imports_and_data(self):
        self.limit("return five")
        process = self.watch("--junit", "project/report.xml", "--timings", "project/times.json")
        self.assertIn("1 script with mistakes", self.until())
        self.limit("return 5")
        self.assert_mentions(self.until(), "lib/limit.chain has changed", "1 passed")
        added = self.write("project/data/2.csv", "n\n7\n")
        self.assert_mentions(self.until(), "project/data/2.csv has changed", "1 failed")
        added.unlink()
        self.assert_mentions(self.until(), "project/data/2.csv has changed", "1 passed")

        for name in (".t.chain.swp", "t.chain~", "tests.log"):
            self.write(f"project/{name}", "no change")
        time.sleep(0.3)
        self.write("project/.new", SCRIPT + 'test "more" { }').replace(self.folder / "project/t.chain")
        self.assert_mentions(self.until(), "project/t.chain has changed", "2 passed")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 0)

    def test_a_change_ends_a_test_that_would_never_end(self):
        self.limit("while true { }")
        self.write("project/t.chain", 'test "first" { }' + SCRIPT)
        self.watch()
        self.until("first")
        self.limit("return 5")
        self.assertIn("2 passed", self.until())

    def test_it_does_not_update_tables_unseen(self):
        self.assertIn("excludes", self.bwchain("test", "--watch", "--update", status=2).stderr)


if __name__ == "__main__":
    main()
