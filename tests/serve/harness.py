"""Runs `bwchain serve` on loopback, with a script and a warehouse in a temporary folder.

Each test program takes the executable, and then unittest's arguments.
"""

import http.client
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
import unittest
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

TIMEOUT_SECONDS = 60


def wait_until[T](condition: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain until {what}")
        time.sleep(0.01)
    return result


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)


class Server:
    """One `bwchain serve` of flow.chain in a folder. It is ready once it has been made."""

    def __init__(self, executable: Path, folder: Path, *flags: str, port: int = 0, token: str | None = None) -> None:
        environment = {name: value for name, value in os.environ.items() if name != "BWCHAIN_TOKEN"}
        descriptor, self.log_file = tempfile.mkstemp(dir=folder, prefix=".", suffix=".log")
        self.process = subprocess.Popen(
            [executable, "serve", "flow.chain", "--warehouse", "warehouse", "--port", str(port), *flags],
            cwd=folder,
            env=environment | ({"BWCHAIN_TOKEN": token} if token else {}),
            stdout=descriptor,
            stderr=descriptor,
        )
        os.close(descriptor)
        try:
            link = self.wait_for(r"(http://127\.0\.0\.1:(\d+)/(?:#token=(\S+))?)\s")
        except AssertionError:
            self.kill()
            raise
        self.link, self.port, self.token = link[1], int(link[2]), token or link[3]

    def log(self) -> str:
        return Path(self.log_file).read_text(errors="replace")

    def wait_for(self, pattern: str) -> re.Match[str]:
        """Waits until the log matches a regular expression."""
        wait_until(lambda: re.search(pattern, self.log()) or self.process.poll() is not None, f"it logs {pattern}")
        found = re.search(pattern, self.log())
        assert found, f"it ended without logging {pattern}:\n{self.log()}"
        return found

    def call(
        self,
        method: str,
        path: str,
        body: str | bytes | Iterable[bytes] | None = None,
        headers: dict[str, str | None] | None = None,
    ) -> Answer:
        """Sends the token, unless `headers` has another Authorization or None. An iterable body goes in chunks."""
        wanted = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)
        try:
            sent = {name: value for name, value in wanted.items() if value is not None}
            connection.request(method, path, body.encode() if isinstance(body, str) else body, sent)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))
        finally:
            connection.close()

    def get(self, path: str) -> Any:
        """The JSON of an answer that must be a success."""
        answer = self.call("GET", path)
        assert answer.status == 200, answer
        return answer.json

    def push(
        self, datasource: str, body: str | bytes | Iterable[bytes], kind: str = "text/csv", key: str | None = None
    ) -> Answer:
        return self.call("POST", f"/push/{datasource}", body, {"Content-Type": kind, "Idempotency-Key": key})

    def metrics(self) -> dict[str, float]:
        """By name and labels, as they are written."""
        answer = self.call("GET", "/metrics")
        assert answer.status == 200, answer
        samples = (line.rpartition(" ") for line in answer.text.splitlines() if not line.startswith("#"))
        return {name: float(value) for name, _, value in samples}

    def stop(self) -> int:
        """Asks it to stop, and gives its exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(TIMEOUT_SECONDS)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class ServeTest(unittest.TestCase):
    executable: ClassVar[Path]

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="bwchain-test-")))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(textwrap.dedent(text).lstrip("\n"))

    def serve(self, script: str | None = None, *flags: str, port: int = 0, token: str | None = None) -> Server:
        """Writes flow.chain if a script is given, and starts a server that ends with the test."""
        if script is not None:
            self.write("flow.chain", script)
        server = Server(self.executable, self.folder, *flags, port=port, token=token)
        self.addCleanup(server.kill)
        return server

    def bwchain(self, command: str, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs a command on the same script and warehouse."""
        words = [str(self.executable), command, "flow.chain", "--warehouse", "warehouse", *arguments]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def rows(self, query: str) -> list[str]:
        """The result of `select QUERY`, as lines of CSV without the header."""
        return self.bwchain("run", "--format", "csv", "-e", f"select {query}").stdout.splitlines()[1:]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(f"usage: {sys.argv[0]} BWCHAIN_EXECUTABLE [TEST...]")
    ServeTest.executable = Path(sys.argv.pop(1)).resolve()
    unittest.main()
