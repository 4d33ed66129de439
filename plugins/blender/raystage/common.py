"""Names that every part of the add-on uses."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

Array = Any  # of numpy's
Properties = dict[str, Any]  # of an entity, as the protocol's edits hold them
Note = Callable[[str], None]  # tells the user what was approximated or left out

ENGINE = "RAYSTAGE"
PACKAGE = __name__.rpartition(".")[0]  # an extension's has a prefix


class RaystageError(Exception):
    """A failure whose message is for the user."""


class Projection(NamedTuple):
    """UVs that are computed from a mesh's shape."""

    is_generated: bool  # from 0 to 1 across the mesh, rather than in metres
    method: str = "FLAT"  # or "BOX" as for images, or "SOLID" as for patterns, which is a box with no side mirrored


Uvs = str | Projection  # the name of a UV map, where "" is the one that renders use


def numbers(values: Any) -> list[float]:
    """JSON has no NaN or infinity. Seven digits keep 0.8 from becoming 0.800000012."""
    return [0.0 if math.isnan(x) else float(f"{min(max(x, -1e30), 1e30):.7g}") for x in np.ravel(values).tolist()]


def number(value: Any) -> float:
    return numbers(value)[0]


def by_columns(matrix: Any) -> list[float]:
    return [value for column in matrix.transposed() for value in column]
