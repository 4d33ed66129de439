"""What only the blender program can show, since the bpy module has no command line and no window."""

import os
import subprocess
from pathlib import Path

import bpy
import exr
import nodeitems_builtins
from building import add_primitive, assign, glowing, set_world
from outside import virtual_screen
from support import BUILD, PROGRAM, Case


class Program(Case):
    def save(self):
        path = str(self.folder / "scene.blend")
        bpy.ops.wm.save_as_mainfile(filepath=path)
        return path

    def test_rendering_from_the_command_line(self):
        set_world((0.1, 0.2, 0.3))
        self.scene.render.engine = "CYCLES"
        command = [bpy.app.binary_path, "-b", self.save(), "-E", "RAYSTAGE", "-o", "//frame#", "-f", "3"]
        self.assertIn("Sending the scene", subprocess.check_output(command, text=True))
        self.assert_close(exr.read_rgba(self.folder / "frame3.exr"), (0.1, 0.2, 0.3, 1), 1e-4)

    def test_installing_leaves_the_offer_to_import_older_preferences(self):
        major, minor, _ = bpy.app.version
        versions, share = self.folder / ".config/blender", BUILD / "share/raystage/blender"
        older = versions / f"{major}.{minor - 1}/config/userpref.blend"
        older.parent.mkdir(parents=True)
        older.touch()
        command = [bpy.app.binary_path, "-b", "--python-exit-code", "1", "--python", share / "install.py", "--"]
        command += [share / "raystage-blender.zip", PROGRAM]
        user = os.environ | {"HOME": str(self.folder)}
        done = subprocess.run(command, env=user, capture_output=True, text=True, check=False)
        self.assertIn("Start Blender once first", done.stderr)
        self.assertEqual((done.returncode, list(versions.glob("*/config/userpref.blend"))), (1, [older]))

    def test_the_add_menu_offers_shader_nodes(self):
        self.assertTrue(nodeitems_builtins.eevee_cycles_shader_nodes_poll(bpy.context))

    def test_the_rendered_viewport_and_the_panels_in_a_window(self):
        add_primitive("cube", glowing((0.216, 0, 0)), size=1, location=(0.5, 0, 0))
        assign(self.scene.raystage, viewport_samples=1, viewport_denoise=False)
        assign(self.scene.render, preview_pixel_size="2", dither_intensity=0)
        self.scene.view_settings.view_transform = "Standard"
        script = Path(__file__).with_name("in_window.py")
        with virtual_screen(self.folder, 800, 600) as (display, _):
            done = subprocess.run(
                [bpy.app.binary_path, self.save(), "-noaudio", "--python", script, "--", self.folder / "Xvfb_screen0"],
                env=os.environ | {"DISPLAY": display},
                capture_output=True,
                text=True,
                check=False,
            )
        self.assertIn("everything was seen", done.stdout, done.stdout + done.stderr)
        self.assertNotIn("Traceback", done.stdout + done.stderr)
