#!/usr/bin/env bash
# Draws the picture of docs/ground_truth.md. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

draw() { "${FRAMEWRIGHT:-framewright}" render "$@" --scene material_samples; }

draw deferred --size 960x440 -o "$scratch/deferred.png"
draw path_tracer --size 480x220 --hold --frames 128 -o "$scratch/traced.png"
convert "$scratch/deferred.png" "$scratch/traced.png" -resize 480x220 +append -strip -quality 90 docs/images/ground_truth.jpg
