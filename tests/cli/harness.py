"""Runs the executable that the command line names, in a folder that each test has to itself."""

import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 120


class CommandTest(unittest.TestCase):
    executable: Path

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    def bwchain(self, *arguments, status=0):
        command = [self.executable, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def start(self, *arguments, **streams):
        """Starts bwchain, and ends it with the test if it is still running then."""
        process = self.enterContext(subprocess.Popen([self.executable, *arguments], cwd=self.folder, **streams))
        self.addCleanup(process.kill)
        return process

    def assert_mentions(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)


def main():
    if len(sys.argv) < 2:
        sys.exit(f"usage: {sys.argv[0]} BWCHAIN_EXECUTABLE [TEST...]")
    CommandTest.executable = Path(sys.argv.pop(1)).resolve()
    unittest.main()
