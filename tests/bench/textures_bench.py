"""Decoding images and making their mip levels, or the tables of an environment."""

import shutil
from pathlib import Path

import scenes
from tables import COST, heading, row
from workshop import Workshop


def painted(shop: Workshop, name: str, size: str, *flags: object) -> Path:
    """One sample a pixel is grainy, so it compresses about as badly as a photograph."""
    file = shop.folder / f"{size}-{name}"
    if not file.exists():
        scene = shop.write(scenes.still_life([{"model": "lambert"}]))
        shop.render(scene, size, "--samples", 1, "--depth", 1, "--no-denoise", *flags, output=file.name)
    return file


def run(shop: Workshop) -> None:
    def time_maps(title: str, *files: Path) -> None:
        scene = scenes.still_life([{"base_color_map": file.name} for file in files])
        row(title, sum(file.stat().st_size for file in files) / 1e6, shop.load(shop.write(scene)))

    heading("Textures", "Loaded for a 16x9 picture", "File MB", *COST)
    small, medium, large, wide = (
        shop.size(256, 256),
        shop.size(2048, 2048),
        shop.size(4096, 4096),
        shop.size(4096, 2048),
    )
    time_maps(f"PNG, {small}", painted(shop, "a.png", small))
    for title, name in ("PNG", "a.png"), ("JPEG", "a.jpg"):
        time_maps(f"{title}, {large}", painted(shop, name, large))
    time_maps(f"PNG, 16 bits, {medium}", painted(shop, "deep.png", medium, "--bit-depth", 16))
    for title, name in ("TIFF", "a.tif"), ("WebP", "a.webp"):
        time_maps(f"{title}, {medium}", painted(shop, name, medium))
    original = painted(shop, "a.jpg", medium)
    time_maps(f"24 JPEGs, {medium}", *(shutil.copy(original, shop.folder / f"{index}.jpg") for index in range(24)))
    for title, name in ("OpenEXR", "a.exr"), ("Radiance HDR", "a.hdr"):
        file = painted(shop, name, wide)
        cost = shop.load(shop.still_life(), "--environment", file)
        row(f"An environment, {title}, {wide}", file.stat().st_size / 1e6, cost)
