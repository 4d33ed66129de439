"""Installs the add-on and turns it on.

blender --background --python-exit-code 1 --python install.py -- ZIP RAYSTAGE_PROGRAM
"""

import shutil
import sys
from pathlib import Path

import bpy

MODULE = "raystage"
REPOSITORY = "user_default"


def remove_older() -> None:
    """One that Blender carried over from before extensions would register the same engine."""
    if MODULE in bpy.context.preferences.addons:
        bpy.ops.preferences.addon_disable(module=MODULE)
    for name in [name for name in sys.modules if name.partition(".")[0] == MODULE]:
        del sys.modules[name]
    folder = Path(bpy.utils.user_resource("SCRIPTS", path="addons")) / MODULE
    if folder.is_symlink():
        folder.unlink()
    elif folder.is_dir():
        shutil.rmtree(folder)


def install(archive: str, program: str) -> None:
    if not Path(archive).is_file():
        sys.exit(f'"{archive}" is not there')
    if bpy.ops.preferences.copy_prev.poll():  # Blender offers this only until it has preferences of its own
        sys.exit("Start Blender once first, and import your previous preferences or save new ones")
    if bpy.app.factory_startup:  # saving those would lose the user's preferences
        bpy.ops.wm.read_userpref()
    remove_older()
    if bpy.app.version >= (4, 2):
        module = f"bl_ext.{REPOSITORY}.{MODULE}"
        bpy.ops.extensions.package_install_files(filepath=archive, repo=REPOSITORY, enable_on_install=True)
    else:
        module = MODULE
        bpy.ops.preferences.addon_install(filepath=archive, overwrite=True)
        bpy.ops.preferences.addon_enable(module=module)
    bpy.context.preferences.addons[module].preferences.program = program
    bpy.ops.wm.save_userpref()
    print(f"The Raystage add-on is installed in Blender {bpy.app.version_string}")


if __name__ == "__main__":
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    if len(arguments) != 2:
        sys.exit(__doc__)
    install(*(str(Path(argument).absolute()) for argument in arguments))
