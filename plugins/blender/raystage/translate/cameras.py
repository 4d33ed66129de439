"""Blender's cameras, as Raystage's."""

import math
from typing import Any

from ..common import Note, Properties, number, numbers


def focus_distance(camera_object: Any) -> float:
    dof, matrix = camera_object.data.dof, camera_object.matrix_world
    if not dof.focus_object:
        return max(float(dof.focus_distance), 1e-5)
    target, pose = dof.focus_object.matrix_world, dof.focus_object.pose
    if pose and dof.focus_subtarget in pose.bones:
        target = target @ pose.bones[dof.focus_subtarget].matrix
    along = matrix.col[2].xyz.normalized().dot(target.translation - matrix.translation)
    return max(abs(float(along)), 1e-5)


def translate_camera(camera_object: Any, note: Note) -> Properties:
    camera = camera_object.data
    if camera.type not in ("PERSP", "ORTHO"):
        note("it is rendered as a perspective camera")
    if camera.clip_start > 1.001 * camera.bl_rna.properties["clip_start"].default:
        note("Clip Start is left out, so what is nearer shows too")
    entity = {
        "type": "camera",
        "projection": "orthographic" if camera.type == "ORTHO" else "perspective",
        "focal_length": number(camera.lens),
        "orthographic_size": number(camera.ortho_scale),
        "sensor_fit": camera.sensor_fit.lower(),
        "sensor_size": number(camera.sensor_height if camera.sensor_fit == "VERTICAL" else camera.sensor_width),
        "shift": numbers((camera.shift_x, camera.shift_y)),
    }
    dof = camera.dof
    if not dof.use_dof:
        return entity
    if dof.aperture_blades >= 3 or not math.isclose(dof.aperture_ratio, 1):
        note("its aperture is rendered round")
    lens = {"focus_distance": number(focus_distance(camera_object)), "f_stop": number(dof.aperture_fstop)}
    return entity | lens | {"depth_of_field": True}
