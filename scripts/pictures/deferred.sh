#!/usr/bin/env bash
# Draws the courtyard of docs/shaders.md. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"${FRAMEWRIGHT:-framewright}" render deferred --size 1920x1080 -o "$scratch/courtyard.png"
convert "$scratch/courtyard.png" -resize 960x540 -strip -sampling-factor 1x1 -quality 88 docs/images/courtyard.jpg
