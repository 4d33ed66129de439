"""The still life under each kind of light, and in each kind of material."""

import scenes
from tables import COST, heading, row
from textures_bench import painted
from workshop import Workshop

DARK = {"environment": "none"}
ABOVE = {"position": [1, -2, 6]}
LIGHTS = {
    "Point": (DARK, [{"type": "point_light", "power": 800, **ABOVE}]),
    "Spot": (DARK, [{"type": "spot_light", "power": 800, "angle": 90, **ABOVE}]),
    "Sun": (DARK, [{"type": "sun_light", "rotation": [30, 20, 0]}]),
    "Rectangle": (DARK, [{"type": "area_light", "power": 300, **ABOVE}]),
    "Disc": (DARK, [{"type": "area_light", "shape": "disc", "power": 300, **ABOVE}]),
    "Glowing torus": (DARK, [{"type": "torus", "materials": ["Glow"], **ABOVE}]),
    "100 points": (DARK, [{"type": "point_light", "power": 8, "position": at} for at in scenes.grid(100, 10, 7)]),
    "1,000 glowing boxes": (
        DARK,
        [{"type": "box", "size": [0.05] * 3, "materials": ["Glow"], "position": at} for at in scenes.grid(1000, 10, 7)],
    ),
    "Uniform environment": ({"environment": "uniform"}, []),
    "Studio": (scenes.STUDIO, []),
    "Sun and sky": ({"environment": "sky"}, []),
}
MATERIALS = {
    "Lambert": {"model": "lambert"},
    "Oren-Nayar": {"model": "oren_nayar"},
    "Phong": {"model": "phong", "reflectivity": 0.3},
    "Plastic": {},
    "Metal": {"metallic": 1, "roughness": 0.2},
    "Brushed metal": {"metallic": 1, "anisotropy": 0.8},
    "Coated": {"coat": 1},
    "Sheen": {"sheen": 1},
    "Glass": {"transmission": 1, "roughness": 0},
    "Frosted glass": {"transmission": 1, "roughness": 0.3},
    "Thin glass": {"transmission": 1, "roughness": 0, "thin_walled": True},
    "Half transparent": {"alpha": 0.5},
    "Cut out": {"alpha_map": {"pattern": "checker"}, "alpha_map_scale": [8, 8], "alpha_cutoff": 0.5},
    "Noise pattern": scenes.GRAIN,
}


def time_scenes(shop: Workshop, title: str, kind: str, all_scenes: dict[str, dict]) -> None:
    size = shop.size(480, 270)
    heading(title, f"{kind}, at {size} and 16 samples", *COST, "M samples/s", "Whitted, M samples/s")
    for name, scene in all_scenes.items():
        file = shop.write(scene)
        path = shop.render(file, size, "--samples", 16, "--no-denoise")
        row(name, path.cost, path.rate, shop.render(file, size, "--mode", "whitted", "--samples", 4).rate)


def run_lights(shop: Workshop) -> None:
    all_scenes = {name: scenes.still_life([{}], world, lights) for name, (world, lights) in LIGHTS.items()}
    sky = painted(shop, "a.exr", shop.size(1024, 512))
    all_scenes["HDR image"] = scenes.still_life([{}], {"environment": "image", "image": sky.name})
    time_scenes(shop, "Lights", "Light", all_scenes)


def run_materials(shop: Workshop) -> None:
    image = painted(shop, "a.jpg", shop.size(2048, 2048)).name
    mapped = {
        "Colour map": {"base_color_map": image},
        "Bump map": {"bump_map": image},
        "Colour, roughness and normal maps": dict.fromkeys(["base_color_map", "roughness_map", "normal_map"], image),
    }
    all_scenes = {name: scenes.still_life([material]) for name, material in (MATERIALS | mapped).items()}
    time_scenes(shop, "Materials", "Material", all_scenes)
