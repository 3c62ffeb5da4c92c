"""`bwchain status` shows what each store holds and what is waiting."""

import csv
import json
import unittest

import orders
from harness import Site, main


class Status(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, orders.SCRIPT)
        orders.deliver(self.site, 1, faulty=True)

    def column(self, name: str) -> dict[str, object]:
        return {store["store"]: store[name] for store in json.loads(self.site.status("--format", "json").stdout)}

    def waiting_after(self, processes: str) -> dict[str, object]:
        self.site.run(processes)
        return {store: what for store, what in self.column("waiting").items() if what}

    def test_rows_sizes_and_newest_requests(self) -> None:
        self.site.run(orders.NIGHT)
        self.assertEqual(self.column("rows"), {"items": 42, "orders": 40, "sales": 3})
        self.assertGreater(min(self.column("bytes").values()), 0)
        self.assertLessEqual(sum(self.column("bytes").values()), self.site.segment_bytes())
        self.site.write("items_2.csv", orders.HEADER, ",no number,NORTH,1")
        self.site.run("load items", status=1)
        self.assertEqual(
            self.column("newest_requests"),
            {"items": "4 delta red, 1 init green", "orders": "2 delta green", "sales": "3 delta green"},
        )

    def test_what_waits_to_be_fetched_activated_or_repaired(self) -> None:
        repair = "1 record to repair in to_orders.errors"
        self.assertEqual(self.waiting_after("load items"), {"orders": "1 request to fetch by to_orders"})
        self.assertEqual(self.waiting_after("run to_orders"), {"orders": f"1 request to activate; {repair}"})
        self.assertRegex(self.waiting_after("activate orders")["sales"], "to fetch by to_sales")
        self.assertEqual(self.waiting_after("run to_sales"), {"orders": repair})
        self.assertEqual(self.waiting_after("delete to_orders.errors"), {})

    def test_the_formats_agree(self) -> None:
        self.site.run(orders.NIGHT)
        stores = json.loads(self.site.status("--format", "json").stdout)
        expected = [list(stores[0]), *([str(value) for value in store.values()] for store in stores)]
        self.assertEqual(list(csv.reader(self.site.status("--format", "csv").stdout.splitlines())), expected)
        table = self.site.status("--format", "table").stdout.splitlines()
        self.assertEqual([[cell.strip() for cell in line.split("|")[1:-1]] for line in table], expected)

    def test_it_makes_no_warehouse_where_there_is_none(self) -> None:
        self.assertIn("warehouse", self.site.status(status=1).stderr)
        self.assertFalse(self.site.warehouse.exists())


if __name__ == "__main__":
    main()
