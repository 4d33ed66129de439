import bpy
from building import add_object, add_primitive, assign
from linked import Linked
from support import named, nodes_of


class WorkInRaystage(Linked):
    def open_with_a_golden_cube(self):
        saved = self.export()
        saved["materials"].append({"id": 900, "name": "Gold"})
        named(saved["nodes"], "Cube")["materials"] = [900]
        self.open_editor(saved)

    def shown(self):
        """Whether each mesh that is visible is golden, by its name."""
        visible = (node for node in nodes_of(self.in_editor(), "mesh") if node.get("visible", True))
        return sorted((node["name"], node.get("materials") == [900]) for node in visible)

    def save_and_reopen(self, name="scene.blend"):
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / name))
        bpy.ops.wm.open_mainfile(filepath=str(self.folder / name))

    def test_it_outlasts_hiding_deleting_and_another_scene(self):
        self.open_with_a_golden_cube()
        self.turn_on()

        def show(scene):
            bpy.context.window_manager.windows[0].scene = scene
            self.link.poll()

        def delete():
            bpy.ops.ed.undo_push(message="Before")
            bpy.data.objects.remove(self.cube)
            bpy.ops.ed.undo_push(message="After")

        for take_away, bring_back in [
            (lambda: self.cube.hide_set(True), lambda: self.cube.hide_set(False)),
            (lambda: show(bpy.data.scenes.new("Other")), lambda: show(self.scene)),
            (delete, bpy.ops.ed.undo),
        ]:
            take_away()
            self.assertEqual(self.shown(), [])
            bring_back()
            self.assertEqual(self.shown(), [("Cube", True)])

    def test_it_follows_a_renaming_and_not_a_copy(self):
        self.open_with_a_golden_cube()
        self.turn_on()
        self.cube.name = "Box"
        self.assertEqual(self.shown(), [("Box", True)])
        self.link.stop()
        self.scene.collection.objects.link(assign(self.cube.copy(), name="A Copy"))
        add_object(self.cube.data, "Cube")
        self.save_and_reopen()
        bpy.ops.raystage.send()
        self.assertEqual(self.shown(), [("A Copy", False), ("Box", True), ("Cube", False)])
        bpy.data.objects["Box"].name = "Crate"
        bpy.ops.raystage.send()
        self.assertEqual(self.shown(), [("A Copy", False), ("Crate", True), ("Cube", False)])

    def test_another_file_is_added_beside_it(self):
        self.open_with_a_golden_cube()
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        add_primitive("torus").name = "Cube"
        self.save_and_reopen()
        for _ in range(2):
            bpy.ops.raystage.send()
            self.assertEqual(self.shown(), [("Cube", False), ("Cube", True)])
            bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)  # it was not saved after the sending

    def test_a_waiting_link_goes_only_to_its_own_project(self):
        self.turn_on()
        self.open_editor({"raystage": 1, "nodes": [{"type": "torus"}]})
        self.poll_while_waiting()
        self.assertIn("another scene open", self.link.live.failure)
        self.assertEqual([header["type"] for header in self.sent], ["hello"])
        self.open_with_a_golden_cube()
        add_primitive("cone")
        self.poll_while_waiting()
        self.assertEqual(self.shown(), [("Cone", False), ("Cube", True)])
