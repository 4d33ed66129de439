"""Runs and times the programs in a race. Unlike `measuring`, it has no watcher to take a share of the cores."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from measuring import Cost


def execute(*words: object, folder: Path | None = None) -> Cost:
    """The memory is that of the largest process. A failure raises ChildProcessError, with the end of the output."""
    command = list(map(str, words))
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        output = log.read()
    if child.returncode:
        raise ChildProcessError(f"{' '.join(command)} failed:\n{output[-2000:]}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)
