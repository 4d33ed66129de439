"""Tries what `./run package` left in build/dist. `./run test --package` calls it. It needs Debian, and root."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from bare_system import BareSystem
from screen import Screen, wait_until

PROJECT = Path(__file__).resolve().parents[2]
DIST = PROJECT / "build/dist"
sys.path.append(str(PROJECT / "tests/bench"))
import terrain

TOOLS = """appstream binutils debootstrap desktop-file-utils git imagemagick man-db openbox shared-mime-info
    tesseract-ocr weston xdotool xvfb xz-utils zsh"""


def output_of(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    assert done.returncode == 0, done.stdout
    return done.stdout


def setUpModule():
    subprocess.run([PROJECT / "packaging/system_packages.sh", *TOOLS.split()], check=True)


class OnABareSystem(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.system = BareSystem(self.scratch / "root")
        terrain.write_fbx(self.system.home / "land.fbx", terrain.Terrain(2000))

    def check_rendering(self, program):
        self.system.run(program, "render", "land.fbx", "-o", "land.png", "--size", "160x90", "--samples", "4")
        spread = output_of("identify", "-format", "%wx%h %k", self.system.home / "land.png").split()
        self.assertEqual(spread[0], "160x90")
        self.assertGreater(int(spread[1]), 20, "the picture has few colours")

    def check_editor(self, program):
        with (
            Screen(self.scratch) as screen,
            subprocess.Popen(self.system.command(program, DISPLAY=screen.display)) as editor,
        ):
            self.addCleanup(editor.kill)
            try:
                screen.wait_for_text("Drop a model here", "Outliner", "Properties")
                screen.press("F3")
                screen.wait_for_text("New Window")
                screen.type("add torus")
                screen.press("Return")
                screen.wait_for_text("Segments")
                screen.press("ctrl+s")
                screen.wait_for_text("File name")
                screen.press("ctrl+a")
                screen.type("/home/artist/Ring 1")
                screen.press("dead_acute", "e", "Return")
                saved = self.system.home / "Ring 1é.raystage"
                wait_until(saved.exists, "the scene is saved")
                self.assertIn("torus", [node["type"] for node in json.loads(saved.read_bytes())["nodes"]])
            finally:
                editor.terminate()

    def test_the_deb_installs_works_and_leaves(self):
        before = self.system.files_under("usr") | self.system.files_under("etc")
        shutil.copy(next(DIST.glob("*.deb")), self.system.root / "raystage.deb")
        self.system.run("dpkg", "--install", "/raystage.deb", user="root")
        self.check_rendering("raystage")
        self.check_editor("raystage")
        self.system.run("dpkg", "--remove", "raystage", user="root")
        self.assertEqual(self.system.files_under("usr") | self.system.files_under("etc"), before)

    def test_the_tarball_runs_from_a_path_with_spaces(self):
        folder = self.system.root / "opt/my programs"
        folder.mkdir()
        output_of("tar", "--extract", "--strip-components=1", "--file", next(DIST.glob("*.tar.xz")), "-C", folder)
        program = "/opt/my programs/bin/raystage"
        self.check_rendering(program)
        self.assertIn("bloom", self.system.run(program, "plugins"))
        self.check_wayland(program)

    def check_wayland(self, program):
        sockets = self.system.home / "sockets"
        sockets.mkdir(mode=0o755)
        weston = ["env", f"XDG_RUNTIME_DIR={sockets}", "weston", "--backend=headless-backend.so", "--socket=screen"]
        with subprocess.Popen(weston, stderr=subprocess.DEVNULL, umask=0) as compositor:
            try:
                wait_until((sockets / "screen").exists, "the compositor starts")
                command = self.system.command(
                    program,
                    WAYLAND_DISPLAY="/home/artist/sockets/screen",
                    QT_QPA_PLATFORM="wayland",
                    WAYLAND_DEBUG="client",
                )
                with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as editor:
                    is_drawn = any(".attach(wl_buffer" in line for line in editor.stderr)
                    editor.terminate()
            finally:
                compositor.terminate()
        self.assertTrue(is_drawn)

    def test_an_installation_outlives_its_clone(self):
        clone = self.scratch / "clone"
        output_of("git", "clone", PROJECT.as_uri(), clone)
        output_of(clone / "run", "build")
        cmake = Path(sys.prefix) / "bin/cmake"
        output_of(cmake, "--install", clone / "build", "--prefix", self.system.root / "opt/raystage")
        shutil.rmtree(clone)
        self.check_rendering("/opt/raystage/bin/raystage")


class Contents(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output_of("dpkg-deb", "--extract", next(DIST.glob("*.deb")), cls.scratch)
        cls.prefix = cls.scratch / "usr"

    def only(self, pattern):
        (file,) = self.prefix.glob(pattern)
        return file

    def test_the_downloads_are_small(self):
        for pattern in ("*.deb", "*.tar.xz", "raystage-blender-*.zip"):
            (file,) = DIST.glob(pattern)
            self.assertLessEqual(file.stat().st_size, 200e6)

    def test_the_desktop_files_are_valid(self):
        self.assertEqual(output_of("desktop-file-validate", self.only("share/applications/*")), "")
        output_of("appstreamcli", "validate", "--no-net", self.only("share/metainfo/*"))
        output_of("update-mime-database", self.prefix / "share/mime")
        self.assertIn("application/x-raystage-scene:*.raystage", self.only("share/mime/globs2").read_text())

    def test_the_manual_page_has_the_options(self):
        page = output_of("man", "--warnings", "--local-file", self.only("share/man/man1/*"))
        self.assertNotIn("warning:", page)
        self.assertIn("--samples N", page)

    def test_the_shells_complete(self):
        script = 'source "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2)); _raystage "$2"; echo "${COMPREPLY[@]}"'
        start = ["bash", "-c", script, "-", self.only("share/bash-completion/*/*"), self.prefix / "bin/raystage"]
        self.assertEqual(output_of(*start, "ren"), "render\n")
        self.assertEqual(output_of(*start, "render", "--sa"), "--samples\n")
        script = 'compadd() { print -l -- "$@" }; words=("${@:2}"); CURRENT=$#words; PREFIX=$words[-1]; source "$1"'
        offered = output_of("zsh", "-c", script, "-", self.only("share/zsh/*/*"), start[-1], "render", "--")
        self.assertIn("--samples", offered.split())

    def test_the_extras_are_there(self):
        for file in (
            "share/raystage/examples/mirrors.raystage",
            "share/raystage/blender/raystage-blender.zip",
            "include/raystage/raystage_plugin.h",
            "lib/cmake/Raystage/RaystageConfig.cmake",
            "share/icons/hicolor/scalable/apps/*.svg",
        ):
            self.only(file)

    def test_binaries_are_stripped_and_name_no_folder_outside(self):
        binaries = [*self.prefix.glob("bin/*"), *self.prefix.rglob("*.so*"), self.only("lib/raystage/raystage-plugin")]
        self.assertGreater(len(binaries), 50)
        for binary in binaries:
            listing = output_of("readelf", "--sections", "--dynamic", binary)
            self.assertNotIn(".symtab", listing, binary)
            self.assertNotRegex(listing, r"r(un)?path: \[(.*:)?/", binary)

    def test_each_library_has_a_licence_and_a_source(self):
        entries = self.only("share/doc/raystage/libraries/README").read_text().split("\n\n")[1:]
        self.assertIn("qt6-main", [entry.split()[0] for entry in entries])
        for entry in entries:
            self.assertRegex(entry, r"Licence: \S(.|\n)*ource.*: http")
            self.assertTrue(any(self.prefix.glob(f"share/doc/raystage/libraries/{entry.split()[0]}/*")), entry)


if __name__ == "__main__":
    unittest.main()
