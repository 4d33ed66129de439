import math
import subprocess
from unittest import mock

import bpy
import numpy as np
from building import (
    add_light,
    add_object,
    add_primitive,
    assign,
    glowing,
    matte,
    new_group,
    new_material,
    set_world,
    smoothen,
)
from support import PROGRAM, Case, addon, match_settings, named, nodes_of


def instancer(collection, within=None, **values):
    return add_object(None, "Copy", within, instance_type="COLLECTION", instance_collection=collection, **values)


class Meshes(Case):
    def test_subdivision_follows_the_viewport_or_the_render(self):
        assign(add_primitive("cube").modifiers.new("Smooth", "SUBSURF"), levels=1, render_levels=2)
        self.assertEqual(self.info(evaluation_mode="VIEWPORT")["triangles"], 48)
        self.assertEqual(self.info()["triangles"], 192)
        mirror, counts = addon("mirror").Mirror, []
        send = mirror.asset
        with mock.patch.object(mirror, "asset", lambda *a: counts.append(len(a[3]()["triangles"])) or send(*a)):
            self.render()
        self.assertEqual(counts, [192])

    def test_flat_faces_of_a_bevelled_cube_stay_flat(self):
        cube = add_primitive("cube", new_material(lambda n: n.add("BsdfGlossy", {"Roughness": 0})), size=1.6)
        smoothen(cube.data)
        if hasattr(cube.data, "use_auto_smooth"):
            assign(cube.data, use_auto_smooth=True, auto_smooth_angle=math.pi)
        for edge in cube.data.edges:
            edge.use_edge_sharp = all(cube.data.vertices[end].co.x > 0 for end in edge.vertices)
        assign(cube.modifiers.new("Bevel", "BEVEL"), width=0.1, segments=2)
        weighted = assign(cube.modifiers.new("Normals", "WEIGHTED_NORMAL"), keep_sharp=True, weight=100)
        set_world(lambda n: n.add("VectorMath", {0: n.add("TexCoord")}, operation="ABSOLUTE"))
        self.assertLess(np.ptp(self.render()[6:-6, 6:-6], axis=(0, 1)).max(), 0.01)
        weighted.show_render = False
        self.assertGreater(np.ptp(self.render()[6:-6, 6:-6], axis=(0, 1)).max(), 0.1)

    def test_smooth_flat_and_custom_normals(self):
        for x, y, kind in (-0.5, -0.5, "flat"), (0.5, -0.5, "smooth"), (-0.5, 0.5, "mixed"), (0.5, 0.5, "custom"):
            options = {"radius": 0.5, "location": (x, y, 0), "calc_uvs": kind != "smooth"}
            mesh = add_primitive("ico_sphere", matte(), subdivisions=2, **options).data
            for face in mesh.polygons:
                face.use_smooth = kind != "flat" and (kind != "mixed" or face.center.x > 0)
            if kind == "custom":
                if hasattr(mesh, "use_auto_smooth"):
                    mesh.use_auto_smooth = True
                mesh.normals_split_custom_set_from_vertices([(v.co.x, v.co.y, 3 * v.co.z) for v in mesh.vertices])
        add_light("SUN", energy=3, angle=0)
        self.set_size(64, 64)
        match_settings(self.scene, samples=16, depth=1)
        self.assert_like_cycles(0.15, block=4)

    def test_no_material_and_a_face_with_no_area(self):
        add_primitive("plane", size=1, location=(-0.5, 0, 0))
        mesh = bpy.data.meshes.new("Sliver")
        mesh.from_pydata([(0, -1, 0), (1, -1, 0), (1, 1, 0), (0, 1, 0), (0.5, -1, 0)], [], [(0, 1, 2, 3), (0, 4, 1)])
        smoothen(mesh)
        mesh.materials.append(None)
        add_object(mesh)
        add_object(bpy.data.meshes.new("Empty"))
        add_primitive("cube", location=(5, 0, 0)).scale = 0, 0, 0
        add_primitive("cube", location=(5, 0, 0)).data.vertices[0].co.x = math.nan
        set_world((1, 1, 1))
        self.assert_close(self.render()[16, [8, 24], :3], 0.8, 0.1)

    def test_material_slots(self):
        grid = add_primitive("grid", glowing((1, 0, 0)), x_subdivisions=4, y_subdivisions=4)
        grid.data.materials.append(glowing((0, 1, 0)))
        grid.data.materials.append(glowing((1, 1, 1)))
        assign(grid.material_slots[2], link="OBJECT", material=glowing((0, 0, 1)))
        for face in grid.data.polygons:
            face.material_index = face.index % 3
        self.assert_like_cycles(0.01)

    def test_curves_text_and_metaballs_appear_once(self):
        bpy.ops.object.text_add(location=(-1, 0.2, 0))
        bpy.ops.object.metaball_add(radius=0.6, location=(0.5, -0.5, 0))
        bpy.ops.curve.primitive_bezier_circle_add(radius=0.3, location=(-0.5, -0.5, 0))
        bpy.context.object.data.bevel_depth = 0.1
        for shape in self.scene.objects:
            if shape != self.camera:
                shape.data.materials.append(glowing((1, 1, 1)))
        self.assert_like_cycles(0.1)
        self.assertEqual(len(nodes_of(self.export(), "mesh")), 3)

    def test_edit_mode_shows_the_edits(self):
        add_primitive("plane", glowing((1, 1, 1)), size=1)
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.mesh.subdivide()
        self.assertEqual(self.info(evaluation_mode="VIEWPORT")["triangles"], 8)

    def test_a_flat_shadow_catcher_becomes_the_ground(self):
        add_primitive("plane", location=(0, 0, -1)).is_shadow_catcher = True
        saved = self.export()
        self.assertEqual((saved["world"]["ground"], saved["world"]["ground_height"]), (True, -1))
        self.assertEqual(nodes_of(saved, "mesh"), [])


class Instances(Case):
    def test_geometry_nodes_give_one_cone_and_three_cubes(self):
        n, _, result = new_group("GeometryNodeTree", ["Geometry"], "Geometry")

        def painted(shape, color, name):
            return n.add("GeometryNodeSetMaterial", {0: shape, "Material": glowing(color, name)})

        cone = painted(n.add("GeometryNodeMeshCone", {"Vertices": 8, "Radius Bottom": 0.3}), (1, 0, 0), "Red")
        cube = painted(n.add("GeometryNodeMeshCube", {"Size": (0.3, 0.3, 0.3)}), (0, 1, 0), "Green")
        row = n.add("GeometryNodeMeshLine", {"Count": 3, "Start Location": (-0.6, 0.6, 0), "Offset": (0.6, 0, 0)})
        joined = n.add("GeometryNodeJoinGeometry", {0: cone})
        n.feed(joined, 0, n.add("GeometryNodeInstanceOnPoints", {"Points": row, "Instance": cube}))
        n.feed(result, 0, joined)
        add_primitive("plane").modifiers.new("Nodes", "NODES").node_group = n.tree
        self.assert_like_cycles(0.1)

        self.assertEqual(self.info()["triangles"], 14 + 3 * 12)
        saved = self.export()
        names = {material["id"]: material["name"] for material in saved["materials"]}
        worn = sorted(names[key] for node in nodes_of(saved, "mesh") for key in node["materials"] if key)
        self.assertEqual(worn, ["Green", "Green", "Green", "Red"])

    def test_a_nested_collection_that_is_placed_twice(self):
        inner, outer = bpy.data.collections.new("Inner"), bpy.data.collections.new("Outer")
        square = add_primitive("plane", glowing((1, 1, 1)), size=0.5)
        self.scene.collection.objects.unlink(square)
        inner.objects.link(square)
        add_object(bpy.data.lights.new("Lamp", "POINT"), "Lamp", inner, location=(0, 0, 20))
        for x in -0.5, 0.5:
            instancer(inner, outer, location=(x, 0, 0))
        for y in -0.5, 0.5:
            instancer(outer, location=(0, y, 0))
        self.assert_close(self.render()[8::16, 8::16], 1, 1e-4)
        saved = self.export()
        self.assertEqual((len(nodes_of(saved, "mesh")), len(nodes_of(saved, "point_light"))), (4, 4))
        self.assertEqual(len({node["mesh"] for node in nodes_of(saved, "mesh")}), 1)

    def test_particles_without_their_emitter(self):
        bead = add_primitive("cube", glowing((1, 1, 1)), location=(9, 0, 0))
        emitter = assign(add_primitive("plane", glowing((1, 0, 0))), show_instancer_for_render=False)
        settings = emitter.modifiers.new("Beads", "PARTICLE_SYSTEM").particle_system.settings
        assign(settings, type="HAIR", count=20, render_type="OBJECT", instance_object=bead, particle_size=0.02)
        self.assert_like_cycles(0.15)
        self.assertEqual(self.info()["triangles"], 21 * 12)


class Exporting(Case):
    def test_the_file_renders_as_blender_does(self):
        add_primitive("monkey", matte((0.8, 0.3, 0.1)), size=1.3)
        add_light("POINT", energy=200)
        here = self.render()
        self.export()
        subprocess.run(
            [PROGRAM, "render", self.exported, "-o", self.folder / "there.exr"], check=True, capture_output=True
        )
        there = bpy.data.images.load(str(self.folder / "there.exr")).pixels[:]
        self.assert_close(np.reshape(there, here.shape)[::-1], here, 0.001)

    def test_it_leaves_the_file_as_it_was_and_needs_no_camera(self):
        bpy.data.objects.remove(self.camera)
        self.scene.render.engine = "CYCLES"
        add_primitive("cube").hide_render = True
        add_primitive("cone").hide_viewport = True
        before = [len(data) for data in (bpy.data.scenes, bpy.data.objects, bpy.data.cameras)]
        self.assertEqual([node["name"] for node in nodes_of(self.export(), "mesh")], ["Cone"])
        self.assertEqual([len(data) for data in (bpy.data.scenes, bpy.data.objects, bpy.data.cameras)], before)
        self.assertEqual(self.scene.render.engine, "CYCLES")

    def test_a_rigid_body_is_where_it_has_fallen(self):
        cube = add_primitive("cube")
        bpy.ops.rigidbody.object_add()
        for frame in range(1, 10):
            self.scene.frame_set(frame)
        fallen = cube.matrix_world.translation.z
        self.assertLess(fallen, -0.3)
        self.assertAlmostEqual(named(self.export()["nodes"], "Cube").get("position", [0] * 3)[2], fallen, places=5)

    def test_only_the_selection_and_any_name(self):
        add_primitive("cube")
        name = 'A "cone"\t圆锥'
        assign(add_primitive("cone", location=(1, 2, 3)), name=name)
        meshes = nodes_of(self.export(use_selection=True), "mesh")
        self.assertEqual(len(meshes), 1)
        self.assertEqual(named(meshes, name)["position"], [1, 2, 3])

    def test_a_place_that_cannot_be_written_is_named(self):
        (self.folder / "file").touch()
        with self.assertRaisesRegex(RuntimeError, "file"):
            bpy.ops.export_scene.raystage(filepath=str(self.folder / "file/scene.raystage"))
