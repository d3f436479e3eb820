#!/usr/bin/env bash
# Draws the report of docs/commands.md, as Chromium shows it. Run it from the root.
set -euo pipefail

picture=$PWD/docs/images/report.jpg
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

cat >soft.toml <<'END'
extends = "forward_plus"
options.tonemap = "reinhard"
passes.bloom.set.threshold = 0.3
END
"${FRAMEWRIGHT:-framewright}" compare deferred soft --size 960x540 -o report

# Chromium has no sandbox for root, and opens only the page above.
[ "$(id -u)" != 0 ] || as_root=--no-sandbox
"${CHROMIUM:-chromium}" --headless ${as_root:+"$as_root"} --user-data-dir=profile --hide-scrollbars --force-dark-mode \
    --disable-background-networking --window-size=960,1060 --screenshot=report.png "file://$scratch/report/report.html"
convert report.png -strip -sampling-factor 1x1 -quality 80 "$picture"
