"""What the tests of the live link share."""

import json
import subprocess
import time

import bpy
from building import add_primitive, matte
from outside import close_editor
from support import PROGRAM, Case, addon


class Linked(Case):
    """Against the real editor, which `raystage link` starts with no display."""

    def setUp(self):
        super().setUp()
        self.link = addon("link")
        self.addCleanup(close_editor, PROGRAM)
        self.addCleanup(self.link.stop)
        self.cube = add_primitive("cube", matte((1, 0, 0)))
        self.sent = self.record_messages()

    def connect(self, source):
        program = addon("program")
        return program.await_hello(program.call_editor(program.open_editor(), source))

    def open_editor(self, scene=None):
        """A new one, with this scene."""
        close_editor(PROGRAM)
        path = self.folder / "project.raystage"
        path.write_text(json.dumps(scene))
        subprocess.run([PROGRAM, "link", *([path] if scene else [])], check=True, capture_output=True)

    def poll_while_waiting(self):
        """Until the link is up again, or rests."""
        self.link.poll()
        while self.link.live.is_waiting and not self.link.live._sync:
            time.sleep(0.01)
            self.link.poll()

    def in_editor(self):
        """Its scene, once it has had all that was sent."""
        bpy.context.view_layer.update()
        connection = self.link.live._sync.connection if self.link.live else self.connect("Looking")
        path = self.folder / "editor.raystage"
        connection.wait_for(connection.request({"type": "save", "path": str(path)}))
        return json.loads(path.read_text())

    def changes(self):
        """The kinds of asset and the keys that were sent since the last call."""
        bpy.context.view_layer.update()
        edits = [edit for header in self.sent for edit in header.get("edits", [])]
        found = [header["type"] for header in self.sent if header["type"] in ("mesh", "image")]
        self.sent.clear()
        return found + [body["id"] for edit in edits for body in edit.values()]

    def turn_on(self):
        bpy.ops.raystage.toggle_link()
        self.changes()
