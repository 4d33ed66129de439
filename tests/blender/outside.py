"""Runs and ends what the tests need outside Blender."""

import contextlib
import fcntl
import os
import signal
import socket
import struct
import subprocess
from pathlib import Path

import numpy as np


def children():
    return [int(child) for file in Path("/proc/self/task").glob("*/children") for child in file.read_text().split()]


def close_editor(program):
    """The one in this XDG_RUNTIME_DIR, which is a scratch folder. It returns when nothing listens there."""
    found = subprocess.run([program, "link", "--no-start"], capture_output=True, text=True, check=False)
    if found.returncode == 0:
        with socket.socket(socket.AF_UNIX) as peer:
            if peer.connect_ex(found.stdout.strip()):
                return
            process, _, _ = struct.unpack("iII", peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
            with contextlib.suppress(ConnectionError, ProcessLookupError):
                os.kill(process, signal.SIGKILL)
                peer.recv(1)
        with Path(f"{found.stdout.strip()}.lock").open() as lock:  # it lets go of its files one at a time
            fcntl.flock(lock, fcntl.LOCK_EX)
        close_editor(program)


@contextlib.contextmanager
def virtual_screen(folder, width=1366, height=768):
    """Starts an X server, and gives its display's name and its live pixels, in rows of blue, green, red and padding."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{width}x{height}x24", "-fbdir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            dump = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")
            yield display, dump[-4 * width * height :].reshape(height, width, 4)
        finally:
            server.terminate()
