"""Measures the add-on in current Blender: F12 beside Cycles, the live link's delay, and drift from Cycles."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blender-python", metavar="PY", help="a Python that has bpy; by default one is installed")
    parser.add_argument("--raystage", required=True, metavar="PROGRAM", type=Path)
    parser.add_argument("--scenes", metavar="FOLDER", type=Path, help="holds scenes.json; measures each scene's drift")
    parser.add_argument("--size", default="480x270", help="of the pictures for drift")
    parser.add_argument("--samples", default="64", help="of the pictures for drift")
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="f12, link, drift, or a scene's name")
    options = parser.parse_args()

    bpy = options.blender_python or subprocess.check_output([HERE / "install_bpy.sh"], text=True).strip()
    build = options.raystage.resolve().parents[1]
    scenes = options.scenes.resolve() if options.scenes else ""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as chatter:
        environment = {"HOME": home, "XDG_RUNTIME_DIR": home, "TMPDIR": home, "LANG": "C.UTF-8"}
        environment |= {"PATH": os.environ["PATH"], "RAYSTAGE_BUILD": str(build)}
        python = [bpy, "-B", "-P"]
        share = build / "share/raystage/blender"
        for command in (
            [*python, share / "install.py", "--", share / "raystage-blender.zip", build / "bin/raystage"],
            [*python, HERE / "measure.py", scenes, options.size, options.samples, *options.only],
        ):
            # The figures come on standard error, since Blender has taken standard output.
            if status := subprocess.run(
                command, env=environment, stdout=chatter, stderr=sys.stdout, check=False
            ).returncode:
                return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
