"""A delta source takes each file once, from one run to the next."""

import os
import threading
import time
import unittest

from harness import Site, main

SCRIPT = """
datasource feed {{ from = csv("feed_*.csv"); delta = {delta}; key doc: int; amount: int }}
"""


class FileDeltas(unittest.TestCase):
    def loaded(self, delta: str) -> Site:
        site = Site(self, SCRIPT.format(delta=delta))
        site.write("feed_2.csv", "doc,amount", "1,10")
        site.run("load feed")
        return site

    def test_only_new_files_are_loaded(self) -> None:
        site = self.loaded("new")
        site.write("feed_10.csv", "doc,amount", "2,20")
        site.run("load feed; load feed")
        self.assertEqual(site.rows("amount from feed"), ["10", "20"])

    def test_a_copy_or_a_renamed_file_is_refused_unless_forced(self) -> None:
        site = self.loaded("new")
        (site.folder / "feed_2.csv").rename(site.folder / "feed_3.csv")
        self.assertIn("feed_3.csv looks like a copy of feed_2.csv", site.run("load feed", status=1).stderr)
        self.assertEqual(site.rows("amount from feed"), ["10"])
        site.run("load feed, force: true")
        self.assertEqual(site.rows("amount from feed"), ["10", "10"])

    def test_after_images_may_come_twice(self) -> None:
        site = self.loaded("aim")
        site.write("feed_3.csv", "doc,amount", "1,10")
        site.run("load feed")
        self.assertEqual(site.rows("amount from feed"), ["10", "10"])

    def test_days_without_records_are_no_copies(self) -> None:
        site = self.loaded("new")
        for day in (3, 4):
            site.write(f"feed_{day}.csv", "doc,amount")
            site.run("load feed")
        self.assertEqual(site.rows("amount from feed"), ["10"])

    def test_a_late_file_is_refused_where_order_matters(self) -> None:
        for delta, status, rows in (("aim", 1, ["10"]), ("new", 0, ["10", "5"])):
            site = self.loaded(delta)
            site.write("feed_1.csv", "doc,amount", "1,5")
            site.run("load feed", status=status)
            self.assertEqual(site.rows("amount from feed"), rows)

    def test_a_late_file_is_refused_after_its_successor_has_been_archived(self) -> None:
        site = self.loaded("aim")
        (site.folder / "feed_2.csv").unlink()
        site.write("feed_1.csv", "doc,amount", "1,5")
        self.assertIn("sorts before feed_2.csv", site.run("load feed", status=1).stderr)

    def test_a_grown_file_gives_only_its_new_rows(self) -> None:
        site = self.loaded("new")
        site.write("feed_2.csv", "doc,amount", "1,10", "2,20")
        site.run("load feed")
        site.write("feed_2.csv", "DOC;AMOUNT\r", "1;10\r", "2;20\r", "1;10\r")
        site.run("load feed; load feed")
        self.assertEqual(site.rows("request, amount from feed"), ["1,10", "2,20", "3,10"])
        site.run("rollback feed; load feed")
        self.assertEqual(site.rows("request, amount from feed"), ["1,10", "2,20", "4,10"])

    def test_rows_outside_a_selection_count_towards_what_a_file_had(self) -> None:
        site = Site(self, SCRIPT.format(delta="new"))
        site.write("feed_1.csv", "doc,amount", "1,5", "2,20")
        site.run("load feed where amount > 9")
        site.write("feed_1.csv", "doc,amount", "1,5", "2,20", "3,6", "4,40")
        site.run("load feed where amount > 9")
        self.assertEqual(site.rows("doc from feed"), ["2", "4"])

    def test_a_file_may_grow_after_the_declaration_has_changed(self) -> None:
        site = self.loaded("new")
        site.declare(SCRIPT.format(delta="new").replace("amount: int", "amount: dec(21,2); note: string optional"))
        site.write("feed_2.csv", "doc,amount", "1,10", "2,20")
        site.run("load feed")
        self.assertEqual(site.rows("amount from feed"), ["10.00", "20.00"])

    def test_a_file_that_is_touched_or_saved_again_is_nothing_new(self) -> None:
        site = self.loaded("new")
        os.utime(site.folder / "feed_2.csv", (0, 0))
        self.assertIn("nothing new", site.run("load feed").stderr)
        site.write("feed_2.csv", "Report", "amount;doc", "10,0;1")
        self.assertIn("nothing new", site.run("load feed").stderr)

    def test_the_next_delta_under_the_same_name_is_loaded_whole(self) -> None:
        site = self.loaded("new")
        site.write("feed_2.csv", "doc,amount", "2,20")
        site.run("load feed")
        self.assertEqual(site.rows("amount from feed"), ["10", "20"])
        site.write("feed_2.csv", "doc,amount", "1,10")
        self.assertIn("looks like a copy", site.run("load feed", status=1).stderr)

    def test_a_corrected_file_is_refused_where_its_other_rows_would_count_twice(self) -> None:
        for corrected in (["1,11", "2,20", "3,30"], ["1,10", "2,21", "3,31"], ["1,10"]):
            for delta, status in (("new", 1), ("aim", 0)):
                site = Site(self, SCRIPT.format(delta=delta))
                site.write("feed_1.csv", "doc,amount", "1,10", "2,20", "3,30")
                site.run("load feed")
                site.write("feed_1.csv", "doc,amount", *corrected)
                site.run("load feed", status=status)
                self.assertEqual(len(site.rows("doc from feed")), 3 if status else 3 + len(corrected))
                site.run("rollback feed, request: 1; load feed")
                self.assertEqual(site.rows("doc, amount from feed"), corrected)

    def test_a_correction_is_known_after_the_file_has_grown(self) -> None:
        site = self.loaded("new")
        for last in (4, 5):
            site.write("feed_2.csv", "doc,amount", *(f"{doc},10" for doc in range(1, last + 1)))
            site.run("load feed")
        site.write("feed_2.csv", "doc,amount", "1,11", "2,10", "3,10", "4,10", "5,11")
        self.assertIn("would count twice", site.run("load feed", status=1).stderr)

    def test_a_correction_is_known_without_the_psa(self) -> None:
        for first_load in ('load feed; purge feed, older_than: "0d"', "load feed, mode: init_without_data"):
            site = Site(self, SCRIPT.format(delta="new"))
            site.write("feed_1.csv", "doc,amount", "1,10", "2,20", "3,30")
            site.run(first_load)
            for corrected in (["1,11", "2,20", "3,30", "4,40"], ["2,20", "3,30"], ["0,5", "1,10", "2,20", "3,30"]):
                site.write("feed_1.csv", "doc,amount", *corrected)
                self.assertIn("would count twice", site.run("load feed", status=1).stderr)
            site.write("feed_1.csv", "doc,amount", "4,40", "5,50", "6,60")
            site.run("load feed")
            self.assertEqual(site.rows("doc from feed"), ["4", "5", "6"])

    def test_a_changed_file_that_cannot_be_compared_is_refused(self) -> None:
        site = self.loaded("new")
        site.run('purge feed, older_than: "0d"')
        site.declare(SCRIPT.format(delta="new").replace("amount: int", "amount: int; note: string optional"))
        site.write("feed_2.csv", "amount;doc", "10;1")
        self.assertIn("none of its records to compare", site.run("load feed", status=1).stderr)

    def test_a_corrected_file_warns_that_it_overwrites_later_images(self) -> None:
        site = self.loaded("aim")
        site.write("feed_3.csv", "doc,amount", "1,15")
        site.run("load feed")
        site.write("feed_2.csv", "doc,amount", "2,20", "1,10")
        self.assertIn("overwrite those of feed_3.csv", site.run("load feed").stderr)

    def test_a_copy_is_known_in_a_file_that_was_empty(self) -> None:
        site = self.loaded("new")
        site.write("feed_3.csv", "doc,amount")
        site.run("load feed")
        site.write("feed_3.csv", "doc,amount", "1,10")
        self.assertIn("looks like a copy of feed_2.csv", site.run("load feed", status=1).stderr)

    def test_a_copy_is_known_in_another_spelling_or_with_more_rows(self) -> None:
        site = self.loaded("new")
        site.write("feed_3.csv", "doc,amount", *(f"{doc},5" for doc in range(10)))
        site.run("load feed")
        for rows in (10, 11):
            site.write("feed_4.csv", "amount;doc", *(f"5;{doc}" for doc in range(rows)))
            self.assertIn("looks like a copy of feed_3.csv", site.run("load feed", status=1).stderr)

    def test_a_file_that_is_open_for_writing_waits_with_those_after_it(self) -> None:
        site = self.loaded("new")
        site.write("feed_3.csv", "doc,amount", "3,30")
        site.write("feed_5.csv", "doc,amount", "5,50")
        with (site.folder / "feed_4.csv").open("w") as file:
            print("doc,amount\n4,40", file=file, flush=True)
            self.assertIn("feed_4.csv is still being written", site.run("load feed").stderr)
            self.assertEqual(site.rows("amount from feed"), ["10", "30"])
            print("4,41", file=file)
        site.run("load feed")
        self.assertEqual(site.run("select amount from feed").stdout.split()[1:], ["10", "30", "40", "41", "50"])

    def test_a_complete_load_of_such_a_file_fails(self) -> None:
        site = Site(self, SCRIPT.format(delta="full"))
        with (site.folder / "feed_1.csv").open("w") as file:
            print("doc,amount\n4,40", file=file, flush=True)
            self.assertIn("feed_1.csv is still being written", site.run("load feed", status=1).stderr)

    def test_a_line_that_comes_in_pieces_is_not_half_loaded(self) -> None:
        site = self.loaded("new")
        path, done = site.folder / "feed_3.csv", threading.Event()
        path.write_text("doc,amount\n3,0")

        def add_zeros() -> None:
            while not done.is_set():
                with path.open("a") as file:
                    file.write("0")
                time.sleep(0.05)

        writer = threading.Thread(target=add_zeros)
        writer.start()
        log = site.run("load feed", status=None).stderr
        done.set()
        writer.join()
        self.assertIn("still being written", log)
        with path.open("a") as file:
            file.write("7\n")
        site.run("load feed")
        self.assertEqual(site.rows("amount from feed"), ["10", "7"])

    def test_an_init_without_data_passes_over_the_files_that_are_there(self) -> None:
        site = Site(self, SCRIPT.format(delta="aim"))
        site.write("feed_1.csv", "doc,amount", "1,10")
        site.run("load feed, mode: init_without_data")
        site.write("feed_2.csv", "doc,amount", "2,20")
        site.run("load feed")
        self.assertEqual(site.rows("amount from feed"), ["20"])

    def test_a_repair_reads_all_files_and_leaves_the_delta_alone(self) -> None:
        site = self.loaded("aim")
        site.write("feed_3.csv", "doc,amount", "2,20")
        site.run("load feed, mode: repair; load feed")
        self.assertEqual(site.rows("request, amount from feed"), ["1,10", "2,10", "2,20", "3,20"])

    def test_a_repeat_replaces_the_last_delta_only_if_its_files_are_there(self) -> None:
        site = self.loaded("new")
        site.write("feed_3.csv", "doc,amount", "2,20")
        site.run("load feed")
        site.write("feed_3.csv", "doc,amount", "2,21")
        site.run("load feed, mode: repeat")
        (site.folder / "feed_3.csv").unlink()
        self.assertIn("feed_3.csv, which cannot be read again", site.run("load feed, mode: repeat", status=1).stderr)
        self.assertEqual(site.rows("amount from feed"), ["10", "21"])


if __name__ == "__main__":
    main()
