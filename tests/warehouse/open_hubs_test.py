"""An open hub's requests arrive whole and exactly once, whatever happens to the process."""

import contextlib
import sqlite3
import unittest
from collections.abc import Callable

from harness import TRACE_LIBRARY, Site, insert, main
from interruption import IN_MEMORY
from simulated_disk import (
    ALL_KEPT,
    ALL_LOST,
    ONLY_BYTES_KEPT,
    ONLY_NAMES_KEPT,
    Disk,
    Mixture,
    read_image,
    read_trace,
    write_image,
)

SCRIPT = """
datastore orders { key doc: int; note: string; amount: dec(9,2) }
openhub changes { to = csv("disk/out/changes_{request}.csv"); key doc: int; note: string; amount: dec(9,2) }
openhub state { to = csv("disk/state.csv"); key doc: int; amount: dec(9,2) }
transformation orders -> changes { corresponding; doc = routine { if doc == 99 { fail "closed" }; return doc } }
transformation orders -> state { corresponding }
dtp send: orders -> changes { errors = hold }
dtp send_all: orders -> state { mode = full }
"""
TO_FILES = 'csv("disk/out/changes_{request}.csv")'
TO_TABLE = 'database("sqlite:disk/mart.db", table: "t")'
HEADER = "doc,note,amount,recordmode\n"


def orders(*rows: str) -> str:
    return insert("orders", "doc,note,amount", *rows)


def take_files(site: Site) -> list[str]:
    """Read and remove what has arrived, as a receiver would."""
    files = sorted(site.disk.glob("out/changes_*.csv"))
    contents = [file.read_text() for file in files]
    for file in files:
        file.unlink()
    return contents


def take_rows(site: Site) -> list[str]:
    with contextlib.closing(sqlite3.connect(site.disk / "mart.db")) as database, database:
        return [note for (note,) in database.execute("DELETE FROM t RETURNING note")]


class OpenHubs(unittest.TestCase):
    def test_a_delta_hub_writes_a_file_for_each_request(self) -> None:
        site = Site(self, SCRIPT)
        site.run(orders("1,=1+1,10") + "run send")
        self.assertEqual((site.disk / "out/changes_2.csv").read_text(), HEADER + "1,'=1+1,10.00,\n")
        take_files(site)
        site.run(orders("1,b,15", "2,c,20") + "run send; run send")
        (file,) = take_files(site)
        self.assertCountEqual(file.splitlines()[1:], ["1,'=1+1,-10.00,X", "1,b,15.00,", "2,c,20.00,N"])
        self.assertEqual(list((site.disk / "out").iterdir()), [])

    def test_a_full_hub_replaces_its_file(self) -> None:
        site = Site(self, SCRIPT)
        site.run(orders("1,a,10") + "run send_all\n" + orders("1,a,15") + "run send_all")
        self.assertEqual((site.disk / "state.csv").read_text(), "doc,amount\n1,15.00\n")
        self.assertEqual(site.rows("amount from state"), ["15.00"])

    def test_a_held_request_is_sent_when_it_is_released(self) -> None:
        site = Site(self, SCRIPT)
        site.run(orders("1,a,10", "99,b,5") + "run send", status=1)
        self.assertEqual(take_files(site), [])
        site.run("release changes")
        self.assertEqual(take_files(site), [HEADER + "1,a,10.00,\n"])

    def test_a_destination_that_cannot_be_written_leaves_the_delta_due(self) -> None:
        site = Site(self, SCRIPT)
        (site.disk / "out").write_text("in the way")
        site.run(orders("1,a,10") + "run send", status=1)
        (site.disk / "out").unlink()
        site.run("run send")
        self.assertEqual(take_files(site), [HEADER + "1,a,10.00,\n"])

    def test_a_delta_of_an_earlier_warehouse_is_not_overwritten(self) -> None:
        site = Site(self, SCRIPT)
        site.call("run", "flow.chain", "-e", orders("1,a,10") + "run send")
        site.call("run", "flow.chain", "-e", orders("1,a,10") + "run send")
        refused = site.call("run", "flow.chain", "-e", orders("2,b,20") + "run send", status=1)
        self.assertIn("changes_2.csv is there already", refused.stderr)
        self.assertEqual(take_files(site), [HEADER + "1,a,10.00,\n"])

    def test_a_computed_path_without_the_request_is_refused(self) -> None:
        site = Site(
            self, "parameter flat: bool = true" + SCRIPT.replace(TO_FILES, 'csv(if flat then "a" else "{request}")')
        )
        self.assertIn("put `{request}` in the path", site.run(orders("1,a,10") + "run send", status=1).stderr)

    def test_deltas_are_not_added_to_the_rows_of_a_complete_load(self) -> None:
        script = SCRIPT.replace(TO_FILES, TO_TABLE)
        site = Site(self, script.replace("errors = hold", "mode = full"))
        site.run(orders("1,a,10") + "run send")
        site.declare(script)
        self.assertIn("the table has rows", site.run("run send", status=1).stderr)
        self.assertEqual(take_rows(site), ["a"])
        site.run("run send")
        self.assertEqual(take_rows(site), ["a"])

    def test_a_table_tells_the_order_of_its_images(self) -> None:
        site = Site(self, SCRIPT.replace(TO_FILES, TO_TABLE))
        site.run(orders("1,a,10") + "run send\n" + orders("1,b,10") + orders("1,c,10") + "run send")
        with contextlib.closing(sqlite3.connect(site.disk / "mart.db")) as database:
            images = database.execute("SELECT record, note || recordmode FROM t ORDER BY request, record").fetchall()
        self.assertEqual(images, [(1, "a"), (1, "aX"), (2, "b"), (3, "bX"), (4, "c")])

    def test_a_full_hub_warns_of_the_rows_that_it_no_longer_holds(self) -> None:
        halves = (
            "dtp low: orders -> state { mode = full; filter = doc < 5 }\n"
            "dtp high: orders -> state { mode = full; filter = doc >= 5 }"
        )
        site = Site(self, SCRIPT.replace("dtp send_all: orders -> state { mode = full }", halves))
        self.assertNotIn("warning", site.run(orders("1,a,10", "7,b,20") + "run low; run high; run low").stderr)
        self.assertNotIn("warning", site.run('purge state, older_than: "0d"; run low').stderr)
        self.assertIn("no longer holds the rows of high", site.run("run high; rollback state; run low").stderr)
        self.assertNotIn("warning", site.run("run high").stderr)
        self.assertEqual((site.disk / "state.csv").read_text(), "doc,amount\n1,10.00\n7,20.00\n")

    def test_a_restored_backup_does_not_send_rows_again_unnoticed(self) -> None:
        site = Site(self, SCRIPT.replace(TO_FILES, TO_TABLE))
        site.run(orders("1,a,10") + "run send\n" + orders("2,b,20"))
        backup = read_image(site.warehouse)
        site.run("run send; rollback changes, force: true; run send")
        self.assertEqual(take_rows(site), ["a", "b", "b"])
        write_image(backup, site.warehouse)
        self.assertIn("as after a restored backup", site.run("run send", status=1).stderr)
        site.run("run send, force: true")
        self.assertEqual(take_rows(site), ["b"])

    def cut_power_everywhere(self, site: Site, take: Callable[[Site], list[str]], expected: list[str]) -> None:
        """After each cut the receiver takes what has arrived, the DTP runs again, and the receiver takes the rest."""
        start, trace_file = read_image(site.disk), site.folder / "trace"
        trace_file.touch()
        tracing = {"LD_PRELOAD": str(TRACE_LIBRARY), "TRACE_FOLDER": str(site.disk), "TRACE_FILE": str(trace_file)}
        site.run("run send", environment=tracing)
        disk, seen, had_arrived = Disk(start), set(), set()
        for count, operation in enumerate(read_trace(trace_file)):
            disk.apply(operation)
            for fate in (ALL_LOST, ALL_KEPT, ONLY_NAMES_KEPT, ONLY_BYTES_KEPT, Mixture(str(count))):
                image = disk.image(fate)
                if frozenset(image.items()) in seen:
                    continue
                seen.add(frozenset(image.items()))
                write_image(image, site.disk)
                early = take(site)
                had_arrived.add(bool(early))
                site.run("run send")
                with self.subTest(f"{operation}, {fate}"):
                    self.assertEqual(early + take(site), expected)
                    self.assertEqual(list(site.disk.glob("out/.*")), [])
        self.assertEqual(had_arrived, {False, True})

    def test_a_power_cut_neither_loses_nor_doubles_a_file(self) -> None:
        site = Site(self, SCRIPT, IN_MEMORY)
        site.run(orders("1,a,10"))
        self.cut_power_everywhere(site, take_files, [HEADER + "1,a,10.00,\n"])

    def test_a_power_cut_neither_loses_nor_doubles_the_rows_of_a_table(self) -> None:
        site = Site(self, SCRIPT.replace(TO_FILES, TO_TABLE), IN_MEMORY)
        site.run(orders("1,a,10") + "run send\n" + orders("2,b,20"))
        self.assertEqual(take_rows(site), ["a"])
        self.cut_power_everywhere(site, take_rows, ["b"])


if __name__ == "__main__":
    main()
