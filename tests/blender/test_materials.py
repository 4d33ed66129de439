from unittest import mock

import bpy
from building import add_light, add_object, add_primitive, assign, matte, new_image, new_material, set_world, smoothen
from support import addon, match_settings, named
from swatches import Swatches, wave


class Shaders(Swatches):
    def test_transparency_and_mixes(self):
        holes = new_image(self.folder / "holes.png", lambda u, v: (1, 1, 1, wave(u)))
        set_world((0, 0, 1))
        match_settings(self.scene, samples=128, depth=2)

        def over_nothing(share):
            return lambda n: n.add("MixShader", {0: share(n), 1: n.add("BsdfTransparent"), 2: n.add("Emission")})

        def alpha(n):
            return self.image(n, holes).outputs["Alpha"]

        def mix(kind, first, second):
            return lambda n: n.add(
                kind, {-2: n.add(first, {0: (0.2, 0.3, 0.4)}), -1: n.add(second, {0: (0.3, 0.1, 0.5)})}
            )

        cases = {
            "constant": over_nothing(lambda n: 0.3),
            "image": over_nothing(alpha),
            "cut-out": over_nothing(lambda n: n.add("Math", {0: alpha(n), 1: 0.6}, operation="GREATER_THAN")),
            "glowing mix": mix("MixShader", "BsdfDiffuse", "Emission"),
            "glowing sum": mix("AddShader", "Emission", "BsdfDiffuse"),
            "matte mix": mix("MixShader", "BsdfDiffuse", "BsdfDiffuse"),
            "nothing": lambda n: {},
        }
        self.compare(cases, 0.08)
        self.assertAlmostEqual(named(self.export()["materials"], "cut-out")["alpha_cutoff"], 0.6, delta=0.002)

    def test_surfaces_on_spheres(self):
        set_world(lambda n: n.add("VectorMath", {0: n.add("TexCoord"), 1: (1.1, 1.1, 1.1)}), 0.5)
        match_settings(self.scene, samples=32, depth=6)
        color, is_new = (0.8, 0.5, 0.3), bpy.app.version >= (4, 0)

        def principled(**inputs):
            return lambda n: n.add("BsdfPrincipled", {0: color} | {k.replace("_", " "): v for k, v in inputs.items()})

        def plastic(n):
            gloss = n.add("BsdfGlossy", {0: (1, 1, 1), "Roughness": 0.1})
            return n.add("MixShader", {0: n.add("Fresnel", {0: 1.5}), 1: n.add("BsdfDiffuse", {0: color}), 2: gloss})

        def absorbing(n):
            return {0: n.add("BsdfGlass", {1: 0}), 1: n.add("VolumeAbsorption", {0: color, 1: 2})}

        cases = {
            "diffuse": lambda n: n.add("BsdfDiffuse", {0: color}),
            "glossy": lambda n: n.add("BsdfGlossy", {0: color, "Roughness": 0.2}),
            "glass": lambda n: n.add("BsdfGlass", {0: color, "Roughness": 0}),
            "absorbing glass": absorbing,
            "half glossy": lambda n: n.add("MixShader", {1: n.add("BsdfDiffuse"), 2: n.add("BsdfGlossy", {1: 0.2})}),
            "plastic": plastic,
            "principled": principled(Roughness=0.3),
            "metal": principled(Metallic=1, Roughness=0.2),
            "clear": principled(Roughness=0, **{"Transmission_Weight" if is_new else "Transmission": 1}),
            "coat": principled(**{"Coat_Weight" if is_new else "Clearcoat": 1}),
            "alpha and glow": principled(Alpha=0.6, Emission_Strength=2, **{"Emission" + "_Color" * is_new: color}),
        }
        self.compare(cases, 0.1, block=8, shape="uv_sphere", prepare=lambda ball: smoothen(ball.data))

    def test_window_glass_lets_the_sun_in(self):
        def shadowless(n):
            is_shadow = n.add("LightPath").outputs["Is Shadow Ray"]
            return n.add("MixShader", {0: is_shadow, 1: n.add("BsdfGlass", {1: 0}), 2: n.add("BsdfTransparent")})

        def varnish(n):
            gloss = n.add("BsdfGlossy", {1: 0})
            return n.add("MixShader", {0: n.add("Fresnel"), 1: n.add("BsdfTransparent"), 2: gloss})

        add_light("SUN", rotation=(0.2, 0, 0), energy=3)
        add_primitive("plane", matte())
        match_settings(self.scene, samples=64, depth=1)
        window = assign(add_primitive("cube", matte(), location=(0, 0, 11)), scale=(20, 20, 0.01))
        for build in shadowless, varnish:
            with self.subTest(build.__name__):
                window.data.materials[0] = new_material(build)
                self.assert_like_cycles(0.1, block=16)


class Reporting(Swatches):
    def test_settings_that_are_dropped_are_listed(self):
        glass = new_material(lambda n: n.add("BsdfGlass", {"IOR": 0.75}), "Bubble")
        parts = bpy.data.collections.new("Parts")
        parts.objects.link(add_primitive("cube", glass))
        copy = add_object(None, "Copy", instance_type="COLLECTION", instance_collection=parts)
        spot = add_light("SPOT")
        set_world((1, 1, 1))
        self.export(evaluation_mode="VIEWPORT")
        self.assertEqual(list(addon("report").latest), ['Material "Bubble"'])
        self.assertIn("IOR below 1", self.notes('Material "Bubble"'))

        spot.scale.x = self.scene.cycles.film_exposure = 2
        self.camera.data.clip_start = 0.9
        copy.visible_camera = self.scene.world.cycles_visibility.diffuse = False
        self.export(evaluation_mode="VIEWPORT")
        wanted = {'Object "Light"': "uneven scale", "Scene": "Film Exposure", 'Object "Camera"': "Clip Start"}
        for subject, words in (wanted | {'Instancer "Copy"': "Ray Visibility", "World": "Ray Visibility"}).items():
            self.assertIn(words, self.notes(subject))

    def test_what_is_dropped_is_listed_by_material_and_node(self):
        def odd(n):
            bricks = n.add("TexBrick", label="Bricks")
            return {0: n.add("BsdfToon", {0: bricks}), 1: n.add("VolumeScatter")}

        add_primitive("plane", new_material(odd, "Odd"), size=1, location=(-0.5, 0, 0))
        add_primitive(
            "plane", new_material(lambda n: n.add("Emission", {0: self.image(n)}), "Lost"), size=1, location=(0.5, 0, 0)
        )
        (self.folder / "colors.png").unlink()
        add_primitive(
            "cube", new_material(lambda n: n.add("BsdfPrincipled"), "Fine"), location=(9, 0, 0)
        ).visible_shadow = False
        set_world((1, 1, 1))
        self.assert_close(self.render()[16, [8, 24], :3], [(0.5, 0.5, 0.5), (1, 0, 1)], 0.2)
        for name in "Bricks", "Toon BSDF", "Volume Scatter":
            self.assertIn(f'node "{name}"', self.notes('Material "Odd"'))
        self.assertRegex(self.notes('Material "Lost"'), "Image Texture.*colors.png.* is missing")
        self.assertIn("Ray Visibility", self.notes('Object "Cube"'))
        self.assertEqual(self.notes('Material "Fine"'), "")

    def test_every_node_can_be_translated(self):
        kinds = [name[10:] for name in dir(bpy.types) if name.startswith("ShaderNode")]
        tile = add_primitive("plane")

        def build(n, kind):
            try:
                node = n.add(kind)
            except RuntimeError:  # it belongs to another kind of tree
                return {}
            shader = n.add("BsdfPrincipled")
            for output in node.outputs:
                shader = n.add(
                    "AddShader",
                    {0: shader, 1: output if output.type == "SHADER" else n.add("BsdfDiffuse", {0: output})},
                )
            return shader

        for kind in kinds:
            tile.data.materials.append(new_material(lambda n, kind=kind: build(n, kind), kind))
        self.assertEqual(len(self.export(evaluation_mode="VIEWPORT")["materials"]), len(kinds))
        self.assertEqual([kind for kind in kinds if "cannot be translated" in self.notes(f'Material "{kind}"')], [])

    def test_a_fault_in_one_material_does_not_end_the_render(self):
        add_primitive("plane", assign(new_material(lambda n: n.add("Emission"), "Odd"), diffuse_color=(1, 0, 0, 1)))
        set_world((1, 1, 1))
        with mock.patch.object(addon("translate.materials"), "surface_of", side_effect=KeyError("Color")):
            red, green = self.render()[16, 16, :2]
        self.assertGreater(red, 5 * green)
        self.assertIn("KeyError", self.notes('Material "Odd"'))
