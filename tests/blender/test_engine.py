import json
import os
import signal
import struct
import subprocess
from unittest import mock

import bpy
import exr
import numpy as np
from building import add_light, add_primitive, assign, glowing, matte, set_world
from outside import children
from support import BUILD, Case, addon, match_settings


def frame(header):
    text = json.dumps(header).encode()
    return struct.pack("<4sII", b"RSTG", len(text), 0) + text


class Rendering(Case):
    def test_pixels_are_scene_linear_and_the_right_way_up(self):
        add_primitive("plane", glowing((4, 0.25, 0)), size=1, location=(-0.5, 0.5, 0))
        assign(self.scene.view_settings, exposure=2)
        picture = self.render()
        self.assert_close(picture[:16, :16], (4, 0.25, 0, 1), 1e-4)
        self.assert_close(picture[16:], (0, 0, 0, 1), 1e-4)

    def test_the_view_transform_applies_once(self):
        set_world((0.216, 0.216, 0.216))
        self.scene.view_settings.view_transform = "Standard"
        assign(self.scene.render.image_settings, file_format="PNG", color_depth="8")
        assign(self.scene.render, filepath=str(self.folder / "grey.png"), dither_intensity=0)
        bpy.ops.render.render(write_still=True)
        self.assertAlmostEqual(bpy.data.images.load(self.scene.render.filepath).pixels[0] * 255, 128, delta=0.6)

    def test_no_renderer_outlives_its_render(self):
        add_primitive("plane", matte())
        self.render()
        self.assertEqual(children(), [])

    def test_transparent_film(self):
        set_world((1, 1, 1))
        add_primitive("plane", glowing((1, 0, 0)), size=1)
        self.scene.render.film_transparent = True
        picture = self.render()
        self.assert_close(picture[[0, 16], 16], [(0, 0, 0, 0), (1, 0, 0, 1)], 1e-4)

    def test_a_border_is_that_part_of_the_frame(self):
        self.set_size(50, 30)
        set_world((0, 0, 1))
        add_primitive("plane", glowing((1, 0, 0)), size=0.4, location=(-0.2, 0.2, 0))
        assign(self.scene.render, use_border=True, border_min_x=0.21, border_max_x=0.7, border_min_y=0.45)
        self.scene.render.border_max_y = 0.9
        for is_cropped in False, True:
            self.scene.render.use_crop_to_border = is_cropped
            self.assert_like_cycles(0.01, block=1)

    def test_each_mode_and_the_settings_reach_raystage(self):
        add_primitive("plane", matte())
        add_light("SUN", energy=np.pi)
        sent = self.record_messages()
        assign(self.scene.raystage, depth=3, samples=5, seed=7, device="CPU", denoise=True)
        for mode in "PATH", "WHITTED", "SOLID":
            self.scene.raystage.mode = mode
            self.assertGreater(self.render()[16, 16, 0], 0.3)
            wanted = {"id": 1, "mode": mode.lower(), "depth": 3, "samples": 5, "seed": 7, "denoise": True}
            self.assertLessEqual(wanted.items(), sent[-2]["edits"][-1]["add"].items())
            self.assertEqual(sent[-1]["device"], "cpu")

    def test_passes(self):
        add_primitive("plane", matte((0.5, 0.25, 0.1)), size=1, location=(0, 0, 2))
        add_light("SUN", energy=np.pi)
        set_world((0, 0, 0.5))
        self.scene.raystage.samples = 512
        layer = bpy.context.view_layer
        assign(layer, use_pass_z=True, use_pass_normal=True, use_pass_emit=True, use_pass_cryptomatte_object=True)
        assign(layer.raystage, use_pass_albedo=True, use_pass_direct=True, use_pass_indirect=True)
        exr.set_format(self.scene, has_layers=True)
        self.scene.render.filepath = str(self.folder / "layers.exr")
        bpy.ops.render.render(write_still=True)
        channels, header = exr.read(self.folder / "layers.exr")

        emission = "Emission" if bpy.app.version >= (5, 0) else "Emit"
        wanted = {"Depth.Z": (8, 1e10), "Normal.Z": (1, 0), "Albedo.G": (0.25, 0), "Direct.R": (0.5, 0)}
        wanted |= {"Indirect.R": (0, 0), f"{emission}.B": (0, 0.5), "CryptoObject00.G": (1, 0), "Combined.R": (0.5, 0)}
        for name, (on_plane, beside) in wanted.items():
            with self.subTest(name):
                self.assert_close(channels[f"ViewLayer.{name}"][16, 16], on_plane, 0.01)
                self.assert_close(channels[f"ViewLayer.{name}"][0, 0], beside, 0.01)
        masks = {key.rpartition("/")[2]: value for key, value in header.items() if key.startswith("cryptomatte")}
        self.assertEqual(masks["name"], b"ViewLayer.CryptoObject")
        mask = channels["ViewLayer.CryptoObject00.R"][16, 16].view(np.uint32)
        self.assertEqual(json.loads(masks["manifest"])["Plane"], f"{mask:08x}")

    def test_each_view_layer_is_rendered_with_its_override(self):
        add_primitive("plane", glowing((1, 0, 0)))
        self.scene.view_layers.new("Other").material_override = glowing((0, 1, 0))
        exr.set_format(self.scene, has_layers=True)
        self.scene.render.filepath = str(self.folder / "layers.exr")
        bpy.ops.render.render(write_still=True)
        channels, _ = exr.read(self.folder / "layers.exr")
        colors = [channels[f"{layer}.Combined.{name}"][16, 16] for layer in ("ViewLayer", "Other") for name in "RG"]
        self.assert_close(colors, (1, 0, 0, 1), 1e-4)

    def test_animation(self):
        material = glowing((1, 1, 1))
        marker, strength = add_primitive("plane", material, size=1), material.node_tree.nodes["Emission"].inputs[1]
        for number, x in (1, -0.5), (2, 0.5):
            marker.location.x, strength.default_value = x, number
            marker.keyframe_insert("location", frame=number)
            strength.keyframe_insert("default_value", frame=number)
        assign(self.scene, frame_start=1, frame_end=2)
        sent = self.record_messages()
        for is_persistent in False, True:
            sent.clear()
            assign(self.scene.render, use_persistent_data=is_persistent, filepath=f"{self.folder}/{is_persistent}#")
            bpy.ops.render.render(animation=True)
            rows = [exr.read_rgba(self.folder / f"{is_persistent}{number}.exr")[16, [8, 24], 0] for number in (1, 2)]
            self.assert_close(rows, [(1, 0), (0, 2)], 1e-4)
            self.assertEqual([header["type"] for header in sent].count("mesh"), 1 if is_persistent else 2)


class Failing(Case):
    def during_a_long_render(self, act):
        """Calls `act` with the engine and the server at the first sign of progress. Returns the server."""
        add_primitive("monkey", matte())
        set_world((1, 1, 1))
        match_settings(self.scene, samples=1 << 20, depth=4)
        self.set_size(256, 256)
        started, start = [], subprocess.Popen
        self.enterContext(mock.patch("subprocess.Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]))
        self.enterContext(mock.patch.object(addon("final"), "_show_progress", lambda e, *_: act(e, started[0])))
        return started

    def test_cancel_ends_the_render_and_the_server(self):
        progress = []
        servers = self.during_a_long_render(lambda *_: progress.append(1))
        render_frame = addon("final").render_frame

        class Impatient:
            """Only a window has an Esc key."""

            def __init__(self, engine):
                self.engine = engine

            def __getattr__(self, name):
                return (lambda: bool(progress)) if name == "test_break" else getattr(self.engine, name)

        with mock.patch.object(addon("engine"), "render_frame", lambda e, *rest: render_frame(Impatient(e), *rest)):
            bpy.ops.render.render()
        self.assertTrue(progress)
        self.assertIsNotNone(servers[0].poll())

    def test_a_crash_is_reported_and_the_next_render_works(self):
        self.during_a_long_render(lambda _, server: server.send_signal(signal.SIGKILL))
        with self.assertRaisesRegex(RuntimeError, r"Raystage stopped unexpectedly \(Killed\)"):
            bpy.ops.render.render()
        self.doCleanups()
        self.setUp()
        set_world((1, 1, 1))
        self.assert_close(self.render(), 1, 1e-4)

    def test_a_missing_program(self):
        for path, cause in (self.folder / "absent", 'absent" is not a program'), ("", 'no "raystage" on PATH'):
            self.set_program(path)
            for command in bpy.ops.render.render, bpy.ops.raystage.send, self.export:
                with self.assertRaisesRegex(RuntimeError, f"{cause}.*Preferences"):
                    command()

    def test_the_program_is_found_on_path(self):
        self.set_program("")
        set_world((1, 1, 1))
        with mock.patch.dict(os.environ, PATH=str(BUILD / "bin")):
            self.assert_close(self.render(), 1, 1e-4)

    def test_a_mismatched_program(self):
        answers = {
            frame({"type": "hello", "protocol": 2, "version": "9.0.0"}): "is version 9.0.0 and this add-on is",
            frame({"type": "bye", "version": "9.0.0", "message": "too old"}): "add-on .* Raystage 9.0.0 .*too old",
            b"Usage: some other program\n": "does not speak Raystage's protocol",
            frame({"type": "hello"})[:-3]: r"stopped unexpectedly \(exit status 2\). no such command",
        }
        self.use_program(f"head -c 12 >/dev/null; echo no such command >&2; cat '{self.folder}/answer'; exit 2")
        for answer, message in answers.items():
            (self.folder / "answer").write_bytes(answer)
            with self.subTest(message), self.assertRaisesRegex(RuntimeError, message):
                bpy.ops.render.render()

    def test_another_version_of_the_same_protocol_renders_with_a_warning(self):
        set_world((1, 1, 1))
        with mock.patch.object(addon("program"), "VERSION", "0.0.9"):
            self.assert_close(self.render(), 1, 1e-4)
        self.assertIn("this add-on is 0.0.9", self.notes("Raystage"))
