"""An X server of the test's own, with a keyboard and eyes."""

import os
import shlex
import subprocess
import time


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"this never happened: {what}"
        time.sleep(0.5)


class Screen:
    def __init__(self, folder):
        self.folder = folder

    def __enter__(self):
        self.server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                "1366x768x24",
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.display = ":" + self.server.stdout.readline().strip()
        self.environment = {**os.environ, "DISPLAY": self.display, "OMP_THREAD_LIMIT": "1"}
        # A window that appears while the manager is starting may never be shown.
        ready = self.folder / "managed"
        manager = ["openbox", "--startup", f"touch {shlex.quote(str(ready))}"]
        self.manager = subprocess.Popen(
            manager, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        wait_until(ready.exists, "the window manager starts")
        return self

    def __exit__(self, *_):
        for process in (self.manager, self.server):
            with process:
                process.terminate()

    def output_of(self, *command, given=None):
        return subprocess.run(command, env=self.environment, input=given, capture_output=True, check=True).stdout

    def wait_for_text(self, *words):
        def is_readable():
            picture = self.output_of("import", "-window", "root", "-negate", "-resize", "200%", "-depth", "8", "pgm:-")
            text = self.output_of("tesseract", "-", "-", "--psm", "11", given=picture).decode()
            return all(word in text for word in words)

        wait_until(is_readable, f"{words} can be read")

    def press(self, *keys):
        self.output_of("xdotool", "key", *keys)

    def type(self, text):
        self.output_of("xdotool", "type", text)
