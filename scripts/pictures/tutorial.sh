#!/usr/bin/env bash
# Draws the pictures of docs/tutorial.md, from the files that it prints. Run it from the root.
set -euo pipefail

page=$PWD/docs/tutorial.md
pictures=$PWD/docs/images/tutorial
# shellcheck source=scripts/pictures/page.bash
source scripts/pictures/page.bash

# draw NAME STEP WIDTH: the picture at the end of that step, drawn twice as large to smooth its edges.
draw() (
    mkdir "$scratch/$1" && cd "$scratch/$1"
    save_files "$2"
    "$framewright" render look.toml --size "$(($3 * 2))x$(($3 * 9 / 8))" -o look.png
    convert look.png -alpha off -scale 50% -strip -quality 95 "$pictures/$1.png"
)

draw sky 1 480
draw light 2 480
draw bloom 3 480
draw mist 4 800
