"""Regions, pieces and `raystage merge`, where the pixels must be those of a local render."""

import json
import unittest

from farm_case import FarmCase
from pictures import difference, png, read_exr

# Uneven, and neither rows nor columns.
MOSAIC = [f"--region {region}" for region in ("0,0,31,17", "31,0,41,29", "0,17,31,31", "31,29,41,19")]
THIRDS = [f"--piece {number}/3" for number in (1, 2, 3)]


class MergeTest(FarmCase):
    def assert_merges_to_local(self, options, portions, *formats):
        self.render_pieces(options, portions)
        for extension in formats:
            with self.subTest(options=options, format=extension):
                self.raystage(f"render s.raystage {options} -o local.{extension}")
                self.assertEqual(self.raystage(f"merge p -o merged.{extension}").stderr, "")
                self.assert_same_file(f"merged.{extension}", f"local.{extension}")

    def test_modes_without_noise_do_not_share_samples(self):
        options = "--mode whitted --samples 4"
        self.render_pieces(f"{options} --share-samples", [f"--piece {number}/3" for number in (1, 2, 3)])
        self.raystage(f"render s.raystage {options} -o local.png")
        self.raystage("merge p -o merged.png")
        self.assert_same_file("merged.png", "local.png")

    def test_a_region_is_those_pixels_of_the_whole(self):
        self.raystage("render s.raystage --mode whitted -o whole.exr")
        self.raystage("render s.raystage --mode whitted -o part.exr --region 13,7,41,23")
        whole = read_exr(self.folder / "whole.exr")["G"]
        self.assertEqual(read_exr(self.folder / "part.exr")["G"], [row[13:54] for row in whole[7:30]])

    def test_solid_mode_and_any_count_of_rays_agree_but_for_rounding(self):
        for options in ("--mode solid", "--mode whitted --samples 9"):
            self.render_pieces(options, MOSAIC)
            self.raystage("merge p -o merged.exr")
            self.raystage(f"render s.raystage {options} -o local.exr")
            errors = difference(*(read_exr(self.folder / name)["R"] for name in ("merged.exr", "local.exr")))
            self.assertLess(max(abs(error) for row in errors for error in row), 1e-5)

    def test_every_format(self):
        options = "--mode whitted --transparent --exposure 0.5 --view pbr_neutral --bit-depth 16"
        self.assert_merges_to_local(options, MOSAIC, "png", "jpg", "tif", "webp", "exr", "hdr")

    def test_passes_and_masks(self):
        self.assert_merges_to_local("--mode whitted --passes", MOSAIC, "exr")
        self.assertLessEqual({"depth.Z", "CryptoObject00.r", "direct.R"}, set(read_exr(self.folder / "merged.exr")))

    def test_backdrops_filters_and_the_scenes_own_crop(self):
        photograph = "--set world.backdrop=image --set world.backdrop_image=label.png"
        bloom = json.dumps([{"plugin": "bloom", "options": {"size": 20}}])
        crop = "--set render.region_start=0.2,0.1 --set render.region_end=0.9,0.8"
        self.assert_merges_to_local(f"--mode whitted {photograph} {crop}", THIRDS, "png")
        options = f"--mode whitted --set world.backdrop=environment --set 'render.image_filters={bloom}'"
        self.assert_merges_to_local(options, THIRDS, "png")

    def test_a_whole_piece_is_denoised_as_a_local_render_is(self):
        self.assert_merges_to_local("--samples 4 --transparent --passes --set world.ground_reflection=0.3", [""], "exr")
        self.raystage("merge p/1.piece -o noisy.exr --no-denoise")
        self.assertNotEqual(read_exr(self.folder / "noisy.exr")["R"], read_exr(self.folder / "merged.exr")["R"])

    def test_the_look_can_change_when_merging(self):
        self.render_pieces("--mode whitted", THIRDS)
        look = "--exposure -1 --view raw --bit-depth 16"
        self.raystage(f"merge p/3.piece p/1.piece p/2.piece -o merged.png {look}")
        self.raystage(f"render s.raystage --mode whitted -o local.png {look}")
        self.assert_same_file("merged.png", "local.png")

    def test_pieces_may_come_from_copies_of_the_scene_and_other_frame_lists(self):
        self.raystage("pack s.raystage -o elsewhere")
        turn = "--mode whitted --turntable 5"
        self.raystage(f"render s.raystage {turn} --frames 2-3 --piece 1/2 -o {{frame}}/a.piece")
        self.raystage(f"render elsewhere/s.raystage {turn} --frames 3 --piece 2/2 --seed 0 -o {{frame}}/b.piece")
        self.raystage("merge 0003 -o merged.png")
        self.raystage(f"render s.raystage {turn} --frames 3 -o local.png")
        self.assert_same_file("merged.png", "local.png")
        self.assert_refused("merge 0002/a.piece 0003/b.piece -o a.png", "the frame differs")

    def test_pieces_that_do_not_make_one_picture(self):
        self.render_pieces("--mode whitted", MOSAIC)
        merge = "merge -o a.png p/1.piece p/2.piece p/3.piece"
        self.assert_refused(merge, "a piece is missing: none holds the region 31,29,41,19")
        self.assert_refused("merge -o a.png p/2.piece p/3.piece p/4.piece", "none holds the region 0,0,31,17")
        self.assert_refused("merge -o a.png p p/3.piece", "p/3.piece and p/3.piece overlap")
        for options, message in (
            ("--region 30,29,42,19", "p/3.piece and x.piece overlap: both hold the region 30,29,1,19"),
            ("--region 31,29,41,18", "none holds the region 31,47,41,1"),
            (f"{MOSAIC[3]} --size 80x48", "not pieces of one picture: width is 72 in one and 80 in the other"),
            (f"{MOSAIC[3]} --camera Top", "the camera, the variant or the frame differs"),
            (f"{MOSAIC[3]} --set Ball.radius=0.7001", "the scene, "),
        ):
            self.raystage(f"render s.raystage --mode whitted {options} -o x.piece")
            self.assert_refused(f"{merge} x.piece", message)
        (self.folder / "label.png").write_bytes(png([[(1, 2, 3)]]))
        self.raystage(f"render s.raystage --mode whitted {MOSAIC[3]} -o x.piece")
        self.assert_refused(f"{merge} x.piece", "one of its images")

    def test_files_that_are_no_sound_piece(self):
        self.render_pieces("--mode whitted", [""])
        sound = (self.folder / "p/1.piece").read_bytes()
        for damaged, message in (
            (b"", "the file is empty"),
            (sound[:60], "it is cut off"),
            (sound[: len(sound) // 2], "it is cut off"),
            (sound[:-1], "it is cut off"),
            (sound[:-99] + bytes([sound[-99] ^ 1]) + sound[-98:], "its checksum is wrong"),
            (sound.replace(b'"region":[0,0,72', b'"region":[0,0,99'), "does not lie inside its picture"),
            (sound.replace(b'"layers":', b'"layers":99999999999'), "it is cut off"),
            (sound.replace(b'"share"', b'"shore"'), "it is damaged"),
            (sound.replace(b'"version":"', b'"version":"9'), "rendered by Raystage 9"),
            ((self.folder / "label.png").read_bytes(), "this is not a piece"),
        ):
            (self.folder / "x.piece").write_bytes(damaged)
            self.assert_refused("merge x.piece -o a.png", f"x.piece: .*{message}")
        self.assert_refused("merge gone.piece -o a.png", "gone.piece: cannot be read")
        self.assert_refused("merge . p -o a.gif", "a.gif", status=2)
        (self.folder / "none").mkdir()
        self.assert_refused("merge none -o a.png", "none: the folder holds no .piece file")
        self.assert_refused("merge p -o nowhere/a.png", "nowhere/a.png: cannot be written")

    def test_wrong_portions(self):
        for options, message in (
            ("-o a.png --region 1,2,3", "expected X,Y,WIDTH,HEIGHT"),
            ("-o a.png --region 0,0,0,5", "expected X,Y,WIDTH,HEIGHT"),
            ("-o a.png --region 70,0,3,5", "inside the picture, which is 0,0,72,48"),
            ("-o a.piece --region 0,0,40,5 --set render.region_end=0.5,1", "inside the picture, which is 0,0,36,48"),
            ("-o a.png --piece 1/2", "must end in .piece"),
            ("-o a.piece --piece 0/2", "such as 3/16"),
            ("-o a.piece --piece 3/2", "such as 3/16"),
            ("-o a.piece --piece 1/49", "48 rows cannot be cut into 49"),
            ("-o a.piece --piece 1/2 --region 0,0,1,1", "excludes"),
        ):
            self.assert_refused(f"render s.raystage {options}", message, status=2)

    def test_only_a_sound_piece_of_this_render_is_skipped(self):
        call = "render s.raystage --mode whitted --piece 1/2 -o a.piece --skip-existing"
        self.assertIn("a.piece: 72x16", self.raystage(call).stdout)
        self.assertEqual(self.raystage(call).stdout, "")
        for change in ("--piece 2/2", "--camera Top", "--samples 2"):
            self.assertEqual(self.raystage(f"{call} {change} --dry-run").stdout, "a.piece\n")
        (self.folder / "a.piece").write_bytes((self.folder / "a.piece").read_bytes()[:-1])
        self.assertIn("a.piece: 72x16", self.raystage(call).stdout)


if __name__ == "__main__":
    unittest.main()
