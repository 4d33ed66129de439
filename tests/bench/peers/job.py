"""The job file that every driver is given as its last argument.

It is JSON: `scene` (a glTF file), `environment` (an equirectangular image, or null), `size`, `depth`, `threads`, and
`runs`, each with `samples`, `seed` and `image`. A driver writes each run's picture as a linear EXR file, and beside it
the seconds that it took. The time of a run with one sample is taken as the overhead of every run.
"""

import json
import sys
from pathlib import Path


def read_job() -> dict:
    return json.loads(Path(sys.argv[-1]).read_text())


def record_seconds(run: dict, seconds: float) -> None:
    Path(run["image"] + ".seconds").write_text(str(seconds))
