"""What one call of a program costs."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:5.2f} s {self.cpu_seconds:5.2f} s of CPU {self.megabytes:5.0f} MB"


def peak_kilobytes(process: int, with_children: bool) -> int:
    """The sum of the peaks of a process and of its children that are running now."""
    total = 0
    with contextlib.suppress(OSError):  # it may end at any moment
        lines = Path(f"/proc/{process}/status").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))
        for children in Path(f"/proc/{process}/task").glob("*/children") if with_children else []:
            total += sum(peak_kilobytes(int(child), True) for child in children.read_text().split())
    return total


def measure(*command: object) -> Cost:
    """Time and memory include those of the program's children."""
    peaks, ended = [0], threading.Event()

    def watch() -> None:
        while not ended.wait(0.005):
            peaks.append(peak_kilobytes(process.pid, True))

    # Linux starts a child's `ru_maxrss` at its parent's peak, so that is reset, and only a higher figure counts.
    Path("/proc/self/clear_refs").write_text("5")
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log)
        threading.Thread(target=watch, daemon=True).start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        log.seek(0)
        output = log.read()
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))[:300]} failed:\n{output[-2000:]}")
    if usage.ru_maxrss > peak_kilobytes(os.getpid(), False):
        peaks.append(usage.ru_maxrss)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(peaks) * 1024 / 1e6, output)
