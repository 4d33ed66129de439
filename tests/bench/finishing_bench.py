"""What follows the sampling: denoising, view transforms and writing, up to an 8K frame."""

from pathlib import Path

from tables import COST, heading, row
from workshop import Workshop

COLUMNS = *COST, "Seconds outside sampling", "File MB"
QUICK = "--mode", "solid", "--samples", 1
FORMATS = {
    "PNG": ["a.png"],
    "PNG, 16 bits": ["a.png", "--bit-depth", 16],
    "JPEG": ["a.jpg"],
    "TIFF": ["a.tif"],
    "TIFF, 16 bits": ["a.tif", "--bit-depth", 16],
    "WebP": ["a.webp"],
    "OpenEXR": ["a.exr"],
    "OpenEXR with passes": ["a.exr", "--passes"],
    "Radiance HDR": ["a.hdr"],
}


def time_picture(shop: Workshop, title: str, scene: Path, size: str, output: str, *flags: object) -> None:
    rendering = shop.render(scene, size, *flags, output=output)
    row(title, rendering.cost, rendering.other_seconds, (shop.folder / output).stat().st_size / 1e6)
    (shop.folder / output).unlink()


def run_denoising(shop: Workshop) -> None:
    heading("Denoising", "One sample, to JPEG", *COLUMNS)
    scene, small, large = shop.still_life(), shop.size(640, 360), shop.size(1920, 1080)
    staged = shop.write({"raystage": 1, "nodes": [{"type": "torus"}]})
    time_picture(shop, f"{large}, not denoised", scene, large, "a.jpg", "--samples", 1, "--no-denoise")
    for title, file, size in (small, scene, small), (large, scene, large), (f"{large}, with a ground", staged, large):
        time_picture(shop, title, file, size, "a.jpg", "--samples", 1)


def run_views(shop: Workshop) -> None:
    size = shop.size(3840, 2160)
    heading("View transforms", f"Solid mode, to JPEG at {size}", *COLUMNS)
    for view in "standard", "pbr_neutral", "raw", "ocio":
        time_picture(shop, f"`{view}`", shop.still_life(), size, "a.jpg", *QUICK, "--view", view)


def run_formats(shop: Workshop) -> None:
    size = shop.size(3840, 2160)
    heading("Picture formats", f"Solid mode, at {size}", *COLUMNS)
    for title, (output, *flags) in FORMATS.items():
        time_picture(shop, title, shop.still_life(), size, output, *QUICK, *flags)


def run_frame(shop: Workshop) -> None:
    scene, size = shop.still_life(), shop.size(7680, 4320)
    heading("An 8K frame", f"One sample, at {size}", *COLUMNS)
    for title in "PNG", "OpenEXR":
        time_picture(shop, f"Solid mode, {title}", scene, size, *FORMATS[title], *QUICK)
    time_picture(shop, "Path mode at depth 2, denoised, PNG", scene, size, "a.png", "--samples", 1, "--depth", 2)
