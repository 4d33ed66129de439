#!/usr/bin/env bash
# Makes the manual's pictures and the start page's previews from the example scenes. It needs Debian.
set -euo pipefail
cd "$(dirname "$0")/../.."
packaging/system_packages.sh xvfb xauth x11-apps xdotool openbox graphicsmagick
./run build
examples=resources/examples images=docs/images

for scene in "$examples"/*.raystage; do
    build/bin/raystage render "$scene" -o "${scene%.raystage}.png" --size 288x180
done
build/bin/raystage render $examples/brdfs.raystage -o $images/brdfs.jpg --size 960x400
for depth in 2 3; do
    build/bin/raystage render $examples/mirrors.raystage -o $images/mirrors-$depth.jpg --size 480x270 --depth $depth
done

# The editor as a new user has it, once its viewport and thumbnails have stopped changing.
screenshot() {
    openbox 2>/dev/null &
    until xdotool get_num_desktops >/dev/null 2>&1; do # a window that opens sooner may never be managed
        kill -0 $!
        sleep 0.1
    done
    build/bin/raystage "$1" &
    local editor=$! before= now=started
    xdotool search --sync --onlyvisible --name Raystage windowactivate --sync >/dev/null
    until [[ $now == "$before" ]]; do
        sleep 15
        before=$now now=$(xwd -root | sha256sum)
    done
    xwd -nobdrs -id "$(xdotool getactivewindow)" | gm convert xwd:- -quality 92 -sampling-factor 1x1 "$2"
    kill "$editor"
}
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
env -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_STATE_HOME HOME="$home" \
    xvfb-run --auto-servernum --server-args "-screen 0 1440x860x24" \
    bash -ec "$(declare -f screenshot); screenshot $examples/packshot.raystage $images/editor.jpg"
