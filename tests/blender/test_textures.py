import math
from unittest import mock

import bpy
import numpy as np
from building import add_light, add_primitive, assign, new_image, new_material, set_world
from mathutils import Matrix
from support import addon, match_settings
from swatches import TILE, Swatches, wave


class Textures(Swatches):
    def test_mappings(self):
        def mapped(kind, scale, **settings):
            def build(n):
                inputs = {0: n.add("TexCoord").outputs["UV"], 1: (0.2, -0.1, 0), 2: (0, 0, 0.5), 3: scale}
                return self.image(n, vector=n.add("Mapping", inputs, vector_type=kind), **settings)

            return build

        def checker(n):
            inputs = {0: n.add("TexCoord").outputs["UV"], 1: (1, 0.6, 0.8), 2: (0.6, 1, 2), 3: 4}
            return n.add("TexChecker", inputs)

        cases = {"point": mapped("POINT", (1.5, 0.7, 1)), "mirrored": mapped("POINT", (-1, 1, 1))}
        cases |= {"texture": mapped("TEXTURE", (2, 2, 1)), "extend": mapped("VECTOR", (2, 2, 1), extension="EXTEND")}
        self.compare_colors(cases | {"checker": checker}, 0.05)

    def test_generated_and_object_coordinates(self):
        def on(output, projection):
            return lambda n: self.image(n, vector=n.add("TexCoord").outputs[output], projection=projection)

        def turn(cube):
            cube.rotation_euler = 0.7, 0.6, 0.3 + math.pi * (len(self.scene.objects) % 2)
            cube.data.transform(Matrix.Diagonal((0.6, 0.5, 0.4, 1)))

        cases = {"generated": on("Generated", "FLAT"), "object": on("Object", "FLAT")}
        cases |= {"box": on("Generated", "BOX"), "box in metres": on("Object", "BOX")}
        cases |= {"checker": lambda n: n.add("TexChecker", {1: (1, 0.6, 0.8), 2: (0.6, 1, 1), 3: 3})}
        match_settings(self.scene, samples=128, depth=1)
        self.compare_colors(cases, 0.08, shape="cube", prepare=turn)

    def test_generated_coordinates_stay_on_a_deformed_mesh(self):
        def deform(tile):
            tile.shape_key_add()
            for point in assign(tile.shape_key_add(), value=1).data:
                point.co.y += 0.25

        self.compare_colors({"moved": lambda n: self.image(n, vector=n.add("TexCoord"))}, 0.05, prepare=deform)
        self.assertEqual(self.notes('Object "Plane"'), "")
        bpy.context.object.modifiers.new("Smooth", "SUBSURF")
        self.export(evaluation_mode="VIEWPORT")
        self.assertIn("Generated coordinates", self.notes('Object "Plane"'))

    def test_alpha_darkens_unless_it_is_used(self):
        def faded(name, **settings):
            return assign(new_image(self.folder / name, lambda u, v: (1, 0.8, wave(v), wave(u))), **settings)

        def used(n):
            node = self.image(n, faded("used.png"))
            return n.add("MixRGB", {0: 0.5, 1: node, 2: node.outputs["Alpha"]})

        cases = {"unused": lambda n: self.image(n, faded("unused.png")), "used": used}
        cases |= {"packed": lambda n: self.image(n, faded("packed.png", alpha_mode="CHANNEL_PACKED"))}
        cases |= {"float": lambda n: self.image(n, faded("float.exr"))}
        self.compare_colors(cases, 0.05)

    def test_a_clipped_image_shows_once(self):
        wide = new_image(self.folder / "wide.png", lambda u, v: (wave(u), wave(v), 1, 1), (128, 64))

        def decal(output):
            def build(n):
                inputs = {0: n.add("TexCoord").outputs["UV"], 1: (-0.2, -0.8, 0), 2: (0, 0, 0.3), 3: (2, 2, 1)}
                return self.image(n, wide, n.add("Mapping", inputs), extension="CLIP").outputs[output]

            return build

        match_settings(self.scene, samples=64, depth=1)
        self.compare_colors({output: decal(output) for output in ("Color", "Alpha")}, 0.08)
        self.assertEqual(self.notes('Material "Color"'), "")

    def test_packed_generated_painted_and_float_images(self):
        packed = new_image(self.folder / "packed.png", lambda u, v: (u, v, 0.5, 1))
        packed.pack()
        (self.folder / "packed.png").unlink()
        generated = assign(bpy.data.images.new("Generated", 8, 8), generated_color=(0.2, 0.5, 0.7, 1))
        bright = new_image(self.folder / "bright.exr", lambda u, v: (9 * wave(u), wave(v), 0.5, 1))
        images = {"packed": packed, "generated": generated, "float": bright}
        self.compare_colors({name: lambda n, i=image: self.image(n, i) for name, image in images.items()}, 0.05)
        packed.pixels.foreach_set(np.ones(32 * 32 * 4, np.float32))
        self.assert_close(self.render()[:, :TILE], 1, 1e-3)

    def test_an_image_sequence_follows_the_frame(self):
        frames = [new_image(self.folder / f"frame{n}.png", lambda u, v, n=n: (n - 1, 2 - n, 0, 1)) for n in (1, 2)]

        def build(n):
            node = self.image(n, assign(frames[0], source="SEQUENCE"))
            node.image_user.frame_duration = 2
            return n.add("Emission", {0: node})

        add_primitive("plane", new_material(build))
        self.scene.frame_set(2)
        self.assert_close(self.render(), (1, 0, 0, 1), 1e-3)

    def test_blender_does_not_decode_an_image_that_is_used_as_it_is(self):
        """One that has an alpha channel is looked at once, to see whether that is used."""
        plain = new_image(self.folder / "plain.png", lambda u, v: (u, v, 0, 1), alpha=False)
        add_primitive("plane", new_material(lambda n: n.add("BsdfDiffuse", {0: self.image(n)})))
        self.export()
        add_primitive("plane", new_material(lambda n: n.add("BsdfDiffuse", {0: self.image(n, plain)})))
        with mock.patch.object(addon("nodes.images").Picture, "_stored_pixels") as decode:
            maps = [material["base_color_map"] for material in self.export()["materials"]]
        self.assertCountEqual(maps, ["colors.png", "plain.png"])
        decode.assert_not_called()

    def test_a_damaged_image_is_named_and_the_rest_of_its_material_stays(self):
        path = self.folder / "colors.png"
        path.write_bytes(path.read_bytes()[:40])
        inputs = {"Base Color": (1, 0, 0)}
        add_primitive("plane", new_material(lambda n: n.add("BsdfPrincipled", inputs | {"Roughness": self.image(n)})))
        set_world((1, 1, 1))
        red, green = self.render()[..., :2].mean(axis=(0, 1))
        self.assertGreater(red, 5 * green)
        self.assertIn("colors.png", self.notes("Raystage"))

    def test_named_uv_maps_and_colour_attributes(self):
        def prepare(tile):
            mesh = tile.data
            for name, change in ("Swapped", lambda uv: uv.yx), ("Halved", lambda uv: uv / 2):
                for corner in mesh.uv_layers.new(name=name).data:
                    corner.uv = change(corner.uv.copy())
            for name, kind, domain in ("Paint", "BYTE_COLOR", "CORNER"), ("Heat", "FLOAT_COLOR", "POINT"):
                for index, item in enumerate(mesh.color_attributes.new(name, kind, domain).data):
                    item.color = index / 3, 0.5 if name == "Paint" else 0.1, 1 - index / 3, 1

        def on(n, name):
            return self.image(n, vector=n.add("UVMap", uv_map=name))

        def tinted(n):
            both = n.add(
                "MixRGB", {0: 1, 1: on(n, "Halved"), 2: n.add("VertexColor", layer_name="Heat")}, blend_type="MULTIPLY"
            )
            return n.add("AddShader", {0: n.add("BsdfDiffuse", {0: both}), 1: n.add("Emission", {0: on(n, "Swapped")})})

        set_world((1, 1, 1))
        cases = {
            "swapped": lambda n: n.add("Emission", {0: on(n, "Swapped")}),
            "paint": lambda n: n.add("BsdfDiffuse", {0: n.add("VertexColor", layer_name="Paint")}),
            "heat": lambda n: n.add("Emission", {0: n.add("Attribute", attribute_name="Heat")}),
            "two maps and colours": tinted,
        }
        match_settings(self.scene, samples=64, depth=1)
        self.compare(cases, 0.06, prepare=prepare)

    def test_normal_and_bump_maps(self):
        normals = new_image(
            self.folder / "n.png", lambda u, v: (0.25 + wave(u) / 2, 0.25 + wave(v) / 2, 0.9, 1), space="Non-Color"
        )

        def shaded(normal):
            return lambda n: n.add("BsdfDiffuse", {"Normal": normal(n)})

        def bump(invert):
            return lambda n: n.add(
                "Bump", {"Strength": 1, "Distance": 0.08, "Height": self.image(n, self.grey)}, invert=invert
            )

        add_light("SUN", rotation=(0.5, 0.4, 0), energy=3)
        match_settings(self.scene, samples=16, depth=1)
        cases = {"normal": lambda n: n.add("NormalMap", {"Color": self.image(n, normals)})}
        cases |= {"bump": bump(False), "inverted": bump(True)}
        self.compare({name: shaded(normal) for name, normal in cases.items()}, 0.1)
