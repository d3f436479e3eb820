#!/usr/bin/env bash
# Draws the pictures of docs/debugging.md, from the files that it prints. Run it from the root.
set -euo pipefail

page=$PWD/docs/debugging.md
pictures=$PWD/docs/images/debugging
# shellcheck source=scripts/pictures/window.bash
source scripts/pictures/window.bash

awk '
    /^```(toml|wgsl)/ { getline; file = $2 ~ /^rim\./ ? $2 : "" }
    /^```/ { file = "" }
    file { print >file }
' "$page"

open 1280x720 rim.toml
shoot specks 400x220+100+90
convert specks.png -scale 200% specks.png
keep specks.png specks
act key n
shoot story 960x440+0+40
keep story.jpg story

sed -i 's/^    let rim/    print(n, facing);\n    assert(facing >= 0.0, facing);\n&/' rim.wgsl
settle
act mousemove 592 72 click 1
shoot prints 960x240+0+40
keep prints.jpg prints

# The Buffers tab, its menu, and `lights`.
act mousemove 648 72 click 1
act mousemove 560 105 click 1
act mousemove 548 268 click 1
shoot buffers 460x380+500+40
keep buffers.jpg buffers
close
