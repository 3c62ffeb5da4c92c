"""How `bwchain serve` stops, goes on after a stop or a kill, and takes up a changed script."""

import random
import signal
import sqlite3
import time
from contextlib import closing

from harness import TIMEOUT_SECONDS, Server, ServeTest, main, wait_until

# Its second statement goes on until the file `free` is there.
HELD = """
    datastore notes { kind = write_optimized; note: string }
    chain job {
      schedule = every("1d")
      insert notes {
        | note |
        | before |
      }
      exec ["sh", "-c", "echo >> entered; while [ ! -e free ] && [ -e entered ]; do sleep 0.02; done"]
      insert notes {
        | note |
        | after |
      }
    }
"""


def saying(word: str) -> str:
    return f'chain say {{ schedule = event("SAY"); print "{word}" }}\n'


class Lifecycle(ServeTest):
    def wait_until_held(self, times: int = 1) -> None:
        entered = self.folder / "entered"
        wait_until(lambda: entered.exists() and len(entered.read_text()) == times, "the chain is held")

    def wait_for_green_runs(self, count: int) -> None:
        wait_until(lambda: len(self.rows('run from job.runs where status == "green"')) >= count, "the runs are green")

    def says(self, server: Server, word: str) -> None:
        before = server.log().count(f": {word}\n")
        self.bwchain("raise", "SAY")
        wait_until(lambda: server.log().count(f": {word}\n") > before, f"it says {word}")

    def test_a_signal_lets_the_statement_end_and_the_next_server_goes_on_after_it(self) -> None:
        server = self.serve(HELD)
        self.wait_until_held()
        server.process.send_signal(signal.SIGTERM)
        server.wait_for("stopping once the running statements of job")
        self.write("free", "")
        self.assertEqual(server.process.wait(TIMEOUT_SECONDS), 0)
        self.assertEqual(self.rows("note from notes"), ["before"])
        self.serve().wait_for("job #1: green")
        self.assertEqual(self.rows("note from notes"), ["before", "after"])
        self.assertEqual(self.rows("run, status from job.runs"), ["1,green"])
        self.wait_until_held(1)

    def test_a_second_signal_interrupts_the_statement(self) -> None:
        server = self.serve(HELD)
        self.wait_until_held()
        server.process.send_signal(signal.SIGINT)
        server.wait_for("stopping once")
        server.stop()
        self.assertIn("job #1: cut off", server.log())
        self.assertEqual(self.rows("status from job.runs"), ["red"])

    def test_a_killed_run_is_resumed_three_times(self) -> None:
        self.write("flow.chain", HELD)
        for times in range(1, 5):
            server = self.serve()
            self.wait_until_held(times)
            server.kill()
        self.serve().wait_for("job #1: it stays red")
        self.write("free", "")
        self.bwchain("resume", "job")
        self.assertEqual(self.rows("note from notes"), ["before", "after"])
        self.assertEqual(self.rows("run, status from job.runs"), ["1,green"])

    def test_a_kill_at_any_moment_neither_loses_nor_doubles_a_run(self) -> None:
        chance = random.Random(1)
        script = """
            datastore notes { kind = write_optimized; note: int }
            chain job {
              schedule = event("GO")
              run note; run note; run note; run note; run note
            }
            chain note {
              insert notes {
                | note |
                | 1    |
              }
            }
        """
        server = self.serve(script)
        for count in range(1, 11):
            self.assertEqual(server.stop(), 0)
            self.bwchain("raise", "GO")
            for _ in range(2):
                server = self.serve()
                time.sleep(chance.random() * 0.02)
                server.kill()
            server = self.serve()
            self.wait_for_green_runs(count)
            self.assertEqual(self.rows("count(*) from job.runs"), [str(count)])
            self.assertEqual(self.rows("count(*) from notes"), [str(5 * count)])

    def test_a_failed_run_is_not_resumed(self) -> None:
        server = self.serve(saying("here") + 'chain job { schedule = every("1d"); exec ["false"] }')
        server.wait_for("job #1: red: .*false")
        self.says(server, "here")
        self.assertEqual(server.stop(), 0)
        server = self.serve()
        self.says(server, "here")
        self.assertNotIn("job #", server.log())

    def test_a_run_that_cannot_be_journaled_stays_due(self) -> None:
        server = self.serve(saying("here"))
        self.says(server, "here")
        server.wait_for("say #1: green")
        with closing(sqlite3.connect(self.folder / "warehouse/catalog.sqlite", autocommit=True)) as catalog:
            catalog.execute("CREATE TRIGGER full BEFORE INSERT ON runs BEGIN SELECT raise(FAIL, 'no room'); END")
            self.bwchain("raise", "SAY")
            server.wait_for("say: cannot start: .*no room")
            catalog.execute("DROP TRIGGER full")
        server.wait_for("say #2: green")

    def test_a_second_server_is_refused(self) -> None:
        server = self.serve(saying("here"))
        refusal = self.bwchain("serve", "--port", "0", status=1).stderr
        self.assertIn(f"process {server.process.pid} is serving the warehouse", refusal)

    def test_a_changed_import_is_taken_up_beside_a_run(self) -> None:
        self.write("say.chain", saying("old"))
        server = self.serve('import "say.chain"\n' + HELD)
        self.wait_until_held()
        self.write("say.chain", saying("new"))
        server.wait_for("is taken up")
        self.says(server, "new")
        self.write("free", "")
        server.wait_for("job #1: green")

    def test_a_changed_abap_file_is_taken_up(self) -> None:
        self.write("n.abap", "RESULT = 1.")
        flow = "datastore a { key id: int }\ndatastore b { key id: int; n: int }\n"
        server = self.serve(flow + 'transformation a -> b { id = id; n = routine abap("n.abap") }\n' + saying("old"))
        self.write("n.abap", "PERFORM one.")
        server.wait_for("n.abap:1:")
        self.write("n.abap", "RESULT = 2.")
        server.wait_for("is taken up")

    def test_changed_stores_wait_for_the_run(self) -> None:
        server = self.serve(HELD + saying("old"))
        self.wait_until_held()
        self.write("flow.chain", HELD.replace("note: string", "note: string; more: int") + saying("new"))
        server.wait_for("waits until no run is under way")
        self.assertIn("served with another declaration of notes", self.bwchain("run", "-e", "print 1", status=1).stderr)
        self.write("free", "")
        server.wait_for("(?s)job #1: green.*notes follows its changed declaration.*is taken up")
        self.says(server, "new")
        self.assertEqual(self.rows("note, more from notes"), ["before,0", "after,0"])

    def test_chains_that_are_always_busy_make_room_for_changed_stores(self) -> None:
        busy = "".join(f'chain busy{n} {{ schedule = every("10ms"); exec ["sleep", "0.{n}"] }}\n' for n in (31, 43, 59))
        self.write("free", "")
        server = self.serve(HELD + busy)
        server.wait_for("job #.: green")
        self.write("flow.chain", HELD.replace("note: string", "note: string; more: int") + busy)
        server.wait_for("is taken up")
        runs = self.rows("count(*) from busy31.runs")
        wait_until(lambda: self.rows("count(*) from busy31.runs") != runs, "they go on")

    def test_a_script_that_cannot_be_served_is_reported_once(self) -> None:
        self.write("free", "")
        server = self.serve(HELD + saying("old"))
        server.wait_for("job #1: green")
        for script, cause in [
            ("", "it is empty"),
            (HELD.replace("note", "remark").replace("remarks", "notes"), "the field `note` is gone"),
            ('import "say.chain"\n' + HELD, "cannot read say.chain"),
        ]:
            self.write("flow.chain", script)
            server.wait_for(cause)
        time.sleep(3)
        self.assertEqual(server.log().count("the old script is kept"), 3, server.log())
        self.write("say.chain", saying("new"))
        server.wait_for("is taken up")
        self.says(server, "new")

    def test_the_old_script_runs_while_the_new_is_broken(self) -> None:
        server = self.serve(saying("old") + 'chain pulse { schedule = every("100ms"); print "beat" }')
        self.write("flow.chain", "chain {")
        server.wait_for(r"(?s)the old script is kept.*flow.chain:1.*: beat")

    def test_a_half_saved_script_is_not_taken(self) -> None:
        server = self.serve(saying("old"))
        with (self.folder / "flow.chain").open("w") as file:
            print("chain other { }", file=file, flush=True)
            time.sleep(2)
            self.assertNotIn("has changed", server.log())
            file.write(saying("new"))
        server.wait_for("is taken up")
        self.says(server, "new")


if __name__ == "__main__":
    main()
