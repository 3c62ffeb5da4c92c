"""Every `chain` block of the README and the manual is a whole script, whose tests pass. So does the demo."""

import re

from harness import ROOT, CommandTest, main


def blocks():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(r"^```chain\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, block.start()) + 1
            yield f"{page.relative_to(ROOT)}:{line}", block[1]


class Manual(CommandTest):
    def test_scripts(self):
        scripts = dict(blocks())
        self.assertTrue(scripts)
        for place, script in scripts.items():
            with self.subTest(place):
                self.write("block.chain", script)
                self.bwchain("check", "block.chain")
                if re.search(r'^test "', script, re.MULTILINE):
                    self.bwchain("test", "block.chain")

    def test_the_demo_runs_to_its_end(self):
        done = self.bwchain("run", ROOT / "examples/sales/sales.chain", "--format", "csv")
        self.assertTrue(done.stdout.endswith("202602,VALVES,2,5,908.00\n"), done.stdout)


if __name__ == "__main__":
    main()
