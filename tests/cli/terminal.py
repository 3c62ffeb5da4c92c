"""Runs a program on a pseudo-terminal, and keeps what a person would see there."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time

PATIENCE_SECONDS = 60
CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z@]|[\r\a\b]")


class Terminal:
    def __init__(self, command, folder, columns=80, lines=24):
        self.descriptor, follower = os.openpty()
        fcntl.ioctl(follower, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        environment = {"TERM": "xterm", "HOME": str(folder), "LANG": "C"}
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=follower,
            stdout=follower,
            stderr=follower,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(follower)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.descriptor)

    def send(self, keys):
        os.write(self.descriptor, keys.encode())

    def read_until(self, pattern):
        """All that has been shown since the last call, once the pattern is in it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        shown = b""
        while not re.search(pattern, text := CONTROL.sub("", shown.decode(errors="replace"))):
            if not select.select([self.descriptor], [], [], max(0, deadline - time.monotonic()))[0]:
                raise TimeoutError(f"{pattern!r} is not in {text!r}")
            shown += os.read(self.descriptor, 1 << 16)
        return text

    def enter(self, keys, prompt="bw> "):
        """The lines between the typed one and the next prompt."""
        self.send(keys + "\r")
        return self.read_until(rf"\n{re.escape(prompt)}\Z").split("\n")[1:-1]
