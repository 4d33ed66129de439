"""Renders with Raystage, and sends scenes to its editor."""

import importlib.util

# Blender reads this without running it. The build puts the project's version in.
bl_info = {
    "name": "Raystage",
    "description": "Render with Raystage, and send scenes to its editor",
    "author": "The Raystage project",
    "version": (0, 0, 0),
    "blender": (3, 4, 0),
    "location": "Properties > Render, 3D View > Sidebar > Raystage, File > Export",
    "category": "Render",
}
VERSION = "{}.{}.{}".format(*bl_info["version"])


def register() -> None:
    if importlib.util.find_spec("numpy") is None:  # blender.org's builds have it, and a distribution's may not
        raise ImportError("The Raystage add-on needs numpy in Blender's Python. On Debian, install python3-numpy")
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
