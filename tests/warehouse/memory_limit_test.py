"""`--memory-limit` turns a want of memory into a failed process."""

import unittest

import orders
from harness import Site, main

HOARDING = orders.SCRIPT.replace(
    "    return quantity\n",
    """    var hoard = table { key n: int; filler: string }
    for n in 1..30000000 { append hoard { n = n; filler = "forty characters that take up some room." } }
    return count(hoard)
""",
)


class MemoryLimit(unittest.TestCase):
    def test_a_process_that_needs_more_fails_cleanly(self) -> None:
        site = Site(self, HOARDING)
        orders.deliver(site, 1)
        site.run("load items")
        self.assertIn("MiB of memory", site.run("run to_orders", "--memory-limit", "256MiB", status=1).stderr)
        self.assertEqual(site.rows("status from orders.requests"), ["red"])
        site.check()
        site.declare(orders.SCRIPT)
        site.run(orders.PASS_ON, "--memory-limit", "256MiB")
        self.assertEqual(site.rows("count(*) from orders"), ["40"])

    def test_a_size_that_makes_no_sense_is_a_wrong_call(self) -> None:
        site = Site(self, orders.SCRIPT)
        for size in ("plenty", "2 elephants", "-1GiB"):
            self.assertIn("--memory-limit", site.run("print 1", f"--memory-limit={size}", status=2).stderr)


if __name__ == "__main__":
    main()
