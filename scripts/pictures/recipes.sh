#!/usr/bin/env bash
# Draws the picture of docs/recipes.md. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

pictures=()
draw() {
    "${FRAMEWRIGHT:-framewright}" render "$@" --size 480x270 -o "$scratch/$1.png"
    pictures+=(-label "$1" "$scratch/$1.png")
}
draw split_screen
draw mirror_floor
draw dynamic_resolution
draw fluid --frames 90 --pointer 240,150 --press mouse_left
draw wireframe
draw ray_traced_occlusion --hold --frames 16
draw gpu_culling
draw subgroup_reduction
montage "${pictures[@]}" -tile 4x -geometry 320x180+4+4 -pointsize 16 -strip -quality 88 docs/images/recipes.jpg
