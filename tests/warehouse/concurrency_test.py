"""Several processes on one warehouse."""

import unittest

import orders
from harness import Background, Site, insert, main

SCRIPT = (
    orders.SCRIPT.replace("    return quantity\n", "    return after_steps(steps, quantity)\n")
    + """
parameter steps: int = 0

function after_steps(limit: int, value: int) -> int {
  var noise: int = 1
  for step in 1..limit { noise = (noise * 48271 + value) mod 2147483647 }
  return if noise < 0 then 0 else value
}

datastore notes { key id: int; note: char(9) }
"""
)
FOR_A_WHILE = "steps=8000000"
FOR_EVER = f"steps={10**17}"


class Concurrency(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, SCRIPT)
        orders.run_nights(self.site, 1)
        orders.deliver(self.site, 2)
        self.site.run("load items")

    def busy_writer(self) -> Background:
        writer = self.site.start("run to_orders", "--set", FOR_EVER)
        writer.stop_when_busy()
        return writer

    def assert_like_one_process(self, nights: int) -> None:
        alone = Site(self, SCRIPT)
        orders.run_nights(alone, nights)
        self.assertEqual(self.site.run(orders.EVERYTHING).stdout, alone.run(orders.EVERYTHING).stdout)
        self.site.check()

    def test_readers_do_not_wait_for_a_writer(self) -> None:
        before = self.site.run(orders.EVERYTHING).stdout
        self.busy_writer()
        result = self.site.run(orders.EVERYTHING)
        self.assertEqual(result.stdout, before)
        self.assertNotIn("waiting for", result.stderr)
        self.site.check()
        self.site.call("backup", "flow.chain", "copy", "--warehouse", self.site.warehouse)

    def test_a_reader_keeps_its_snapshot_while_its_rows_are_rolled_back(self) -> None:
        query = "doc from orders where after_steps(steps, doc) > 0 union all select quantity from sales"
        expected = self.site.rows(query)
        reader = self.site.start(f"select {query}", "--set", FOR_A_WHILE, "--quiet", "--threads", "1")
        reader.stop_when_busy()
        self.assertNotIn("waiting for", self.site.run("rollback orders, cascade: true").stderr)
        self.assertEqual(self.site.rows(query), [])
        reader.finish()
        self.assertEqual(sorted(reader.log().splitlines()[1:]), expected)

    def test_writers_of_different_objects_run_side_by_side(self) -> None:
        writer = self.busy_writer()
        result = self.site.run(insert("notes", "id,note", "1,kept") + "compress sales")
        self.assertNotIn("waiting for", result.stderr)
        writer.kill()
        self.assertEqual(self.site.rows("* from notes"), ["1,kept"])
        self.site.check()

    def test_a_slow_writer_commits_after_another_has_come_and_gone(self) -> None:
        writer = self.site.start("run to_orders", "--set", FOR_A_WHILE, "--threads", "1")
        writer.stop_when_busy()
        self.site.run(insert("notes", "id,note", "1,kept"))
        writer.finish()
        self.site.run(orders.PASS_ON)
        self.assertEqual(self.site.rows("* from notes"), ["1,kept"])
        numbers = self.site.rows("request from notes.requests") + self.site.rows("request from orders.requests")
        self.assertEqual(len(set(numbers)), len(numbers))
        self.assert_like_one_process(nights=2)

    def test_a_second_writer_waits_and_goes_on_when_the_holder_is_killed(self) -> None:
        holder = self.busy_writer()
        second = self.site.start(orders.PASS_ON)
        second.wait_for("waiting for")
        self.assertRegex(second.log(), rf"waiting for.*\b{holder.process.pid}\b")
        self.assertEqual(self.site.rows("doc from orders.inbound"), [])
        self.assertTrue(second.is_running())
        holder.kill()
        second.finish()
        self.assert_like_one_process(nights=2)

    def test_two_activations_that_start_at_once_apply_the_request_once(self) -> None:
        self.site.run("run to_orders")
        orders.deliver(self.site, 3)
        self.site.run("load items")
        holder = self.busy_writer()
        activations = [self.site.start("activate orders") for _ in range(2)]
        for activation in activations:
            activation.wait_for("waiting for")
        holder.kill()
        for activation in activations:
            activation.finish()
        self.assertEqual(sorted("nothing" in activation.log() for activation in activations), [False, True])
        self.site.run(f"run to_sales; {orders.PASS_ON}")
        self.assert_like_one_process(nights=3)

    def test_whole_nights_that_race_on_a_new_warehouse_load_everything_once(self) -> None:
        for _ in range(5):
            self.site = Site(self, SCRIPT)
            orders.deliver(self.site, 1, faulty=True)
            for racer in [self.site.start(orders.NIGHT) for _ in range(4)]:
                racer.finish()
            self.assert_like_one_process(nights=1)


if __name__ == "__main__":
    main()
