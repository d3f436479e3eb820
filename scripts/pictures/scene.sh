#!/usr/bin/env bash
# Draws the pictures of docs/tutorials/scene.md, from the files that it prints. Run it from the root.
set -euo pipefail

page=$PWD/docs/tutorials/scene.md
pictures=$PWD/docs/images/scene
# shellcheck source=scripts/pictures/page.bash
source scripts/pictures/page.bash

# draw NAME STEP SCENE WIDTH [FLAG...]: NAME.png, from the files as they are at the end of that step.
draw() {
    save_files "$2"
    "$framewright" render deferred --scene "$3" --size "${4}x$(($4 * 9 / 16))" --time 1 \
        --set antialiasing=msaa "${@:5}" -o "$1.png"
}

# keep NAME FILE...: those files, side by side.
keep() {
    convert "${@:2}" +append -strip -sampling-factor 1x1 -quality 90 "$pictures/$1.jpg"
}

draw shapes 1 still_life.toml 480
draw keyframes 2 still_life.toml 480
draw molten 3 molten.toml 800
draw aces 3 molten.toml 400 --set tonemap=aces
draw agx 3 molten.toml 400 --set tonemap=agx
for name in shapes keyframes molten; do keep "$name" "$name.png"; done
keep compare aces.png agx.png
