#!/usr/bin/env bash
# Draws the picture of docs/tutorials/game.md, from the files that it prints. Run it from the root.
set -euo pipefail

page=$PWD/docs/tutorials/game.md
pictures=$PWD/docs/images/game
# shellcheck source=scripts/pictures/page.bash
source scripts/pictures/page.bash

save_files 2

# Puts the player where the page's program leaves it, which saves building that program.
sed -i 's/^position = \[-2, 0.5, 0\]$/position = [0, 2, 0]/' level.toml
"$framewright" render game.toml --size 640x360 -o jump.png
convert jump.png -strip -sampling-factor 1x1 -quality 90 "$pictures/jump.jpg"
