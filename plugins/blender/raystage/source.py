"""The ID by which Raystage tells one .blend file's things from another's."""

import uuid
from typing import Any

import bpy

from .mirror import digest_of

STORED = "raystage_source"  # a custom property of each scene

_current = ""  # an undo can take the stored one away


def source_of_file() -> str:
    """A saved file's first ID follows from its path, so it holds even if the file is not saved again."""
    global _current
    scenes = [scene for scene in bpy.data.scenes if not scene.library]
    if not _current and bpy.data.filepath:
        stored = (str(scene[STORED]) for scene in scenes if STORED in scene)
        _current = next(stored, digest_of(bpy.data.filepath))
    _current = _current or uuid.uuid4().hex  # a new file does not take the startup file's
    for scene in scenes:
        if scene.get(STORED) != _current:
            scene[STORED] = _current
    return _current


def _on_load(*_: Any) -> None:
    """A new file must not be saved with the startup file's ID either."""
    global _current
    _current = ""
    for scene in [] if bpy.data.filepath else bpy.data.scenes:
        if STORED in scene:
            del scene[STORED]


def _on_save(*_: Any) -> None:
    if _current:
        source_of_file()


def register() -> None:
    bpy.app.handlers.load_post.append(bpy.app.handlers.persistent(_on_load))
    bpy.app.handlers.save_pre.append(bpy.app.handlers.persistent(_on_save))


def unregister() -> None:
    global _current
    _current = ""
    bpy.app.handlers.load_post.remove(_on_load)
    bpy.app.handlers.save_pre.remove(_on_save)
