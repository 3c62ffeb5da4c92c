"""What starts a run under `bwchain serve`, and what `bwchain status` and the log say of it."""

import csv
import json
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from harness import ServeTest, main, wait_until

ITEMS = 'datasource items { from = csv("inbox/*.csv"); delta = new; doc: int }\n'
# Its runs show that the scheduler has had its turns.
PULSE = 'chain pulse { schedule = every("100ms") }\n'


class Schedules(ServeTest):
    def chains(self) -> dict[str, Any]:
        return {row["chain"]: row for row in json.loads(self.bwchain("status", "--chains", "--format", "json").stdout)}

    def runs(self, chain: str, count: int) -> list[str]:
        """The triggers of its green runs, once there are that many."""
        query = f'trigger from {chain}.runs where status == "green"'
        wait_until(lambda: len(self.rows(query)) >= count, f"{chain} has run {count} times")
        return [row[0] for row in csv.reader(self.rows(query))]

    def let_pass(self, pulses: int) -> None:
        self.runs("pulse", len(self.runs("pulse", 1)) + pulses)

    def test_events_and_chains_start_runs(self) -> None:
        server = self.serve("""
            chain first { schedule = event("GO"); raise "ON" }
            chain second { schedule = event("on") }
            chain third { schedule = after(second) }
        """)
        self.bwchain("raise", "go")
        self.assertEqual(self.runs("third", 1), ["after second"])
        self.bwchain("run", "second")
        self.assertEqual(self.runs("third", 2), ["after second"] * 2)
        self.assertEqual(self.runs("second", 2), ["event on", "by hand"])
        self.assertRegex(server.log(), r"(?m)^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d first #1: started \(event GO\)$")

    def test_the_collective_run_starts_a_chain(self) -> None:
        self.serve("""
            system erp {
              table orders { key doc: int; amount: dec(9,2) }
              extractor items { from = orders; delta = abr; update = queued; application = 11 }
            }
            chain fetch { schedule = event("MCEX_11") }
        """)
        self.bwchain("run", "-e", "collect erp.items")
        self.assertEqual(self.runs("fetch", 1), ["event MCEX_11"])

    def test_a_file_starts_a_run_once_its_writer_has_closed_it(self) -> None:
        self.write("inbox/1.csv", "doc\n1\n")
        self.serve(ITEMS + PULSE + 'chain take { schedule = file("inbox/*.csv"); load items }')
        self.assertEqual(self.runs("take", 1), ["file 1.csv"])
        with (self.folder / "inbox/2.csv").open("w") as file:
            print("doc\n2", file=file, flush=True)
            self.let_pass(15)
            self.assertEqual(len(self.runs("take", 1)), 1)
            print("3", file=file)
        self.assertEqual(self.runs("take", 2), ["file 1.csv", "file 2.csv"])
        self.assertEqual(self.rows("doc from items order by doc"), ["1", "2", "3"])

    def test_what_was_missed_is_made_up_once(self) -> None:
        self.write("inbox/1.csv", "doc\n1\n")
        script = """
            chain other { }
            chain timed { schedule = cron("@yearly", zone: "UTC") }
            chain told { schedule = event("GO") }
            chain follower { schedule = after(other) }
            chain take { schedule = file("inbox/*.csv") }
        """
        server = self.serve(PULSE + script)
        self.runs("take", 1)
        server.kill()
        self.assertEqual([self.runs(chain, 0) for chain in ("timed", "told", "follower")], [[], [], []])
        self.bwchain("run", "-e", 'raise "GO"; raise "GO"; run other; run other')
        self.write("inbox/2.csv", "doc\n2\n")
        self.write("inbox/3.csv", "doc\n3\n")
        with closing(sqlite3.connect(self.folder / "warehouse/catalog.sqlite")) as catalog, catalog:
            three_years = timedelta(days=3 * 365) // timedelta(microseconds=1)
            catalog.execute("UPDATE marks SET value = value - ? WHERE name LIKE 'schedule of timed%'", [three_years])
        for _ in range(2):
            server = self.serve()
            self.let_pass(12)
            self.assertEqual(self.runs("timed", 1), ["cron @yearly UTC, made up"])
            self.assertEqual(self.runs("told", 1), ["event GO"])
            self.assertEqual(self.runs("follower", 1), ["after other"])
            self.assertEqual(self.runs("take", 2), ["file 1.csv", "file 2.csv and 1 more"])
            server.kill()

    def test_overlap(self) -> None:
        server = self.serve(f"""
            {PULSE}
            chain waits {{ schedule = event("GO"); await "FREE" }}
            chain skips {{ schedule = event("GO"); overlap = skip; await "FREE" }}
        """)
        self.bwchain("raise", "GO")
        server.wait_for(r"waits #\d+: started")
        server.wait_for(r"skips #\d+: started")
        self.bwchain("raise", "GO")
        server.wait_for(r"skips: skipped \(event GO\)")
        self.bwchain("raise", "GO")
        self.let_pass(3)
        for count in (1, 2):
            self.bwchain("raise", "FREE")
            self.runs("waits", count)
        self.let_pass(3)
        self.assertEqual(self.rows("status from waits.runs"), ["green", "green"])
        self.assertEqual(self.rows("status from skips.runs"), ["green"])

    def test_routine_runs_log_only_what_is_news(self) -> None:
        self.write("inbox/1.csv", "doc\n1\n")
        server = self.serve(f"""
            {ITEMS}
            datastore docs {{ key doc: int }}
            transformation items -> docs {{ corresponding }}
            chain pulse {{ schedule = every("100ms"); step all {{ refresh docs }} }}
        """)
        self.runs("pulse", 2)
        quiet = server.log()
        self.let_pass(5)
        self.assertEqual(server.log(), quiet)
        self.write("inbox/2.csv", "doc\nnone\n")
        wait_until(lambda: len(self.rows('run from pulse.runs where status == "red"')) > 3, "it has failed often")
        self.assertEqual(server.log().count(": red: "), 1, server.log())
        self.write("inbox/2.csv", "doc\n2\n")
        server.wait_for(r"(?s): red: .*pulse #\d+: activate docs.*pulse #\d+: green")

    def test_an_idle_server_writes_nothing(self) -> None:
        self.write("inbox/1.csv", "doc\n1\n")
        server = self.serve(
            ITEMS + 'chain take { schedule = [file("inbox/*.csv"), event("GO"), cron("0 0 29 2 *")]; load items }'
        )
        server.wait_for("take #1: green")
        counters = Path(f"/proc/{server.process.pid}/io")

        def is_still() -> bool:
            before = [line for line in counters.read_text().splitlines() if line.startswith("wchar")]
            time.sleep(1.1)
            return before[0] in counters.read_text().splitlines()

        self.assertTrue(is_still() or is_still())
        self.assertNotIn("waiting", self.bwchain("run", "-e", "load items").stderr)

    def test_status_shows_the_last_and_the_next_run(self) -> None:
        script = """
            chain nightly { schedule = cron("0 0 1 1 *", zone: "Asia/Tokyo"); step one { exec ["false"] } }
            chain manual { }
        """
        self.write("flow.chain", script)
        self.bwchain("run", "nightly", status=1)
        nightly, manual = self.chains().values()
        new_year = f"{(datetime.now(UTC) + timedelta(hours=9)).year}-12-31T15:00:00Z"
        self.assertEqual((nightly["run"], nightly["status"], nightly["next_run"]), (1, "red", new_year))
        self.assertRegex(nightly["failure"], "step one has failed: .*false")
        self.assertEqual((manual["status"], manual["started"], manual["next_run"]), ("not_run", None, None))
        self.assertEqual(json.loads(self.bwchain("status", "--format", "json").stdout), [])
        both = self.bwchain("status", "--format", "table")
        self.assertRegex(both.stdout, r"(?s)\| store .*\n\n\| chain .*\| nightly ")
        self.assertIn("no `bwchain serve` is running", both.stderr)
        self.serve()
        self.assertEqual(self.bwchain("status").stderr, "")

    def test_working_days_follow_the_calendars(self) -> None:
        days = [datetime.now(UTC).date() + timedelta(days=ahead) for ahead in range(1, 15)]
        working = [day for day in days if day.isoweekday() <= 5]
        saturday = next(day for day in days if day.isoweekday() == 6)
        plain = 'chain plain { schedule = cron("@daily", zone: "UTC", workdays: true) }'
        self.write("flow.chain", plain)
        self.bwchain("run", "plain")
        self.assertEqual(self.chains()["plain"]["next_run"], f"{working[0]}T00:00:00Z")
        script = f"""
            import std.calendar
            {plain}
            chain german {{ schedule = cron("0 0 * * mon-fri", zone: "UTC", workdays: "DE") }}
            chain weekend {{ schedule = cron("0 0 * * sat", zone: "UTC", workdays: "SHIFT") }}
            insert factory_holidays {{
              | calendar | date         | working |
              |          | {working[0]} | false   |
              | DE       | {working[0]} | false   |
              | DE       | {working[1]} | false   |
              | SHIFT    | {saturday}   | true    |
            }}
        """
        self.write("flow.chain", script)
        self.bwchain("run")
        expected = [f"{day}T00:00:00Z" for day in (working[1], working[2], saturday)]
        self.assertEqual([row["next_run"] for row in self.chains().values()], expected)


if __name__ == "__main__":
    main()
