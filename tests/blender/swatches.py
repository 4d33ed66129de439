"""Compares many materials with Cycles in one small picture."""

import math

import numpy as np
from building import add_primitive, new_image, new_material
from support import Case, blocks

TILE = 16  # pixels


def wave(x):
    return 0.5 + 0.4 * np.sin(math.tau * x)


class Swatches(Case):
    def setUp(self):
        super().setUp()
        self.colors = new_image(self.folder / "colors.png", lambda u, v: (wave(u), wave(v), wave(u + v), 1))
        self.grey = new_image(self.folder / "grey.png", lambda u, v: (*[wave(u - v)] * 3, 1), space="Non-Color")

    def image(self, n, image=None, vector=None, **settings):
        return n.add("TexImage", {0: vector} if vector else {}, image=image or self.colors, **settings)

    def compare(self, builders, tolerance, block=4, prepare=lambda tile: None, shape="plane"):
        """Renders a tile for each material in one picture, in both engines."""
        for index, (name, build) in enumerate(builders.items()):
            options = {"radius": 0.4} if shape == "uv_sphere" else {"size": 1}
            prepare(add_primitive(shape, new_material(build, name), location=(index, 0, 0), **options))
        self.camera.location.x, self.camera.data.ortho_scale = (len(builders) - 1) / 2, len(builders)
        self.set_size(TILE * len(builders), TILE)
        theirs, ours = (np.split(self.render(engine)[..., :3], len(builders), 1) for engine in ("CYCLES", "RAYSTAGE"))
        for name, our_tile, their_tile in zip(builders, ours, theirs, strict=True):
            with self.subTest(name):
                self.assert_close(blocks(our_tile, block), blocks(their_tile, block), tolerance)

    def compare_colors(self, builders, tolerance=0.03, **options):
        def glowing(build):
            return lambda n: n.add("Emission", {0: build(n)})

        self.compare({name: glowing(build) for name, build in builders.items()}, tolerance, **options)
