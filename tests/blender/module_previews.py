"""Blender 3.4 cannot make previews in the background with any engine, so in_window.py has its test."""

import bpy
import numpy as np
from building import matte
from support import Case


class Previews(Case):
    def test_a_material_preview(self):
        material = matte((0.9, 0.05, 0.05))
        sent = self.record_messages()
        material.use_fake_user = True
        bpy.ops.wm.previews_ensure()
        self.assertIn("render", [header["type"] for header in sent])
        width, height = material.preview.image_size
        red, green, _, alpha = np.reshape(material.preview.image_pixels_float[:], (height, width, 4))[
            height // 2, width // 2
        ]
        self.assertGreater(red, 2 * green)
        self.assertEqual(alpha, 1)
