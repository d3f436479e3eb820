#!/usr/bin/env bash
# Draws the pictures of docs/looks/hd2d.md. Run it from the root.
set -euo pipefail

framewright=${FRAMEWRIGHT:-framewright}
pictures=docs/images/hd2d
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir -p "$pictures"

# render NAME [SETTING...]
render() {
    local name=$1 settings=()
    for setting in "${@:2}"; do settings+=(--set "$setting"); done
    "$framewright" render hd2d --size 1280x720 "${settings[@]}" -o "$scratch/$name.png"
}

# pair NAME CROP LEFT RIGHT: the same part of two renders, side by side.
pair() {
    convert "$scratch/$3.png" "$scratch/$4.png" -crop "$2" +repage -filter point -resize 480x270 \
        -bordercolor white -border 2x0 +append -shave 2x0 -strip -sampling-factor 1x1 -quality 80 "$pictures/$1.jpg"
}

# switch OPTION CROP: without the effect, and with it.
switch() {
    render "$1" "$1=false"
    pair "$1" "$2" "$1" all
}

"$framewright" render hd2d --size 1920x1080 -o "$scratch/hero.png"
convert "$scratch/hero.png" -resize 1280x720 -strip -sampling-factor 1x1 -quality 82 "$pictures/hero.jpg"

render all
switch depth_of_field 960x540+160+0
switch fog 960x540+0+0
switch bloom 480x270+100+250
switch vignette 1280x720+0+0
switch shadows 480x270+400+330
switch lamps_cast_shadows 480x270+100+360
switch ambient_occlusion 480x270+800+200
switch water_reflections 480x270+740+450
render sprite sprite_caster=sprite
pair sprite_caster 240x135+510+380 sprite all

# These three need other settings to show at this size.
render gap shadow_bias=0.4 contact_shadows=false
render closed shadow_bias=0.4 contact_shadows.length=0.7 contact_shadows.thickness=0.4
pair contact_shadows 160x90+530+425 gap closed

wide=(depth_of_field.aperture=3000 depth_of_field.largest_blur=0.04)
render circle "${wide[@]}"
render hexagon "${wide[@]}" depth_of_field.shape=hexagon
pair aperture 240x135+300+585 circle hexagon

near=(depth_of_field.focus_distance=25 depth_of_field.sharp_range=0)
render blurred "${near[@]}" separate_translucency=false
render apart "${near[@]}"
pair separate_translucency 240x135+570+400 blurred apart
