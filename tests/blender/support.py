"""What the tests share."""

import importlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import bpy
import exr
import numpy as np
from building import add_object, assign

BUILD = Path(os.environ["RAYSTAGE_BUILD"])
PROGRAM = BUILD / "bin/raystage"
PACKAGE = "bl_ext.user_default.raystage" if bpy.app.version >= (4, 2) else "raystage"


def addon(module):
    return importlib.import_module(f"{PACKAGE}.{module}")


def match_settings(scene, samples, depth):
    """The same plain sampling in both engines."""
    assign(scene.raystage, samples=samples, depth=depth, denoise=False, noise_threshold=0, filter="BOX")
    assign(scene.cycles, samples=samples, use_denoising=False, use_adaptive_sampling=False, sample_clamp_indirect=0)
    assign(scene.cycles, blur_glossy=0, pixel_filter_type="BOX", filter_width=1, transparent_max_bounces=64)
    for kind in "max", "diffuse", "glossy", "transmission":
        setattr(scene.cycles, f"{kind}_bounces", depth - 1)


def blocks(picture, size):
    return picture.reshape(len(picture) // size, size, -1, size, picture.shape[2]).mean(axis=(1, 3))


def nodes_of(saved, kind):
    return [node for node in saved.get("nodes", []) if node["type"] == kind]


def named(entities, name):
    (found,) = (entity for entity in entities if entity.get("name") == name)
    return found


class Case(unittest.TestCase):
    """Starts with an orthographic camera that looks down on the square from -1 to 1."""

    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scene = bpy.context.scene
        self.scene.render.engine = "RAYSTAGE"
        lens = assign(bpy.data.cameras.new("Camera"), type="ORTHO", ortho_scale=2)
        self.camera = self.scene.camera = add_object(lens, "Camera", location=(0, 0, 10))
        self.set_size(32, 32)
        match_settings(self.scene, samples=16, depth=4)
        exr.set_format(self.scene)

    def set_size(self, width, height):
        assign(self.scene.render, resolution_x=width, resolution_y=height, resolution_percentage=100)

    def render(self, engine="RAYSTAGE"):
        """RGBA, with the top row first."""
        if self.scene.world:  # Cycles would take seconds over a finer table
            assign(self.scene.world.cycles, sampling_method="MANUAL", sample_map_resolution=64)
        assign(self.scene.render, engine=engine, filepath=str(self.folder / "picture.exr"))
        bpy.ops.render.render(write_still=True)
        return exr.read_rgba(self.folder / "picture.exr")

    def assert_close(self, ours, wanted, tolerance):
        """In the worst place, relative to the value there, or to the average where that is more."""
        ours, wanted = np.broadcast_arrays(ours, wanted)
        error = np.abs(ours - wanted) / np.maximum(np.abs(wanted), max(np.abs(wanted).mean(), 0.02))
        worst = np.unravel_index(error.argmax(), error.shape)
        self.assertLessEqual(error.max(), tolerance, f"{ours[worst]} is not {wanted[worst]}, at {worst}")

    def assert_like_cycles(self, tolerance, block=8):
        theirs, ours = self.render("CYCLES")[..., :3], self.render()[..., :3]
        self.assertGreater(theirs.max(), 0.02, "there is nothing to compare")
        self.assert_close(blocks(ours, block), blocks(theirs, block), tolerance)

    def export(self, **options):
        self.exported = self.folder / "scene.raystage"
        bpy.ops.export_scene.raystage(filepath=str(self.exported), **options)
        return json.loads(self.exported.read_text())

    def info(self, **options):
        self.export(**options)
        return json.loads(subprocess.check_output([PROGRAM, "info", self.exported, "--json"]))

    def notes(self, subject):
        return "\n".join(addon("report").latest.get(subject, []))

    def record_messages(self):
        """A list that gets the header of each message that the add-on sends from now on."""
        connection, sent = addon("protocol").Connection, []
        send = connection.send

        def recording(self, header, *buffers):
            sent.append(header)
            return send(self, header, *buffers)

        self.enterContext(mock.patch.object(connection, "send", recording))
        return sent

    def use_program(self, script):
        """A shell script stands in for raystage."""
        path = self.folder / "stand-in"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        self.set_program(path)

    def set_program(self, path):
        preferences = bpy.context.preferences.addons[PACKAGE].preferences
        self.addCleanup(setattr, preferences, "program", str(PROGRAM))
        preferences.program = str(path)
