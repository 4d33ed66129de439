"""Starts the races in the peers' Python, which the first call installs."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def start(script: str, arguments: list[str]) -> None:
    installed = subprocess.run([HERE / "peers/install.sh"], stdout=subprocess.PIPE, text=True, check=False)
    if installed.returncode:
        sys.exit("the other renderers could not be installed")
    sys.exit(subprocess.run([installed.stdout.strip(), "-B", HERE / script, *arguments], check=False).returncode)


def race(arguments: list[str]) -> None:
    start("race.py", arguments)


def whitted(arguments: list[str]) -> None:
    start("race_whitted.py", arguments)
