"""Follows links through reroutes, groups and muted nodes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..common import Note


class Tree:
    """A node tree, as one group node uses it."""

    def __init__(self, tree: Any, note: Note, group: Node | None = None) -> None:
        self.tree, self.note, self.group = tree, note, group
        self.links = {link.to_socket: link for link in tree.links if link.is_valid and not link.is_muted}
        self._inner: dict[str, Tree] = {}

    def output(self, kind: str) -> Node | None:
        """The node of this type that Cycles would use."""
        outputs = [node for node in self.tree.nodes if node.type == kind and node.target != "EEVEE"]
        outputs.sort(key=lambda node: (node.target != "CYCLES", not node.is_active_output))
        return Node(outputs[0], self) if outputs else None

    def inside(self, group: Node) -> Tree:
        if group.data.name not in self._inner:
            self._inner[group.data.name] = Tree(group.data.node_tree, self.note, group)
        return self._inner[group.data.name]


@dataclass(frozen=True)
class Node:
    data: Any
    tree: Tree

    @property
    def type(self) -> str:
        return str(self.data.type)

    @property
    def name(self) -> str:
        own = self.data.label or self.data.name
        return f"{self.tree.group.data.node_tree.name} > {own}" if self.tree.group else str(own)

    def note(self, text: str) -> None:
        self.tree.note(f'node "{self.name}": {text}')

    def find(self, *identifiers: str) -> Socket | None:
        """The first of these inputs that this version of Blender has."""
        sockets = {socket.identifier: socket for socket in self.data.inputs}
        return next((Socket(sockets[name], self) for name in identifiers if name in sockets), None)

    def __getitem__(self, which: str | int) -> Socket:
        found = Socket(self.data.inputs[which], self) if isinstance(which, int) else self.find(which)
        if found is None:
            raise KeyError(which)
        return found


@dataclass(frozen=True)
class Socket:
    data: Any
    node: Node

    @property
    def name(self) -> str:
        return str(self.data.identifier)

    def upstream(self) -> Socket | None:
        """The next socket against the flow. There is none for an unlinked input, or an output that is computed."""
        node, tree = self.node, self.node.tree
        if not self.data.is_output:
            link = tree.links.get(self.data)
            return Socket(link.from_socket, Node(link.from_node, tree)) if link else None
        if node.type == "REROUTE":
            return node[0]
        if node.data.mute:
            through = (link.from_socket for link in node.data.internal_links if link.to_socket == self.data)
            return next((Socket(socket, node) for socket in through), None)
        if node.type == "GROUP_INPUT" and tree.group:
            return tree.group.find(self.name)
        if getattr(node.data, "node_tree", None):
            inner = tree.inside(node)
            ends = (end for end in inner.tree.nodes if end.type == "GROUP_OUTPUT" and end.is_active_output)
            return next((Node(end, inner).find(self.name) for end in ends), None)
        return None

    def origin(self) -> Socket | None:
        """The output that computes this input, if there is one."""
        socket = self
        while earlier := socket.upstream():
            socket = earlier
        return socket if socket.data.is_output and not socket.node.data.mute else None
