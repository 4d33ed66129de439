"""Runs the real program in a scratch folder, with none of the user's plugins."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["BUILD"])


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="plugin test ")))
        self.environment = {"HOME": str(self.folder), "PATH": "/usr/bin:/bin", "LC_ALL": "C.UTF-8"}
        self.environment |= {key: value for key, value in os.environ.items() if key.endswith("SAN_OPTIONS")}

    def run_program(self, *command, status=0):
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status else done.stdout

    def raystage(self, arguments, status=0):
        return self.run_program(BUILD / "bin/raystage", *arguments.split(), status=status)

    def info(self, file):
        return json.loads(self.raystage(f"info {file} --json"))

    def plugins(self):
        return {plugin["id"]: plugin for plugin in json.loads(self.raystage("plugins --json"))}

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)
