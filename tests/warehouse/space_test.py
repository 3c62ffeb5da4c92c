"""Space on the disk comes back."""

import unittest

import orders
from harness import Site, main

DOCUMENTS = 20_000
PURGE = 'purge items, older_than: "0s"; purge orders.changelog, older_than: "0s"'


class Space(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, orders.SCRIPT)

    def deliver(self, day: int) -> None:
        """Every document changes. Regions are many, so that the cube is large too."""
        self.site.write(f"items_{day}.csv", orders.HEADER, *(f",{doc},{doc},{day}" for doc in range(DOCUMENTS)))

    def size_after(self, processes: str) -> int:
        self.site.run(processes)
        size = self.site.segment_bytes()
        self.site.check()
        return size

    def night(self, day: int, upkeep: str = "") -> int:
        self.deliver(day)
        return self.size_after(f"{orders.NIGHT}; {upkeep}")

    def test_after_purging_the_psa(self) -> None:
        self.deliver(1)
        psa = self.size_after("load items")
        whole = self.size_after(orders.PASS_ON)
        self.assertLess(self.size_after('purge items, older_than: "0s"'), whole - 0.9 * psa)
        self.assertEqual(self.site.rows("count(*) from orders"), [str(DOCUMENTS)])

    def test_after_purging_the_change_log(self) -> None:
        one_night = self.night(1, 'purge items, older_than: "0s"; compress sales')
        whole = [self.night(day, 'purge items, older_than: "0s"; compress sales') for day in range(2, 7)][-1]
        self.assertGreater(whole, 3 * one_night)
        self.assertLess(self.size_after(PURGE), whole - one_night)
        self.assertEqual(self.site.rows("sum(quantity) from orders"), [str(6 * DOCUMENTS)])

    def test_after_compressing(self) -> None:
        self.deliver(1)
        without_cube = self.size_after("load items; run to_orders; activate orders")
        one_request = self.size_after("run to_sales") - without_cube
        whole = [self.night(day) for day in range(2, 5)][-1]
        self.assertLess(self.size_after("compress sales"), whole - 2.5 * one_request)
        self.assertEqual(self.site.rows("sum(quantity) from sales"), [str(4 * DOCUMENTS)])

    def test_after_a_rollback(self) -> None:
        self.night(1)
        self.deliver(2)
        before = self.size_after("load items")
        self.assertGreater(self.size_after(orders.PASS_ON), before)
        self.assertEqual(self.size_after("rollback orders, cascade: true"), before)
        self.assertEqual(self.size_after("rollback items, request: 1, cascade: true"), 0)

    def test_after_a_failed_process(self) -> None:
        self.deliver(1)
        before = self.size_after("load items")
        self.site.run("run to_orders, fail_after: 1", status=1)
        self.assertEqual(self.site.segment_bytes(), before)

    def test_nightly_upkeep_keeps_the_size_bounded(self) -> None:
        sizes = [self.night(day, f"{PURGE}; compress sales") for day in range(1, 13)]
        self.assertLess(max(sizes), 5 * sizes[0], sizes)


if __name__ == "__main__":
    main()
