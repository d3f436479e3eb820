#!/usr/bin/env bash
# Draws the picture of docs/materials.md. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"${FRAMEWRIGHT:-framewright}" render deferred --scene material_samples --size 2400x1200 -o "$scratch/large.png"
convert "$scratch/large.png" -resize 50% -crop 1200x460+0+60 -strip -quality 90 docs/images/materials.jpg
