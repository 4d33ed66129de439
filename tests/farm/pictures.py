"""Reads small pictures, and compares noisy ones."""

import itertools
import math
import re
import statistics
import struct
import zlib

# The most that `worst_block` and `seam_above` give for pictures that differ only by noise.
NOISE, NO_SEAM = 4, 1.6


def png(rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    pixels = b"".join(bytes([0, *itertools.chain(*row)]) for row in rows)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")


def without_dates(file):
    return re.sub(rb"\d{4}:\d\d:\d\d \d\d:\d\d:\d\d", b"", file.read_bytes())


def unzipped(block):
    summed = bytes(itertools.accumulate(zlib.decompress(block), lambda last, step: (last + step - 128) & 255))
    half, plain = len(summed) // 2, bytearray(len(summed))
    plain[::2], plain[1::2] = summed[:half], summed[half:]
    return plain


def read_exr(file):
    """The rows of each channel, by name, of a file of zipped 32-bit floats."""
    data, at, header = file.read_bytes(), 8, {}
    while entry := re.compile(rb"([^\0]+)\0[^\0]+\0(....)", re.DOTALL).match(data, at):
        at = entry.end() + int.from_bytes(entry[2], "little")
        header[entry[1]] = data[entry.end() : at]
    channels = {name.decode(): [] for name in re.findall(rb"([^\0]+)\0.{16}", header[b"channels"], re.DOTALL)}
    width, height = (last + 1 for last in struct.unpack("<4i", header[b"dataWindow"])[2:])
    for offset in struct.unpack_from(f"<{math.ceil(height / 16)}Q", data, at + 1):
        top, size = struct.unpack_from("<2i", data, offset)
        block = data[offset + 8 : offset + 8 + size]
        plain = block if size == min(16, height - top) * len(channels) * width * 4 else unzipped(block)
        for rows, row in zip(itertools.cycle(channels.values()), struct.iter_unpack(f"<{width}f", plain)):
            rows.append(row)
    return channels


def difference(picture, reference):
    return [[a - b for a, b in zip(*rows, strict=True)] for rows in zip(picture, reference, strict=True)]


def worst_block(picture, reference, side=12):
    """How far the means of a block differ at most, in standard errors."""
    errors, worst = difference(picture, reference), 0
    for top, left in itertools.product(range(0, len(errors), side), range(0, len(errors[0]), side)):
        block = [error for row in errors[top : top + side] for error in row[left : left + side]]
        worst = max(worst, abs(statistics.fmean(block)) / (statistics.stdev(block) / math.sqrt(len(block)) + 1e-3))
    return worst


def seam_above(row, picture, reference):
    """How much more the error jumps from the row above to this one than between the rows nearby."""
    errors = difference(picture, reference)

    def jump(y):
        return statistics.fmean(abs(a - b) for a, b in zip(errors[y - 1], errors[y], strict=True))

    return jump(row) / (max(jump(row + step) for step in (-3, -2, 2, 3)) + 1e-4)
