"""browse.py PAGE STEP...: opens a page in headless Chromium, and takes the steps in turn.

A step is `key:NAME` or `key:Shift+NAME` (presses it), `text:SELECTOR` (prints the text of the elements that
match, with | between), `js:EXPRESSION` (prints its value) or `png:FILE` (saves a screenshot).
An error in the page's script gives exit status 1.
"""

import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --hide-scrollbars --remote-debugging-pipe""".split()
KEY_CODES = {"End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
WIDTH = 1200


class Browser:
    """Speaks the DevTools protocol, which Chromium reads on descriptor 3 and writes on 4."""

    def __init__(self, profile: str) -> None:
        program = shutil.which("chromium") or sys.exit("there is no chromium on the PATH")
        flags = FLAGS + [f"--user-data-dir={profile}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        text = bytearray()
        while (byte := self.process.stdout.read(1)) != b"\0":
            text += byte or sys.exit("Chromium has stopped")
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: object) -> Any:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode())
        self.process.stdin.write(b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            pass
        return message["result"] if "result" in message else sys.exit(f"{method}: {message}")

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        return sys.exit(str(answer)) if "exceptionDetails" in answer else answer["result"].get("value")

    def resize(self, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=WIDTH, height=height, deviceScaleFactor=1, mobile=False)

    def open(self, page: Path) -> None:
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        self.call("Runtime.enable")
        self.call("Page.enable")
        self.resize(800)
        self.events.clear()
        self.call("Page.navigate", url=page.resolve().as_uri())
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self.receive()

    def take(self, step: str) -> None:
        kind, _, argument = step.partition(":")
        if kind == "key":
            key = argument.removeprefix("Shift+")
            for event in ("rawKeyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=event, key=key, modifiers=0 if key == argument else 8,
                          windowsVirtualKeyCode=KEY_CODES.get(key, 0))
        elif kind == "text":
            found = f"[...document.querySelectorAll({json.dumps(argument)})]"
            print(self.evaluate(found + ".map((one) => one.textContent).join('|')"))
        elif kind == "js":
            print(self.evaluate(argument))
        elif kind == "png":
            self.resize(self.evaluate("document.body.offsetHeight"))
            Path(argument).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
        else:
            sys.exit(f"{step} is no step")

    def close(self) -> None:
        """Chromium exits when its pipe closes."""
        self.process.communicate()


def main(page: str, *steps: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.open(Path(page))
            for step in steps:
                browser.take(step)
        finally:
            browser.close()
    for event in browser.events:
        if event["method"] == "Runtime.exceptionThrown":
            sys.exit(json.dumps(event["params"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
