#!/usr/bin/env bash
# Draws the pictures of docs/ground_truth.md. Run it from the root, on a GPU.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

draw() { "${FRAMEWRIGHT:-framewright}" render "$@" --scene material_samples; }

draw deferred --size 1600x736 -o "$scratch/deferred.png"
draw path_tracer --size 800x368 --hold --frames 1024 -o "$scratch/traced.png"
convert "$scratch/deferred.png" "$scratch/traced.png" -resize 800x368 +append -strip -quality 90 docs/images/ground_truth.jpg

"${FRAMEWRIGHT:-framewright}" render path_tracer --scene reading_room --size 800x450 --hold --frames 4096 -o "$scratch/room.png"
convert "$scratch/room.png" -strip -quality 90 docs/images/reading_room_traced.jpg
