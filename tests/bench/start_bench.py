"""What every call pays before it does its work."""

from tables import COST, heading, row
from workshop import Workshop


def run(shop: Workshop) -> None:
    heading("Start-up", "Job", *COST)
    box = shop.write({"raystage": 1, "nodes": [{"type": "box"}]})
    model = shop.folder / "box.glb"
    shop.call("convert", box, "-o", model)  # which also brings the programs in from the disk
    row("`--version`", shop.call("--version"))
    row("`info` of a box, as a scene", shop.call("info", box))
    row("`info` of a box, as a GLB", shop.call("info", model))
    row("A 16x9 picture of it", shop.load(box))
    row("The same, denoised", shop.render(box, "16x9", "--samples", 1).cost)
