"""The benchmark still runs, and measures the program rather than itself. `raystage` must be on PATH."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import bench
from measuring import measure


def run(*arguments):
    command = [sys.executable, "-B", bench.__file__, "--shrink", "128", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class BenchTest(unittest.TestCase):
    def test_each_part_prints_a_whole_table(self):
        result = run("cli")
        self.assertEqual(result.returncode, 0, result.stderr)
        tables = [text.strip().splitlines()[2:] for text in result.stdout.split("### ")[1:]]
        self.assertEqual(len(tables), len(bench.COMMAND_LINE))
        for rows in tables:
            self.assertGreater(len(rows), 2)
            self.assertEqual(len({row.count("|") for row in rows}), 1, rows)

    def test_a_folder_stands_in_for_the_generated_scenes(self):
        with tempfile.TemporaryDirectory() as folder:
            self.assertIn(f"{folder}: this is neither", run("render", folder).stderr)
            Path(folder, "mine.raystage").write_text(json.dumps({"raystage": 1, "nodes": [{"type": "box"}]}))
            table = run("render", folder).stdout
        self.assertIn("| mine.raystage |", table)
        self.assertNotIn("still-life", table)

    def test_memory_is_the_programs_own(self):
        ballast = b"x" * 200_000_000
        self.assertLess(measure(sys.executable, "-c", "").megabytes, 50)
        del ballast
        self.assertAlmostEqual(measure(sys.executable, "-c", "b'x' * 100_000_000").megabytes, 120, delta=20)


if __name__ == "__main__":
    unittest.main()
