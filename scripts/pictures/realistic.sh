#!/usr/bin/env bash
# Draws the reading room of the README and docs/effects.md. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Fewer rays than usual keep this to minutes on a software adapter.
"${FRAMEWRIGHT:-framewright}" render realistic --size 800x450 --frames 90 --set traced_lighting.rays=41000 -o "$scratch/room.png"
convert "$scratch/room.png" -strip -sampling-factor 1x1 -quality 88 docs/images/reading_room.jpg
