#!/usr/bin/env bash
# Draws the pictures of docs/viewer.md, by driving the window on a virtual display. Run it from the
# root, on Linux, with Xvfb, xdotool and ImageMagick.
set -euo pipefail

pictures=$PWD/docs/images/viewer
# shellcheck source=scripts/pictures/window.bash
source scripts/pictures/window.bash

printf 'extends = "deferred"\n\n[options]\npath = "deferred"\n' >mine.toml
open 1280x800 mine.toml
act key g
warm_up
shoot workbench
keep workbench.jpg workbench
shoot before 1280x260+0+428
sed -i 's/path = "deferred"/path = "forward_plus"/' mine.toml
settle
warm_up
shoot after 1280x260+0+428
keep swap.png before after

sed -i 's/path = "forward_plus"/path = "deferred"/' mine.toml
settle
# The Memory tab, a pass, and the third target.
act mousemove 90 447 click 1
act mousemove 455 530 click 1 key t t t plus plus
act mousemove 500 200
shoot inspect
keep inspect.jpg inspect
close

"$framewright" new demo --from deferred >/dev/null
cd demo
open 1280x600 deferred
warm_up
act key p
sed -i 's/return vec4(color, 1.0);/return vec4(dot(color, vec3(0.3, 0.6, 0.1)) * vec3(0.6, 0.85, 1.1), 1.0);/' \
    shaders/post/tonemap.wgsl
settle
warm_up
shoot edit 1280x600+0+0
keep edit.jpg edit
act key p
sed -i 's/params.exposure/params.exposur/' shaders/post/tonemap.wgsl
settle
shoot error 1280x300+0+300
keep error.jpg error
close
cd ..

printf 'extends = "deferred"\noptions.tonemap = "reinhard"\n' >reinhard.toml
open 1280x480 deferred reinhard.toml
act key 2 v
warm_up
shoot wipe 1280x404+0+40
act key v v
shoot flip 1280x404+0+40
keep compare.jpg wipe flip
close
