"""Folds a tree of shader nodes into the inputs of one principled material."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .graph import Node, Socket
from .reader import Reader
from .signals import Signal, apply, average, constant, divide, luminance, mix, saturate

# Raystage's inputs, and the Principled BSDF's since Blender 4.0.
PRINCIPLED = {
    "base_color": "Base Color",
    "metallic": "Metallic",
    "roughness": "Roughness",
    "ior": "IOR",
    "specular": "Specular IOR Level",
    "specular_tint": "Specular Tint",
    "anisotropy": "Anisotropic",
    "transmission": "Transmission Weight",
    "coat": "Coat Weight",
    "coat_roughness": "Coat Roughness",
    "coat_ior": "Coat IOR",
    "coat_tint": "Coat Tint",
    "sheen": "Sheen Weight",
    "sheen_roughness": "Sheen Roughness",
    "sheen_tint": "Sheen Tint",
}
OLD_NAMES = {"Specular IOR Level": "Specular", "Transmission Weight": "Transmission", "Sheen Weight": "Sheen"}
OLD_NAMES |= {"Coat Weight": "Clearcoat", "Coat Roughness": "Clearcoat Roughness"}
LEFT_OUT = ["Subsurface Weight", "Subsurface", "Diffuse Roughness", "Thin Film Thickness", "Transmission Roughness"]
LEFT_OUT += ["Transmission Dispersion Scale"]
APPROXIMATED = dict.fromkeys(("Anisotropic", "Anisotropy"), "follows the UVs")
APPROXIMATED |= {"Sheen": "is rendered as that of Blender 4"}
ZERO_IF_ABSENT = ("metallic", "transmission", "coat", "sheen", "anisotropy")


@dataclass(frozen=True)
class Surface:
    """An input that is absent does not matter. One that scatters nothing has none."""

    inputs: dict[str, Signal] = field(default_factory=dict)
    emission: Signal = field(default_factory=lambda: constant((0, 0, 0)))  # of the part that is covered
    alpha: Signal = field(default_factory=lambda: constant(1))
    normal: Socket | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # Raystage's properties that take no map


def _surface(node: Node, **inputs: Signal | float) -> Surface:
    signals = {key: value if isinstance(value, Signal) else constant(value) for key, value in inputs.items()}
    normal = node.find("Normal")
    return Surface(signals, normal=normal if normal and normal.origin() else None)


def _note_unused(read: Reader, node: Node) -> None:
    for socket in filter(None, map(node.find, LEFT_OUT)):
        if not read(socket).equals(0):
            node.note(f"{socket.data.name} is left out")
    for socket in filter(None, map(node.find, ("Tangent", "Coat Normal", "Clearcoat Normal"))):
        if socket.origin():
            node.note(f"{socket.data.name} is left out")
    ior = node.find("IOR")
    if ior and ior.data.type == "VALUE" and read(ior).typical()[0] < 1:
        node.note("an IOR below 1 is read as 1")
    for socket in filter(None, map(node.find, APPROXIMATED)):
        if not read(socket).equals(0):
            node.note(f"{socket.data.name} {APPROXIMATED[socket.name]}")


def _principled(read: Reader, node: Node) -> Surface:
    found = {key: node.find(name, OLD_NAMES.get(name, name)) for key, name in PRINCIPLED.items()}
    inputs = {key: read(socket) for key, socket in found.items() if socket}
    inputs["anisotropy_rotation"] = read(node["Anisotropic Rotation"]) * 360
    if node.find("Specular"):
        inputs |= _before_blender_4(read, node, inputs)
    thin = node.find("Thin Wall")
    return replace(
        _surface(node, **inputs),
        emission=read(node.find("Emission Color") or node["Emission"]) * read(node["Emission Strength"]),
        alpha=apply(saturate, read(node["Alpha"])),
        settings={"thin_walled": True} if thin and read.number(thin) else {},
    )


def _before_blender_4(read: Reader, node: Node, inputs: dict[str, Signal]) -> dict[str, Signal]:
    """Its IOR served only glass, its tints were shares of the base colour, and its coat and sheen were weaker."""
    color = apply(mix, inputs["base_color"], read(node["Subsurface Color"]), read(node["Subsurface"]))
    hue = apply(lambda value: saturate(divide(value, luminance(value))), color)
    glass = inputs["transmission"] * (1 - inputs["metallic"])
    return {
        "base_color": apply(mix, color, color * color, glass),
        "ior": constant(1.5) if glass.equals(0) else inputs["ior"],
        "specular_tint": apply(mix, 1, hue, inputs["specular_tint"]),
        "sheen_tint": apply(mix, 1, hue, inputs["sheen_tint"]),
        "coat": inputs["coat"] * 0.25,
        "sheen": inputs["sheen"] * 0.1,
    }


def _diffuse(read: Reader, node: Node) -> Surface:
    surface = _surface(node, base_color=read(node["Color"]), specular=0)
    if node.type != "BSDF_DIFFUSE":
        node.note("it is rendered as a Diffuse BSDF")
    elif roughness := read.number(node["Roughness"]):
        return replace(surface, settings={"model": "oren_nayar", "roughness": roughness})
    return replace(surface, settings={"model": "lambert"})


def _roughness(read: Reader, node: Node) -> Signal:
    return constant(0) if node.data.distribution == "SHARP" else read(node["Roughness"])


def _metal(read: Reader, node: Node) -> Surface:
    inputs = {"base_color": read(node.find("Color") or node["Base Color"]), "roughness": _roughness(read, node)}
    if node.find("Anisotropy"):
        inputs["anisotropy"] = apply(np.abs, read(node["Anisotropy"]))
        inputs["anisotropy_rotation"] = read(node["Rotation"]) * 360
    if getattr(node.data, "fresnel_type", None) == "PHYSICAL_CONDUCTOR":
        n, k = read(node["IOR"]), read(node["Extinction"])
        inputs["base_color"] = apply(lambda n, k: ((n - 1) ** 2 + k**2) / ((n + 1) ** 2 + k**2), n, k)
    elif node.type == "BSDF_METALLIC":
        inputs["specular_tint"] = read(node["Edge Tint"])
    return _surface(node, metallic=1, **inputs)


def _glass(read: Reader, node: Node) -> Surface:
    if node.type == "BSDF_REFRACTION":
        node.note("it is rendered as a Glass BSDF")
    color = read(node["Color"])  # tints each face, where a base colour tints the two together
    roughness = _roughness(read, node)
    return _surface(
        node, base_color=color * color, transmission=1, specular=0.5, roughness=roughness, ior=read(node["IOR"])
    )


def _sheen(read: Reader, node: Node) -> Surface:
    return _surface(
        node, base_color=0, specular=0, sheen=1, sheen_tint=read(node["Color"]), sheen_roughness=read(node[1])
    )


def _emission(read: Reader, node: Node) -> Surface:
    return Surface(emission=read(node["Color"]) * read(node["Strength"]))


def _transparent(read: Reader, node: Node) -> Surface:
    color = read(node["Color"])
    if not apply(lambda value: np.ptp(value, axis=1, keepdims=True), color).simplified().equals(0):
        node.note("it lets light through without tinting it")
    return Surface(alpha=1 - apply(saturate, apply(average, color)))


def _combined(node: Node, a: Surface, b: Surface, weight_a: Signal, weight_b: Signal, alpha: Signal) -> Surface:
    """The weights are of whole surfaces, and `alpha` is what the two cover together."""
    if b.alpha.equals(0) or a.alpha.equals(0):
        kept, weight = (a, weight_a) if b.alpha.equals(0) else (b, weight_b)
        if node.type == "MIX_SHADER":
            return replace(kept, alpha=alpha)
        node.note("it is rendered as an even mix")
        return replace(kept, emission=kept.emission * 2, alpha=kept.alpha * weight * 0.5)

    part_a, part_b = weight_a * a.alpha / alpha, weight_b * b.alpha / alpha
    emission = a.emission * part_a + b.emission * part_b
    if not a.inputs or not b.inputs:
        kept, part = (a, part_a) if a.inputs else (b, part_b)
        dimmed = {key: value * part for key, value in kept.inputs.items() if key in ("base_color", "specular")}
        return replace(kept, inputs=kept.inputs | dimmed, emission=emission, alpha=alpha)

    is_matte = a.settings.get("model") == b.settings.get("model") == "lambert"
    if not is_matte:
        node.note("its two shaders are blended into one")
    share, absent = part_b / (part_a + part_b), dict.fromkeys(ZERO_IF_ABSENT, constant(0))
    ours, theirs = b.inputs | absent | a.inputs, a.inputs | absent | b.inputs
    inputs = {key: apply(mix, ours[key], theirs[key], share) for key in ours}
    inputs["base_color"] = ours["base_color"] * part_a + theirs["base_color"] * part_b
    return Surface(inputs, emission, alpha, a.normal or b.normal, a.settings if is_matte else {})


def clear_pane(glass: Surface) -> Surface:
    """Only alpha lets sunlight and lamps through, so this is a mirror that covers as much as the glass reflects."""
    tint = apply(lambda color: np.sqrt(saturate(color)), glass.inputs["base_color"])
    reflected = apply(lambda ior: ((ior - 1) / (ior + 1)) ** 2, glass.inputs["ior"])
    covered = 1 - apply(average, tint) * (1 - reflected)
    mirror = {"metallic": constant(1), "base_color": tint * reflected / covered, "roughness": glass.inputs["roughness"]}
    return Surface(mirror, glass.emission / covered, glass.alpha * covered, glass.normal)


def _varnished(read: Reader, fresnel: Node, base: Surface, gloss: Surface) -> Surface:
    """A Glossy BSDF that is mixed in by Fresnel's law is the reflection of a non-metal."""
    ior = read(fresnel[0]) if fresnel.type == "FRESNEL" else constant(1) / (1 - read(fresnel[0]))
    shine = {"ior": ior, "roughness": gloss.inputs["roughness"], "specular": constant(0.5)}
    if base.alpha.equals(0):
        fresnel.note("the pane reflects as much at every angle as it does head-on")
        return clear_pane(Surface({"base_color": constant(1)} | shine, normal=gloss.normal))
    return replace(base, inputs={"base_color": constant(0)} | base.inputs | shine, settings={})


def _mix(read: Reader, node: Node) -> Surface:
    factor, second = node[0].origin(), node[2].origin()
    is_fresnel = factor and (factor.node.type == "FRESNEL" or factor.name == "Fresnel")
    if factor and is_fresnel and second and second.node.type == "BSDF_GLOSSY":
        return _varnished(read, factor.node, surface_of(read, node[1]), surface_of(read, node[2]))
    share = apply(saturate, read(node[0]))
    if share.equals(0) or share.equals(1):
        return surface_of(read, node[1 if share.equals(0) else 2])
    a, b = surface_of(read, node[1]), surface_of(read, node[2])
    return _combined(node, a, b, 1 - share, share, apply(mix, a.alpha, b.alpha, share).simplified())


def _add(read: Reader, node: Node) -> Surface:
    a, b = surface_of(read, node[0]), surface_of(read, node[1])
    if not (node[0].origin() and node[1].origin()):
        return a if node[0].origin() else b
    return _combined(node, a, b, constant(1), constant(1), apply(np.maximum, a.alpha, b.alpha).simplified())


SHADERS: dict[str, Callable[[Reader, Node], Surface]] = {
    "BSDF_PRINCIPLED": _principled,
    "BSDF_TRANSPARENT": _transparent,
    "MIX_SHADER": _mix,
    "ADD_SHADER": _add,
    **dict.fromkeys(("BSDF_DIFFUSE", "BSDF_TRANSLUCENT", "SUBSURFACE_SCATTERING", "BSDF_TOON"), _diffuse),
    **dict.fromkeys(("BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC"), _metal),
    **dict.fromkeys(("BSDF_GLASS", "BSDF_REFRACTION"), _glass),
    **dict.fromkeys(("BSDF_SHEEN", "BSDF_VELVET"), _sheen),
    **dict.fromkeys(("EMISSION", "BACKGROUND"), _emission),
}


def surface_of(read: Reader, socket: Socket) -> Surface:
    origin = socket.origin()
    if origin is None:
        return Surface()
    node = origin.node
    if origin.data.type != "SHADER":
        return Surface(emission=read(origin) * constant((1, 1, 1)))
    if node.type in SHADERS:
        _note_unused(read, node)
        return SHADERS[node.type](read, node)
    node.note("it is not supported, so a plain surface stands for it")
    color = node.find("Color", "Base Color")
    return _surface(node, base_color=read(color) if color else 0.8, specular=0)
