"""The source system is stored with the warehouse, and goes on from one call to the next."""

import unittest

from harness import Site, main

SCRIPT = """
system erp {
  table docs { key doc: int; amount: int }
  extractor images { from = docs; delta = abr }
}
datasource feed { from = erp.images }
datastore orders { key doc: int; amount: int }
transformation feed -> orders { corresponding }
"""
POST = 'post erp.docs, from: csv("docs.csv")'

RAISE = "update erp.docs { amount = amount + 1 }"


class SourceSystem(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, SCRIPT)
        self.site.write("docs.csv", "doc,amount", "1,10", "2,20")
        self.site.run(f"{POST}; collect erp.images")

    def test_a_mirror_initialisation_one_call_at_a_time(self) -> None:
        for step in (
            "load feed, hold: true",
            "enable_delta feed",
            "mirror erp, name: copy",
            "update erp.docs { amount = amount + 1 }",
            "fill_setup copy.images",
            "process feed, on: copy",
            "adopt feed, from: copy",
            "collect erp.images",
            "refresh orders",
        ):
            self.site.run(step)
            self.site.check()
        self.assertEqual(self.site.rows("* from orders"), ["1,11", "2,21"])
        self.assertEqual(self.site.rows("* from copy.docs"), ["1,10", "2,20"])
        self.assertIn("there is no mirror cpy", self.site.run("fill_setup cpy.images", status=1).stderr)

    def test_a_collective_run_makes_units_of_ten_thousand_changes(self) -> None:
        self.site.write("docs.csv", "doc,amount", *(f"{doc},1" for doc in range(25_000)))
        self.site.run(f"load feed, mode: init_without_data; {POST}")
        self.assertIn("25,002 records to collect", self.site.status().stdout)
        self.site.run("collect erp.images")
        self.assertEqual(
            self.site.rows('count(*) from feed.queue where rocancel != "X" group by luw'), ["10000", "10000", "5000"]
        )

    def test_queues_follow_a_new_field(self) -> None:
        self.site.run("fill_setup erp.images; load feed; delete erp.docs where doc == 1")
        self.site.declare(SCRIPT.replace("amount: int", "note: string; amount: dec(21,2)"))
        self.site.run('update erp.docs { note = "new" }; collect erp.images; refresh orders; verify orders')
        self.assertEqual(self.site.rows("* from orders"), ["2,new,20.00"])

    def test_a_script_without_the_extractor_cannot_post_past_it(self) -> None:
        self.site.declare("system erp { table docs { key doc: int; amount: int } }")
        self.assertIn("the extractor images has captured", self.site.run("delete erp.docs", status=1).stderr)
        self.site.run("delete erp.docs, force: true")

    def test_a_subscriber_is_protected_before_the_first_posting_that_its_extractor_sees(self) -> None:
        later = SCRIPT.replace("  extractor", "  extractor later { from = docs; delta = aim }\n  extractor")
        for subscription in ("load more", "enable_delta more"):
            self.site.declare(later + "datasource more { from = erp.later }")
            self.site.run(subscription)
            self.site.declare(SCRIPT)
            self.assertIn("the extractor later has captured", self.site.run("delete erp.docs", status=1).stderr)
            self.site.run("update erp.docs, force: true { amount = amount + 1 }")

    def test_postings_that_wait_are_sent_under_a_mode_with_no_collective_run(self) -> None:
        for capture in ("aim; update = direct", "pointers"):
            for posting, amount in (("", 11), (f"{RAISE};", 12)):
                site = Site(self, SCRIPT.replace("abr", "aim"))
                site.write("docs.csv", "doc,amount", "1,10")
                site.run(f"{POST}; collect erp.images; refresh orders; {RAISE}")
                site.declare(SCRIPT.replace("abr", capture))
                site.run(f"{posting} refresh orders")
                self.assertEqual(site.rows("* from orders"), [f"1,{amount}"])

    def test_a_delta_is_refused_once_its_select_has_changed(self) -> None:
        self.site.declare(SCRIPT.replace("= docs", "= (select * from docs where doc < 2)"))
        self.site.run(f"fill_setup erp.images; refresh orders; {RAISE}; collect erp.images")
        self.site.declare(SCRIPT.replace("= docs", "= (select *\n from docs where doc<2)"))
        self.site.run("refresh orders")
        self.site.declare(SCRIPT.replace("= docs", "= (select * from docs where doc <= 1)"))
        self.assertIn("has changed since request", self.site.run("load feed", status=1).stderr)
        self.site.run(f"load feed, force: true; {RAISE}; collect erp.images; refresh orders")
        self.assertEqual(self.site.rows("* from orders"), ["1,12"])

    def test_a_queue_does_not_take_over_from_a_generic_delta(self) -> None:
        site = Site(self, SCRIPT.replace("abr", "generic(amount)"))
        site.write("docs.csv", "doc,amount", "1,10")
        site.run(f"{POST}; refresh orders; {RAISE}")
        site.declare(SCRIPT.replace("abr", "aim"))
        self.assertIn("has changed since request", site.run("load feed", status=1).stderr)

    def test_a_sum_that_is_declared_later_does_not_get_a_repair(self) -> None:
        self.site.run("fill_setup erp.images; load feed; load feed, mode: repair")
        self.site.declare(
            SCRIPT + "cube totals { key doc: int; amount: int }\ntransformation feed -> totals { corresponding }"
        )
        self.assertIn("would be summed twice", self.site.run("run feed -> totals", status=1).stderr)


if __name__ == "__main__":
    main()
