"""`bwchain init`. The test of the manual follows the README that it writes."""

import subprocess

from harness import ROOT, TIMEOUT_SECONDS, CommandTest, main

FILES = [".gitignore", "README.md", "data/orders_1.csv", "data/products.csv", "sales.chain"]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Init(CommandTest):
    def test_it_writes_the_starter_into_a_new_folder(self):
        self.bwchain("init", "new/shop")
        starter = {name: (ROOT / "examples/starter" / name).read_bytes() for name in FILES}
        self.assertEqual(contents(self.folder / "new/shop"), starter)

    def test_the_commands_that_it_prints_run_the_chain_and_the_test(self):
        for folder in "shop", "Jo's $hop/", "-shop", ".":
            with self.subTest(folder):
                lines = self.bwchain("init", "--", folder).stdout.splitlines()
                commands = [line for line in lines if line.startswith("  ")]
                self.assertEqual(len(commands), 2 if folder == "." else 3)
                done = subprocess.run(
                    ["sh", "-ec", "\n".join(commands)],
                    cwd=self.folder,
                    env={"PATH": f"{self.executable.parent}:/bin"},
                    capture_output=True,
                    encoding="utf-8",
                    timeout=TIMEOUT_SECONDS,
                )
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assert_mentions(done.stdout, " passed, 0 failed")
                self.assertEqual(
                    (self.folder / folder / "out/by_category.csv").read_text().splitlines(),
                    ["month,category,amount", "202603,BIKES,1939.00", "202603,GEAR,119.80", "202604,GEAR,73.50"],
                )

    def test_other_files_stay(self):
        self.write("shop/data/mine.csv", "a\n")
        self.bwchain("init", "shop")
        self.assertEqual(set(contents(self.folder / "shop")), {*FILES, "data/mine.csv"})

    def test_a_file_in_its_way_stops_it_before_it_writes(self):
        self.write("shop/README.md", "mine")
        self.write("shop/sales.chain", "")
        self.assert_mentions(self.bwchain("init", "shop", status=1).stderr, "README.md, sales.chain", "nothing")
        self.assertEqual(contents(self.folder / "shop"), {"README.md": b"mine", "sales.chain": b""})

    def test_it_does_not_write_through_a_dangling_link(self):
        (self.folder / "sales.chain").symlink_to("elsewhere")
        self.assert_mentions(self.bwchain("init", ".", status=1).stderr, "sales.chain")
        self.assertEqual(contents(self.folder), {})

    def test_a_failure_leaves_none_of_its_files(self):
        self.write("shop/data", "a file")
        self.assert_mentions(self.bwchain("init", "shop", status=1).stderr, "cannot make the folder shop/data")
        self.assertEqual(contents(self.folder / "shop"), {"data": b"a file"})

    def test_it_needs_a_folder(self):
        self.bwchain("init", status=2)
        self.bwchain("init", "", status=2)
        self.bwchain("init", "one", "two", status=2)
        self.assertEqual(contents(self.folder), {})


if __name__ == "__main__":
    main()
