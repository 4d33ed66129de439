"""Runs and ends what the tests need outside Blender."""

import contextlib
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
            peer.connect(found.stdout.strip())
            process, _, _ = struct.unpack("iII", peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
            os.kill(process, signal.SIGKILL)
            with contextlib.suppress(ConnectionError):
                peer.recv(1)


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
