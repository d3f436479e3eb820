// Objects that are shown as sprites: each a small picture that stands where its object does.

#import framewright::view::uv_from_clip
#import "distance.wgsl"::{EMPTY, greatest_distance}

struct Capture {
    clip_from_world: mat4x4<f32>,
    origin: vec3<f32>,
    far: f32,
    forward: vec3<f32>,
    in_use: u32,
}

var<storage> captures: array<Capture>;
var sprite_color: texture_2d_array<f32>;
var sprite_distance: texture_2d_array<f32>;

// The colour and the distance of the nearest one that a ray meets within `range`, or else `behind`.
fn nearest_impostor(eye: vec3<f32>, direction: vec3<f32>, behind: vec4<f32>) -> vec4<f32> {
    var nearest = behind;
    for (var index = 0u; index < textureNumLayers(sprite_color); index++) {
        let capture = captures[index];
        // The picture stands in the middle of the space that it shows.
        let middle = capture.far / 2.0;
        let along = (dot(capture.origin - eye, capture.forward) + middle) / dot(direction, capture.forward);
        let clip = (capture.clip_from_world * vec4(eye + direction * along, 1.0)).xy;
        if capture.in_use == 0u || !(along > 0.0 && all(abs(clip) < vec2(1.0))) {
            continue;
        }
        let texel = vec2<u32>(uv_from_clip(clip) * vec2<f32>(textureDimensions(sprite_color)));
        let stored = textureLoad(sprite_distance, texel, index, 0).r;
        let range = along + stored * greatest_distance(capture.far) - middle;
        if stored < EMPTY && range < nearest.w {
            nearest = vec4(textureLoad(sprite_color, texel, index, 0).rgb, range);
        }
    }
    return nearest;
}
