#!/usr/bin/env bash
# Draws the pictures of docs/looks/lit2d.md. Run it from the root.
set -euo pipefail

folder=docs/images/lit2d
mkdir -p "$folder"

# draw NAME ZOOM [FLAGS...]
draw() {
    local file="$folder/$1.png" zoom=$2
    shift 2
    "${FRAMEWRIGHT:-framewright}" render lit2d --size 320x180 "$@" -o "$file"
    convert "$file" -alpha off -filter point -resize "${zoom}00%" -strip -quality 90 "$file"
}

draw hero 4
for stage in scene normal emissive occluders light composite bloom final; do
    draw "$stage" 1 --set show="$stage"
done
draw radiance 4 --set radiance_cascades=true --frames 4
draw bands 1 --set bands=3 --set band_dither=0.2
draw palette 1 --set palette=true
draw grade 1 --set grade=true
