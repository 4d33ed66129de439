"""Path-traced pieces have noise of their own, so their merge is held to a local render by statistics."""

import json
import statistics
import unittest

from farm_case import SCENE, FarmCase
from pictures import NO_SEAM, NOISE, difference, read_exr, seam_above, worst_block

CUT = 27  # through both objects, and through cells of adaptive sampling
HALVES = [f"--region 0,0,72,{CUT}", f"--region 0,{CUT},72,{48 - CUT}"]


class SeamsTest(FarmCase):
    def local(self, options):
        self.raystage(f"render s.raystage {options} -o local.exr")
        return read_exr(self.folder / "local.exr")

    def reference(self, options=""):
        return self.local(f"--samples 256 --noise-threshold 0 --no-denoise --seed 7 {options}")

    def merged(self, options=""):
        self.raystage(f"merge p -o merged.exr {options}")
        return read_exr(self.folder / "merged.exr")

    def assert_seamless(self, picture, reference):
        self.assertLess(worst_block(picture, reference), NOISE)
        self.assertLess(seam_above(CUT, picture, reference), NO_SEAM)

    def test_the_checks_fail_for_wrong_pictures(self):
        reference, right = self.reference()["G"], self.local("--samples 64 --no-denoise")["G"]
        self.assert_seamless(right, reference)

        def darkened(factor):
            return right[:CUT] + [[factor * value for value in row] for row in right[CUT:]]

        self.assertGreater(worst_block(darkened(0.97), reference), NOISE)
        self.assertGreater(seam_above(CUT, darkened(0.9), reference), NO_SEAM)
        self.assertGreater(seam_above(CUT, right[:CUT] + right[CUT + 2 :] + right[-2:], reference), NO_SEAM)

    def test_adaptive_sampling_and_a_transparent_ground(self):
        self.render_pieces("--samples 128 --noise-threshold 0.03 --transparent", HALVES)
        merged, reference = self.merged("--no-denoise"), self.reference("--transparent")
        for channel in "RBA":
            self.assert_seamless(merged[channel], reference[channel])

    def test_denoising_comes_after_joining(self):
        self.render_pieces("--samples 4", HALVES)
        merged = self.merged()["G"]
        self.assertLess(seam_above(CUT, merged, self.local("--samples 4")["G"]), NO_SEAM)
        denoised_apart = [row for half in HALVES for row in self.local(f"--samples 4 {half}")["G"]]
        self.assertGreater(seam_above(CUT, denoised_apart, merged), NO_SEAM)

    def test_regions_under_a_time_limit(self):
        seconds = 0.2
        while min(self.render_pieces(f"--time {seconds}", HALVES)) < 8:  # with fewer, soft shadows are biased
            seconds *= 2
        self.assert_seamless(self.merged("--no-denoise")["G"], self.reference()["G"])

    def test_very_uneven_regions_get_a_warning(self):
        regions = ["--region 0,0,72,47", "--region 0,47,72,1"]
        seconds = fewest = most = 0
        while most // 2 <= fewest:  # a busy machine may give the small region no more than the large one
            seconds += 0.2
            fewest, most = sorted(self.render_pieces(f"--time {seconds} --noise-threshold 0 --no-denoise", regions))
        self.assertIn(f"with {fewest} to {most} samples", self.raystage("merge p -o a.png").stderr)

    def test_shares_divide_the_work_of_reaching_a_noise_threshold(self):
        options = "--samples 100000 --noise-threshold 0.004 --no-denoise --share-samples"
        [alone] = self.render_pieces(options, ["--piece 1/1"])
        shares = self.render_pieces(options, [f"--piece {number}/4" for number in (1, 2, 3, 4)])
        self.assertLess(sum(shares), 2 * alone)
        self.assert_seamless(self.merged()["G"], self.reference()["G"])

    def test_caustics_cross_a_cut(self):
        glass = {"name": "Gold", "transmission": 1, "roughness": 0}
        lamp = {"type": "point_light", "position": [0.7, 1, 3], "radius": 0, "power": 300}
        floor = {"type": "plane", "size": [20, 20]}
        scene = {
            "world": {"environment": "none"},
            "materials": [SCENE["materials"][0], glass],
            "nodes": [*SCENE["nodes"], lamp, floor],
        }
        (self.folder / "s.raystage").write_text(json.dumps(SCENE | scene))
        options = "--samples 128 --noise-threshold 0 --no-denoise --depth 4"

        def light(picture):
            return sum(map(sum, picture["G"]))

        whole = light(self.local(options))
        self.assertLess(light(self.local(f"{options} --set render.strategy=lights")), 0.97 * whole)
        for way in ("", "--share-samples"):
            self.render_pieces(f"{options} {way}", [f"--piece {number}/4" for number in (1, 2, 3, 4)])
            self.assertAlmostEqual(light(self.merged()) / whole, 1, delta=0.01)

    def test_pieces_under_a_time_limit_share_every_pixel(self):
        """The limit is never reached, so that the counts are known."""
        options = "--time 9999 --samples 32 --noise-threshold 0 --no-denoise"
        self.render_pieces(options, [f"--piece {number}/4" for number in (1, 2, 3, 4)])
        self.assertIn("72x48, 32 samples", self.raystage("merge p -o a.exr").stdout)
        merged, reference = self.merged()["G"], self.reference()["G"]
        self.assert_seamless(merged, reference)

        def noise(picture):
            return statistics.fmean(abs(error) for row in difference(picture, reference) for error in row)

        self.assertLess(noise(merged), 0.7 * noise(self.local(f"{options} --samples 8")["G"]))
        self.assert_refused("merge p/1.piece p/2.piece p/4.piece -o b.png", "piece 3/4 is missing")
        self.assert_refused("merge p p/2.piece -o b.png", "overlap")


if __name__ == "__main__":
    unittest.main()
