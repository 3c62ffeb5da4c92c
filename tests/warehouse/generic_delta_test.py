"""A delta by a rising field takes each row once, also one that is committed late."""

import contextlib
import sqlite3
import unittest

from harness import Site, main

SCRIPT = """
datasource feed {
  from = database("sqlite:erp.db", table: "t", delta_field: changed, safety: "10m")
  delta = new
  doc: int; amount: int; changed: timestamp
}
"""


class GenericDelta(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, SCRIPT)
        self.sql("CREATE TABLE t (doc, amount, changed, note)")
        self.add(1, "2026-03-02 11:00:00")
        self.add(2, "2026-03-02 12:00:00")
        self.assertEqual(self.news(), ["1", "2"])

    def sql(self, statement: str, *values: object) -> None:
        with contextlib.closing(sqlite3.connect(self.site.folder / "erp.db")) as database, database:
            database.execute(statement, values)

    def add(self, doc: int, changed: str | None) -> None:
        self.sql("INSERT INTO t VALUES (?, 10, ?, 'note')", doc, changed)

    def news(self) -> list[str]:
        if "nothing new" in self.site.run("load feed").stderr:
            return []
        return self.site.rows("doc from feed where request == (select max(request) from feed)")

    def test_nothing_comes_twice(self) -> None:
        self.assertEqual(self.news(), [])

    def test_a_row_changed_again_with_the_time_of_the_pointer_is_not_lost(self) -> None:
        self.sql("UPDATE t SET amount = 11 WHERE doc = 2")
        self.assertEqual(self.news(), ["2"])
        self.sql("UPDATE t SET amount = 10 WHERE doc = 2")
        self.assertEqual(self.news(), ["2"])

    def test_a_row_that_is_committed_late_is_taken_within_the_safety_interval(self) -> None:
        self.add(3, "2026-03-02 11:50:00")
        self.add(4, "2026-03-02 11:49:59")
        self.assertEqual(self.news(), ["3"])

    def test_an_equal_row_is_one_more(self) -> None:
        self.add(2, "2026-03-02 12:00:00")
        self.assertEqual(self.news(), ["2"])

    def test_a_time_in_the_future_or_none_hides_nothing(self) -> None:
        self.add(3, "9999-12-31 00:00:00")
        self.add(4, None)
        self.assertEqual(self.news(), ["3", "4"])
        self.add(5, "9000-01-01 00:00:00")
        self.add(6, None)
        self.assertEqual(self.news(), ["5", "6"])

    def test_a_changed_declaration_doubles_nothing(self) -> None:
        self.site.declare(SCRIPT.replace("amount: int", "note: string; amount: dec(22,2)").replace("10m", "5h"))
        self.add(3, "2026-03-02 12:01:00")
        self.assertEqual(self.news(), ["3"])
        self.assertEqual(self.news(), [])

    def test_a_rollback_makes_the_rows_due_again_also_after_a_purge(self) -> None:
        self.site.run('purge feed, older_than: "0s"')
        self.add(3, "2026-03-02 13:00:00")
        self.assertEqual(self.news(), ["3"])
        self.site.run("rollback feed")
        self.assertEqual(self.news(), ["3"])

    def test_another_delta_field_is_refused(self) -> None:
        self.site.declare(SCRIPT.replace('changed, safety: "10m"', "doc"))
        self.assertIn("did not go by the delta field doc", self.site.run("load feed", status=1).stderr)


if __name__ == "__main__":
    main()
