"""Which of the viewport's objects a render would show, and to which rays."""

import functools
from collections.abc import Iterator
from typing import Any

import bpy

from ..common import Note

RAY_KINDS = ("visible_camera", "visible_diffuse", "visible_glossy", "visible_transmission", "visible_shadow")


def is_seen_by_rays(shown: Any, note: Note) -> bool:
    if shown.is_holdout or shown.is_shadow_catcher:
        note("it is rendered as a plain object, not as a holdout or a shadow catcher")
    sees = [getattr(shown, kind) for kind in RAY_KINDS]
    if any(sees) and not all(sees):
        note("its Ray Visibility is left out: every ray sees it")
    return any(sees)


def switches_of_file() -> list[tuple[str, bool, bool]]:
    """These reach objects that are only instanced, and so are in no view layer."""
    return [(each.name, each.hide_viewport, each.hide_render) for each in (*bpy.data.objects, *bpy.data.collections)]


def _in_layer(layer: Any, is_disabled: bool = False) -> Iterator[tuple[int, bool]]:
    """The address of each object, as often as it is there, and whether it is rendered there."""
    is_disabled = is_disabled or layer.collection.hide_render
    if not layer.exclude:
        yield from ((each.as_pointer(), not is_disabled) for each in layer.collection.objects)
    for child in layer.children:
        yield from _in_layer(child, is_disabled)


def _in_instanced(collection: Any, is_disabled: bool, seen: set[tuple[int, bool]]) -> Iterator[tuple[int, bool]]:
    is_disabled = is_disabled or collection.hide_render
    if (collection.as_pointer(), is_disabled) in seen:
        return
    seen.add((collection.as_pointer(), is_disabled))
    for each in collection.objects:
        yield each.as_pointer(), not (is_disabled or each.hide_render)
        if inner := _instanced_by(each):
            yield from _in_instanced(inner, is_disabled or each.hide_render, seen)
    for child in collection.children:
        yield from _in_instanced(child, is_disabled, seen)


def _instanced_by(original: Any) -> Any:
    return original.instance_collection if original.instance_type == "COLLECTION" else None


def _never_rendered(places: Iterator[tuple[int, bool]]) -> set[int]:
    found = set(places)
    return {address for address, _ in found if (address, True) not in found}


class Rendered:
    """Passes what is not disabled in renders, by its own switch or a collection's. It holds for one update."""

    def __init__(self, view_layer: Any) -> None:
        self._view_layer = view_layer
        self._disabled_within: dict[int, set[int]] = {}  # by the address of an instanced collection

    @functools.cached_property
    def _disabled(self) -> set[int]:
        return _never_rendered(_in_layer(self._view_layer.layer_collection))

    def __call__(self, owner: Any, instancer: Any) -> bool:
        top = instancer or owner
        if top.hide_render or top.original.as_pointer() in self._disabled:
            return False
        collection = _instanced_by(instancer.original) if instancer else None
        if collection is None:
            return True
        address = collection.as_pointer()
        if address not in self._disabled_within:
            self._disabled_within[address] = _never_rendered(_in_instanced(collection, False, set()))
        return owner.original.as_pointer() not in self._disabled_within[address]
