#!/usr/bin/env bash
# Prints the path of a Python that has the current bpy. The first call installs both into the user's cache.
set -euo pipefail

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
source "$root/packaging/toolchain.sh"
cache=${RAYSTAGE_CACHE:-$cache}
python_version=3.13 # each bpy takes just one
prefix=$cache/bpy-python-$python_version

mkdir -p "$cache/installer"
exec 9>"$cache/lock"
flock 9
if [[ ! -e $prefix/.complete ]]; then
    find_installer
    say "installing Python $python_version and bpy into $prefix (once, about 1.3 GB)"
    rm -rf "$prefix"
    MAMBA_ROOT_PREFIX=$cache/installer CONDA_PKGS_DIRS=$cache/installer/pkgs \
        "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
        "python=$python_version" pip >&2
    "$prefix/bin/python" -m pip install --quiet --no-cache-dir --root-user-action ignore bpy >&2
    touch "$prefix/.complete"
fi
echo "$prefix/bin/python"
