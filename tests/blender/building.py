"""Short ways to build scenes and node trees."""

import bpy
import numpy as np


def assign(target, **values):
    for name, value in values.items():
        setattr(target, name, value)
    return target


def add_object(data, name="Object", collection=None, **values):
    made = assign(bpy.data.objects.new(name, data), **values)
    (collection or bpy.context.scene.collection).objects.link(made)
    return made


def add_primitive(kind, material=None, **options):
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    if material:
        bpy.context.object.data.materials.append(material)
    return bpy.context.object


def add_light(kind, location=(0, 0, 3), rotation=(0, 0, 0), **values):
    data = assign(bpy.data.lights.new("Light", kind), **values)
    return add_object(data, "Light", location=location, rotation_euler=rotation)


def add_grid(triangles):
    """A rippled sheet of quads from -1 to 1, smooth and with UVs."""
    side = round((triangles / 2) ** 0.5)
    x, y = (axis.ravel() for axis in np.meshgrid(*[np.linspace(-1, 1, side + 1, dtype=np.float32)] * 2))
    first = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).reshape(-1, 1)
    corners = (first + np.array([0, 1, side + 2, side + 1])).astype(np.uint32).ravel()
    positions = np.column_stack([x, y, 0.05 * np.sin(20 * x) * np.sin(20 * y)])
    mesh = bpy.data.meshes.new("Grid")
    mesh.vertices.add(len(x)), mesh.loops.add(len(corners)), mesh.polygons.add(side * side)
    mesh.vertices.foreach_set("co", positions.ravel())
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 4, dtype=np.uint32))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.full(side * side, 4, np.uint32))
    smoothen(mesh)
    mesh.uv_layers.new(do_init=False).data.foreach_set("uv", (positions[corners, :2] / 2 + 0.5).ravel())
    mesh.update(calc_edges=True)
    return add_object(mesh, "Grid")


def smoothen(mesh):
    mesh.polygons.foreach_set("use_smooth", np.ones(len(mesh.polygons), bool))


class Nodes:
    """Settings go by keyword, and inputs in a dict by identifier or position. A node stands for its first output."""

    def __init__(self, tree):
        self.tree = tree

    def add(self, kind, inputs=(), **settings):
        known = kind.startswith(("Node", "Geometry", "Function"))
        node = assign(self.tree.nodes.new(kind if known else f"ShaderNode{kind}"), **settings)
        for which, value in dict(inputs).items():
            self.feed(node, which, value)
        return node

    def feed(self, node, which, value):
        by_identifier = {socket.identifier: socket for socket in node.inputs}
        socket = by_identifier[which] if which in by_identifier else node.inputs[which]
        if isinstance(value, bpy.types.Node):
            value = next(output for output in value.outputs if output.enabled)
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        else:
            socket.default_value = (*value, 1) if socket.type == "RGBA" else value


def with_nodes(data, output, build):
    """`build` gives the surface shader, or a dict of the output node's inputs."""
    data.use_nodes = True
    data.node_tree.nodes.clear()
    nodes = Nodes(data.node_tree)
    made = build(nodes)
    nodes.add(output, made if isinstance(made, dict) else {0: made})
    return data


def new_material(build, name="Material"):
    return with_nodes(bpy.data.materials.new(name), "OutputMaterial", build)


def glowing(color, name="Glow"):
    return new_material(lambda n: n.add("Emission", {0: color}), name)


def matte(color=(0.8, 0.8, 0.8)):
    return new_material(lambda n: n.add("BsdfDiffuse", {0: color}))


def set_world(color, strength=1):
    """`color` may be a function of the nodes."""

    def build(n):
        return n.add("Background", {0: color(n) if callable(color) else color, 1: strength})

    bpy.context.scene.world = with_nodes(bpy.data.worlds.new("World"), "OutputWorld", build)


def new_group(kind, inputs, output):
    """Its sockets are given by type, as in "Color". Returns its nodes, and its input and output nodes."""
    tree = bpy.data.node_groups.new("Group", kind)
    for side, types in ("INPUT", inputs), ("OUTPUT", [output]):
        for name in types:
            if hasattr(tree, "interface"):
                tree.interface.new_socket(name, in_out=side, socket_type=f"NodeSocket{name}")
            else:
                (tree.inputs if side == "INPUT" else tree.outputs).new(f"NodeSocket{name}", name)
    nodes = Nodes(tree)
    return nodes, nodes.add("NodeGroupInput"), nodes.add("NodeGroupOutput")


def new_image(path, paint, size=(32, 32), space=None, alpha=True):
    """`paint` gives the four channels from U and V. The image is saved, and loaded as a user's would be."""
    is_float = path.suffix == ".exr"
    image = bpy.data.images.new("Painted", *size, alpha=alpha, float_buffer=is_float)
    u, v = np.meshgrid(*((np.arange(count) + 0.5) / count for count in size))
    image.pixels.foreach_set(np.dstack(np.broadcast_arrays(*paint(u, v), u)[:4]).astype(np.float32).ravel())
    image.filepath_raw, image.file_format = str(path), "OPEN_EXR" if is_float else "PNG"
    image.save()
    bpy.data.images.remove(image)
    image = bpy.data.images.load(str(path))
    if space:
        image.colorspace_settings.name = space
    return image
