"""Does what a page of the manual tells its reader to do, block by block, in the test's folder.

| a block | is |
|---|---|
| after "... save ... as `FILE`:" or "... add ... to `FILE`:" | written or appended there, for later commands |
| any other `chain` | a whole script; its tests and processes run; with no test, so do its chains and loads |
| `sh` | commands, which must succeed |
| `console` | commands after `$ `, each with all its output; `...` stands for any text, and times may differ |

The lines that a `bwchain repl` shows after `bw> ` and `... ` are typed on a terminal.
A `bwchain serve` goes on in the background, on a free port that stands in for 8470.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from harness import ROOT, TIMEOUT_SECONDS, CommandTest
from terminal import Terminal

# These build or install, change the machine, or wait for a person.
NOT_RUN = re.compile(r"^(make|git|sudo) |--watch")
SHOWS_FAILURE = re.compile(r"\berror:|^FAIL", re.MULTILINE)
DEFAULT_ADDRESS = "127.0.0.1:8470"


def without_times(output):
    output = re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d", "TIME", output)
    output = re.sub(r"\d+\.\d{3}" if "| seconds " in output else r"\d+\.\d+(?= m?s\b)", "SECONDS", output)
    return "".join(line.rstrip() + "\n" for line in output.strip("\n").splitlines())


def is_as_shown(output, shown):
    lines = without_times(shown).splitlines()
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in lines
    )
    return re.fullmatch(pattern, without_times(output)) is not None


def commands(block):
    """Each command, with the output that the page shows for it or None."""
    text = block.text.replace("\\\n", "")
    if block.language == "sh":
        return [(line, None) for line in text.splitlines() if line and not line.startswith("#")]
    before, *entries = re.split(r"^\$ ", text, flags=re.MULTILINE)
    assert not before, f"{block.place}: a console block starts with `$ `"
    return [tuple(entry.split("\n", 1)) for entry in entries]


class PageReader(CommandTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        self.scratch = self.folder
        self.folder = self.scratch / "reader"
        self.folder.mkdir()
        self.address = self.token = None
        self.transcript = ""
        path = os.pathsep.join([str(self.executable.parent), str(Path(sys.executable).parent), os.defpath])
        self.environment = {"PATH": path, "HOME": str(self.scratch), "TZ": "UTC", "LC_ALL": "C.UTF-8"}

    def follow(self, page):
        unused = None
        for block in page.blocks():
            if saved := re.search(r"\b(?:(save)d?\b.* as|add\b.* to) `([\w/.-]+\.\w+)`:$", block.lead, re.IGNORECASE):
                self.save(block, self.folder / saved[2], appends=not saved[1])
                unused = block.place
            elif block.language == "chain":
                self.run_script(block)
            elif block.language in ("sh", "console"):
                for command, shown in commands(block):
                    self.run_command(block.place, command, shown)
                unused = None
            else:
                self.assertFalse(block.text.startswith("$ "), f"{block.place}: make it a console block")
                self.assertNotEqual(block.language, "csv", f"{block.place}: say what to save it as")
        self.assertIsNone(unused, "no command follows this file")

    def save(self, block, path, appends):
        self.assertTrue(path.exists() or not appends, f"{block.place}: there is no {path.name} to add to")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a" if appends else "w", encoding="utf-8") as file:
            file.write("\n" + block.text if appends else block.text)

    def run_script(self, block):
        self.write("example.chain", block.text)
        if re.search(r'^test "', block.text, re.MULTILINE):
            calls = ["test example.chain", "run example.chain"]
        else:
            chains = re.findall(r"^chain (\w+)", block.text, re.MULTILINE)
            sources = re.findall(r"^datasource (\w+) \{\s*from = (?!push)", block.text, re.MULTILINE)
            calls = ["run example.chain", *(f"run example.chain {chain}" for chain in chains)]
            calls += [f"run example.chain -e 'load {source}'" for source in sources]
        for call in calls:
            self.run_command(block.place, f"bwchain {call}")
        (self.folder / "example.chain").unlink()

    def run_command(self, place, command, shown=None):
        if NOT_RUN.search(command):
            return
        if re.search(r" examples\b", command):
            shutil.copytree(ROOT / "examples", self.folder / "examples", dirs_exist_ok=True)
        command = command.replace("build/release/bin/", "").replace(" /tmp/", f" {self.scratch}/")
        if DEFAULT_ADDRESS in command:
            self.assertIsNotNone(self.address, f"{place}: the page has started no server")
            command = f"BWCHAIN_TOKEN={self.token}; " + command.replace(DEFAULT_ADDRESS, self.address)

        if folder := re.fullmatch(r"cd (\S+)", command):
            self.folder /= folder[1]
        elif shown and shown.startswith("bw> "):
            self.converse(place, command, shown)
        elif command.startswith("bwchain serve "):
            self.serve(place, command, shown)
        else:
            status, output = self.shell(command)
            if shown is not None:
                self.assert_as_shown(place, output, shown)
            self.assertEqual(status != 0, bool(SHOWS_FAILURE.search(shown or "")), f"{place}: {command}\n{output}")

    def converse(self, place, command, shown):
        terminal = Terminal([self.executable, *command.split()[1:]], self.folder, columns=120)
        self.addCleanup(terminal.close)
        terminal.read_until(r"bw> \Z")
        parts = re.split(r"^(bw> |\.\.\. )(.*)\n", shown, flags=re.MULTILINE)
        for typed, answer, prompt in zip(parts[2::3], parts[3::3], [*parts[4::3], "bw> "], strict=True):
            self.assert_as_shown(place, "\n".join(terminal.enter(typed, prompt)), answer)

    def assert_as_shown(self, place, output, shown):
        if not is_as_shown(output, shown):
            self.assertEqual(without_times(shown), without_times(output), place)

    def start_shell(self, command, output):
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        arguments = ["bash", "-o", "pipefail", "-c", command]
        process = self.enterContext(subprocess.Popen(arguments, cwd=self.folder, env=self.environment, **streams))
        self.addCleanup(process.kill)
        return process

    def shell(self, command):
        """Its status, and both its streams as a terminal shows them."""
        process = self.start_shell(command, subprocess.PIPE)
        output, _ = process.communicate(timeout=TIMEOUT_SECONDS)
        self.transcript += output
        return process.returncode, output

    def serve(self, place, command, shown):
        log = self.scratch / "server.log"
        with log.open("w") as output:
            server = self.start_shell("exec " + command.replace(" serve ", " serve --port 0 "), output)
        deadline = time.monotonic() + TIMEOUT_SECONDS / 4
        while True:
            output = log.read_text()
            if link := re.search(r"http://(127\.0\.0\.1:\d+)/#token=(\w+)\n", output):
                self.address, self.token = link.groups()
                output = output.replace(self.address, DEFAULT_ADDRESS)
                if shown is None or is_as_shown(output, shown + "...\n"):
                    return
            self.assertTrue(server.poll() is None and time.monotonic() < deadline, f"{place}: it printed\n{output}")
            time.sleep(0.01)
