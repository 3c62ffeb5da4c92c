"""Damage to a segment is reported by file name and never read as data. What is derived may be lost."""

import random
import shutil
import unittest
from collections.abc import Callable
from pathlib import Path

import orders
from harness import Site, main


def flipped(content: bytes, share: float) -> bytes:
    """Flip a bit, that far into the bytes that are not zero. Zeros may be padding, which nothing reads."""
    used = [position for position, byte in enumerate(content) if byte]
    position = used[round(share * (len(used) - 1))]
    return content[:position] + bytes([content[position] ^ 0x10]) + content[position + 1 :]


class Damage(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, orders.SCRIPT)
        orders.run_nights(self.site, 2)
        self.truth = self.site.run(orders.EVERYTHING).stdout

    def is_refused_by_readers(self, file: Path) -> bool:
        """A reader that does not need the damaged bytes may succeed, but only with the right rows."""
        result = self.site.run(orders.EVERYTHING, status=None)
        if result.returncode == 0:
            self.assertEqual(result.stdout, self.truth)
            return False
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(file.name, result.stderr)
        self.assertTrue(self.truth.startswith(result.stdout), result.stdout)
        return True

    def assert_reported(self, damage: Callable[[bytes], bytes | None]) -> None:
        refusals = 0
        for file in self.site.segment_files():
            with self.subTest(file.name):
                content = file.read_bytes()
                damaged = damage(content)
                file.unlink()
                if damaged is not None:
                    file.write_bytes(damaged)
                try:
                    report = self.site.status("--check", status=1)
                    self.assertIn(file.name, report.stdout + report.stderr)
                    refusals += self.is_refused_by_readers(file)
                finally:
                    file.write_bytes(content)
        self.assertGreater(refusals, 0)
        self.site.check()

    def test_a_flipped_byte(self) -> None:
        rng = random.Random(1)
        self.assert_reported(lambda content: flipped(content, 0))
        self.assert_reported(lambda content: flipped(content, 1))
        for _ in range(3):
            self.assert_reported(lambda content: flipped(content, rng.random()))

    def test_a_truncated_file(self) -> None:
        self.assert_reported(lambda content: content[:-1])
        self.assert_reported(lambda content: content[: len(content) // 2])
        self.assert_reported(lambda _: b"")

    def test_a_file_of_zeros(self) -> None:
        self.assert_reported(lambda content: bytes(len(content)))

    def test_a_missing_file(self) -> None:
        self.assert_reported(lambda _: None)

    def test_a_file_with_the_content_of_another(self) -> None:
        contents = [file.read_bytes() for file in self.site.segment_files()]

        def nearest_other(content: bytes) -> bytes:
            return min(
                (other for other in contents if other != content), key=lambda other: abs(len(other) - len(content))
            )

        self.assert_reported(nearest_other)

    def test_a_process_that_meets_damage_deep_in_a_large_file_passes_nothing_on(self) -> None:
        site, known = self.site, set(self.site.segment_files())
        site.write("items_3.csv", orders.HEADER, *(f",{doc},NORTH,1" for doc in range(10_000, 210_000)))
        site.run("load items")
        file = max(set(site.segment_files()) - known, key=lambda file: file.stat().st_size)
        content = file.read_bytes()
        file.write_bytes(flipped(content, 2 / 3))
        self.assertIn(file.name, site.run("run to_orders", status=1).stderr)
        self.assertEqual(site.rows("doc from orders.inbound"), [])
        file.write_bytes(content)
        site.run(orders.PASS_ON)
        self.assertEqual(site.rows("sum(quantity) from orders where doc >= 10000"), ["200000"])

    def test_a_lost_catalog_does_not_cost_the_segments(self) -> None:
        files = self.site.segment_files()
        for part in self.site.warehouse.glob("catalog.sqlite*"):
            part.unlink()
        self.assertIn("catalog.sqlite", self.site.run("load items", status=1).stderr)
        self.assertEqual(self.site.segment_files(), files)

    def test_a_catalog_that_is_no_database_is_reported(self) -> None:
        files = self.site.segment_files()
        (self.site.warehouse / "catalog.sqlite").write_text("not a database\n" * 500)
        self.assertIn("catalog.sqlite", self.site.run("select * from orders", status=1).stderr)
        self.assertEqual(self.site.segment_files(), files)


LOOKUP = """
characteristic shop: int { manager: int time_dependent }
datasource shops { from = csv("shops.csv"); shop: int; date_from: date; date_to: date; manager: int }
transformation shops -> shop { corresponding }
"""
SHOPS = 20_000


class DerivedFiles(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, LOOKUP)
        self.load("20260101", manager=1)
        self.assert_finds(manager=1)
        self.cached = list(self.site.warehouse.glob("cache/*"))
        self.assertTrue(self.cached)

    def load(self, date_from: str, manager: int) -> None:
        rows = (f"{shop},{date_from},20261231,{manager}" for shop in range(1, SHOPS + 1))
        self.site.write("shops.csv", "shop,date_from,date_to,manager", *rows)
        self.site.run("refresh shop")

    def assert_finds(self, manager: int) -> None:
        total = self.site.rows('sum(shop[shops.shop at "2026-06-01"].manager) from shops where request == 1')
        self.assertEqual(total, [str(manager * SHOPS)])

    def test_the_cache_and_the_locks_may_be_damaged_or_lost(self) -> None:
        for damage in (lambda content: flipped(content, 1 / 2), lambda content: content[:100]):
            for file in self.cached:
                file.write_bytes(damage(file.read_bytes()))
            self.assert_finds(manager=1)
        shutil.rmtree(self.site.warehouse / "cache")
        shutil.rmtree(self.site.warehouse / "locks")
        self.assert_finds(manager=1)
        self.site.check()

    def test_the_cache_does_not_outlast_the_data_that_it_was_made_from(self) -> None:
        self.load("20260501", manager=2)
        self.assert_finds(manager=2)
        self.site.run("rollback shops, cascade: true")
        self.load("20260701", manager=3)
        self.assert_finds(manager=1)


if __name__ == "__main__":
    main()
