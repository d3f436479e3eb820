# shellcheck shell=bash
# Drives the viewer on a virtual display, in a scratch folder. Set `pictures`, then source it.

framewright=$(realpath "$(command -v "${FRAMEWRIGHT:-framewright}")")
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
