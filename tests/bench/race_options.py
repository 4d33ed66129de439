"""The options that the races share, and how they mark a target."""

import argparse
import os
from pathlib import Path


def judged(figure: str, is_met: bool) -> str:
    return f"{figure} ({'met' if is_met else 'MISSED'})"


def size(text: str) -> list[int]:
    width, height = text.split("x")
    return [int(width), int(height)]


def absolute(text: str) -> Path:
    return Path(text).resolve()


def parser_for(name: str, description: str, default_size: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"./run bench {name}", description=description)
    parser.add_argument("--size", type=size, default=default_size, metavar="WxH", help=f"default: {default_size}")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: all")
    parser.add_argument("--raystage", default="raystage", metavar="COMMAND", help="default: the one just built")
    parser.add_argument("--keep", type=absolute, metavar="FOLDER", help="leave the pictures here")
    return parser
