"""Drives the system's Chromium, headless, through its WebDriver."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).parents[1] / "serve"))

from harness import TIMEOUT_SECONDS, wait_until

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
]
ENTER, RIGHT = "\ue007", "\ue014"


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH; Debian has chromium and chromium-driver")


class Browser:
    def __enter__(self) -> "Browser":
        self.folder = tempfile.TemporaryDirectory(prefix="bwchain-browser-", ignore_cleanup_errors=True)
        log = Path(self.folder.name) / "driver.log"
        with log.open("w") as output:
            self.driver = subprocess.Popen([program("chromedriver"), "--port=0"], stdout=output, stderr=output)
        try:
            started = wait_until(lambda: re.search(r"successfully on port (\d+)\.", log.read_text()), "it listens")
            self.address = f"http://127.0.0.1:{started[1]}/session"
            # Chromium's sandbox does not work for root.
            flags = [*FLAGS, f"--user-data-dir={self.folder.name}/profile", *["--no-sandbox"] * (os.geteuid() == 0)]
            wanted = {
                "goog:chromeOptions": {"binary": program("chromium"), "args": flags},
                "goog:loggingPrefs": {"browser": "ALL"},
            }
            self.address += "/" + self.send("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except BaseException:
            self.end_driver()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.send("", method="DELETE")
        finally:
            self.end_driver()

    def end_driver(self) -> None:
        self.driver.terminate()
        self.driver.wait()
        self.folder.cleanup()

    def send(self, path: str, body: Any = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, method=method)
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with without_proxy.open(request, timeout=TIMEOUT_SECONDS) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(json.load(error)["value"]["message"]) from None

    def open(self, address: str) -> None:
        self.send("/url", {"url": address})

    def run(self, script: str, *arguments: Any) -> Any:
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": size})

    def texts(self, selector: str) -> list[str]:
        return self.run("return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector)

    def find(self, selector: str, text: str = "") -> Any:
        """Waits for an element that has the text in it."""
        script = "return [...document.querySelectorAll(arguments[0])].find((e) => e.textContent.includes(arguments[1]))"
        try:
            return wait_until(lambda: self.run(script, selector, text), f"`{selector}` shows `{text}`")
        except AssertionError as error:
            raise AssertionError(f"{error}:\n{self.run('return document.body.innerText')}\n{self.errors()}") from None

    def click(self, selector: str, text: str = "") -> None:
        (element,) = self.find(selector, text).values()
        self.send(f"/element/{element}/click", {})

    def double_click(self, selector: str) -> None:
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        moves = [{"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}, *click, *click]
        self.send("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": moves}]})

    def type(self, selector: str, keys: str) -> None:
        (element,) = self.find(selector).values()
        self.send(f"/element/{element}/value", {"text": keys})

    def errors(self) -> list[str]:
        """What the console has had since the last call."""
        entries = self.send("/se/log", {"type": "browser"})
        return [entry["message"] for entry in entries if entry["level"] in ("SEVERE", "WARNING")]

    def screenshot(self) -> bytes:
        return base64.b64decode(self.send("/screenshot"))
