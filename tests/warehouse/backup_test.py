"""`bwchain backup` makes a consistent copy that stands on its own."""

import shutil
import unittest

import orders
from harness import Result, Site, main


class Backup(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, orders.SCRIPT)
        orders.run_nights(self.site, 2)

    def back_up(self, folder: str, status: int = 0) -> Result:
        return self.site.call("backup", "flow.chain", folder, "--warehouse", self.site.warehouse, status=status)

    def test_the_copy_takes_over_from_a_lost_warehouse(self) -> None:
        site = self.site
        self.back_up("copy")
        orders.deliver(site, 3)
        expected = site.run(f"{orders.NIGHT}\n{orders.EVERYTHING}").stdout
        shutil.rmtree(site.warehouse)
        site.warehouse = site.folder / "copy"
        site.check()
        self.assertEqual(site.run(f"{orders.NIGHT}\n{orders.EVERYTHING}").stdout, expected)

    def test_damage_to_the_warehouse_does_not_reach_the_copy(self) -> None:
        self.back_up("copy")
        for file in self.site.segment_files():
            file.chmod(0o600)
            file.write_bytes(b"")
        self.site.warehouse = self.site.folder / "copy"
        self.site.check()

    def test_a_damaged_warehouse_is_not_copied_in_silence(self) -> None:
        file = self.site.segment_files()[0]
        content = file.read_bytes()
        file.unlink()
        file.write_bytes(bytes(len(content)))
        self.assertIn(file.name, self.back_up("copy", status=1).stderr)

    def test_a_folder_that_holds_something_is_left_alone(self) -> None:
        self.back_up("copy")
        before = {file: file.read_bytes() for file in (self.site.folder / "copy").rglob("*") if file.is_file()}
        result = self.site.call("backup", "flow.chain", "copy", "--warehouse", self.site.warehouse, status=None)
        self.assertIn(result.returncode, (1, 2))
        self.assertIn("copy", result.stderr)
        self.assertEqual({file: file.read_bytes() for file in before}, before)

    def test_while_loads_and_upkeep_go_on(self) -> None:
        site, days = self.site, range(3, 33)
        for day in days:
            orders.deliver(site, day)
        upkeep = 'purge items, older_than: "0s"; purge orders.changelog, older_than: "0s"; compress sales'
        loader = site.start(
            "".join(f'load items, file: "items_{day}.csv"; {orders.PASS_ON}; {upkeep}\n' for day in days)
        )
        copies = []
        while loader.is_running() and len(copies) < 12:
            copies.append(f"copy_{len(copies)}")
            self.back_up(copies[-1])
        loader.finish()
        self.assertNotIn("waiting for", loader.log())
        catch_up = (
            f"{orders.PASS_ON}; {orders.NIGHT}; select * from orders order by doc; select * from sales order by region"
        )
        expected = site.run(catch_up).stdout
        self.assertTrue(copies)
        for copy in copies:
            site.warehouse = site.folder / copy
            site.check()
            self.assertEqual(site.run(catch_up).stdout, expected)


if __name__ == "__main__":
    main()
