#!/usr/bin/env bash
# Draws the picture of docs/library.md: the walk example, on a private X server. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -r "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 1 -nolisten tcp -screen 0 960x540x24 >"$scratch/display" &
DISPLAY=:$(head -n 1 "$scratch/display")
export DISPLAY
unset WAYLAND_DISPLAY

if [ -n "${WALK:-}" ]; then "$WALK" & else cargo run --release --locked --example walk & fi
game=$!
until import -window root "$scratch/walk.png" && [ "$(identify -format %k "$scratch/walk.png")" -gt 100 ]; do
    kill -0 "$game"
    sleep 1
done
sleep 2
import -window root -strip -sampling-factor 1x1 -quality 82 docs/images/walk.jpg
