"""The render settings."""

from typing import Any

import bpy

from ..common import Note, Properties, number

VIEW_TRANSFORMS = {"Standard": "standard", "Raw": "raw"}


def quality_of(scene: Any, is_viewport: bool = False) -> Properties:
    own = scene.raystage
    quality = {"mode": own.mode.lower(), "depth": own.depth, "rays_per_pixel": own.rays_per_pixel}
    quality |= {"noise_threshold": number(own.noise_threshold), "clamp": number(own.clamp)}
    quality |= {"filter": own.filter.lower(), "seed": own.seed}
    if is_viewport:
        return quality | {"samples": own.viewport_samples, "denoise": own.viewport_denoise}
    return quality | {"samples": own.samples, "denoise": own.denoise, "time_limit": number(own.time_limit)}


def picture_of(scene: Any) -> Properties:
    """For a scene that Raystage will show by itself."""
    render, view = scene.render, scene.view_settings
    return {
        "width": max(render.resolution_x * render.resolution_percentage // 100, 1),
        "height": max(render.resolution_y * render.resolution_percentage // 100, 1),
        "exposure": number(view.exposure),
        "view_transform": VIEW_TRANSFORMS.get(view.view_transform, "automatic"),
    }


def _note_masking_collections(layer_collection: Any, note: Note) -> None:
    if layer_collection.holdout or layer_collection.indirect_only:
        note(f'the collection "{layer_collection.name}" is rendered plainly, not as a holdout or indirect only')
    for child in layer_collection.children:
        _note_masking_collections(child, note)


def note_unused_settings(scene: Any, layer: Any, note: Note) -> None:
    _note_masking_collections(layer.layer_collection, note)
    render = scene.render
    if render.pixel_aspect_x != render.pixel_aspect_y:
        note("pixels are rendered square")
    if getattr(getattr(scene.original, "cycles", None), "film_exposure", 1) != 1:
        note("Cycles's Film Exposure is left out")
    if render.use_motion_blur:
        note("motion blur is left out")
    if render.use_multiview:
        note("stereoscopy is left out")
    space = getattr(getattr(bpy.data, "colorspace", None), "working_space", "Linear Rec.709")
    if space != "Linear Rec.709":
        note(f"images are not converted to the working space, {space}")
