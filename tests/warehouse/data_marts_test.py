"""Several warehouses each take their own delta from another."""

import shutil
import unittest

from harness import Site, insert, main

CENTRE = """
datastore orders { key doc: int; region: char(5); amount: dec(9,2) }
cube sales { key region: char(5); amount: dec(15,2) }
transformation orders -> sales { corresponding }
"""
MART = """
datasource feed {{ from = warehouse("{folder}", {source}); {fields} }}
cube totals {{ key region: char(9); amount: dec(17,3) }}
transformation feed -> totals {{ corresponding }}
"""
ORDERS = "delta = abr; key doc: int; region: char(9); amount: dec(12,3)"


def orders(*rows: str) -> str:
    return insert("orders", "doc,region,amount", *rows)


class DataMarts(unittest.TestCase):
    def setUp(self) -> None:
        self.centre = Site(self, CENTRE)
        self.centre.run(orders("1,NORTH,10", "2,SOUTH,20") + "refresh sales")

    def mart(self, source: str = "orders", fields: str = ORDERS) -> Site:
        return Site(self, MART.format(folder=self.centre.warehouse, source=source, fields=fields))

    def totals(self, mart: Site) -> list[str]:
        mart.run("refresh totals")
        return mart.rows("* from totals")

    def test_each_follows_at_its_own_pace(self) -> None:
        early, late = self.mart(), self.mart()
        of_cube = self.mart('"sales"', "delta = add; region: char(5); amount: dec(15,2)")
        complete = self.mart(fields=ORDERS.replace("abr", "full"))
        for mart in (early, late, of_cube, complete):
            self.assertEqual(self.totals(mart), ["NORTH,10.000", "SOUTH,20.000"])
        self.centre.run(orders("1,SOUTH,15"))
        self.assertEqual(self.totals(early), ["SOUTH,35.000"])
        self.centre.run("delete orders where doc == 2; refresh sales")
        for mart in (early, late, of_cube, complete):
            self.assertEqual(self.totals(mart), ["SOUTH,15.000"])
        self.assertIn("nothing new", early.run("load feed").stderr)
        self.assertEqual(late.rows("amount from feed"), ["-10.000", "-20.000", "10.000", "15.000", "20.000"])

    def test_the_centre_keeps_what_a_mart_has_yet_to_fetch(self) -> None:
        mart = self.mart()
        self.totals(mart)
        self.centre.run(orders("3,EAST,5") + 'refresh sales; purge orders.changelog, older_than: "0s"')
        self.assertIn("1 request of orders to fetch by feed", self.centre.status().stdout)
        self.assertEqual(self.totals(mart), ["EAST,5.000", "NORTH,10.000", "SOUTH,20.000"])

    def test_the_centre_rolls_back_only_after_the_mart(self) -> None:
        mart = self.mart()
        self.totals(mart)
        self.centre.run(orders("3,EAST,5"))
        self.totals(mart)
        self.assertIn(str(mart.warehouse), self.centre.run("rollback orders", status=1).stderr)
        mart.run("rollback feed, cascade: true")
        self.centre.run("rollback orders")
        self.assertEqual(self.totals(mart), ["NORTH,10.000", "SOUTH,20.000"])

    def test_a_mart_that_is_gone_holds_nothing_back(self) -> None:
        mart = self.mart()
        self.totals(mart)
        shutil.rmtree(mart.warehouse)
        self.centre.run("rollback orders, cascade: true")

    def test_a_centre_that_is_made_anew_is_noticed(self) -> None:
        mart = self.mart()
        self.totals(mart)
        shutil.rmtree(self.centre.warehouse)
        self.assertIn("there is no warehouse in", mart.run("load feed", status=1).stderr)
        self.centre.run(orders("7,WEST,1") + orders("8,WEST,1"))
        self.assertIn("restored or made anew", mart.run("load feed", status=1).stderr)

    def test_a_centre_that_is_still_empty_says_so(self) -> None:
        self.centre = Site(self, CENTRE)
        self.centre.run("print 1")
        self.assertIn("nothing has been loaded", self.mart().run("load feed", status=1).stderr)

    def test_a_declaration_that_does_not_suit_the_store_is_refused(self) -> None:
        for source, fields, cause in (
            ("order", ORDERS, "holds no order; it has orders, sales"),
            ("orders", ORDERS.replace("abr", "new"), "declare `delta = abr`"),
            ("orders", ORDERS.replace("12,3", "12,1"), "amount is dec(9,2)"),
            ("orders", ORDERS + "; plant: int", "has no field plant"),
            ("orders", ORDERS.replace("key doc: int; region", "doc: numc(9); key region"), "doc is in the key"),
        ):
            self.assertIn(cause, self.mart(source, fields).run("load feed", status=1).stderr)


if __name__ == "__main__":
    main()
