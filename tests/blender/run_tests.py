"""Runs the tests inside one Blender, on the add-on as it was installed."""

import faulthandler
import sys
import unittest
from pathlib import Path

import bpy

faulthandler.enable()
if bpy.app.factory_startup:  # as the bpy module is
    bpy.ops.wm.read_userpref()
print(f"Blender {bpy.app.version_string}", file=sys.stderr)

loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{part}*" for part in sys.argv[sys.argv.index("--") + 1 :]] or None
here = str(Path(__file__).parent)
tests = loader.discover(here, "test_*.py")
tests.addTests(loader.discover(here, "program_*.py" if bpy.app.binary_path else "module_*.py"))
result = unittest.TextTestRunner(warnings="ignore").run(tests)
sys.exit(not result.wasSuccessful())
