"""Each mode, from file to file."""

from tables import COST, heading, row
from workshop import Workshop

MODES = {
    "Path, 8 samples": ["--mode", "path", "--samples", 8, "--no-denoise"],
    "Whitted, 4 rays": ["--mode", "whitted", "--samples", 4],
    "Solid, 4 samples": ["--mode", "solid", "--samples", 4],
}


def run(shop: Workshop) -> None:
    size = shop.size(1280, 720)
    heading("Modes", "Input", f"Mode, at {size}", *COST, "M samples/s")
    for file in shop.inputs():
        for index, (mode, flags) in enumerate(MODES.items()):
            rendering = shop.render(file, size, *flags)
            row("" if index else file.name, mode, rendering.cost, rendering.rate)
