import subprocess
import sys
from unittest import mock

import bpy
from support import PACKAGE, PROGRAM, Case, addon


class Installing(Case):
    def test_it_is_on_with_the_path_filled_in(self):
        self.assertEqual([name for name in bpy.context.preferences.addons.keys() if "raystage" in name], [PACKAGE])  # noqa: SIM118
        self.assertEqual(bpy.context.preferences.addons[PACKAGE].preferences.program, str(PROGRAM))

    def test_other_preferences_stay(self):
        self.assertEqual(bpy.context.preferences.edit.undo_steps, 77)

    def test_its_version_is_the_programs(self):
        self.assertIn(sys.modules[PACKAGE].VERSION, subprocess.check_output([PROGRAM, "--version"], text=True).split())

    def test_a_python_without_numpy_is_told_so(self):
        with mock.patch.dict(sys.modules, numpy=None), self.assertRaisesRegex(ImportError, "install python3-numpy"):
            sys.modules[PACKAGE].register()

    def test_blenders_panels_show_until_it_is_turned_off(self):
        names = "EEVEE_MATERIAL_PT_surface", "DATA_PT_EEVEE_light", "DATA_PT_lens", "EEVEE_WORLD_PT_surface"
        panels = [getattr(bpy.types, name) for name in (*names, "RENDER_PT_output", "DATA_PT_camera_dof")]
        self.assertTrue(all("RAYSTAGE" in panel.COMPAT_ENGINES for panel in panels))
        addon("registration").unregister()
        self.addCleanup(addon("registration").register)
        self.assertFalse(any("RAYSTAGE" in panel.COMPAT_ENGINES for panel in panels))
        self.assertFalse(hasattr(self.scene, "raystage"))
