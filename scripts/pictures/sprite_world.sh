#!/usr/bin/env bash
# Draws the pictures of docs/looks/sprite_world.md. Run it from the root.
set -euo pipefail

framewright=${FRAMEWRIGHT:-framewright}
out=docs/images/sprite_world
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$out"

# shot NAME FLAG...
shot() {
    "$framewright" render sprite_world -o "$work/$1.png" "${@:2}"
}

# enlarge NAME CROP PERCENT
enlarge() {
    convert "$work/$1.png" -crop "$2" +repage -filter point -resize "$3%" -strip "$out/$1.png"
}

shot hero --size 640x360 --time 1.1
enlarge hero 100% 200

shot reference --size 1280x720 --set reference=true --set particles=false --set fog=false
enlarge reference 800x440+300+180 100

# Each stage switches on the next few of these.
off=(ramps object_lines depth_lines material_lines creases selection water_lines fog sky particles)

# stage NAME COUNT
stage() {
    off=("${off[@]:$2}")
    local flags=()
    for option in "${off[@]}"; do
        flags+=(--set "$option=false")
    done
    shot "$1" --size 640x360 "${flags[@]}"
    enlarge "$1" 400x220+150+90 200
}

stage pixels 0
stage ramps 1
stage outlines 1
stage inner_lines 3
stage overlays 5

shot samples --scene toon_samples --size 256x144
enlarge samples 256x120+0+12 300

for model in maple tent wolf; do
    shot "bare-$model" --scene "scenes/assets/battlefield/$model.glb" --size 132x132
done
convert "$work"/bare-*.png +append "$work/bare.png"
enlarge bare 100% 200

shot order --size 640x360 --set show=order
enlarge order 100% 100
