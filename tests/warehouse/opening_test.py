"""Which warehouse a command opens, and which it refuses."""

import contextlib
import sqlite3
import unittest

import orders
from harness import Site, insert, main
from simulated_disk import read_image

NOTES = 'warehouse "kept"\ndatastore notes { key id: int }\n'


class Opening(unittest.TestCase):
    def test_the_script_names_a_folder_beside_it_and_the_flag_overrides_that(self) -> None:
        site = Site(self, "")
        (site.folder / "project").mkdir()
        site.write("project/notes.chain", NOTES)

        def count(*flags: str) -> str:
            return site.call("run", "project/notes.chain", "-e", "print count(notes)", *flags).stdout

        site.call("run", "project/notes.chain", "-e", insert("notes", "id", "1"))
        self.assertTrue((site.folder / "project/kept/catalog.sqlite").exists())
        self.assertEqual(count(), "1\n")
        self.assertEqual(count("--warehouse", "project/kept"), "1\n")
        self.assertEqual(count("--warehouse", "other"), "0\n")
        self.assertEqual(count("--warehouse", ":memory:"), "0\n")
        self.assertFalse((site.folder / ":memory:").exists())

    def test_tests_and_checks_never_open_the_warehouse(self) -> None:
        site = Site(self, f'{NOTES}test "fresh" {{\n{insert("notes", "id", "2")}expect count(notes) == 1\n}}')
        site.call("test", "flow.chain")
        site.call("check", "flow.chain")
        self.assertFalse((site.folder / "kept").exists())
        site.call("run", "flow.chain", "-e", insert("notes", "id", "1"))
        before = read_image(site.folder / "kept")
        site.call("test", "flow.chain")
        self.assertEqual(read_image(site.folder / "kept"), before)

    def test_a_newer_format_is_refused_and_left_alone(self) -> None:
        site = Site(self, orders.SCRIPT)
        orders.run_nights(site, 1)
        with contextlib.closing(sqlite3.connect(site.warehouse / "catalog.sqlite")) as catalog:
            self.assertEqual(catalog.execute("PRAGMA user_version").fetchone(), (1,))
            catalog.execute("PRAGMA user_version = 77")
        (site.warehouse / "segments/999999.seg").write_text("known to the newer version only")
        before = read_image(site.warehouse / "segments")
        backup = site.call("backup", "flow.chain", "copy", "--warehouse", site.warehouse, status=1)
        for result in (site.run("load items", status=1), site.status(status=1), backup):
            self.assertRegex(result.stderr, r"format 77\b")
        self.assertEqual(read_image(site.warehouse / "segments"), before)

    def test_a_file_in_place_of_the_folder_is_refused(self) -> None:
        site = Site(self, orders.SCRIPT)
        site.warehouse.write_text("notes")
        self.assertIn("warehouse", site.run("select * from orders", status=1).stderr)
        self.assertEqual(site.warehouse.read_text(), "notes")

    def test_a_project_that_has_moved_does_not_load_its_files_again(self) -> None:
        site = Site(self, orders.SCRIPT)
        orders.run_nights(site, 2)
        expected, moved = site.run(orders.EVERYTHING).stdout, Site(self, orders.SCRIPT)
        for path in [*site.folder.glob("*.csv"), site.warehouse]:
            path.rename(moved.folder / path.relative_to(site.folder))
        self.assertEqual(moved.run(f"{orders.NIGHT}\n{orders.EVERYTHING}").stdout, expected)


if __name__ == "__main__":
    main()
