#!/usr/bin/env bash
# Draws the walk and tactics examples of docs/library.md, on a private X server. Run it from the root.
#   EXAMPLES    a folder with those programs, already built
set -euo pipefail

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -r "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 960x540x24 >"$scratch/display" &
DISPLAY=:$(head -n 1 "$scratch/display")
export DISPLAY
unset WAYLAND_DISPLAY

for name in walk tactics; do
    if [ -n "${EXAMPLES:-}" ]; then "$EXAMPLES/$name" & else cargo run --release --locked --example $name & fi
    game=$!
    until sleep 1 && import -window root "$scratch/shot.png" && [ "$(identify -format %k "$scratch/shot.png")" -gt 100 ]; do
        kill -0 "$game"
    done
    sleep 2
    import -window root -strip -sampling-factor 1x1 -quality 82 docs/images/$name.jpg
    kill "$game"
    wait "$game" || true
done
