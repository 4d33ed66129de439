#!/usr/bin/env bash
# Installs the renderers that Raystage is raced against, and prints the path of the Python that runs their drivers.
# Cycles, Mitsuba and LuxCore go into the user's cache; POV-Ray is Debian's.
set -euo pipefail

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../../.." && pwd)
source "$root/packaging/toolchain.sh"
cache=${RAYSTAGE_CACHE:-$cache}
prefix=$cache/peers

ensure_toolchain
"$root/packaging/system_packages.sh" povray >&2
bpy_python=$("$root/tests/blender/install_bpy.sh")
exec 9>"$cache/lock"
flock 9
if [[ ! -e $prefix/.complete ]]; then
    say "installing Mitsuba and LuxCore into $prefix (once, about 0.6 GB)"
    "$bpy_python" -m venv --clear --system-site-packages "$prefix"
    "$prefix/bin/python" -m pip install --quiet --no-cache-dir mitsuba pyluxcore OpenImageIO >&2
    touch "$prefix/.complete"
fi
compilers=("$toolchain"/lib/libLLVM.so.*)
ln -sf "${compilers[0]}" "$prefix/libLLVM.so" # for Mitsuba
echo "$prefix/bin/python"
