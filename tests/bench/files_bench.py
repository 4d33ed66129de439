"""Reading, saving, opening and exporting, and building the trees that rays search."""

import json
import shutil

from tables import COST, heading, row
from workshop import Workshop


def run(shop: Workshop) -> None:
    heading("Files", "Input", "Job", *COST)
    folder, seen = shop.folder / "written", set()
    for file in shop.inputs(("obj", "fbx", "glb")):
        row(file.name, "Read", shop.call("info", file))
        if file.stem in seen and not shop.given:  # the same mesh in another format
            continue
        seen.add(file.stem)
        folder.mkdir()
        saved = folder / "saved.raystage"
        row("", "Read and save", shop.call("convert", file, "-o", saved))
        opening = shop.call("info", saved, "--json")
        row("", "Open", opening)
        row("", "Open, load textures and build the BVH", shop.load(saved))
        # OBJ has no instances, so a crowd would fill the disk.
        for extension in ["glb", "obj"] if json.loads(opening.output)["triangles"] <= 10_000_000 else ["glb"]:
            row(
                "",
                f"Open and export as {extension.upper()}",
                shop.call("convert", saved, "-o", folder / f"a.{extension}"),
            )
        shutil.rmtree(folder)
