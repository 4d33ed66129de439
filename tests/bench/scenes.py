"""Generated scenes, as the JSON of their files."""

import math

STUDIO = {"environment": "studio"}
GRAIN = {"base_color_map": {"pattern": "noise"}, "base_color_map_scale": [40, 40]}
MIXED = [
    {"base_color": [0.7, 0.2, 0.1], "roughness": 0.3, **GRAIN},
    {"base_color": [0.9, 0.7, 0.4], "metallic": 1, "roughness": 0.2},
    {"base_color": [1, 1, 1], "transmission": 1, "roughness": 0},
    {"base_color": [0.1, 0.2, 0.6], "coat": 1},
]


def named(materials: list[dict]) -> list[dict]:
    return [{"name": f"Material {index}", **material} for index, material in enumerate(materials)]


def grid(count: int, width: float, height: float) -> list[list[float]]:
    """Points in a level square about the Z axis."""
    across = math.ceil(math.sqrt(count))
    steps = [width * ((step + 0.5) / across - 0.5) for step in range(across)]
    return [[steps[index % across], steps[index // across], height] for index in range(count)]


def still_life(materials: list[dict] = MIXED, world: dict = STUDIO, lights: tuple[dict, ...] = ()) -> dict:
    """Twenty-five shapes that fill the frame, over a floor. They take the materials in turn."""
    shapes = [
        {
            "type": ("sphere", "torus", "cylinder")[index % 3],
            "position": position,
            "rotation": [30 * index, 0, 20 * index],
            "materials": [f"Material {index % len(materials)}"],
        }
        for index, position in enumerate(grid(25, 6.5, 0.7))
    ]
    floor = {"type": "plane", "size": [40, 40], "materials": ["Floor"]}
    camera = {"type": "camera", "position": [0, -6.5, 6], "rotation": [49, 0, 0]}
    others = [{"name": "Floor", "model": "lambert", **GRAIN}, {"name": "Glow", "emission": [30, 25, 20]}]
    nodes = [*shapes, floor, camera, *lights]
    return {"raystage": 1, "world": world, "materials": named(materials) + others, "nodes": nodes}


def crowd(objects: int) -> dict:
    """It has no camera, so it is staged."""
    nodes = [
        {
            "type": ("box", "cone", "torus")[index % 3],
            "name": f"Object {index}",
            "position": position,
            "rotation": [0, 0, index * 37 % 360],
            "materials": [f"Material {index % len(MIXED)}"],
        }
        for index, position in enumerate(grid(objects, 1.6 * math.sqrt(objects), 0.5))
    ]
    return {"raystage": 1, "materials": named(MIXED), "nodes": nodes}
