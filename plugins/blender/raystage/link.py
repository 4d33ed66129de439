"""Send to Raystage, and the live link."""

import time
from pathlib import Path
from typing import Any

import bpy

from .common import RaystageError
from .export import put_whole_scene
from .mirror import Key
from .program import await_hello, call_editor, open_editor
from .protocol import BrokenConnection, Connection, Dismissed, Unanswered
from .report import redraw_panels
from .source import source_of_file
from .translate.scene import SceneSync, new_keys
from .translate.visibility import Rendered

POLL_SECONDS = 0.5
DRAG_SECONDS = 0.4  # changes to the same things that follow this closely are one undo step


class Link:
    """Follows the view layer that the user sees. While the editor is away it waits, and then sends everything."""

    def __init__(self) -> None:
        self.failure = ""
        self._listener = 0  # the editor that was last connected to, by when it began to listen
        self._unwilling: int | None = None  # one that would only refuse again, has stopped answering, or has other work
        self._path = open_editor()
        self._keys = new_keys()
        self._sync: SceneSync | None = None
        self._call: Connection | None = None  # to an editor that has yet to answer the hello
        self._depsgraph = 0
        self._last_change: tuple[list[Key], float, str] = [], 0, ""

    @property
    def is_waiting(self) -> bool:
        """Whether it will connect by itself, once an editor listens."""
        return self._unwilling != self._listening_since()

    def _listening_since(self) -> int:
        try:
            return Path(self._path).stat().st_ctime_ns
        except OSError:
            return -1

    def send_everything(self) -> list[str]:
        """Connects anew, and returns the notes."""
        return self._send_everything(self._call_editor(resumes=False))

    def _call_editor(self, resumes: bool) -> Connection:
        self.close()
        self._listener = self._listening_since()
        return call_editor(self._path, source_of_file(), resumes)

    def _resume(self) -> None:
        """Blender goes on while the editor takes its time to answer."""
        call = self._call = self._call or self._call_editor(resumes=True)
        if call.has_message():
            self._call = None
            self._send_everything(call)
            redraw_panels()

    def _send_everything(self, call: Connection) -> list[str]:
        sync = SceneSync(await_hello(call), self._keys)
        depsgraph = bpy.context.evaluated_depsgraph_get()
        sync.read_all(depsgraph, Rendered(depsgraph.view_layer))
        put_whole_scene(sync, depsgraph)
        sync.connection.wait_for(sync.mirror.commit(label="Send from Blender") or 0)
        self._sync, self._depsgraph, self.failure, self._unwilling = sync, depsgraph.as_pointer(), "", None
        return sync.publish_report()

    def close(self) -> None:
        if self._sync:
            self._sync.connection.close()
        if self._call:
            self._call.close()
        self._sync = self._call = None

    def send_changes(self, depsgraph: Any) -> None:
        if self._sync is None or depsgraph.mode != "VIEWPORT" or depsgraph.view_layer != bpy.context.view_layer:
            return
        try:
            if self._depsgraph == depsgraph.as_pointer():
                self._sync.read_updates(depsgraph, Rendered(depsgraph.view_layer))
            else:
                self._depsgraph = depsgraph.as_pointer()
                self._sync.read_all(depsgraph, Rendered(depsgraph.view_layer))
            put_whole_scene(self._sync, depsgraph)
            self._sync.mirror.commit(label="Edit in Blender", merge=self._step_of(self._sync.mirror.changed_keys()))
            self._read_answers(self._sync)
        except RaystageError as error:
            self._break_off(error)

    def poll(self) -> None:
        try:
            if self._sync:
                self._read_answers(self._sync)
            elif self.is_waiting:
                self._resume()
        except RaystageError as error:
            self._break_off(error)
        depsgraph = bpy.context.view_layer.depsgraph
        if self._sync and depsgraph and depsgraph.as_pointer() != self._depsgraph:
            self.send_changes(bpy.context.evaluated_depsgraph_get())

    def _step_of(self, keys: list[Key]) -> str:
        (earlier_keys, then, step), now = self._last_change, time.monotonic()
        if keys:
            step = step if keys == earlier_keys and now - then < DRAG_SECONDS else repr(now)
            self._last_change = keys, now, step
        return step

    def _read_answers(self, sync: SceneSync) -> None:
        while sync.connection.receive(0):
            sync.publish_report()

    def _break_off(self, error: RaystageError) -> None:
        refuses_everything = self._sync is None and not isinstance(error, BrokenConnection)
        if refuses_everything or isinstance(error, (Dismissed, Unanswered)):
            self._unwilling = self._listener
        self.close()
        if self.failure != str(error):
            self.failure = str(error)
            redraw_panels()


live: Link | None = None


def _on_update(_scene: Any, depsgraph: Any) -> None:
    if live:
        live.send_changes(depsgraph)


def _on_load(*_: Any) -> None:
    stop()  # another file must not replace the editor's scene unasked


def poll() -> float:
    if live:
        live.poll()
    return POLL_SECONDS


def _hooks() -> list[tuple[list[Any], Any]]:
    handlers = bpy.app.handlers
    updates = handlers.depsgraph_update_post, handlers.frame_change_post
    return [*((each, _on_update) for each in updates), (handlers.load_pre, _on_load)]


def send() -> list[str]:
    """Opens the scene in the editor, and returns the notes."""
    if live:
        open_editor()
        return live.send_everything()
    once = Link()
    try:
        return once.send_everything()
    finally:
        once.close()


def start() -> list[str]:
    global live
    link = Link()
    notes = link.send_everything()
    live = link
    for handlers, function in _hooks():
        handlers.append(function)
    bpy.app.timers.register(poll, first_interval=POLL_SECONDS)
    return notes


def stop() -> None:
    global live
    if live:
        live.close()
        live = None
        for handlers, function in _hooks():
            handlers.remove(function)
        bpy.app.timers.unregister(poll)
