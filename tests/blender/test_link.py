import socket
from pathlib import Path
from unittest import mock

import bpy
from building import (
    add_grid,
    add_light,
    add_object,
    add_primitive,
    assign,
    matte,
    new_group,
    new_image,
    new_material,
    set_world,
)
from linked import Linked
from outside import close_editor
from support import PROGRAM, addon, named, nodes_of


class LiveLink(Linked):
    def test_send_opens_the_scene_and_no_more(self):
        bpy.ops.raystage.send()
        self.cube.location.x = 3
        saved = self.in_editor()
        self.assertEqual(named(saved["nodes"], "Cube").get("position", [0, 0, 0]), [0, 0, 0])
        self.assertEqual(saved["render"]["camera"], named(saved["nodes"], "Camera")["id"])

    def test_each_edit_sends_only_what_changed(self):
        image = new_image(self.folder / "paint.png", lambda u, v: (u, v, 0, 1))
        textured = new_material(lambda n: n.add("Emission", {0: n.add("TexImage", image=image)}), "Textured")
        add_primitive("cone", textured)
        set_world((1, 1, 1))
        self.turn_on()

        self.cube.location.x = 3
        self.assertEqual(self.changes(), ["object/Cube"])
        textured.node_tree.nodes["Emission"].inputs[1].default_value = 5
        self.assertEqual(self.changes(), ["material/Textured"])
        self.cube.data.vertices[0].co.z = -4
        self.assertEqual(self.changes(), ["mesh", "object/Cube"])
        self.cube.select_set(True)
        self.cube.data.update()
        self.assertEqual(self.changes(), [])
        self.scene.world.node_tree.nodes["Background"].inputs[1].default_value = 2
        self.assertEqual(self.changes(), [2])
        image.pixels[0] = 1
        image.update_tag()
        self.assertEqual(self.changes(), ["image", "material/Textured"])
        self.cube.name = "Box"
        self.assertEqual(self.changes(), ["object/Cube"])
        bpy.data.objects.remove(bpy.data.objects["Cone"])
        self.assertCountEqual(self.changes(), ["object/Cone", "material/Textured"])

        saved = self.in_editor()
        self.assertEqual([(node["name"], node["position"]) for node in nodes_of(saved, "mesh")], [("Box", [3, 0, 0])])
        self.assertEqual(saved["world"]["color"], [2, 2, 2])

    def test_frames_modifiers_and_groups_are_followed(self):
        n, _, result = new_group("ShaderNodeTree", [], "Shader")
        diffuse = n.add("BsdfDiffuse")
        n.feed(result, 0, diffuse)
        self.cube.data.materials[0] = new_material(lambda m: m.add("Group", node_tree=n.tree), "Grouped")
        array = self.cube.modifiers.new("Array", "ARRAY")
        for frame, array.count, self.cube.location.z in (1, 2, 0), (2, 3, 1):
            array.keyframe_insert("count", frame=frame)
            self.cube.keyframe_insert("location", frame=frame)
        self.scene.frame_set(1)
        self.turn_on()
        self.scene.frame_set(2)
        self.assertEqual(self.changes(), ["mesh", "object/Cube"])
        diffuse.inputs[0].default_value = 0, 1, 0, 1
        self.assertEqual(self.changes(), ["material/Grouped"])
        self.assertEqual(named(self.in_editor()["materials"], "Grouped")["base_color"], [0, 1, 0])

    def test_undo_and_disabling_in_renders_are_followed(self):
        self.turn_on()
        bpy.ops.ed.undo_push(message="Before")
        self.cube.data.vertices[0].co.z = -4
        self.assertEqual(self.changes(), ["mesh", "object/Cube"])
        bpy.ops.ed.undo_push(message="After")
        bpy.ops.ed.undo()
        self.assertEqual(self.changes(), ["mesh", "object/Cube"])
        bpy.data.objects["Cube"].hide_render = True
        self.assertEqual(nodes_of(self.in_editor(), "mesh"), [])

    def test_instances_and_another_scene_are_followed(self):
        self.cube.parent = assign(add_primitive("plane"), instance_type="VERTS")
        self.turn_on()
        self.cube.parent.data.vertices[0].co.x = -7
        self.assertIn([-7, -1, 0], [node.get("position") for node in nodes_of(self.in_editor(), "mesh")])
        bpy.context.window_manager.windows[0].scene = bpy.data.scenes.new("Other")
        self.link.poll()
        self.assertEqual(nodes_of(self.in_editor(), "mesh"), [])

    def test_a_lamp_toggled_beside_a_million_triangles(self):
        grid, lamp = add_grid(1_000_000), add_light("POINT")
        grid.data.materials.append(matte())
        self.turn_on()
        self.enterContext(mock.patch.object(addon("translate.meshes"), "MeshReader", None))
        for hide in lamp.hide_set, lambda is_hidden: assign(lamp, hide_viewport=is_hidden):
            for is_hidden in True, False:
                hide(is_hidden)
                self.assertEqual(self.changes(), ["object/Light"])
        grid.active_material.node_tree.nodes["Diffuse BSDF"].inputs[0].default_value = 0, 0, 1, 1
        self.assertEqual(self.changes(), [f"material/{grid.active_material.name}"])
        self.assertEqual(addon("report").latest, {})
        self.assertEqual(len(nodes_of(self.in_editor(), "point_light")), 1)

    def test_what_was_set_up_in_raystage_stays(self):
        saved = self.export()
        named(saved["materials"], "Material")["base_color"] = [0, 0, 1]
        saved["nodes"].append({"type": "sun_light", "name": "Own Sun"})
        self.open_editor(saved)
        self.turn_on()
        self.cube.location.x = 3
        saved = self.in_editor()
        self.assertCountEqual([node["name"] for node in saved["nodes"]], ["Blender", "Camera", "Cube", "Own Sun"])
        self.assertEqual(named(saved["nodes"], "Cube")["position"], [3, 0, 0])
        self.assertEqual(named(saved["materials"], "Material")["base_color"], [0, 0, 1])

    def test_a_broken_link_resynchronises(self):
        self.turn_on()
        close_editor(PROGRAM)
        self.cube.location.x = 3
        add_primitive("cone")
        self.link.poll()
        self.assertIn("No Raystage editor listens", self.link.live.failure)

        self.open_editor()
        self.poll_while_waiting()
        self.assertEqual(self.link.live.failure, "")
        self.cube.location.y = 1
        saved = self.in_editor()
        self.assertCountEqual([node["name"] for node in saved["nodes"]], ["Blender", "Camera", "Cube", "Cone"])
        self.assertEqual(named(saved["nodes"], "Cube")["position"], [3, 1, 0])

    def test_a_scene_that_is_refused_is_not_sent_for_ever(self):
        self.turn_on()
        with mock.patch.object(addon("export"), "picture_of", lambda _: {"mode": "no such mode"}):
            self.cube.location.x = 3
            self.changes()
            while self.link.live.is_waiting:
                self.link.poll()
        self.assertIn("mode must be one of", self.link.live.failure)
        self.sent.clear()
        self.link.poll()
        self.assertEqual(self.sent, [])
        bpy.ops.raystage.send()
        self.assertEqual(named(self.in_editor()["nodes"], "Cube")["position"], [3, 0, 0])

    def test_it_gives_way_to_another_blender(self):
        self.turn_on()
        other = self.connect(addon("source").source_of_file())
        while not self.link.live.failure:
            self.link.poll()
        self.sent.clear()
        self.link.poll()
        self.assertEqual(self.sent, [])
        other.close()
        self.open_editor()
        self.poll_while_waiting()
        self.assertEqual(len(nodes_of(self.in_editor(), "mesh")), 1)

    def test_a_render_leaves_the_link_alone_and_another_file_ends_it(self):
        assign(self.cube.modifiers.new("Smooth", "SUBSURF"), levels=1, render_levels=2)
        self.turn_on()
        self.export()
        self.sent.clear()
        self.cube.location.x = 1
        self.assertEqual(self.changes(), ["object/Cube"])
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        self.assertIsNone(self.link.live)
        self.assertEqual(len(nodes_of(self.in_editor(), "mesh")), 1)

    def test_an_editor_that_does_not_answer_is_not_waited_for(self):
        self.turn_on()
        path, protocol = self.link.live._path, addon("protocol")
        close_editor(PROGRAM)
        self.link.poll()
        Path(path).unlink()
        with socket.socket(socket.AF_UNIX) as silent, mock.patch.object(self.link, "await_hello", None):
            silent.bind(path)
            silent.listen()
            for _ in range(3):
                self.link.poll()
        self.assertEqual([header["type"] for header in self.sent], ["hello"])

        self.link.poll()
        self.open_editor()
        with mock.patch.object(protocol.Connection, "wait_for", side_effect=protocol.Unanswered("No answer")) as wait:
            self.poll_while_waiting()
            self.link.poll()
        self.assertEqual((wait.call_count, self.link.live.is_waiting), (1, False))

    def test_a_lights_nodes_are_followed(self):
        lamp = add_light("POINT", energy=10, use_nodes=True).data
        self.turn_on()
        lamp.node_tree.nodes["Emission"].inputs[1].default_value = 4
        self.assertEqual(named(self.in_editor()["nodes"], "Light")["power"], 40)

    def test_selecting_does_not_read_the_instances(self):
        self.cube.parent = assign(add_primitive("plane"), instance_type="VERTS")
        cone = add_primitive("cone")
        self.turn_on()
        with mock.patch.object(addon("translate.objects").Objects, "start_batch") as start_batch:
            cone.select_set(False)
            self.assertEqual(self.changes(), [])
            bpy.ops.object.select_all(action="SELECT")
            self.assertEqual(self.changes(), [])
        start_batch.assert_not_called()

    def test_collections_that_are_disabled_in_renders_are_left_out(self):
        outer, inner, instanced = (bpy.data.collections.new(name) for name in ("Outer", "Inner", "Instanced"))
        self.scene.collection.children.link(outer)
        outer.children.link(inner)
        add_object(self.cube.data, "Cutter", inner)
        inner.objects.link(self.cube)
        part = add_object(self.cube.data, "Part", instanced)
        add_object(None, instance_type="COLLECTION", instance_collection=instanced)
        self.turn_on()
        for data, switch, names in [
            (outer, "hide_render", ["Cube", "Part 1"]),
            (part, "hide_render", ["Cube", "Cutter"]),
            (part, "hide_viewport", ["Cube", "Cutter"]),
            (instanced, "hide_render", ["Cube", "Cutter"]),
            (self.cube, "hide_render", ["Cutter", "Part 1"]),
        ]:
            setattr(data, switch, True)
            self.assertCountEqual([node["name"] for node in nodes_of(self.in_editor(), "mesh")], names)
            setattr(data, switch, False)
            self.assertEqual(len(nodes_of(self.in_editor(), "mesh")), 3)
