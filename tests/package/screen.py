"""An X server of the test's own, with a keyboard and eyes."""

import os
import subprocess
import time


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"this never happened: {what}"
        time.sleep(0.5)


class Screen:
    def __enter__(self):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.display = ":" + self.server.stdout.readline().strip()
        self.environment = {**os.environ, "DISPLAY": self.display}
        self.manager = subprocess.Popen(
            ["openbox"], env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        return self

    def __exit__(self, *_):
        for process in (self.manager, self.server):
            with process:
                process.terminate()

    def output_of(self, *command, given=None):
        return subprocess.run(command, env=self.environment, input=given, capture_output=True, check=True).stdout

    def wait_for_text(self, *words):
        def is_readable():
            dump = self.output_of("xwd", "-root")
            picture = self.output_of("gm", "convert", "xwd:-", "-negate", "-resize", "200%", "pgm:-", given=dump)
            text = self.output_of("tesseract", "-", "-", "--psm", "11", given=picture).decode()
            return all(word in text for word in words)

        wait_until(is_readable, f"{words} can be read")

    def press(self, *keys):
        self.output_of("xdotool", "key", *keys)

    def type(self, text):
        self.output_of("xdotool", "type", text)
