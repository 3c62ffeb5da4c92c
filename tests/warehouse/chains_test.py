"""Runs are stored, and a resumed one repeats nothing that has committed."""

import os
import signal
import time
import unittest

from harness import EXECUTABLE, TRACE_LIBRARY, Background, Site, insert, main, wait_until
from interruption import IN_MEMORY
from simulated_disk import ALL_KEPT, ALL_LOST, Disk, read_image, read_trace, write_image

VISITS = "cube visits { key name: char(10); times: int }\n"


def visit(name: str) -> str:
    return insert("visits", "name,times", f"{name},1")


def gate(name: str) -> str:
    """Fails until the file is there."""
    return f'exec ["test", "-e", "{name}"]\n'


NIGHTLY = f"""{VISITS}
chain inner {{ {visit("inner")} {gate("second")} {visit("inner end")} }}
chain nightly {{
  step work {{
    {visit("work")}
    for row in select name from visits {{ {visit("loop")} {gate("first")} }}
    run inner
    print today()
  }}
  step alarm after failed(work) {{ {visit("alarm")} }}
  step last after work {{ {visit("last")} }}
}}
"""
ALL_ONCE = ["inner end,1", "inner,1", "last,1", "loop,1", "work,1"]


class Chains(unittest.TestCase):
    def resume(self, site: Site, status: int = 0, *flags: str) -> str:
        done = site.call("resume", "flow.chain", "nightly", "--warehouse", site.warehouse, *flags, status=status)
        return done.stdout + done.stderr

    def test_resume_goes_on_at_the_failed_statement_also_in_a_sub_chain(self) -> None:
        site = Site(self, NIGHTLY)
        site.run("run nightly", "--today", "2026-03-31", status=1)
        site.write("first")
        self.assertIn("step work has failed: exec test: it has ended with status 1", self.resume(site, 1))
        site.write("second")
        self.assertIn("2026-03-31", self.resume(site))
        self.assertEqual(site.rows("* from visits"), ["alarm,1", *ALL_ONCE])
        self.assertEqual(
            site.rows("run, status from nightly.runs union all select run, status from inner.runs"),
            ["1,green", "2,green"],
        )
        self.assertIn("nothing to resume", self.resume(site))

    def test_the_failed_statement_may_be_mended_but_not_those_before_it(self) -> None:
        site = Site(self, NIGHTLY)
        site.run("run nightly", status=1)
        site.declare(NIGHTLY.replace("for row in", "print 1; for row in"))
        self.assertIn("is no longer what the script says", self.resume(site, 1))
        site.declare(NIGHTLY.replace('"test", "-e"', '"true"'))
        self.resume(site)
        self.assertEqual(site.rows("* from visits"), ["alarm,1", *ALL_ONCE])

    def test_a_mended_call_goes_on_in_its_sub_chain(self) -> None:
        site = Site(self, NIGHTLY)
        site.write("first")
        site.run("run nightly", status=1)
        site.declare(NIGHTLY.replace("run inner", 'exec ["touch", "second"]; run INNER'))
        self.resume(site)
        self.assertEqual(site.rows("* from visits"), ["alarm,1", *ALL_ONCE])

    def test_a_held_request_keeps_its_step_red_and_is_not_loaded_again(self) -> None:
        for mode in ("delta", "full"):
            script = f"""{VISITS}
                datasource feed {{ from = csv("feed.csv"); delta = add; name: char(10); times: int }}
                transformation feed -> visits {{ corresponding; name = string(int(name)) }}
                dtp fill: feed -> visits {{ errors = hold; mode = {mode} }}
                chain nightly {{ retries = 1; retry_wait = "0s"; load feed; run fill }}"""
            site = Site(self, script)
            site.write("feed.csv", "name,times", "7,1", "x,1")
            site.run("run nightly", status=1)
            self.assertIn("is held", self.resume(site, 1))
            self.assertEqual(site.rows("count(*) from visits.requests"), ["1"])
            site.run("rollback visits")
            self.assertIn("1 record faulty", self.resume(site, 1))
            site.run("release visits")
            self.resume(site)
            self.assertEqual(site.rows("* from visits"), ["7,1"])

    def test_a_full_load_that_has_committed_is_only_sent(self) -> None:
        script = f"""{VISITS}
            openhub out {{ to = csv("out_{{request}}.csv"); name: char(10) }}
            transformation visits -> out {{ corresponding }}
            dtp send: visits -> out {{ mode = full }}
            chain nightly {{ {visit("a")} for i in 1..40 {{ run send }} }}"""
        site = Site(self, script)
        for sent in range(3, 33, 3):
            verb = "run" if sent == 3 else "resume"
            running = Background(
                [EXECUTABLE, verb, "flow.chain", "nightly", "--warehouse", site.warehouse], site.folder
            )
            while len(list(site.folder.glob("out_*.csv"))) < sent and running.is_running():
                pass
            running.kill()
        self.resume(site)
        self.assertEqual(len(list(site.folder.glob("out_*.csv"))), 40)

    def test_parameters_must_be_given_again_and_change_no_decision(self) -> None:
        body = f'for i in low..3 {{ if low == 2 {{ {visit("round")} exec ["test", "-e", string(i)] }} }}'
        site = Site(self, f"{VISITS}parameter low: int = 1\nchain nightly {{ {body} }}")
        site.write("2")
        site.run("run nightly", "--set", "low=2", status=1)
        site.write("3")
        self.assertIn("was started with `--set low=...`", self.resume(site, 1))
        self.resume(site, 0, "--set", "low=1")
        self.assertEqual(site.rows("* from visits"), ["round,2"])

    def test_what_commits_within_an_expected_error_is_not_repeated(self) -> None:
        first = f'expect error "status 1" {{ {visit("met")} {gate("never")} }}'
        second = f'expect error "status 2" {{ {visit("unmet")} {gate("never")} }}'
        settings = 'retries = 2; retry_wait = "0s"'
        site = Site(self, f"{VISITS}chain nightly {{ step only {{ {settings}; {first}; {second} }} }}")
        self.assertIn("run 1 of nightly is red", site.run("run nightly", status=1).stderr)
        site.write("never")
        site.declare(f"{VISITS}chain nightly {{ step only {{ {first}; {second.replace('"-e"', '"-unknown"')} }} }}")
        self.resume(site)
        self.assertEqual(site.rows("* from visits"), ["met,1", "unmet,1"])

    def test_a_step_waits_for_a_chain_that_skips_overlaps(self) -> None:
        once = f'chain once {{ overlap = skip; exec ["sleep", "0.2"]; {visit("once")} }}'
        site = Site(self, f"{VISITS}{once}\nchain nightly {{ step a {{ run once }}; step b {{ run once }} }}")
        site.run("run nightly")
        self.assertEqual(site.rows("* from visits"), ["once,2"])

    def test_a_timeout_does_not_show_the_arguments(self) -> None:
        site = Site(self, 'chain nightly { timeout = "50ms"; exec ["sh", "-c", "sleep 9", "hunter2"] }')
        self.assertIn('`exec "sh"` has run past', site.run("run nightly", status=1).stderr)
        self.assertNotIn("hunter2", str(site.rows("* from nightly.log")))

    def test_a_power_cut_after_any_operation_repeats_nothing(self) -> None:
        script = f"""{VISITS}
            datasource feed {{ from = csv("feed.csv"); delta = full; name: char(10); times: int }}
            transformation feed -> visits {{ corresponding }}
            chain inner {{ {visit("inner")} }}
            chain nightly {{
              step work {{ if count(visits) == 0 {{ {visit("a")} {visit("b")} }}; refresh visits }}
              step last after work {{ run inner }}
            }}"""
        site = Site(self, script, IN_MEMORY)
        site.write("feed.csv", "name,times", "feed,1")
        site.run("print 1")
        disk, trace_file = Disk(read_image(site.disk)), site.folder / "trace"
        trace_file.touch()
        tracing = {"LD_PRELOAD": str(TRACE_LIBRARY), "TRACE_FOLDER": str(site.disk), "TRACE_FILE": str(trace_file)}
        site.run("run nightly", environment=tracing)
        resumed = 0
        for count, operation in enumerate(read_trace(trace_file)):
            disk.apply(operation)
            for fate in (ALL_LOST, ALL_KEPT) if operation.kind == "sync" else (ALL_KEPT,) * (count % 7 == 0):
                write_image(disk.image(fate), site.disk)
                if "never run" in self.resume(site, None):
                    site.run("run nightly")
                else:
                    resumed += 1
                with self.subTest(f"{operation}, {fate}"):
                    rows = site.rows('name, times from visits union all select "loads", count(feed.requests)')
                    self.assertEqual(rows, ["a,1", "b,1", "feed,1", "inner,1", "loads,1"])
        self.assertGreater(resumed, 20)

    def test_a_run_that_is_killed_or_stopped_is_red_and_can_be_resumed(self) -> None:
        for how, message in ((signal.SIGKILL, "its process has died"), (signal.SIGINT, "it has been stopped")):
            site = Site(self, f'{VISITS}chain nightly {{ {visit("a")} print "waiting"; await "GO"; {visit("b")} }}')
            run = site.start("run nightly")
            run.wait_for("waiting")
            self.assertEqual(site.rows("status from nightly.runs"), ["running"])
            run.process.send_signal(how)
            run.process.wait()
            self.assertEqual(site.rows("status, message from nightly.runs"), [f"red,{message}"])
            self.assertEqual(site.rows("status from nightly.steps"), ["red"])
            site.call("raise", "flow.chain", "GO", "--warehouse", site.warehouse)
            self.resume(site)
            self.assertEqual(site.rows("* from visits"), ["a,1", "b,1"])

    def test_a_second_run_waits_for_the_first(self) -> None:
        site = Site(self, 'chain nightly { print "in"; await "GO" }')
        first = site.start("run nightly")
        first.wait_for("in")
        second = site.start("run nightly")
        second.wait_for("which is running nightly")
        site.run('raise "GO"')
        first.finish()
        site.run('raise "GO"')
        second.finish()

    def test_a_second_run_is_skipped_if_the_chain_says_so(self) -> None:
        site = Site(self, 'chain nightly { overlap = skip; print "in"; await "GO" }')
        first = site.start("run nightly")
        wait_until(lambda: site.rows("count(*) from nightly.runs") == ["1"], "the first run")
        self.assertIn("nightly is skipped", site.run("run nightly").stderr)
        site.run('raise "GO"')
        first.finish()
        self.assertEqual(site.rows("status from nightly.runs"), ["green"])

    def test_a_secret_is_not_remembered(self) -> None:
        script = 'let uri = env("SECRET"); let n = concat(uri, string(count(visits))); exec ["false", n]'
        site = Site(self, f"{VISITS}chain nightly {{ {script} }}")
        self.assertNotIn("hunter2", site.run("run nightly", status=1, environment={"SECRET": "hunter2"}).stderr)
        self.assertFalse([name for name, content in read_image(site.disk).items() if content and b"hunter2" in content])

    def test_steps_that_write_one_store_side_by_side_lose_nothing(self) -> None:
        steps = "".join(f"step s{n} {{ for i in 1..5 {{ {visit('a')} }} }}\n" for n in range(12))
        site = Site(self, f"{VISITS}chain nightly {{ {steps} }}")
        for warehouse in (site.warehouse, ":memory:"):
            processes = "run nightly; select times from visits"
            done = site.call("run", "flow.chain", "--warehouse", warehouse, "--format", "csv", "-e", processes)
            self.assertEqual(done.stdout, "times\n60\n")

    def test_only_the_newest_runs_are_kept(self) -> None:
        site = Site(self, "chain nightly { print 1 }")
        site.run("for i in 1..1005 { run nightly }")
        self.assertEqual(site.rows("min(run), count(*), count(nightly.log) from nightly.runs"), ["6,1000,1000"])


class Exec(unittest.TestCase):
    def test_arguments_go_as_they_are_and_output_goes_to_the_log(self) -> None:
        site = Site(self, """chain nightly { exec ["printf", '%s|%s\\n\\377', "$HOME; `id` *", 1 + 1] }""")
        self.assertEqual(site.run("run nightly").stdout, "")
        self.assertIn("printf: $HOME; `id` *|2", site.rows("text from nightly.log"))

    def test_a_program_is_found_and_runs_beside_its_script(self) -> None:
        site = Site(self, 'exec ["./note.sh"]')
        site.write("note.sh", "#!/bin/sh", "touch noted", "echo no route >&2", "exit 3")
        (site.folder / "note.sh").chmod(0o755)
        script, site.folder = site.folder / "flow.chain", site.disk
        self.assertIn("it has ended with status 3: no route", site.call("run", script, status=1).stderr)
        self.assertTrue(script.with_name("noted").exists())

    def test_a_missing_program(self) -> None:
        site = Site(self, "")
        self.assertIn("exec ./none: cannot start it: No such file", site.run('exec ["./none"]', status=1).stderr)

    def test_a_timeout_ends_the_program_and_what_it_has_started(self) -> None:
        site = Site(self, 'chain nightly { timeout = "300ms"; exec ["sh", "-c", "sleep 60 & echo $! > child; wait"] }')
        start = time.monotonic()
        self.assertIn("timeout", site.run("run nightly", status=1).stderr)
        self.assertLess(time.monotonic() - start, 30)
        child = f"/proc/{int((site.folder / 'child').read_text())}/cwd"
        wait_until(lambda: not os.path.exists(child), "the child has ended")


if __name__ == "__main__":
    main()
