"""Runs install.py for a user who has preferences already, and again as an upgrade. run_tests.py checks the outcome."""

import os
import runpy
import sys
from pathlib import Path

import bpy

build = Path(os.environ["RAYSTAGE_BUILD"])
share = build / "share/raystage/blender"
bpy.context.preferences.edit.undo_steps = 77
bpy.context.preferences.view.show_splash = False
bpy.ops.wm.save_userpref()
for program in "/an/older/raystage", build / "bin/raystage":
    sys.argv = ["blender", "--", str(share / "raystage-blender.zip"), str(program)]
    runpy.run_path(str(share / "install.py"), run_name="__main__")
