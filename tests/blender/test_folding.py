import bpy
from building import add_primitive, new_group, new_material
from swatches import Swatches


def choices(node_type, setting):
    return getattr(bpy.types, node_type).bl_rna.properties[setting].enum_items.keys()


class Folding(Swatches):
    def test_every_math_operation(self):
        def build(operation, inputs):
            return lambda n: n.add("Math", {0: n.add("Math", enumerate(inputs), operation=operation), 1: 3})

        operands = (0.7, 0.3, 0.5), (-0.6, 2, 0), (0.4, 0, 0.9)
        cases = {
            f"{name} {each}": build(name, each) for name in choices("ShaderNodeMath", "operation") for each in operands
        }
        self.compare_colors({name: case for name, case in cases.items() if "DEGREES (-" not in name}, 0.01)

    def test_every_blend(self):
        def build(blend, b):
            def mix(n):
                inputs = {"Factor_Float": 0.6, "A_Color": self.image(n), "B_Color": b}
                return n.add("Mix", inputs, data_type="RGBA", blend_type=blend, clamp_result=True)

            return mix

        blends = choices("ShaderNodeMix", "blend_type")
        self.compare_colors(
            {f"{name} {b}": build(name, b) for name in blends for b in [(0.7, 0.2, 0.4), (0.3,) * 3]}, 0.05
        )

    def test_chains_on_one_image(self):
        def ramp(n, source, stops):
            node = n.add("ValToRGB", {0: source})
            for place, color in stops:
                node.color_ramp.elements.new(place).color = *color, 1
            return node

        def curve(n):
            node = n.add("RGBCurve", {"Color": self.image(n)})
            node.mapping.curves[3].points.new(0.4, 0.6)
            node.mapping.curves[0].points[1].location.y = 0.5
            node.mapping.update()
            return node

        def swapped(n):
            parts = n.add("SeparateColor", {0: self.image(n)}).outputs
            return n.add("CombineColor", {0: parts[2], 1: 0.3, 2: parts[0]})

        self.compare_colors(
            {
                "plain": self.image,
                "data": lambda n: self.image(n, self.grey),
                "invert": lambda n: n.add("Invert", {"Color": self.image(n)}),
                "ramp": lambda n: ramp(n, self.image(n, self.grey), [(0, (1, 0, 0.2))]),
                "three stops": lambda n: ramp(n, self.image(n), [(0.3, (0, 1, 0))]),
                "ramp of a constant": lambda n: ramp(n, 0.4, [(0.3, (0, 1, 0))]),
                "luminance": lambda n: n.add("Math", {0: self.image(n), 1: 3}, operation="MULTIPLY"),
                "as a factor": lambda n: n.add("MixRGB", {0: self.image(n, self.grey), 1: (1, 0, 0), 2: (0, 0.5, 2)}),
                "two images": lambda n: n.add("MixRGB", {1: self.image(n), 2: self.image(n, self.grey)}),
                "gamma": lambda n: n.add("Gamma", {0: self.image(n), 1: 2}),
                "contrast": lambda n: n.add("BrightContrast", {0: self.image(n), 1: 0.1, 2: 0.5}),
                "hue": lambda n: n.add("HueSaturation", {0: 0.7, 1: 0.8, 2: 0.9, 4: self.image(n)}),
                "range": lambda n: n.add("MapRange", {0: self.image(n, self.grey), 1: 0.2, 2: 0.7, 3: 0.3}),
                "clamp": lambda n: n.add("Clamp", {0: self.image(n, self.grey), 1: 0.3, 2: 0.6}),
                "curve": curve,
                "channels": swapped,
            },
            0.05,
        )

    def test_groups_reroutes_and_muted_nodes(self):
        inner, given, result = new_group("ShaderNodeTree", ["Color", "Float"], "Color")
        inner.feed(result, 0, inner.add("MixRGB", {0: given.outputs[1], 1: given.outputs[0], 2: (0, 0, 1)}))
        outer, given, result = new_group("ShaderNodeTree", ["Color"], "Color")
        first = outer.add("Group", {0: given, 1: 0.25}, node_tree=inner.tree)
        outer.feed(result, 0, outer.add("Group", {0: first, 1: 0.5}, node_tree=inner.tree))
        self.compare_colors(
            {
                "nested": lambda n: n.add("Group", {0: self.image(n)}, node_tree=outer.tree),
                "constant": lambda n: n.add("Group", {0: (1, 0.5, 0)}, node_tree=outer.tree),
                "reroute": lambda n: n.add("NodeReroute", {0: n.add("NodeReroute", {0: self.image(n)})}),
                "muted": lambda n: n.add("Invert", {"Color": self.image(n)}, mute=True),
            }
        )

    def test_what_a_remap_can_do_is_not_baked(self):
        def build(n):
            roughness = n.add("MapRange", {0: self.image(n, self.grey), 3: 0.8, 4: 0.2})
            tinted = n.add("MixRGB", {0: 1, 1: self.image(n), 2: (0.5, 1, 0.25)}, blend_type="MULTIPLY")
            metallic = n.add("SeparateColor", {0: self.image(n)}).outputs[2]
            return n.add("BsdfPrincipled", {"Base Color": tinted, "Roughness": roughness, "Metallic": metallic})

        add_primitive("plane", new_material(build))
        (saved,) = self.export()["materials"]
        wanted = {"base_color_map": "colors.png", "base_color": [0.5, 1, 0.25], "metallic_map_channel": "blue"}
        wanted |= {"roughness_map": "grey.png", "roughness": 0.8, "roughness_map_color_a": [0.25] * 3}
        self.assertEqual({key: saved.get(key) for key in wanted}, wanted)
