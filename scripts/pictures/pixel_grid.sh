#!/usr/bin/env bash
# Draws the pictures of docs/looks/pixel_grid.md. Run it from the root.
set -euo pipefail

framewright=${FRAMEWRIGHT:-framewright}
out=docs/images/pixel_grid
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$out"

# stage POSITION LOOK_AT PIXELS_PER_UNIT starts a scene.
stage() {
    cat >"$work/scene.toml" <<END
include = ["battlefield/materials"]
camera = { position = [$1], look_at = [$2], pixels_per_unit = $3, near = 1, far = 60 }
environment = { ambient = [0.15, 0.15, 0.15], background = "#8cc0e8", params.time_of_day = 12 }
materials.lawn.color = "#6ab04c"
[[lights]]
kind = "sun"
direction = [-0.3, -1, -0.8]
intensity = 3
END
}

# object KEY... adds to it.
object() {
    printf '%s\n' "[[objects]]" "$@" >>"$work/scene.toml"
}

# knight NAME KEY...
knight() {
    local models=assets/battlefield
    object "name = '$1'" "model = '$models/knight.glb'" "material = 'cloth'" "${@:2}"
    local part=("parent = '$1'" "part_of_parent = true")
    object "${part[@]}" "joint = 'crown'" "model = '$models/spiky_hair.glb'" "material = 'blond'"
    object "${part[@]}" "joint = 'hand.r'" "model = '$models/sword.glb'" "material = 'steel'"
}

# shot NAME SIZE FLAG...
shot() {
    "$framewright" render sprite_world --scene "$work/scene.toml" -o "$work/$1.png" --size "$2" \
        --set sky=false --set particles=false --set shadows=false "${@:3}"
}

# sheet NAME COLUMNS ZOOM
sheet() {
    montage "$work/$1"-*.png -tile "$2x" -geometry +1+1 -background '#1c1428' miff:- |
        convert - -filter point -resize "$3%" -depth 8 -strip "$out/$1.png"
}

# pair OPTION SIZE COLUMNS ZOOM FLAG... draws the scene without the option, and then with it.
pair() {
    for on in false true; do
        shot "$1-$on" "$2" --set "$1=$on" "${@:5}"
    done
    sheet "$1" "$3" "$4"
}

for step in 0 1 2 3; do
    stage "0.0$step, 10.6$step, 17.32" "0.0$step, 0.6$step, 0" 26
    knight still "animation = 'Idle'" "rotation = [0, 22.5, 0]"
    for on in false true; do
        shot "snap-$on-$step" 176x192 --set art_height=48 --set snap=$on
    done
done
sheet snap 4 100

stage "12.247, 10, 12.247" "0, 0, 0" 10.8
object "shape = 'box'" "material = 'lawn'" "snap = false" "grid.count = [24, 1, 24]"
pair snap_zoom 110x60 2 400 --set snap_pitch=false

stage "12.247, 11.7, 12.247" "0, 0, 0" 11.314
object "shape = 'box'" "material = 'lawn'" "snap = false" "grid.count = [24, 1, 24]"
pair snap_pitch 110x60 2 400

stage "3.5, 10.65, 17.32" "3.5, 0.65, 0" 26
for n in 0 1 2 3 4 5 6 7; do
    knight "k$n" "animation = 'Idle'" "rotation = [0, 22.5, 0]" "position = [$n.0$((n * 3 % 4)), 0.0$((n % 3)), 0]"
done
pair snap_objects 224x48 1 400

stage "3.5, 10.65, 17.32" "3.5, 0.65, 0" 26
for n in 0 1 2 3 4 5 6 7; do
    knight "k$n" "animation = { clip = 'Idle', offset = 0.$n }" "rotation = [0, 22.5, 0]" "position = [$n, 0, 0]"
done
pair snap_joints 224x48 1 400 --set step_keys=false

stage "3.5, 10.65, 17.32" "3.5, 0.65, 0" 26
for n in 0 1 2 3 4 5 6 7; do
    knight "k$n" "animation = 'Idle'" "rotation = [0, $((n * 15)), 0]" "position = [$n, 0, 0]" "rotation_steps = 8"
done
pair step_rotations 224x48 1 400

stage "3.5, 10.65, 17.32" "3.5, 0.65, 0" 26
for n in 0 1 2 3 4 5 6 7; do
    knight "k$n" "animation = { clip = 'Walk', offset = $((n * 6))e-2 }" "rotation = [0, 67.5, 0]" "position = [$n, 0, 0]" "key_rate = 6"
done
pair step_keys 224x48 1 400

for on in false true; do
    "$framewright" render sprite_world --size 640x360 --time 3 --set order_objects=$on -o "$work/field.png"
    convert "$work/field.png" -crop 160x100+372+200 +repage "$work/order_objects-$on.png"
done
sheet order_objects 2 300
