#!/usr/bin/env bash
# Draws the first-person example's picture in docs/library.md. Run it from the root.
set -euo pipefail

out=docs/images/first_person.png
"${FRAMEWRIGHT:-framewright}" render shadowglass --scene examples/first_person/first_person.toml \
    --size 960x540 --set pixel=2 -o "$out"
convert "$out" -alpha off +dither -colors 256 -strip -quality 90 "PNG8:$out"
