"""Finds the raystage program, and connects to its render server or to the editor."""

import os
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
from pathlib import Path

import bpy

from . import VERSION
from .common import PACKAGE, RaystageError
from .protocol import PATIENCE, PROTOCOL, BrokenConnection, Connection, Unanswered

WHERE_TO_SET = "Set its path in Preferences > Add-ons > Raystage"


def find_program() -> str:
    addon = bpy.context.preferences.addons.get(PACKAGE)
    chosen = addon.preferences.program if addon else ""
    found = shutil.which(Path(bpy.path.abspath(chosen)).expanduser() if chosen else "raystage")
    if found:
        return str(found)
    if chosen:
        raise RaystageError(f'Raystage was not found: "{chosen}" is not a program. {WHERE_TO_SET}')
    raise RaystageError(f'Raystage was not found: there is no "raystage" on PATH. {WHERE_TO_SET}')


def start_server(source: str = "Blender") -> Connection:
    program = find_program()
    ours, theirs = socket.socketpair()
    log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115 - it lives as long as the connection
    try:
        with theirs:
            child = subprocess.Popen([program, "serve"], stdin=theirs.fileno(), stdout=theirs.fileno(), stderr=log)
    except OSError as error:
        raise RaystageError(f'"{program}" cannot be started: {error.strerror}. {WHERE_TO_SET}') from error

    def finish() -> str:
        child.kill()  # a server holds nothing to save, and one that has ended keeps its own status
        status = child.wait()
        with log:
            log.seek(0)
            last_words = log.read().strip().splitlines()[-3:]
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return " ".join([f"Raystage stopped unexpectedly ({cause}).", *last_words])

    try:
        return await_hello(_say_hello(Connection(ours, finish), source))
    except BrokenConnection as error:
        raise RaystageError(f'"{program}" does not work with add-on {VERSION}. {error}') from error


def open_editor() -> str:
    """Starts the editor unless one is listening, and returns the path of its socket."""
    program = find_program()
    try:
        done = subprocess.run([program, "link"], input=b"", capture_output=True, timeout=2 * PATIENCE, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RaystageError(f"The Raystage editor cannot be opened: {error}") from error
    if done.returncode:
        raise RaystageError(f"The Raystage editor cannot be opened: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout).removesuffix("\n")


def call_editor(path: str, source: str, resumes: bool = False) -> Connection:
    """Says hello, and does not wait. If it `resumes`, an editor that has other work refuses."""
    peer = socket.socket(socket.AF_UNIX)
    connection = Connection(peer, lambda: "The link to the Raystage editor is broken")
    try:
        peer.connect(path)
    except OSError as error:
        raise BrokenConnection(f'No Raystage editor listens at "{path}"') from error
    _, user, _ = struct.unpack("iII", peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    if user != os.getuid():
        raise RaystageError(f'"{path}" belongs to another user')
    return _say_hello(connection, source, resumes)


def _say_hello(connection: Connection, source: str, resumes: bool = False) -> Connection:
    hello = {"type": "hello", "protocol": PROTOCOL, "program": "Blender", "version": bpy.app.version_string}
    connection.send(hello | {"source": source, "resume": resumes})
    return connection


def await_hello(connection: Connection) -> Connection:
    hello = connection.receive(PATIENCE)
    if hello is None:
        raise Unanswered("Raystage does not answer")
    mismatch = (
        f"Raystage is version {hello['version']} and this add-on is {VERSION}."
        " Install Blender Add-on, in the editor, installs the one that matches"
    )
    if hello["protocol"] != PROTOCOL:
        raise RaystageError(mismatch)
    if hello["version"] != VERSION:
        connection.standing_warnings.append(mismatch)
    return connection
