"""Runs the real program on a small scene in a scratch folder. Its PATH leads to no Slurm but a test's own."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from pictures import png, without_dates

PROGRAM = Path(os.environ["BUILD"]).resolve() / "bin/raystage"
HOSTILE = "-a b\n%j %A_%a 'c' \"d\" \\e $(>oops) `>oops`;#* é"

SCENE = {
    "raystage": 1,
    # Four rays lie at exact places in a pixel, so that a Whitted region is not even rounded differently.
    "render": {"width": 72, "height": 48, "rays_per_pixel": 4},
    "world": {"environment": "studio", "backdrop": "color", "backdrop_color": [0.7, 0.6, 0.5], "ground": True},
    "materials": [
        {"name": "Paper", "base_color_map": "label.png", "roughness": 0.8},
        {"name": "Gold", "base_color": [1, 0.77, 0.34], "metallic": 1, "roughness": 0.5},
    ],
    "nodes": [
        {"type": "box", "name": "Carton", "size": [1, 1, 2], "position": [-0.8, 0, 1], "materials": ["Paper"]},
        {"type": "sphere", "name": "Ball", "radius": 0.7, "position": [0.7, -0.3, 0.7], "materials": ["Gold"]},
        {"type": "camera", "name": "Front", "position": [0, -6, 3], "rotation": [70, 0, 0]},
        {"type": "camera", "name": "Top", "position": [0, 0, 7]},
    ],
    "variants": [
        {"name": "Gilded", "objects": ["Carton"], "materials": ["Gold"]},
        {"name": "Alone", "hide": ["Ball"]},
    ],
}


def until(condition, what):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.1)
    return result


def events_in(text, kind=None):
    return [event for event in map(json.loads, text.splitlines()) if kind in (None, event["event"])]


class FarmCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="farm test "))).resolve()
        self.environment = {"HOME": str(self.folder), "PATH": str(self.folder / "bin"), "LC_ALL": "C.UTF-8"}
        self.environment |= {key: value for key, value in os.environ.items() if key.endswith("SAN_OPTIONS")}
        self.write_scene("s.raystage")

    def write_scene(self, name):
        scene = self.folder / name
        scene.parent.mkdir(exist_ok=True)
        scene.write_text(json.dumps(SCENE))
        scene.with_name("label.png").write_bytes(png([[(200, 40, 40), (240, 240, 240)], [(40, 40, 200), (9, 90, 9)]]))

    def start(self, words, *more, **options):
        """`words` are split as a shell would, and `more` are passed as they are."""
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = [PROGRAM, *shlex.split(words), *more]
        process = self.enterContext(
            subprocess.Popen(command, env=self.environment, text=True, errors="surrogateescape", **options)
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        output, messages = process.communicate(timeout=600)
        self.assertEqual(process.returncode, status, f"{process.args}\n{output}{messages}")
        return subprocess.CompletedProcess(process.args, status, output, messages)

    def raystage(self, words, *more, status=0, **options):
        return self.finish(self.start(words, *more, **options), status)

    def render_pieces(self, options, portions):
        """To p/1.piece and so on. Returns the samples that each took."""
        shutil.rmtree(self.folder / "p", ignore_errors=True)
        (self.folder / "p").mkdir()
        calls = (f"render s.raystage {options} {portion} -o p/{at}.piece" for at, portion in enumerate(portions, 1))
        return [int(re.search(r"(\d+) samples", self.raystage(call).stdout)[1]) for call in calls]

    def contents(self, folder="."):
        return sorted(str(path.relative_to(self.folder / folder)) for path in (self.folder / folder).rglob("*"))

    def assert_same_file(self, one, other):
        same = without_dates(self.folder / one) == without_dates(self.folder / other)
        self.assertTrue(same, f"{one} differs from {other}")

    def assert_refused(self, words, message, status=1):
        """It fails with one line, and writes nothing."""
        before = self.contents()
        done = self.raystage(words, status=status)
        self.assertRegex(done.stderr, f"\\Araystage: .*{message}.*\n\\Z")
        self.assertEqual((done.stdout, self.contents()), ("", before))
