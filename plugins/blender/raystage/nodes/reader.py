"""Gives the signal that reaches a socket."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from .graph import Node, Socket
from .signals import Signal, apply, as_triple, average, constant, luminance

if TYPE_CHECKING:
    from .images import Images

NodeFunction = Callable[["Reader", Node, str], Signal]  # gives one of a node's outputs


class Reader:
    def __init__(self, functions: Mapping[str, NodeFunction], images: Images, is_world: bool = False) -> None:
        self.images = images
        self.is_world = is_world
        self._functions = functions
        self._known: dict[Socket, Signal] = {}

    def __call__(self, socket: Socket) -> Signal:
        if socket not in self._known:
            self._known[socket] = self._read(socket)
        return self._known[socket]

    def number(self, socket: Socket) -> float:
        """For an input that cannot have a map."""
        return float(self.fixed(socket)[0])

    def fixed(self, socket: Socket) -> list[float]:
        signal = self(socket).simplified()
        if signal.sources:
            socket.node.note(f"{socket.data.name} cannot vary, so one value stands for it")
        return [float(value) for value in signal.typical()]

    def _read(self, socket: Socket) -> Signal:
        earlier = socket.upstream()
        if earlier:
            signal = self(earlier)
        elif not socket.data.is_output:
            signal = constant(getattr(socket.data, "default_value", 0))
        else:
            signal = constant(0) if socket.node.data.mute else self._compute(socket)
        if socket.data.type in ("RGBA", "VECTOR"):
            return apply(as_triple, signal)
        return apply(luminance if earlier and earlier.data.type == "RGBA" else average, signal)

    def _compute(self, output: Socket) -> Signal:
        node = output.node
        if node.type in self._functions:
            return self._functions[node.type](self, node, output.name)
        for candidate in [] if node.type.startswith("TEX_") else node.data.inputs:
            if candidate.type == output.data.type and candidate.enabled and not candidate.hide_value:
                node.note(f"it is not supported, so its {candidate.name} passes through")
                return self(Socket(candidate, node))
        node.note("it is not supported, so mid grey stands for it")
        return constant(0.5)
