"""Renders with Raystage, and sends scenes to its editor."""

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
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
