"""The commands that get interrupted, and the judge of what an interruption leaves on the disk."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
import unittest
from dataclasses import dataclass
from pathlib import Path

import orders
from harness import TRACE_LIBRARY, Result, Site
from simulated_disk import ALL_KEPT, Disk, Image, Operation, read_image, read_trace, write_image

# With BWCHAIN_THOROUGH=1 the tests try more mixtures and failures, and take no two catalogs for the same.
THOROUGH = os.environ.get("BWCHAIN_THOROUGH") == "1"
CATALOG = "warehouse/catalog.sqlite"
# The disk is simulated, so real syncs would only cost time.
IN_MEMORY = Path("/dev/shm") if os.access("/dev/shm", os.W_OK) else None


@dataclass(frozen=True)
class Scenario:
    """After some whole nights the next file is delivered, `preparation` runs, and then the command."""

    command: str
    nights: int = 1
    preparation: str = ""
    faulty: bool = False
    is_repeatable: bool = True  # Once it has taken effect, running it again does nothing.
    script: str = orders.SCRIPT  # From the command on.


WIDER = orders.SCRIPT.replace("region: char(5)", "region: char(9)").replace(
    "orders { key doc: int;", "orders { key doc: dec(20,0); note: char(3);"
)
SCENARIOS = {
    "creation": Scenario("load items", nights=0),
    "load": Scenario("load items"),
    "dtp": Scenario("run to_orders", preparation="load items"),
    "dtp_with_error_stack": Scenario("run to_orders", preparation="load items", faulty=True),
    "activation": Scenario("activate orders", preparation="load items; run to_orders"),
    "activation_that_merges": Scenario("activate orders", nights=3, preparation="load items; run to_orders"),
    "dtp_into_cube": Scenario("run to_sales", preparation="load items; run to_orders; activate orders"),
    "rollback": Scenario("rollback orders, cascade: true", nights=2, is_repeatable=False),
    "purge_of_psa": Scenario('purge items, older_than: "0s"', nights=2),
    "purge_of_change_log": Scenario('purge orders.changelog, older_than: "0s"', nights=5),
    "compress": Scenario("compress sales", nights=3),
    "changed_declaration": Scenario("print 1", preparation="load items; run to_orders", script=WIDER),
}


def is_lasting(name: str) -> bool:
    return not name.endswith("-shm") and not name.startswith("warehouse/locks/")


class Trial:
    """A scenario, run once without interruption to learn its trace and the states before and after it."""

    def __init__(self, test: unittest.TestCase, scenario: Scenario) -> None:
        self.scenario = scenario
        self.site = site = Site(test, orders.SCRIPT, IN_MEMORY)
        self.verdicts: dict[object, str] = {}
        orders.run_nights(site, scenario.nights)
        orders.deliver(site, scenario.nights + 1, faulty=scenario.faulty)
        if scenario.preparation:
            site.run(scenario.preparation)
        self.start = read_image(site.disk)
        before = self.state()
        _, self.trace = self.traced(self.start)
        self.states = {before: "before", self.state(): "after"}
        assert len(self.states) == 2, "the command has no visible effect"
        self.end_state = self.finish(repeat=False)
        self.end_file_count = len(site.segment_files())

    def traced(self, image: Image, **settings: int) -> tuple[Result, list[Operation]]:
        """Run the command on this image. The settings are those of file_trace.cpp, and permit it to fail."""
        assert TRACE_LIBRARY, "the second argument must be the library built from file_trace.cpp"
        site, file = self.site, self.site.folder / "trace"
        write_image(image, site.disk)
        file.write_bytes(b"")
        environment = {"LD_PRELOAD": str(TRACE_LIBRARY), "TRACE_FOLDER": str(site.disk), "TRACE_FILE": str(file)}
        environment |= {f"TRACE_{name.upper()}": str(value) for name, value in settings.items()}
        site.declare(self.scenario.script)
        result = site.run(self.scenario.command, status=None if settings else 0, environment=environment)
        trace = read_trace(file)
        real, modelled = read_image(site.disk), Disk(image, trace).image(ALL_KEPT)
        missed = [name for name in real | modelled if is_lasting(name) and real.get(name, 0) != modelled.get(name, 0)]
        assert not missed, f"the trace misses operations on {missed}"
        return result, trace

    def state(self) -> str:
        """Check the warehouse and read it with the original script, which is refused once a changed one is followed."""
        self.site.declare(orders.SCRIPT)
        result = self.site.run(orders.EVERYTHING, "--quiet", status=None)
        if result.returncode != 0:
            return f"status {result.returncode}: {result.stderr}"
        # Compressing shows only in the sizes.
        stores = json.loads(self.site.status("--check", "--format", "json").stdout)
        return f"{result.stdout}{[(store['store'], store['bytes']) for store in stores]}"

    def finish(self, *, repeat: bool) -> str:
        self.site.declare(self.scenario.script)
        command = self.scenario.command if repeat else ""
        return self.site.run(f"{command}\n{orders.EVERYTHING}").stdout.removeprefix("1\n")

    def judge(self, image: Image) -> str:
        """Say whether this image is the state "before" or "after", and fail unless work can go on from it."""
        key = self.fingerprint(image)
        if key not in self.verdicts:
            write_image(image, self.site.disk)
            self.verdicts[key] = self.examine()
        return self.verdicts[key]

    def examine(self) -> str:
        site, state = self.site, self.state()
        assert state in self.states, f"neither the state before nor the one after:\n{state}"
        verdict = self.states[state]
        if verdict == "after" and self.scenario.script != orders.SCRIPT:
            site.declare(self.scenario.script)
            site.check()
            assert "follows" not in site.run("print 1").stderr, "only some of the objects had followed the script"
        end_state = self.finish(repeat=verdict == "before" or self.scenario.is_repeatable)
        assert end_state == self.end_state, f"from the state {verdict}, the command ends in a wrong state"
        files = [file.name for file in site.segment_files()]
        assert len(files) == self.end_file_count, f"{self.end_file_count} segment files are needed, not {files}"
        return verdict

    def fingerprint(self, image: Image) -> object:
        """Equal for images that differ only in bytes that SQLite discards or moves when it recovers the catalog."""
        files = {name: content for name, content in image.items() if is_lasting(name)}
        if THOROUGH or CATALOG not in files:
            return frozenset(files.items())
        catalog = {name: files.pop(name) for name in image if name in files and name.startswith(CATALOG)}
        write_image({"warehouse": None} | catalog, self.site.disk)
        try:
            with contextlib.closing(sqlite3.connect(self.site.disk / CATALOG)) as database:
                database.execute("PRAGMA wal_checkpoint")
        except sqlite3.DatabaseError:
            return frozenset((files | catalog).items())
        return frozenset(files.items()), (self.site.disk / CATALOG).read_bytes()
