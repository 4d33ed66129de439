"""Triangle meshes as arrays, and the changes that the drivers make to them."""

from typing import NamedTuple

import numpy as np


class Mesh(NamedTuple):
    points: np.ndarray
    normals: np.ndarray
    uvs: np.ndarray  # with V down the image
    triangles: np.ndarray


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def area_vectors(points: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    a, b, c = points[triangles.T]
    return np.cross(b - a, c - a) / 2


def area(mesh: Mesh) -> float:
    return float(np.linalg.norm(area_vectors(mesh.points, mesh.triangles), axis=1).sum())


def flat_shaded(points: np.ndarray, uvs: np.ndarray, triangles: np.ndarray) -> Mesh:
    corners, normals = triangles.ravel(), unit(area_vectors(points, triangles)).repeat(3, axis=0)
    return Mesh(points[corners], normals, uvs[corners], np.arange(triangles.size).reshape(-1, 3))


def copies(mesh: Mesh, matrices: list[np.ndarray]) -> Mesh:
    """One mesh that holds a copy for each matrix."""
    mesh, stack = packed(mesh), np.array(matrices, "f4")
    linear = stack[:, :3, :3]
    points = mesh.points @ linear.transpose(0, 2, 1) + stack[:, None, :3, 3]
    normals = unit(mesh.normals @ np.linalg.pinv(linear))
    triangles = np.where(np.linalg.det(linear)[:, None, None] > 0, mesh.triangles, mesh.triangles[:, ::-1])
    triangles += len(mesh.points) * np.arange(len(stack), dtype="u4")[:, None, None]
    uvs = np.tile(mesh.uvs, (len(stack), 1))
    return Mesh(points.reshape(-1, 3), normals.reshape(-1, 3), uvs, triangles.reshape(-1, 3))


def joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.points) for mesh in meshes[:-1]])
    shifted = (mesh._replace(triangles=mesh.triangles + start) for mesh, start in zip(meshes, starts, strict=True))
    return Mesh(*map(np.concatenate, zip(*shifted, strict=True)))


def hides_its_back(mesh: Mesh) -> bool:
    """Whether it is closed, and faces outwards."""
    points, vectors = mesh.points - mesh.points.mean(axis=0), area_vectors(mesh.points, mesh.triangles)
    _, welded = np.unique(np.round(points / np.ptp(points) * 1e4).astype(int), axis=0, return_inverse=True)
    starts = welded.ravel()[mesh.triangles]
    ends = np.roll(starts, 1, axis=1)
    edges, twins = (np.sort(a * len(points) + b, axis=None) for a, b in ((starts, ends), (ends, starts)))
    return np.array_equal(edges, twins) and np.sum(points[mesh.triangles[:, 0]] * vectors) > 0


def backed(mesh: Mesh) -> Mesh:
    """Adds a reversed copy just behind it. Emitters shine both ways in Cycles, and one way in Mitsuba and LuxCore."""
    gap = 1e-4 * max(1, np.abs(mesh.points).max() / 10)
    return joined([mesh, Mesh(mesh.points - gap * mesh.normals, -mesh.normals, mesh.uvs, mesh.triangles[:, ::-1])])


def packed(mesh: Mesh) -> Mesh:
    """In the number types that the renderers take."""
    return Mesh(*(np.ascontiguousarray(a, kind) for a, kind in zip(mesh, ("f4", "f4", "f4", "u4"), strict=True)))
