"""A delta source takes each file once, from one run to the next."""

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


if __name__ == "__main__":
    main()
