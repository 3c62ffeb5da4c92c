"""`bwchain fmt` lays scripts out evenly, and changes nothing else."""

import random
import re
import subprocess

from harness import ROOT, CommandTest, main

TOKEN = re.compile(r"""\|.*\||#.*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|`[^`\n]*`|\d+\.\d+|\w+|[-+=!<>]=|[-=]>|\.\.|\S""")
CELL = re.compile(r'[ \t]*("(?:[^"]|"")*"|[^|]*?)[ \t]*\|')

UNTIDY = """

cube c{key a : char( 4 ) # first
long_name:dec(9, 2)   # second
}


test "t"{
insert c{
|a|long_name|
| "x|y"|-1|
}
expect(select count( * ) from c)>- c [ "x" ] . long_name-1
select a,
long_name
from c
}"""

TIDY = """cube c { key a: char(4)  # first
  long_name: dec(9,2)    # second
}

test "t" {
  insert c {
    | a     | long_name |
    | "x|y" | -1        |
  }
  expect (select count(*) from c) > -c["x"].long_name - 1
  select a,
      long_name
    from c
}
"""


def content(text):
    """The tokens, cells and comments of each line that has any."""
    lines = [TOKEN.findall(line) for line in text.split("\n") if line.strip()]
    return [[CELL.findall(token[1:]) if token[0] == "|" else token.rstrip() for token in line] for line in lines]


def disturbed(text, choice):
    def blanks():
        return choice.choice([" ", "   ", "\t"])

    def written(token):
        if token[0] != "|":
            return token
        return "|" + "".join(f"{blanks()}{cell}{blanks()}|" for cell in CELL.findall(token[1:]))

    return "\n".join("".join(blanks() + written(token) for token in TOKEN.findall(line)) for line in text.split("\n"))


class Fmt(CommandTest):
    def test_layout_keeps_line_ends_and_byte_order_mark(self):
        for start, end in [("", "\n"), ("\ufeff", "\r\n")]:
            path = self.write("a.chain", b"")
            path.write_bytes((start + UNTIDY.replace("\n", end)).encode())
            self.assertEqual(self.bwchain("fmt", "--check", status=1).stdout, "a.chain\n")
            self.bwchain("fmt")
            self.assertEqual(path.read_bytes().decode(), start + TIDY.replace("\n", end))

    def test_standard_input(self):
        done = subprocess.run([self.executable, "fmt", "-"], input=UNTIDY, capture_output=True, text=True, check=True)
        self.assertEqual(done.stdout, TIDY)

    def test_a_syntax_error_leaves_only_that_script_untouched(self):
        broken, sound = self.write("a.chain", "cube  c {"), self.write("b.chain", "print  1")
        self.assert_mentions(self.bwchain("fmt", status=2).stderr, "a.chain:1:9", "never closed")
        self.assertEqual((broken.read_text(), sound.read_text()), ("cube  c {", "print 1\n"))

    def test_links_and_permissions_stay(self):
        real = self.write("real.txt", "print  1")
        real.chmod(0o660)
        (self.folder / "link.chain").symlink_to(real)
        self.bwchain("fmt", "link.chain")
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), ("print 1\n", 0o660))

    def test_the_examples_are_formatted(self):
        self.bwchain("fmt", "--check", ROOT / "examples")

    def test_it_keeps_the_content_and_is_idempotent(self):
        folders = ["bench", "examples", "stdlib", "tests/scripts", "tests/warehouse"]
        scripts = [path.read_text() for folder in folders for path in sorted((ROOT / folder).rglob("*.chain"))]
        self.assertTrue(scripts)
        choice = random.Random(1)
        texts = scripts + [disturbed(script, choice) for script in scripts]
        paths = [self.write(f"{number}.chain", text.encode()) for number, text in enumerate(texts)]
        self.bwchain("fmt")
        self.bwchain("fmt", "--check")
        for path, script in zip(paths, scripts * 2, strict=True):
            self.assertEqual(content(path.read_text()), content(script))


if __name__ == "__main__":
    main()
