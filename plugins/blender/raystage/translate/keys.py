"""The keys by which Raystage knows Blender's data."""

from typing import Any

import bpy

from ..mirror import digest_of

LONGEST = 240  # characters, of up to four bytes each
STORED = "raystage_key"  # a custom property: the key, and then the name of its owner, which tells that from a copy


def key_of(*parts: object) -> str:
    text = "/".join(map(str, parts))
    return text if text.isprintable() and len(text) <= LONGEST else digest_of(text)


def _record(key: str, original: Any) -> str:
    return f"{key}\t{original.name!a}"


def _stored_key(original: Any) -> str:
    return "" if original.library else key_of(str(original.get(STORED, "")).partition("\t")[0])


def _precedence(original: Any) -> tuple[bool, bool]:
    key = _stored_key(original)
    return not key, original.get(STORED) != _record(key, original)


class Keys:
    """A key is the name that a thing had when it was first sent. Once it is stored, it outlasts a renaming."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._by_address: dict[int, str] = {}
        self._taken: set[str] = set()
        self._is_stored = True

    @property
    def _data(self) -> Any:
        return getattr(bpy.data, f"{self._prefix}s")

    def of(self, original: Any) -> str:
        address = original.as_pointer()
        if address not in self._by_address:
            key = _stored_key(original)
            if not key or key in self._taken:
                key = key_of(self._prefix, original.name_full)
            while key in self._taken:
                key = key_of(key, "again")
            self._by_address[address] = key
            self._taken.add(key)
        key = self._by_address[address]
        self._is_stored = self._is_stored and not self._is_outdated(original, key)
        return key

    def refresh(self) -> None:
        """Frees the keys of what is no longer in the file, and gives keys to what is new."""
        alive = {item.as_pointer(): item for item in self._data}
        self._by_address = {address: key for address, key in self._by_address.items() if address in alive}
        self._taken = set(self._by_address.values())
        for item in sorted((alive[address] for address in alive if address not in self._by_address), key=_precedence):
            self.of(item)

    def store(self) -> None:
        """Blender does not allow this while it renders or draws."""
        for item in [] if self._is_stored else self._data:
            key = self._by_address.get(item.as_pointer())
            if key and self._is_outdated(item, key):
                item[STORED] = _record(key, item)
        self._is_stored = True

    @staticmethod
    def _is_outdated(original: Any, key: str) -> bool:
        return not original.library and original.get(STORED) != _record(key, original)
