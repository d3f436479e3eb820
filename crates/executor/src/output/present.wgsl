// Scales the output onto the display. `texel` is declared above this text.

struct Placement {
    corner: vec2<f32>,
    scale: vec2<f32>,
    source_size: vec2<f32>,
    // How steeply one texel turns into the next: 1 is bilinear.
    sharpness: f32,
    encode: f32,
    // At 1, the output's own alpha is ignored.
    background_alpha: f32,
    unpremultiply: f32,
}

@group(0) @binding(1) var<uniform> placement: Placement;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, 1.0 - f32(index >> 1u) * 4.0, 0.0, 1.0);
}

fn tap(at: vec2<f32>) -> vec4<f32> {
    let found = texel(vec2<i32>(clamp(at, vec2(0.0), placement.source_size - 1.0)));
    return vec4(max(found.rgb, vec3(0.0)), saturate(found.a));
}

// The mean of all that lies under one display pixel.
fn shrunk(at: vec2<f32>) -> vec4<f32> {
    let low = max(at - 0.5 / placement.scale, vec2(0.0));
    let high = min(at + 0.5 / placement.scale, placement.source_size);
    var sum = vec4(0.0);
    for (var y = floor(low.y); y < high.y; y += 1.0) {
        for (var x = floor(low.x); x < high.x; x += 1.0) {
            let covered = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
            sum += tap(vec2(x, y)) * covered.x * covered.y;
        }
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}

fn scaled(at: vec2<f32>) -> vec4<f32> {
    if placement.scale.x < 1.0 {
        return shrunk(at);
    }
    if placement.sharpness == 0.0 {
        return tap(at);
    }
    let low = floor(at - 0.5);
    let share = saturate((at - low - 1.0) * placement.sharpness + 0.5);
    let top = mix(tap(low), tap(low + vec2(1.0, 0.0)), share.x);
    let bottom = mix(tap(low + vec2(0.0, 1.0)), tap(low + 1.0), share.x);
    return mix(top, bottom, share.y);
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let at = (pixel.xy - placement.corner) / placement.scale;
    if any(at < vec2(0.0)) || any(at >= placement.source_size) {
        return vec4(0.0, 0.0, 0.0, placement.background_alpha);
    }
    let found = scaled(at);
    let alpha = select(1.0, found.a, placement.background_alpha < 1.0);
    let color = select(found.rgb, found.rgb / alpha, placement.unpremultiply > 0.0 && alpha > 0.0);
    let encoded = select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3(0.0031308));
    return vec4(select(color, encoded, placement.encode > 0.0), alpha);
}
