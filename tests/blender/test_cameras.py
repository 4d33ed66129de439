import itertools

import numpy as np
from building import add_object, add_primitive, assign, glowing
from support import Case, match_settings


def centres(picture):
    """Of the red and of the green light in a picture, in pixels from the top left."""
    rows, columns = np.indices(picture.shape[:2])
    return np.array([[np.average(axis, weights=picture[..., color]) for axis in (columns, rows)] for color in (0, 1)])


class Cameras(Case):
    def add_markers(self, corners, size):
        for corner, color in zip(corners, ((1, 0, 0), (0, 1, 0)), strict=True):
            add_primitive("plane", glowing(color), size=size, location=corner)

    def test_corner_markers_with_each_sensor_fit(self):
        self.add_markers([(-1, -1, 0), (1, 1, 0)], 0.2)
        lens = assign(self.camera.data, sensor_height=20, ortho_scale=5, shift_x=0.02, shift_y=-0.01)
        match_settings(self.scene, samples=4, depth=1)
        fits = "AUTO", "HORIZONTAL", "VERTICAL"
        for size, lens.sensor_fit, lens.type in itertools.product([(120, 80), (80, 120)], fits, ["PERSP", "ORTHO"]):
            with self.subTest(size=size, fit=lens.sensor_fit, type=lens.type):
                self.set_size(*size)
                np.testing.assert_allclose(centres(self.render()), centres(self.render("CYCLES")), atol=0.5)

    def test_lens_shift_moves_the_picture(self):
        self.add_markers([(0, 0.9, 0), (0.5, 1.3, 0)], 0.2)
        self.set_size(200, 100)
        lens = assign(self.camera.data, type="PERSP")
        before = centres(self.render())
        for lens.shift_x, lens.shift_y, moved in (0.25, 0, (-50, 0)), (0, 0.25, (0, 50)):
            np.testing.assert_allclose(centres(self.render()) - before, [moved] * 2, atol=0.2)

    def test_depth_of_field_on_an_object(self):
        self.add_markers([(-1, 0, 0), (0.5, 0, 6)], 0.7)
        self.camera.data.type = "PERSP"
        assign(
            self.camera.data.dof, use_dof=True, aperture_fstop=0.05, focus_object=add_object(None, location=(3, 0, 6))
        )
        match_settings(self.scene, samples=128, depth=1)
        self.assert_like_cycles(0.5, block=2)

    def test_a_hidden_and_scaled_camera(self):
        self.add_markers([(-0.5, 0, 0), (0.5, 0.5, 0)], 0.5)
        assign(self.camera, hide_render=True, hide_viewport=True, scale=(3, 3, 3))
        self.assert_like_cycles(0.01)
