"""Runs ./run in a small copy of the project, with stand-ins for the installer, its download and the build tools."""

import hashlib
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BASIC_TOOLS = [
    "bash",
    "cat",
    "chmod",
    "cp",
    "cut",
    "dirname",
    "flock",
    "grep",
    "ln",
    "mkdir",
    "mv",
    "nproc",
    "readlink",
    "rm",
    "sha256sum",
    "touch",
    "uname",
]

INSTALLER = """#!/usr/bin/env bash
echo install >>"$CALLS"
mkdir -p "$4/bin" "$HOME/.conda"
[[ -z $FAIL ]] || { touch "$4/half-done"; exit 1; }
cp "$STAND_INS"/{cmake,ninja} "$4/bin"
"""
CMAKE = """#!/usr/bin/env bash
echo configure >>"$CALLS"
rm -f build/built-*
touch build/build.ninja
"""
NINJA = """#!/usr/bin/env bash
target=${*: -1}
[[ -e build/built-$target ]] && { echo "ninja: no work to do."; exit; }
[[ $3 == -n ]] && exit
echo "build $target" >>"$CALLS"
mkdir -p build/bin
printf '#!/usr/bin/env bash\\nprintf "%%s|" "$PWD" "$@"' >build/bin/raystage
chmod +x build/bin/raystage
touch "build/built-$target"
"""
# Takes curl's arguments, and "downloads" from a folder.
CURL = """#!/usr/bin/env bash
cp "${*: -1}" "${*: -2:1}"
"""


class SetupTest(unittest.TestCase):
    def setUp(self):
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.checkout = self.top / "my checkout"
        shutil.copytree(PROJECT / "packaging", self.checkout / "packaging")
        shutil.copy(PROJECT / "run", self.checkout)
        self.script("path/curl", CURL)
        for tool in BASIC_TOOLS:
            (self.top / "path" / tool).symlink_to(shutil.which(tool))
        self.script("stand-ins/cmake", CMAKE)
        self.script("stand-ins/ninja", NINJA)
        self.script("release/micromamba-linux-64", INSTALLER)
        self.checksum = self.top / "release/micromamba-linux-64.sha256"
        self.checksum.write_text(hashlib.sha256(INSTALLER.encode()).hexdigest())
        (self.top / "home").mkdir()

    def script(self, name, text):
        file = self.top / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)

    def start(self, *arguments, **variables):
        """The finished process, and what it asked of the stand-ins."""
        calls = self.top / "calls"
        calls.write_text("")
        places = {"PATH": "path", "HOME": "home", "STAND_INS": "stand-ins", "RAYSTAGE_MICROMAMBA_RELEASE": "release"}
        environment = {name: self.top / place for name, place in places.items()} | {"CALLS": calls} | variables
        done = subprocess.run(
            [self.checkout / "run", *arguments],
            cwd=self.top,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        return done, calls.read_text().splitlines()

    def test_sets_up_builds_what_is_asked_for_and_passes_the_arguments_on(self):
        done, calls = self.start("render", "my $chair.fbx")
        self.assertEqual(calls, ["install", "configure", "build command-line"], done.stderr)
        self.assertEqual(done.stdout, f"{self.top}|render|my $chair.fbx|")
        self.assertEqual(self.start()[1], ["build programs"])
        self.assertEqual([file.name for file in self.top.glob("home/*")], [".cache"])
        self.assertEqual([file.name for file in self.top.glob("home/.cache/*")], ["raystage"])

    def test_does_nothing_twice_and_needs_no_network(self):
        self.start()
        shutil.rmtree(self.top / "release")
        done, calls = self.start()
        self.assertEqual((done.returncode, calls, done.stderr), (0, [], ""))

    def test_uses_an_installer_that_is_there(self):
        shutil.rmtree(self.top / "release")
        self.script("path/conda", INSTALLER)
        self.assertEqual(self.start("build")[0].returncode, 0)

    def test_refuses_a_download_with_the_wrong_checksum(self):
        self.checksum.write_text("0" * 64)
        done, calls = self.start("build")
        self.assertEqual((done.returncode, calls), (1, []))
        self.assertIn("checksum", done.stderr)
        self.assertEqual(list(self.top.glob("home/.cache/raystage/micromamba*")), [])

    def test_recovers_from_an_interrupted_set_up(self):
        self.assertEqual(self.start("build", FAIL="yes")[0].returncode, 1)
        self.assertEqual(self.start("build")[1], ["install", "configure", "build programs"])
        self.assertEqual(list(self.top.rglob("half-done")), [])

    def test_recovers_from_a_move(self):
        self.start("build")
        self.checkout = self.checkout.rename(self.top / "elsewhere")
        self.assertEqual(self.start("build")[1], ["configure", "build programs"])


if __name__ == "__main__":
    unittest.main()
