"""The editor: its long jobs, and how soon it answers."""

import argparse
import subprocess
import time

from measuring import Cost, measure
from tables import COST, heading, row
from workshop import Workshop


def run_jobs(shop: Workshop) -> None:
    heading("The editor's jobs", "Input", "Job", *COST)
    for file in shop.inputs():
        output = measure("editor-jobs", file, time.monotonic()).output
        for index, (job, *figures) in enumerate(line.split("\t") for line in output.splitlines() if "\t" in line):
            row("" if index else file.name, job, Cost(*map(float, figures)))


def time_answers(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./run bench editor", description="Times the editor's answers.")
    parser.add_argument("--scene", choices=["triangles", "objects"], help="default: both")
    parser.add_argument("--part", choices=["edits", "commands", "queue", "render", "import"], help="default: all")
    options = parser.parse_args(arguments)
    subprocess.run(["responsiveness", *filter(None, [options.scene, options.part])], check=True)
