#!/usr/bin/env bash
# Draws the pictures of docs/looks/toon_sky.md. Run it from the root.
set -euo pipefail

framewright=${FRAMEWRIGHT:-framewright}
out=docs/images/toon_sky
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$out"

# field NAME SECONDS
field() {
    "$framewright" render sprite_world --size 640x360 --time "$2" -o "$work/$1.png"
}

# sky NAME HOUR WEATHER STATE [FLAG...]
sky() {
    cat >"$work/scene.toml" <<END
include = ["battlefield/daylight"]
environment.params = { time_of_day = $2, weather = $3, world_state = $4 }
camera = { position = [12.2, 10, 12.2], look_at = [0, 0, 0], projection = "orthographic", height = 10.6 }
END
    "$framewright" render tests/looks/toon_sky/sky.toml --scene "$work/scene.toml" --size 320x240 \
        -o "$work/$1.png" "${@:5}"
}

# sheet NAME COLUMNS ZOOM
sheet() {
    montage "$work/$1"-*.png -tile "$2x" -geometry +1+1 -background '#1c1428' miff:- |
        convert - -filter point -resize "$3%" -depth 8 -strip "$out/$1.png"
}

field hero 35
field night 54
for name in hero night; do
    convert "$work/$name.png" -filter point -resize 200% -strip "$out/$name.png"
done

sky stages-1 12 0 0 --set sky.clouds=false --set sky.wobble=0 --set sky.dither=0
sky stages-2 12 0 0 --set sky.clouds=false
sky stages-3 12 0 0 --target sky.cloud_light
convert "$work/stages-3.png" -alpha off -channel B -separate "$work/stages-3.png"
sky stages-4 12 0 0
sheet stages 2 200

for hour in 06.5 12 18 23; do
    sky "hours-$hour" "${hour#0}" 0 0
done
sheet hours 4 100

for weather in 0 1; do
    for state in 0 1 2 3; do
        sky "states-$weather$state" 12 "$weather" "$state"
    done
done
sheet states 4 100

for seconds in 54.00 54.09 54.17 54.26 54.34 54.42; do
    field "fire-$seconds" "$seconds"
    mogrify -crop 44x56+190+212 +repage "$work/fire-$seconds.png"
done
sheet fire 6 400
