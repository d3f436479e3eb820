// Repeats each art pixel over a square of display pixels, shifted by the view's remainder.

#import framewright::background::{alpha_of, background_alpha}

struct Params {
    result_size: vec2<f32>,
    border: f32,
    scale: f32,
}

struct View {
    remainder: vec2<f32>,
}

var<uniform> params: Params;
var<storage> drawn_by: array<View>;
var source: texture_2d<f32>;
var linear_clamp: sampler;

fn scale_for(art_size: vec2<f32>) -> f32 {
    if params.scale > 0.0 {
        return params.scale;
    }
    let whole = vec2<u32>(params.result_size) / vec2<u32>(art_size);
    let exact = params.result_size / art_size;
    return select(min(exact.x, exact.y), f32(min(whole.x, whole.y)), all(whole > vec2(0u)));
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let source_size = vec2<f32>(textureDimensions(source));
    let art_size = max(source_size - 2.0 * params.border, vec2(1.0));
    let scale = scale_for(art_size);

    let inside = pixel.xy - trunc((params.result_size - art_size * scale) / 2.0);
    if any(inside < vec2(0.0)) || any(inside > art_size * scale) {
        return vec4(0.0, 0.0, 0.0, background_alpha());
    }
    let shift = round(drawn_by[0].remainder * scale) * min(params.border, 1.0);
    let at = (inside + shift) / scale + params.border;
    if scale < 1.0 {
        let mean = textureSampleLevel(source, linear_clamp, at / source_size, 0.0);
        return vec4(mean.rgb, alpha_of(mean));
    }
    let art = textureLoad(source, vec2<i32>(at), 0);
    return vec4(art.rgb, alpha_of(art));
}
