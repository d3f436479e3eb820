// Repeats each art pixel over a square of display pixels, shifted by the view's remainder.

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

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let source_size = vec2<f32>(textureDimensions(source));
    let art_size = max(source_size - 2.0 * params.border, vec2(1.0));
    // The half pixel keeps an exact fit whole, however the division rounds.
    let room = (params.result_size + 0.5) / art_size;
    let fit = min(room.x, room.y);
    let scale = select(select(floor(fit), fit, fit < 1.0), params.scale, params.scale > 0.0);

    let inside = pixel.xy - trunc((params.result_size - art_size * scale) / 2.0);
    if any(inside < vec2(0.0)) || any(inside > art_size * scale) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    let shift = round(drawn_by[0].remainder * scale) * min(params.border, 1.0);
    let at = (inside + shift) / scale + params.border;
    if scale < 1.0 {
        return vec4(textureSampleLevel(source, linear_clamp, at / source_size, 0.0).rgb, 1.0);
    }
    return vec4(textureLoad(source, vec2<i32>(at), 0).rgb, 1.0);
}
