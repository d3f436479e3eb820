#!/usr/bin/env bash
# Draws the pictures of the playground's gallery. Run it from the root.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

mkdir -p site/public/gallery
for file in pipelines/*.toml pipelines/examples/*.toml; do
    name=$(basename "$file" .toml)
    case $name in
        fluid) flags=(--frames 90 --pointer 320,200 --press mouse_left) ;;
        path_tracer) flags=(--hold --frames 256) ;;
        realistic | ray_traced_occlusion) flags=(--hold --frames 32) ;;
        *) flags=() ;;
    esac
    "${FRAMEWRIGHT:-framewright}" render "$name" "${flags[@]}" --size 640x360 -o "$scratch/$name.png"
    convert "$scratch/$name.png" -resize 400x225 -strip -quality 82 "site/public/gallery/$name.jpg"
done
