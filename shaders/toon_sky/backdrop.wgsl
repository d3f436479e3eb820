// The sky is a painted strip wrapped around the camera. Everything on it is a function of whole
// pixel coordinates, and the camera only adds whole pixels to those, so nothing on it crawls.

#import framewright::math::PI
#import framewright::noise::hash_cell
#import framewright::pass_camera::pass_camera

const ROUNDING: f32 = 1e-4;

struct Params {
    anchor: vec3<f32>,
    horizon: f32,
    pitch_gain: f32,
    usual_height: f32,
    zoom_gain: f32,
    zoom_limit: f32,
    pan_gain: f32,
}

var<uniform> params: Params;

struct Backdrop {
    pixel: vec2<i32>,   // rightward, and up from the horizon
    span: f32,          // pixels in the unit that lengths are given in
    turn: f32,          // the share of a full turn that the camera has made to its right
}

// A snapped camera stands on whole or half pixels, so rounding must not tip over at either.
fn whole(pixels: vec2<f32>) -> vec2<i32> {
    return vec2<i32>(floor(pixels + 0.25));
}

// Turns what is measured along the screen's sides to lie along the horizon and across it.
fn level_from_screen() -> mat2x2<f32> {
    let up = vec2(pass_camera.world_from_view[0].y, pass_camera.world_from_view[1].y);
    if abs(up.x) < ROUNDING && up.y > -ROUNDING {
        return mat2x2(1.0, 0.0, 0.0, 1.0);
    }
    let unit = normalize(up);
    return mat2x2(unit.y, unit.x, -unit.x, unit.y);
}

fn along_horizon(position: vec3<f32>) -> vec2<f32> {
    return level_from_screen() * (vec4(position, 0.0) * pass_camera.world_from_view).xy;
}

fn backdrop_at(fragment: vec2<f32>) -> Backdrop {
    var zoom = 1.0;
    var pan = vec2(0.0);
    if pass_camera.orthographic != 0u {
        let wanted = pow(params.usual_height / (pass_camera.texel_size * pass_camera.size.y), params.zoom_gain);
        zoom = clamp(wanted, 1.0 / params.zoom_limit, params.zoom_limit);
        let anchor = round(along_horizon(params.anchor) / pass_camera.texel_size);
        pan = (along_horizon(pass_camera.origin) / pass_camera.texel_size - anchor) * params.pan_gain;
    }
    let span = max(round(pass_camera.size.y * zoom), 1.0);
    let looking_down = asin(clamp(-pass_camera.forward.y, -1.0, 1.0));
    let horizon = round(span * (params.horizon - 0.5 + params.pitch_gain * looking_down));
    let middle = pass_camera.size / 2.0;
    let level = level_from_screen();
    let from_corner = vec2<i32>(floor(middle + level * ((fragment - middle) * vec2(1.0, -1.0))));
    let pixel = from_corner + whole(pan - middle) - vec2(0, i32(horizon));
    let right = pass_camera.world_from_view * vec4(vec2(1.0, 0.0) * level, 0.0, 0.0);
    return Backdrop(pixel, span, atan2(right.z, right.x) / (2.0 * PI));
}

fn wrap(value: i32, period: i32) -> i32 {
    // Some drivers get the remainder of a negative number wrong.
    return value - period * ((value - select(0, period - 1, value < 0)) / period);
}

// The pixel of a strip that goes once around in `period` pixels, and has drifted to the right.
fn on_strip(backdrop: Backdrop, period: i32, drift: i32) -> vec2<i32> {
    let turned = i32(round(backdrop.turn * f32(period)));
    return vec2(wrap(backdrop.pixel.x + turned - drift, period), backdrop.pixel.y);
}

fn is_alternate(pixel: vec2<i32>) -> bool {
    return ((pixel.x + pixel.y) & 1) == 1;
}

// A number from 0 to 1 for each cell of a strip that is `cells` long, which is a power of two.
fn strip_hash(cell: vec2<i32>, cells: i32, seed: i32) -> f32 {
    return hash_cell(vec2(cell.x & (cells - 1), cell.y + seed * 4099));
}

// Smooth hills from 0 to 1 on such a strip.
fn strip_noise(position: vec2<f32>, cells: i32, seed: i32) -> f32 {
    let cell = vec2<i32>(floor(position));
    let blend = smoothstep(vec2(0.0), vec2(1.0), fract(position));
    let low = mix(strip_hash(cell, cells, seed), strip_hash(cell + vec2(1, 0), cells, seed), blend.x);
    let high = mix(strip_hash(cell + vec2(0, 1), cells, seed), strip_hash(cell + 1, cells, seed), blend.x);
    return mix(low, high, blend.y);
}
