"""The keys by which Raystage knows Blender's data."""

from typing import Any

from ..mirror import digest_of

LONGEST = 240  # characters, of up to four bytes each


def key_of(*parts: object) -> str:
    text = "/".join(map(str, parts))
    return text if text.isprintable() and len(text) <= LONGEST else digest_of(text)


class Keys:
    """A key is a name, so it holds from one day to the next. It outlasts a renaming for as long as this lives."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._by_address: dict[int, str] = {}
        self._taken: set[str] = set()

    def of(self, original: Any) -> str:
        address = original.as_pointer()
        if address not in self._by_address:
            key = key_of(self._prefix, original.name_full)
            while key in self._taken:
                key = key_of(key, "again")
            self._by_address[address] = key
            self._taken.add(key)
        return self._by_address[address]

    def keep_only(self, data: Any) -> None:
        """Frees the keys of what is no longer in this collection of `bpy.data`."""
        alive = {item.as_pointer() for item in data}
        self._by_address = {address: key for address, key in self._by_address.items() if address in alive}
        self._taken = set(self._by_address.values())
