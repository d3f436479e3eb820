#!/usr/bin/env bash
# Draws the pictures of docs/viewer.md, by driving the window on a virtual display. Run it from the
# root, on Linux, with Xvfb, xdotool and ImageMagick.
set -euo pipefail

framewright=$(realpath "$(command -v "${FRAMEWRIGHT:-framewright}")")
pictures=$PWD/docs/images/viewer
scratch=$(mktemp -d)
trap 'kill $(jobs -p); rm -r "$scratch"' EXIT
mkdir -p "$pictures"
cd "$scratch"

Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24 >display &
until [ -s display ]; do sleep 0.1; done
DISPLAY=:$(cat display)
export DISPLAY
unset WAYLAND_DISPLAY

# A paused viewer takes no processor time once it has drawn all that there is to draw.
settle() {
    local before now=
    while before=$now; now=$(cut -d' ' -f14,15 "/proc/$viewer/stat"); [ "$now" != "$before" ]; do sleep 1; done
}

# act XDOTOOL_ARGUMENT...
act() {
    xdotool "$@"
    settle
}

# open SIZE VIEW_ARGUMENT...
open() {
    "$framewright" view "${@:2}" --size "$1" &
    viewer=$!
    xdotool search --sync --onlyvisible --all --pid "$viewer" --name Framewright windowfocus --sync
    act mousemove 720 20 key space Home
}

close() {
    kill "$viewer"
    wait "$viewer" || true
}

# A pipeline's first frame is slow, so this steps there and back for fairer times.
warm_up() {
    act key period
    act key comma
}

# shoot NAME [CROP]
shoot() {
    import -window root -crop "${2:-1280x800+0+0}" +repage "$scratch/$1.png"
}

# keep FILE SHOT...: the shots, one above the other.
keep() {
    local shots=("${@:2}") encoding=(-sampling-factor 1x1 -quality 82)
    [[ $1 == *.jpg ]] || encoding=(+dither -colors 255)
    shots=("${shots[@]/#/$scratch/}")
    convert "${shots[@]/%/.png}" -bordercolor white -border 0x2 -append -shave 0x2 -strip \
        "${encoding[@]}" "$pictures/$1"
}

printf 'extends = "deferred"\n\n[options]\npath = "deferred"\n' >mine.toml
open 1280x800 mine.toml
act key g
warm_up
shoot workbench
keep workbench.jpg workbench
shoot before 1280x260+0+428
sed -i 's/path = "deferred"/path = "forward_plus"/' mine.toml
settle
warm_up
shoot after 1280x260+0+428
keep swap.png before after

sed -i 's/path = "forward_plus"/path = "deferred"/' mine.toml
settle
# The Memory tab, a pass, and the third target.
act mousemove 90 447 click 1
act mousemove 455 530 click 1 key t t t plus plus
act mousemove 500 200
shoot inspect
keep inspect.jpg inspect
close

"$framewright" new demo --from deferred >/dev/null
cd demo
open 1280x600 deferred
warm_up
act key p
sed -i 's/return vec4(color, 1.0);/return vec4(dot(color, vec3(0.3, 0.6, 0.1)) * vec3(0.6, 0.85, 1.1), 1.0);/' \
    shaders/post/tonemap.wgsl
settle
warm_up
shoot edit 1280x600+0+0
keep edit.jpg edit
act key p
sed -i 's/params.exposure/params.exposur/' shaders/post/tonemap.wgsl
settle
shoot error 1280x300+0+300
keep error.jpg error
close
cd ..

printf 'extends = "deferred"\noptions.tonemap = "reinhard"\n' >reinhard.toml
open 1280x480 deferred reinhard.toml
act key 2 v
warm_up
shoot wipe 1280x404+0+40
act key v v
shoot flip 1280x404+0+40
keep compare.jpg wipe flip
close
