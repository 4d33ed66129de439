"""Builds plugins as their authors would: outside the tree, against the installed SDK, with the system's compiler."""

import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from program import BUILD, ProgramTest

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ["CMAKE"]


class InstalledSdkTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        subprocess.run([ROOT / "packaging/system_packages.sh", "g++"], check=True)

    def setUp(self):
        super().setUp()
        self.run_program(CMAKE, "--install", BUILD, "--component", "sdk", "--prefix", self.folder / "first place")
        self.prefix = (self.folder / "first place").rename(self.folder / "moved sdk")

    def test_the_example_builds_with_no_qt_and_loads(self):
        shutil.copytree(self.prefix / "share/raystage/plugin-sdk/example", self.folder / "spring")
        settings = {
            "CMAKE_PREFIX_PATH": self.prefix,
            "CMAKE_CXX_COMPILER": "/usr/bin/g++",
            "CMAKE_CXX_FLAGS": "-Wall -Wextra -Wpedantic -Werror",
            "CMAKE_MAKE_PROGRAM": os.environ["NINJA"],
        }
        self.run_program(CMAKE, "-Sspring", "-Bout", "-GNinja", *(f"-D{key}={to}" for key, to in settings.items()))
        self.run_program(CMAKE, "--build", "out")
        self.assertNotIn(str(ROOT), (self.folder / "out/build.ninja").read_text())
        linked = self.run_program("readelf", "--dynamic", "out/plugins/spring/libspring.so")
        needed = set(re.findall(r"NEEDED.*\[(.+)\.so", linked))
        self.assertIn("libstdc++", needed)
        self.assertLessEqual(needed, {"libstdc++", "libm", "libgcc_s", "libc"})

        self.assertNotIn("spring", self.plugins())
        self.environment["RAYSTAGE_PLUGIN_PATH"] = "out/plugins"
        self.assertTrue(self.plugins()["spring"]["usable"])
        self.raystage("apply spring --option turns=2 -o spring.raystage")
        self.assertIn("thicker than the coil", self.raystage("apply spring --option wire=9 -o a.raystage", status=1))
        del self.environment["RAYSTAGE_PLUGIN_PATH"]
        self.assertEqual(self.info("spring.raystage")["triangles"], 2 * 48 * 16 * 2)

    def test_the_importer_in_the_manual_builds_as_c_and_loads(self):
        section = (ROOT / "docs/plugin-sdk.md").read_text().split("## An importer in C")[1]
        source, manifest = (re.search(f"```{kind}\n(.*?)```", section, re.DOTALL)[1] for kind in ("c", "json"))
        plugin = Path(".local/share/raystage/plugins/sail")
        self.write("sail.c", source)
        self.write(plugin / "plugin.json", manifest)
        self.write("boat.sail", "anything")
        flags = ["-std=c99", "-Wpedantic", "-Werror", "-shared", "-fPIC", "-I", self.prefix / "include"]
        self.run_program("/usr/bin/gcc", *flags, "sail.c", "-o", plugin / json.loads(manifest)["library"])
        self.assertEqual(self.info("boat.sail")["area"], 3)


if __name__ == "__main__":
    unittest.main()
