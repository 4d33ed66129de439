"""`raystage plugins` and `raystage apply`."""

import json
import unittest

from program import BUILD, ProgramTest


class PluginCommandsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment["RAYSTAGE_PLUGIN_PATH"] = f"{BUILD}/tests/sdk/trials:more"

    def scene(self, file):
        return json.loads((self.folder / file).read_text())

    def test_lists_what_works_and_says_why_the_rest_does_not(self):
        self.write("more/later/plugin.json", '{"api": 2}')
        self.write("more/odd/plugin.json", '{"api": 1, "library": "a.so", "kind": "filter", "name": "\\u001b[2J"}')
        self.write("more/odd/a.so", "not a library")
        plugins = self.plugins()
        self.assertEqual({key for key, plugin in plugins.items() if not plugin["usable"]}, {"later", "odd"})
        kinds = [plugins[key]["kind"] for key in ("assimp", "glb", "backdrop", "array", "bloom")]
        self.assertEqual(kinds, ["importer", "exporter", "generator", "command", "filter"])
        self.assertEqual(plugins["array"]["options"][0]["choices"], ["line", "grid", "circle", "scatter"])
        listing = self.raystage("plugins")
        self.assertRegex(listing, r"later .*\n +cannot be used: .*for plugin interface 2")
        self.assertNotIn("\x1b", listing)
        self.assertIn("strength: a number from 0 to 1; by default 0.15", self.raystage("plugins bloom"))
        self.assertIn("is not installed", self.raystage("plugins gone", status=1))
        self.assertIn("a.so cannot be loaded", self.run_filter("odd", status=1))

    def run_filter(self, arguments, status=0):
        # A Radiance picture of 3 x 1 pixels: black, 64 times white, black.
        pixels = bytes([0, 0, 0, 0, 128, 128, 128, 135, 0, 0, 0, 0])
        (self.folder / "in.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 3\n" + pixels)
        return self.raystage(f"apply {arguments} in.hdr -o out.hdr", status=status)

    def test_a_filter_changes_a_picture_or_joins_a_scene(self):
        self.run_filter("bloom --option size=50 --option strength=1")
        stored = (self.folder / "out.hdr").read_bytes()[-12:]
        red = [stored[at] * 2.0 ** (stored[at + 3] - 136) for at in (0, 4, 8)]
        self.assertGreater(red[0], 4)
        self.assertAlmostEqual(sum(red), 64, delta=1)
        self.raystage("apply box -o a.raystage")
        self.raystage("apply bloom a.raystage --option size=9 -o a.raystage")
        self.assertEqual(json.loads(self.scene("a.raystage")["render"]["image_filters"])[0]["options"]["size"], 9)

    def test_a_scene_is_built_changed_and_exported(self):
        self.raystage("apply box --option size=1,1,2 -o a.raystage")
        self.raystage("apply array --select Box --option count=4 --option step=2,0,0 a.raystage -o b.raystage")
        self.assertEqual(self.info("b.raystage")["bounds"], [[-0.5, -0.5, -1], [6.5, 0.5, 1]])
        self.raystage("apply obj b.raystage -o b.obj")
        self.raystage("apply assimp b.obj -o b.glb")
        self.assertEqual(self.info("b.glb")["triangles"], 48)

    def test_a_generator_changes_what_it_made(self):
        self.raystage("apply trial-generator --option size=2,3 --option mark=kept -o a.raystage")
        select = ["--select", "Trial generator"]
        arguments = ["apply", "trial-generator", "a.raystage", "--option", "size=4,3", "-o", "a.raystage"]
        self.run_program(BUILD / "bin/raystage", *arguments, *select)
        self.assertEqual(self.info("a.raystage")["area"], 6)
        self.assertIn("kept", self.scene("a.raystage")["nodes"][0]["recipe"])

    def test_a_wrong_call_and_a_failed_job_write_nothing(self):
        self.raystage("apply box -o a.raystage")
        for arguments, status, cause in [
            ("box --option size=big", 2, "size must be three numbers"),
            ("box --option colour=1", 2, 'no option "colour"; it has size'),
            ("box --option size", 2, "KEY=VALUE"),
            ("glb", 2, "needs an INPUT"),
            ("array a.raystage --select Ball", 2, 'no object called "Ball"'),
            ("backdrop a.raystage --select Box", 2, "none of these"),
            ("array a.raystage", 1, "select the objects"),
            ("gone", 1, "is not installed"),
            ("trial-command --option order=crash", 1, "Trial command: the command crashed"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.raystage(f"apply {arguments} -o b.raystage", status=status))
        self.assertIn("no exporter writes .usd", self.raystage("apply box -o b.usd", status=2))
        self.assertEqual(list(self.folder.glob("b.*")), [])


if __name__ == "__main__":
    unittest.main()
