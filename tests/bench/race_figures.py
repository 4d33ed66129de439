"""What a race reads off the pictures: noise, the time to a given noise, drift and blur."""

import math
from typing import NamedTuple

import numpy as np
import OpenImageIO as oiio

BLOCK = 20  # pixels


class Pair(NamedTuple):
    """Two pictures that differ only in their seed, and the time of the quicker."""

    first: np.ndarray
    second: np.ndarray
    seconds: float

    @property
    def mean(self) -> np.ndarray:
        return (self.first + self.second) / 2


def read_picture(file: str) -> np.ndarray:
    """Cut to whole blocks, less the last column: a renderer with no seed shifts its frame instead."""
    image = oiio.ImageBuf(file)
    if not image.read():
        raise ValueError(image.geterror())
    pixels = image.get_pixels(oiio.FLOAT)[..., :3]
    if not np.isfinite(pixels).all():
        raise ValueError(f"{file} has pixels that are not finite")
    rows, columns = pixels.shape[0] // BLOCK, pixels.shape[1] // BLOCK - 1
    return pixels[: rows * BLOCK, : columns * BLOCK]


def block_means(picture: np.ndarray, side: int) -> np.ndarray:
    height, width, channels = picture.shape
    return picture.reshape(height // side, side, width // side, side, channels).mean(axis=(1, 3))


def noise(pair: Pair, best: Pair) -> float:
    """A pixel's variance over the squared brightness around it in the best pair, without the worst 0.1% of pixels."""
    brightness = np.kron(block_means(best.mean, 4), np.ones((4, 4, 1)))
    variances = ((pair.first - pair.second) ** 2 / 2 / (brightness**2 + 0.01)).mean(axis=2)
    return float(np.sort(variances, axis=None)[: int(0.999 * variances.size)].mean())


def seconds_to_noise(target: float, few: Pair, many: Pair) -> float:
    """Read off the line through the two pairs, with both time and noise on logarithmic scales."""
    noisier, cleaner = noise(few, many), noise(many, many)
    if not 0 < cleaner < noisier:
        raise ValueError("more samples did not lower the noise, or two seeds gave one picture")
    if not 0 < few.seconds < many.seconds:
        raise ValueError("the runs were too short to time: raise --size")
    steps = math.log(target / cleaner) / math.log(noisier / cleaner)
    return many.seconds * (few.seconds / many.seconds) ** steps


def drift(pair: Pair, reference: Pair) -> float:
    """The mean relative difference between blocks of two pictures, beyond what their noise explains."""
    brightness = block_means(reference.mean, BLOCK) + 0.05

    def squared_gap(a: np.ndarray, b: np.ndarray) -> float:
        return float(np.mean(np.abs(block_means(a - b, BLOCK)) / brightness)) ** 2

    from_noise = (squared_gap(pair.first, pair.second) + squared_gap(reference.first, reference.second)) / 4
    return math.sqrt(max(0, squared_gap(pair.mean, reference.mean) - from_noise))


def blur(pair: Pair) -> float:
    """How much neighbouring pixels' green errs the same way: about 0 or less, unless the picture was filtered."""
    signs = np.sign(pair.first - pair.second)[..., 1]
    return max(float(np.mean(lines[1:] * lines[:-1])) for lines in (signs, signs.T))
