#!/usr/bin/env bash
# run.sh BUILD_DIR [PATTERN...]: installs the add-on in Debian's Blender and in the current bpy, and tests it in each.
# A PATTERN picks tests by a part of their name.
set -euo pipefail

here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
build=$(readlink -f -- "$1")
shift

"$root/packaging/system_packages.sh" blender python3-numpy xvfb libgl1-mesa-dri
bpy_python=${RAYSTAGE_BPY_PYTHON:-$("$here/install_bpy.sh")}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a command as a new user would. Debian's Blender takes its Python from the first python3 on PATH.
as_user() {
    local home=$scratch/$1
    mkdir -p "$home" && chmod 700 "$home"
    env -i HOME="$home" XDG_RUNTIME_DIR="$home" TMPDIR="$home" PATH=/usr/bin:/bin LANG=C.UTF-8 \
        QT_QPA_PLATFORM=offscreen PYTHONDONTWRITEBYTECODE=1 RAYSTAGE_BUILD="$build" "${@:2}"
}

in_debians() { as_user debian blender --background --python-exit-code 1 --python "$here/$1" -- "${@:2}"; }
in_current() { as_user current "$bpy_python" -P "$here/$1" -- "${@:2}"; }

# Results go to standard error, and Blender's chatter to a log.
test_in() {
    "$1" install_twice.py && "$1" run_tests.py "${@:2}"
} >"$scratch/$1.log" 2>"$scratch/$1.results"

test_in in_debians "$@" &
debians=$!
status=0
test_in in_current "$@" || { status=1; tail -n 20 "$scratch/in_current.log"; }
wait "$debians" || { status=1; tail -n 20 "$scratch/in_debians.log"; }
cat "$scratch/in_debians.results" "$scratch/in_current.results"
exit "$status"
