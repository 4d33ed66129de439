"""The list of what was approximated or left out."""

import threading
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager

import bpy

from .common import Note, RaystageError

latest: dict[str, list[str]] = {}  # for the panel: by material, object or world


def redraw_panels() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            area.tag_redraw()


class Report:
    def __init__(self) -> None:
        self._notes: dict[str, list[str]] = {}

    def about(self, subject: str) -> Note:
        """Starts the subject's notes anew."""
        self._notes.pop(subject, None)

        def note(text: str) -> None:
            if text not in self._notes.setdefault(subject, []):
                self._notes[subject].append(text)

        return note

    def keep_only(self, subjects: Container[object]) -> None:
        self._notes = {subject: notes for subject, notes in self._notes.items() if subject in subjects}

    def publish(self, warnings: Iterable[str]) -> list[str]:
        """Shows the notes and Raystage's own warnings in the panel, and returns them as lines."""
        global latest
        everything = {"Raystage": list(warnings)} | self._notes
        before, latest = latest, {subject: list(notes) for subject, notes in everything.items() if notes}
        if latest != before and threading.current_thread() is threading.main_thread():
            redraw_panels()
        return [f"{subject}: {text}" for subject, notes in latest.items() for text in notes]


@contextmanager
def tolerating_faults(note: Note) -> Iterator[None]:
    """One thing that cannot be translated must not cost the whole render."""
    try:
        yield
    except RaystageError:
        raise
    except Exception as error:  # noqa: BLE001
        note(f"it cannot be translated ({type(error).__name__}: {error})")
