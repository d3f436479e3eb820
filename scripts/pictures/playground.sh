#!/usr/bin/env bash
# Draws the picture of docs/playground.md, in Chromium. Run it from the root, after `scripts/site build`.
set -euo pipefail

npm --prefix site run picture -- "$PWD/docs/images/playground.jpg"
