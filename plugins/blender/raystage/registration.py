"""Joins the add-on's parts to Blender, and takes them out again."""

import sys

import bpy

from . import link, operators, panels, properties, source
from .common import ENGINE
from .engine import RaystageEngine

CLASSES = (*properties.CLASSES, *operators.CLASSES, *panels.CLASSES, RaystageEngine)


# Blender's older Add menus offer shader nodes only when this function of theirs finds Cycles.
NODE_MENUS = [sys.modules.get(name) for name in ("nodeitems_builtins", "bl_ui.node_add_menu_shader")]
NODE_POLL = "cycles_shader_nodes_poll"
BLENDERS_POLLS = {menu: getattr(menu, NODE_POLL) for menu in NODE_MENUS if hasattr(menu, NODE_POLL)}


def register() -> None:
    for menu, poll in BLENDERS_POLLS.items():
        setattr(menu, NODE_POLL, lambda context, poll=poll: context.engine == ENGINE or poll(context))
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.raystage = bpy.props.PointerProperty(type=properties.SceneSettings)
    bpy.types.ViewLayer.raystage = bpy.props.PointerProperty(type=properties.LayerSettings)
    bpy.types.TOPBAR_MT_file_export.append(operators.draw_export_entry)
    for panel in panels.blenders_own():
        panel.COMPAT_ENGINES.add(ENGINE)
    source.register()


def unregister() -> None:
    link.stop()
    source.unregister()
    for menu, poll in BLENDERS_POLLS.items():
        setattr(menu, NODE_POLL, poll)
    for panel in panels.blenders_own():
        panel.COMPAT_ENGINES.discard(ENGINE)
    bpy.types.TOPBAR_MT_file_export.remove(operators.draw_export_entry)
    del bpy.types.ViewLayer.raystage, bpy.types.Scene.raystage
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
