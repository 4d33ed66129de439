"""The frames of the bridge protocol, over a socket."""

import json
import select
import socket
import struct
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .common import Array, Properties, RaystageError

PROTOCOL = 1
MAGIC = b"RSTG"
START = struct.Struct("<4sII")
PATIENCE = 60  # seconds in which a peer must take or give some part of a frame


class BrokenConnection(RaystageError):
    pass


class Unanswered(BrokenConnection):
    """Raystage was waited for in vain."""


class Dismissed(BrokenConnection):
    """Raystage ended the connection on purpose."""


@dataclass
class Message:
    header: Properties
    buffers: list[Array]

    def __getitem__(self, field: str) -> Any:
        return self.header.get(field)

    def floats(self, buffer: int) -> Array:
        return self.buffers[buffer].view(np.float32)


def _end(peer: socket.socket, finish: Callable[[], str]) -> str:
    peer.close()
    return finish()


class Connection:
    """`finish` is called once, when the connection is closed or dropped, and says what became of the peer."""

    def __init__(self, peer: socket.socket, finish: Callable[[], str]) -> None:
        peer.settimeout(PATIENCE)
        self._peer = peer
        self._end = weakref.finalize(self, _end, peer, finish)
        self._last_id = 0
        self._ending: str | None = None
        self.warnings: list[str] = []  # since the scene was last sent
        self.standing_warnings: list[str] = []

    def close(self) -> str:
        if self._ending is None:
            self._ending = self._end() or ""
        return self._ending

    def send(self, header: Properties, buffers: Sequence[Any] = ()) -> None:
        text = json.dumps(header, allow_nan=False, separators=(",", ":")).encode()
        parts = [np.frombuffer(buffer, np.uint8) for buffer in buffers]
        start = START.pack(MAGIC, len(text), len(parts)) + struct.pack(f"<{len(parts)}Q", *map(len, parts))
        try:
            for part in [memoryview(start + text), *parts]:
                sent = 0
                while sent < len(part):
                    sent += self._peer.send(part[sent:], socket.MSG_NOSIGNAL)
        except OSError as error:
            while self.receive(0):  # raises with the peer's own reason, if it gave one
                pass
            raise self._broken(error) from error

    def request(self, header: Properties, buffers: Sequence[Any] = ()) -> int:
        """Sends a message that gets an answer, and returns the answer's ID."""
        self._last_id += 1
        self.send(header | {"id": self._last_id}, buffers)
        return self._last_id

    def has_message(self, seconds: float = 0) -> bool:
        if self._ending is not None:
            raise BrokenConnection(self._ending)
        waiting = select.poll()
        waiting.register(self._peer, select.POLLIN)
        return bool(waiting.poll(seconds * 1000))

    def receive(self, seconds: float) -> Message | None:
        """The next message, if one begins in time. A refusal is raised, and warnings are collected."""
        if not self.has_message(seconds):
            return None
        try:
            message = self._read_frame()
        except (OSError, EOFError, ValueError) as error:
            raise self._broken(error) from error
        if message["type"] == "bye":
            self.close()
            raise Dismissed(f"Raystage {message['version']} ended the connection: {message['message']}")
        if message["type"] == "error":
            raise RaystageError(f"Raystage: {message['message']}")
        self.warnings += [warning for warning in message["warnings"] or [] if warning not in self.warnings]
        return message

    def wait_for(self, request: int) -> None:
        while True:
            message = self.receive(PATIENCE)
            if message is None:
                raise self._broken(TimeoutError())
            if message["type"] == "done" and message["id"] == request:
                return

    def _read_frame(self) -> Message:
        magic, length, count = START.unpack(self._read(START.size))
        if magic != MAGIC:
            raise ValueError("it sent something else")
        sizes = struct.unpack(f"<{count}Q", self._read(8 * count))
        return Message(json.loads(self._read(length).tobytes()), [self._read(size) for size in sizes])

    def _read(self, size: int) -> Array:
        data = np.empty(size, np.uint8)
        filled = 0
        while filled < size:
            count = self._peer.recv_into(data[filled:])
            if count == 0:
                raise EOFError
            filled += count
        return data

    def _broken(self, error: Exception) -> BrokenConnection:
        ending = self.close()
        if isinstance(error, TimeoutError):
            return Unanswered(f"Raystage has not answered for {PATIENCE} seconds")
        if isinstance(error, ValueError):
            return BrokenConnection(f"The program does not speak Raystage's protocol: {error}")
        return BrokenConnection(ending)
