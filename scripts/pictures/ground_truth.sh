#!/usr/bin/env bash
# Draws the picture of docs/ground_truth.md. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

draw() { "${FRAMEWRIGHT:-framewright}" render "$@" --scene material_samples; }

draw deferred --size 800x368 -o "$scratch/deferred.png"
draw path_tracer --size 400x184 --hold --frames 32 -o "$scratch/traced.png"
convert "$scratch/deferred.png" "$scratch/traced.png" -resize 400x184 +append -strip -quality 90 docs/images/ground_truth.jpg
