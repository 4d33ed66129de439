"""What the other end of a connection holds, so that only differences are sent."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .common import Properties
from .protocol import Connection

Key = str | int
SETTINGS, WORLD = 1, 2


class AssetName(str):
    """The name of a mesh or an image. It follows from the content, so that equal ones are sent once."""


def digest_of(*parts: Any) -> str:
    digest = hashlib.sha1(usedforsecurity=False)
    for part in parts:
        digest.update(np.ascontiguousarray(part) if isinstance(part, np.ndarray) else ascii(part).encode())
    return digest.hexdigest()


def _assets_in(entity: Properties) -> Iterator[AssetName]:
    return (value for value in entity.values() if isinstance(value, AssetName))


def _with_buffers(fields: Properties, buffers: list[Any]) -> Properties:
    """Moves the arrays and bytes among the fields to `buffers`, and leaves their numbers."""
    header = dict(fields)
    for name, value in fields.items():
        if isinstance(value, (bytes, np.ndarray)):
            header[name] = len(buffers)
            buffers.append(value if isinstance(value, bytes) else np.ascontiguousarray(value))
    return header


class Mirror:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._entities: dict[Key, Properties] = {}
        self._added: dict[Key, Properties] = {}
        self._removed: list[Key] = []
        self._assets: dict[AssetName, str] = {}  # to "mesh" or "image"
        self._uses: Counter[AssetName] = Counter()
        self._perhaps_unused: set[AssetName] = set()
        self._is_first_batch = True

    def asset(self, kind: str, digest: str, fields: Callable[[], Properties]) -> AssetName:
        """Sends a mesh or an image, unless it is there already."""
        name = AssetName(digest)
        if name not in self._assets:
            buffers: list[Any] = []
            self.connection.send(_with_buffers({"type": kind, "name": name} | fields(), buffers), buffers)
            self._assets[name] = kind
            self._perhaps_unused.add(name)
        return name

    def holds(self, name: AssetName) -> bool:
        return name in self._assets

    def put(self, key: Key, entity: Properties) -> None:
        """What an entity refers to must be put before it."""
        if self._entities.get(key) != entity:
            self._release(key)
            self._uses.update(_assets_in(entity))
            self._entities[key] = self._added[key] = entity

    def remove(self, key: Key) -> None:
        if key in self._entities:
            self._release(key)
            self._added.pop(key, None)
            self._removed.append(key)

    def keep_only(self, keys: set[Key]) -> None:
        for key in [key for key in self._entities if key not in keys]:
            self.remove(key)

    def changed_keys(self) -> list[Key]:
        return [*self._added, *self._removed]

    def commit(self, **options: str) -> int | None:
        """Sends what has changed as one batch, and returns the ID of its answer."""
        request = None
        if self._added or self._removed:
            buffers: list[Any] = []
            edits = [{"add": _with_buffers(entity, buffers) | {"id": key}} for key, entity in self._added.items()]
            edits += [{"remove": {"id": key}} for key in self._removed]
            batch = {"type": "edits", "edits": edits, "full": self._is_first_batch, "clamp": True}
            self._added, self._removed, self._is_first_batch = {}, [], False
            self.connection.warnings.clear()
            request = self.connection.request(batch | options, buffers)
        self._forget_unused_assets()
        return request

    def _release(self, key: Key) -> None:
        for name in _assets_in(self._entities.pop(key, {})):
            self._uses[name] -= 1
            self._perhaps_unused.add(name)

    def _forget_unused_assets(self) -> None:
        unused: dict[str, list[str]] = {"mesh": [], "image": []}
        for name in self._perhaps_unused:
            if self._uses[name] == 0:
                unused[self._assets.pop(name)].append(name)
                del self._uses[name]
        self._perhaps_unused.clear()
        if any(unused.values()):
            self.connection.send({"type": "forget", "meshes": unused["mesh"], "images": unused["image"]})
