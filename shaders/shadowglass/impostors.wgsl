// Objects that are shown as sprites: each a small picture that stands where its object does.

#import framewright::view::{clip_from_uv, uv_from_clip}
#import "distance.wgsl"::{EMPTY, greatest_distance}
#import "shown.wgsl"::{IMPOSTOR_LAYER, Shown, solid_texel, uv_toward}

struct Capture {
    clip_from_world: mat4x4<f32>,
    world_from_clip: mat4x4<f32>,
    origin: vec3<f32>,
    far: f32,
    forward: vec3<f32>,
    in_use: u32,
}

var<storage> captures: array<Capture>;
var sprite_color: texture_2d_array<f32>;
var sprite_distance: texture_2d_array<f32>;

// The nearest one that a ray meets, or else what is `behind`.
fn nearest_impostor(eye: vec3<f32>, direction: vec3<f32>, behind: Shown) -> Shown {
    var nearest = behind;
    let size = vec2<f32>(textureDimensions(sprite_color));
    for (var index = 0u; index < textureNumLayers(sprite_color); index++) {
        let capture = captures[index];
        // The picture stands in the middle of the space that it shows.
        let middle = capture.far / 2.0;
        let along = (dot(capture.origin - eye, capture.forward) + middle) / dot(direction, capture.forward);
        let clip = (capture.clip_from_world * vec4(eye + direction * along, 1.0)).xy;
        if capture.in_use == 0u || !(along > 0.0 && all(abs(clip) < vec2(1.0))) {
            continue;
        }
        let texel = vec2<u32>(uv_from_clip(clip) * size);
        let stored = textureLoad(sprite_distance, texel, index, 0).r;
        let range = along + stored * greatest_distance(capture.far) - middle;
        if stored < EMPTY && range < nearest.range {
            let aside = capture.world_from_clip * vec4(clip_from_uv((vec2<f32>(texel) + 0.5) / size) - clip, 0.0, 0.0);
            let painted = textureLoad(sprite_color, texel, index, 0);
            nearest = solid_texel(painted, range, IMPOSTOR_LAYER, uv_toward(direction * along + aside.xyz));
        }
    }
    return nearest;
}
