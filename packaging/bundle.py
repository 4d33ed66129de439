"""Makes an installation self-contained: copies in the libraries that it needs from the toolchain, and their licences.

The toolchain is the environment that this Python belongs to. Its layout is kept, since its libraries find one another
by relative paths.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

TOOLCHAIN = Path(sys.prefix)
# What is loaded by name at run time, so that no linker's list shows it.
LOADED_BY_NAME = (
    "lib/libOpenImageDenoise_device_cpu.so.*",
    "lib/libtbbmalloc.so.2",
    "lib/qt6/plugins/iconengines/libqsvgicon.so",
    "lib/qt6/plugins/imageformats/libqjpeg.so",
    "lib/qt6/plugins/imageformats/libqsvg.so",
    "lib/qt6/plugins/platforminputcontexts/*",
    "lib/qt6/plugins/platforms/libqoffscreen.so",
    "lib/qt6/plugins/platforms/libqwayland.so",
    "lib/qt6/plugins/platforms/libqxcb.so",
    "lib/qt6/plugins/platformthemes/libqxdgdesktopportal.so",
    "lib/qt6/plugins/wayland-decoration-client/*",
    "lib/qt6/plugins/wayland-shell-integration/libxdg-shell.so",
)
DATA = ("fonts/DejaVuSans.ttf", "share/X11/xkb/**/*", "share/X11/locale/**/*")


def matching(patterns: tuple[str, ...]) -> list[Path]:
    found = {pattern: [file for file in TOOLCHAIN.glob(pattern) if file.is_file()] for pattern in patterns}
    if missing := [pattern for pattern, files in found.items() if not files]:
        sys.exit(f"{TOOLCHAIN}: nothing matches {', '.join(missing)}")
    return [file for files in found.values() for file in files]


def libraries_needed_by(binaries: list[Path]) -> set[Path]:
    """The toolchain's. What it lacks, such as the C library, comes from the system."""
    environment = {**os.environ, "LD_LIBRARY_PATH": str(TOOLCHAIN / "lib")}
    listing = subprocess.run(["ldd", *binaries], env=environment, capture_output=True, text=True, check=True).stdout
    if missing := set(re.findall(r"(\S+) => not found", listing)):
        sys.exit(f"these libraries cannot be found: {', '.join(sorted(missing))}")
    return {file for name in re.findall(r"(\S+) => ", listing) if (file := TOOLCHAIN / "lib" / name).exists()}


def installed_packages() -> list[dict[str, Any]]:
    """Each one's record, with what it says of itself and the folder of its licence texts."""
    packages = [json.loads(record.read_bytes()) for record in sorted(TOOLCHAIN.glob("conda-meta/*.json"))]
    for package in packages:
        info = Path(package["extracted_package_dir"]) / "info"
        about = json.loads((info / "about.json").read_bytes())
        recipe = about.get("extra", {})
        package["texts"] = info / "licenses"
        package["source"] = about.get("dev_url") or about.get("home")
        package["recipe"] = recipe.get("remote_url") and f"{recipe['remote_url']} at {recipe.get('sha')}"
    return packages


def credit(package: dict[str, Any], everything: list[dict[str, Any]], licences: Path) -> str:
    """Copies a package's licence texts, and says where its source is."""
    # One recipe can make several packages, and leave the texts to one of them or install them as files.
    siblings = [other for other in everything if package["recipe"] and other["recipe"] == package["recipe"]]
    installed = [(TOOLCHAIN / name).parent for name in package["files"] if name.startswith("share/licenses/")]
    folders = [package["texts"], *installed, *(sibling["texts"] for sibling in siblings)]
    texts = next(filter(Path.is_dir, folders), None) or sys.exit(f"{package['name']} has no licence text")
    shutil.copytree(texts, licences / package["name"], dirs_exist_ok=True)
    lines = {"Licence": package["license"], "Source": package["source"], "Exact source and patches": package["recipe"]}
    return f"{package['name']} {package['version']}\n" + "".join(f"  {k}: {v}\n" for k, v in lines.items() if v)


def bundle(strip: str, prefix: Path) -> None:
    private = prefix / "lib/raystage"
    runtime = private / "runtime"
    own = [prefix / "bin/raystage", prefix / "bin/raystage-editor", private / "raystage-plugin"]
    own += [module for module in private.rglob("*.so") if not module.is_relative_to(runtime)]
    loaded = matching(LOADED_BY_NAME)
    libraries = {*loaded, *libraries_needed_by(own + loaded)}
    files = {*libraries, *matching(DATA)}
    shutil.rmtree(runtime / "lib", ignore_errors=True)  # an earlier version's
    for file in files:
        copy = runtime / file.relative_to(TOOLCHAIN)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if file in libraries:
            subprocess.run([strip, "--strip-unneeded", "-o", copy, file], check=True)
        else:
            shutil.copyfile(file, copy)
        copy.chmod(0o644)

    licences = prefix / "share/doc/raystage/libraries"
    licences.mkdir(parents=True, exist_ok=True)
    # These are only headers, so their code is in our own programs.
    headers = {
        TOOLCHAIN / "include" / name for name in ("glm/glm.hpp", "nlohmann/json.hpp", "CLI/CLI.hpp", "xsimd/xsimd.hpp")
    }
    names = {str(file.resolve().relative_to(TOOLCHAIN.resolve())) for file in files | headers}
    packages = installed_packages()
    entries = [credit(package, packages, licences) for package in packages if not names.isdisjoint(package["files"])]
    heading = "Raystage comes with these libraries. Their licence texts are in the folders beside this file.\n"
    (licences / "README").write_text("\n".join([heading, *entries]), encoding="utf-8")


if __name__ == "__main__":
    bundle(sys.argv[1], Path(sys.argv[2]))
