#!/usr/bin/env bash
# Draws the pictures of docs/looks/shadowglass.md. Run it from the root.
set -euo pipefail

framewright=${FRAMEWRIGHT:-framewright}
out=docs/images/shadowglass
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$out"

# shot NAME FLAG...
shot() {
    "$framewright" render shadowglass -o "$work/$1.png" "${@:2}"
}

# row NAME COLOURS: the shots called NAME-..., side by side.
row() {
    convert "$work/$1"-*.png -alpha off -bordercolor white -border 2x0 +append -shave 2x0 +repage \
        +dither -colors "$2" -strip -quality 90 "PNG8:$out/$1.png"
}

shot hero-1 --size 1280x720 --set pixel=3
row hero 256

shot castle-1 --scene castle --size 960x540 --set pixel=3 --time 2.2
row castle 192

for seconds in 000 050 085; do
    shot "approach-$seconds" --size 960x540 --time "$seconds"
    mogrify -gravity north -crop 320x300+20+0 +repage "$work/approach-$seconds.png"
done
row approach 256

# Strafing past the fence at 5 metres a second, which leaves the anchors behind.
cat >"$work/strafe.toml" <<END
include = ["valley"]
camera.keys.position = { times = [0, 1], values = [[0, 3.07, 0], [-5, 3.07, 0]] }
camera.keys.look_at = { times = [0, 1], values = [[4, 3, -20], [-1, 3, -20]] }
END
strafe=(--scene "$work/strafe.toml" --size 480x270 --set pixel=2 --fps 10 --frames 4)
shot views-1 "${strafe[@]}" --set show=misses
shot views-2 "${strafe[@]}" --set show=layers
row views 256

shot styles-1 --size 960x540 --time 80 --set palette=true
shot styles-2 --size 960x540 --time 80 --set one_bit=true
mogrify -crop 480x400+230+10 +repage "$work"/styles-*.png
row styles 256

# The same second of the walk through both pipelines, with one palette for all the frames.
width=320 height=220 fps=20
for pipeline in lowres shadowglass; do
    "$framewright" render "$pipeline" --size 960x540 --set pixel=5 --set outlines=true \
        --time 1 --fps "$fps" --frames 24 -o "$work/$pipeline-##.png"
    convert "$work/$pipeline"-*.png -alpha off -crop "${width}x$height+390+100" +repage -append "$work/$pipeline.png"
done
convert "$work/lowres.png" "$work/shadowglass.png" -background white -splice 4x0 +append -chop 4x0 \
    +dither -colors 96 -depth 8 rgb:- |
    python3 scripts/pictures/animate.py $((2 * width + 4)) "$height" "$fps" >"$work/motion.png"
mv "$work/motion.png" "$out/motion.png"
