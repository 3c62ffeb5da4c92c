"""Every version opens the committed warehouse of format 1, and can go on with it."""

import shutil
import unittest

from harness import HERE, Site, main

FIXTURE = HERE / "format-1"


class Format1(unittest.TestCase):
    def setUp(self) -> None:
        self.site = Site(self, (FIXTURE / "expected.chain").read_text())
        shutil.copytree(FIXTURE / "warehouse", self.site.warehouse)
        for name in ("stores.chain", "items_4.csv"):
            shutil.copy(FIXTURE / name, self.site.folder)

    def test_it_holds_what_was_stored(self) -> None:
        self.site.check()
        self.site.run("run as_stored")

    def test_it_takes_a_further_delta(self) -> None:
        self.site.run("run further_delta")
        self.site.check()

    def test_its_requests_can_be_rolled_back(self) -> None:
        self.site.run("run undoing")
        self.site.check()


if __name__ == "__main__":
    main()
