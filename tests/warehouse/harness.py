"""Runs the executable on a script and a warehouse in a temporary folder.

Each test program takes the executable, then the library built from file_trace.cpp, then unittest's arguments.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXECUTABLE = Path(sys.argv[1]).resolve()
TRACE_LIBRARY = next((Path(argument).resolve() for argument in sys.argv[2:3] if argument.endswith(".so")), None)
TIMEOUT_SECONDS = 60
BUSY_SECONDS = 0.25
SEPARATOR = "--"

type Result = subprocess.CompletedProcess[str]


def main() -> None:
    unittest.main(argv=[sys.argv[0], *sys.argv[3 if TRACE_LIBRARY else 2 :]])


def insert(target: str, header: str, *rows: str) -> str:
    """The statement that inserts these rows, whose cells are separated by commas."""
    lines = "".join(f"| {row.replace(',', ' | ')} |\n" for row in (header, *rows))
    return f"insert {target} {{\n{lines}}}\n"


def selects(*queries: str) -> str:
    return "".join(f'select {query}; print "{SEPARATOR}"\n' for query in queries)


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain until {what}")
        time.sleep(0.01)


class Background:
    """A command that goes on while the test does."""

    def __init__(self, command: list[str | Path], folder: Path) -> None:
        descriptor, self.log_file = tempfile.mkstemp(dir=folder, suffix=".log")
        self.process = subprocess.Popen(command, cwd=folder, stdout=descriptor, stderr=descriptor)
        os.close(descriptor)

    def log(self) -> str:
        return Path(self.log_file).read_text()

    def is_running(self) -> bool:
        return self.process.poll() is None

    def wait_for(self, text: str) -> None:
        wait_until(lambda: text in self.log() or not self.is_running(), f"the log says {text!r}")
        assert text in self.log(), f"it ended without saying {text!r}:\n{self.log()}"

    def stop_when_busy(self) -> None:
        """Suspend it once it has computed for longer than starting takes, and so must be inside its slow routine."""

        def seconds() -> float:
            fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
            return int(fields[11]) / os.sysconf("SC_CLK_TCK")

        wait_until(lambda: not self.is_running() or seconds() >= BUSY_SECONDS, "it is busy")
        assert self.is_running(), self.log()
        self.process.send_signal(signal.SIGSTOP)

    def finish(self) -> None:
        self.process.send_signal(signal.SIGCONT)
        assert self.process.wait(TIMEOUT_SECONDS) == 0, self.log()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Site:
    """A folder with a script, its input files and, alone in the folder `disk`, its warehouse."""

    def __init__(self, test: unittest.TestCase, script: str, parent: Path | None = None) -> None:
        self.test = test
        self.folder = Path(tempfile.mkdtemp(prefix="bwchain-test-", dir=parent)).resolve()
        test.addCleanup(shutil.rmtree, self.folder)
        self.disk = self.folder / "disk"
        self.disk.mkdir()
        self.warehouse = self.disk / "warehouse"
        self.declare(script)

    def declare(self, script: str) -> None:
        self.write("flow.chain", script)

    def write(self, name: str, *lines: str) -> None:
        (self.folder / name).write_text("\n".join(lines) + "\n")

    def call(self, *arguments: str | Path, status: int | None = 0, environment: dict[str, str] | None = None) -> Result:
        """Run the executable, which must end with `status` unless that is None."""
        result = subprocess.run(
            [EXECUTABLE, *arguments],
            cwd=self.folder,
            env=os.environ | (environment or {}),
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
        if status is not None and result.returncode != status:
            call = " ".join(map(str, arguments))
            raise AssertionError(f"status {result.returncode}, not {status}, from {call}\n{result.stderr}")
        return result

    def run_arguments(self, processes: str) -> list[str | Path]:
        return ["run", "flow.chain", "--warehouse", self.warehouse, "--format", "csv", "-e", processes]

    def run(self, processes: str, *flags: str, **options) -> Result:
        return self.call(*self.run_arguments(processes), *flags, **options)

    def start(self, processes: str, *flags: str) -> Background:
        background = Background([EXECUTABLE, *self.run_arguments(processes), *flags], self.folder)
        self.test.addCleanup(background.kill)
        return background

    def rows(self, query: str) -> list[str]:
        """The sorted result of `select QUERY`, as lines of CSV without the header."""
        return sorted(self.run(f"select {query}").stdout.splitlines()[1:])

    def status(self, *flags: str, **options) -> Result:
        return self.call("status", "flow.chain", "--warehouse", self.warehouse, *flags, **options)

    def check(self) -> None:
        self.status("--check")

    def segment_files(self) -> list[Path]:
        return sorted(self.warehouse.glob("segments/*"))

    def segment_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.segment_files())
