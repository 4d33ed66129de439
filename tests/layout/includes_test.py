"""Holds every #include of the product to the layout in docs/architecture.md."""

import os
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QT_HEADERS = Path(os.environ["QT_HEADERS"])
LAYERS = ["scenegraph", "plugins", "render", "gui"]  # each may include those before it
SUFFIXES = (".h", ".hpp", ".cuh", ".c", ".cpp", ".cu")
WITHOUT_QT = ("render/kernel/", "render/cuda/")
HOMES = {
    r"assimp/|draco/|meshoptimizer": "plugins/assimp/",
    r"embree|xsimd/": "render/cpu/",
    r"OpenImageIO/|OpenColorIO/|OpenImageDenoise/": "render/image/",
    r"CLI/": "render/cli/",
}
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


def read_sources():
    files = (file for layer in LAYERS for file in (ROOT / layer).rglob("*") if file.suffix in SUFFIXES)
    return {str(file.relative_to(ROOT)): file.read_text(encoding="utf-8") for file in files}


def is_qt(header):
    return re.match(r"Q[A-Za-z]|q[a-z]+\.h", header) is not None


def home_of(header):
    """None for what any folder may include."""
    if is_qt(header):
        return None if header.split("/")[0] == "QtCore" or (QT_HEADERS / "QtCore" / header).exists() else "gui/"
    return next((home for pattern, home in HOMES.items() if re.match(pattern, header)), None)


def may_include(file, own_header):
    layer, other = file.split("/")[0], own_header.split("/")[0]
    if other not in LAYERS or LAYERS.index(other) > LAYERS.index(layer):
        return False
    if layer == "render" and not file.startswith("render/cli/"):
        return other != "plugins" and not own_header.startswith("render/cli/")
    return True


def own_header_named(name, file, sources):
    """None for a library's."""
    beside, from_root = os.path.normpath(Path(file).parent / name), os.path.normpath(name)
    return next((path for path in (beside, from_root) if path in sources or (ROOT / path).is_file()), None)


def breaches(sources):
    """Pairs of a file and what it must not include. A library counts also if it comes through our own headers."""
    includes = {
        file: [(name, own_header_named(name, file, sources)) for name in INCLUDE.findall(text)]
        for file, text in sources.items()
    }
    homes = {name: home_of(name) for name, own in set().union(*includes.values()) if not own}
    found = set()
    for file, direct in includes.items():
        found |= {(file, own) for _, own in direct if own and not may_include(file, own)}
        reached = [file]
        for header in reached:
            for name, own in includes.get(header, []):
                if own and own not in reached:
                    reached.append(own)
                elif not own and (
                    not file.startswith(homes[name] or "") or (is_qt(name) and file.startswith(WITHOUT_QT))
                ):
                    found.add((file, name))
    return found


class IncludesTest(unittest.TestCase):
    def test_the_product_keeps_to_its_layout(self):
        sources = read_sources()
        self.assertEqual({file.split("/")[0] for file in sources}, set(LAYERS))
        self.assertEqual(breaches(sources), set())

    def test_each_kind_of_breach_is_found(self):
        for file, included in (
            ("scenegraph/io/a.cpp", '"plugins/host/import.h"'),
            ("scenegraph/io/a.cpp", '"../../render/image/picture.h"'),
            ("plugins/host/a.h", "<render/image/picture.h>"),
            ("render/cli/a.cpp", '"gui/common/plain_text.h"'),
            ("render/engine/a.cpp", '"plugins/host/import.h"'),
            ("render/engine/a.cpp", '"render/cli/commands.h"'),
            ("gui/shell/a.cpp", '"tests/support/scratch.h"'),
            ("plugins/host/a.cpp", "<assimp/scene.h>"),
            ("render/engine/a.cpp", "<embree4/rtcore.h>"),
            ("gui/output/a.cpp", "<OpenImageIO/imageio.h>"),
            ("render/cli/a.cpp", "<OpenColorIO/OpenColorIO.h>"),
            ("render/engine/a.cpp", "<OpenImageDenoise/oidn.hpp>"),
            ("render/image/a.cpp", "<QImage>"),
            ("render/cli/a.cpp", "<QtWidgets/QWidget>"),
            ("render/kernel/a.h", "<QString>"),
            ("render/cuda/a.cu", "<qglobal.h>"),
        ):
            with self.subTest(file=file, included=included):
                self.assertEqual([culprit for culprit, _ in breaches({file: f"  #  include {included}"})], [file])

    def test_a_library_cannot_come_in_through_a_header(self):
        sources = {
            "scenegraph/io/a.h": "#include <QString>",
            "render/cuda/a.cu": '#include "scenegraph/io/a.h"',
            "render/cpu/b.h": "#include <embree4/rtcore.h>",
            "render/engine/b.cpp": '#include "render/cpu/b.h"',
        }
        self.assertEqual(
            breaches(sources), {("render/cuda/a.cu", "QString"), ("render/engine/b.cpp", "embree4/rtcore.h")}
        )


if __name__ == "__main__":
    unittest.main()
