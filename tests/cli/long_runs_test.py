"""Processes that take long or would never end: progress, Ctrl-C, and the limits on recursion and memory."""

import os
import pty
import re
import select
import signal
import subprocess
import time

from harness import TIMEOUT_SECONDS, CommandTest, main


class LongRuns(CommandTest):
    def write_flow(self, routine, rows=1, declarations=""):
        self.write("numbers.csv", "n\n" + "".join(f"{n}\n" for n in range(1, rows + 1)))
        self.write(
            "flow.chain",
            f"""
            {declarations}
            datasource numbers {{ from = csv("numbers.csv"); delta = new; n: int }}
            datastore results {{ key n: int; value: int }}
            transformation numbers -> results {{ n = n; value = routine {{ {routine} }} }}
            load numbers
            print "loaded"
            run numbers -> results
            export results, to: csv("results.csv")
            """,
        )

    def test_a_terminal_shows_progress(self):
        # Minutes of work in small packages, so that no machine is done before the bar appears.
        self.write_flow("var x: int = n; for i in 1..50000 { x = (x * 31 + i) mod 1000003 }; return x", rows=500_000)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.start("run", "flow.chain", "--threads", "1", stdout=subprocess.DEVNULL, stderr=terminal)
        bar = re.compile(rb"numbers -> results \[[#.]+\] \d+%")
        shown = b""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not bar.search(shown) and process.poll() is None and time.monotonic() < deadline:
            if select.select([screen], [], [], 0.1)[0]:
                shown += os.read(screen, 4096)
        self.assertRegex(shown, bar)

    def test_ctrl_c_ends_a_routine_that_loops_for_ever(self):
        self.write_flow("var x: int; while n > 0 { x = 1 - x }; return x")
        process = self.start("run", "flow.chain", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.assertEqual(process.stdout.readline(), "loaded\n")
        with self.assertRaises(subprocess.TimeoutExpired):
            process.wait(0.7)
        process.send_signal(signal.SIGINT)
        _, log = process.communicate(timeout=TIMEOUT_SECONDS)
        self.assertEqual(process.returncode, 1)
        self.assertIn("interrupted", log)
        self.assertNotIn("\x1b", log, "a pipe gets neither progress nor colour")
        self.assertFalse((self.folder / "results.csv").exists())

    def test_runaway_recursion_fails_the_process(self):
        self.write_flow("return deeper(n)", declarations="function deeper(n: int) -> int { return deeper(n + 1) + 1 }")
        self.assertRegex(self.bwchain("run", "flow.chain", status=1).stderr, r"error: run numbers -> results.*deep")

    def test_runaway_memory_fails_the_process(self):
        self.write_flow('var text: string = "ab"; while n > 0 { text = concat(text, text) }; return length(text)')
        self.assertRegex(self.bwchain("run", "flow.chain", status=1).stderr, r"error: run numbers -> results.*memory")


if __name__ == "__main__":
    main()
