import math

import bpy
import numpy as np
from building import add_light, add_primitive, assign, matte, new_image, set_world, with_nodes
from support import Case, match_settings


class Lights(Case):
    def test_each_kind_lights_a_floor_as_in_cycles(self):
        add_primitive("plane", matte())
        match_settings(self.scene, samples=32, depth=1)
        lights = [
            ("POINT", {"energy": 50, "shadow_soft_size": 0.05, "color": (1, 0.5, 0.2)}),
            ("SUN", {"energy": 2, "angle": 0.2}),
            ("SPOT", {"energy": 80, "spot_size": 0.6, "spot_blend": 0.5, "shadow_soft_size": 0}),
            ("AREA", {"energy": 20, "shape": "RECTANGLE", "size": 2, "size_y": 0.2}),
            ("AREA", {"energy": 20, "shape": "SQUARE", "size": 1, "size_y": 9}),
            ("AREA", {"energy": 20, "shape": "ELLIPSE", "size": 0.3, "size_y": 1.5}),
        ]
        if bpy.app.version >= (4, 5):
            lights += [("AREA", {"energy": 5, "size": 2, "normalize": False, "exposure": 1})]
            lights += [("POINT", {"energy": 50, "use_temperature": True, "temperature": 3000})]
        for kind, values in lights:
            with self.subTest(kind, **values):
                light = add_light(kind, (0.2, 0.1, 1.5), (0.2, 0.1, 0.5), **values)
                light.scale = (1.5, 1, 1) if kind == "AREA" else (1, 1, 1)
                try:
                    self.assert_like_cycles(0.04)
                finally:
                    bpy.data.objects.remove(light)

    def test_a_lights_nodes(self):
        add_primitive("plane", matte())
        lamp = add_light("SUN", energy=1).data
        with_nodes(lamp, "OutputLight", lambda n: n.add("Emission", {0: n.add("Blackbody", {0: 2700}), 1: 2}))
        self.assert_like_cycles(0.04)


class Worlds(Case):
    def setUp(self):
        super().setUp()
        assign(self.camera.data, type="PERSP", lens=10)
        self.camera.rotation_euler = 1.3, 0, 0.4
        match_settings(self.scene, samples=4, depth=1)

    def panorama(self, n, **mapping):
        def paint(u, v):
            return (
                2 + 2 * np.sin(math.tau * u) * np.sin(math.pi * v),
                3 * v,
                1 + np.cos(2 * math.tau * u) * v * (1 - v),
                1,
            )

        image = new_image(self.folder / "sky.exr", paint, (128, 64), "Non-Color")
        settings = {"vector_type": mapping.pop("kind", "POINT")}
        vector = n.add("Mapping", {0: n.add("TexCoord")} | mapping, **settings)
        return n.add("TexEnvironment", {0: vector}, image=image)

    def test_a_colour(self):
        set_world((0.1, 0.2, 0.4), 3)
        self.assert_like_cycles(0.001)

    def test_an_image_with_its_mapping_is_linked(self):
        for kind in "POINT", "TEXTURE":
            set_world(lambda n, kind=kind: self.panorama(n, Rotation=(0.4, -0.7, 2), kind=kind), 0.5)
            self.assert_like_cycles(0.02, block=4)
        self.assertEqual(self.export()["world"]["image"], "sky.exr")

    def test_an_image_that_is_changed(self):
        set_world(lambda n: n.add("HueSaturation", {"Hue": 0.3, "Color": self.panorama(n, Rotation=(0, 0.3, 1))}))
        self.assert_like_cycles(0.02, block=4)

    def test_a_gradient_over_an_image(self):
        def build(n):
            height = n.add("SeparateXYZ", {0: n.add("TexCoord")}).outputs["Z"]
            return n.add("MixRGB", {0: n.add("ValToRGB", {0: height}), 1: self.panorama(n, Rotation=(1, 0, 1))})

        set_world(build)
        self.assert_like_cycles(0.03, block=4)

    def test_a_colour_for_the_camera_alone(self):
        set_world(lambda n: n.add("MixRGB", {0: n.add("LightPath"), 1: (1, 0, 0), 2: (0.1, 0.2, 0.3)}))
        add_primitive("plane", matte(), size=40, location=(0, 0, 5))
        self.assert_like_cycles(0.1)

    def test_a_world_that_the_camera_does_not_see(self):
        set_world((1, 1, 1))
        self.scene.world.cycles_visibility.camera = False
        add_primitive("plane", matte(), size=40, location=(0, 0, 5))
        self.assert_like_cycles(0.1)

    def test_the_sky_and_its_sun(self):
        add_primitive("cube", matte(), size=6, rotation=(0.6, 0.6, 0))
        assign(self.camera, rotation_euler=(0, 0, 0))
        assign(self.camera.data, type="ORTHO", ortho_scale=4)
        match_settings(self.scene, samples=128, depth=1)
        for has_disc in True, False:
            with self.subTest(has_disc=has_disc):
                set_world(
                    lambda n, disc=has_disc: n.add("TexSky", sun_elevation=0.6, sun_rotation=1, sun_disc=disc), 0.1
                )
                self.assert_like_cycles(0.15, block=16)
        self.assertIn("Sky Texture", self.notes("World"))
