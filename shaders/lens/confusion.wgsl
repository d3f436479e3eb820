// Pairs each pixel's colour with the radius of its circle of confusion, in pixels. The radius is
// negative in front of the focus, so it also says which of two pixels is the nearer.

#import framewright::color::finite_or_black
#import framewright::view::ahead_from_depth

const MILLIMETRE: f32 = 0.001;

struct Params {
    focus_distance: f32,
    focal_length: f32,
    aperture: f32,
    sensor_height: f32,
    sharp_range: f32,
    largest_blur: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var depth: texture_depth_2d;

fn ahead_at(uv: vec2<f32>) -> f32 {
    let stored = textureLoad(depth, vec2<u32>(uv * vec2<f32>(textureDimensions(depth))), 0);
    // An orthographic camera may see what is behind it.
    return max(ahead_from_depth(stored), MILLIMETRE);
}

fn focus_distance() -> f32 {
    if params.focus_distance > 0.0 {
        return params.focus_distance;
    }
    // A row of points, so that one figure crossing the middle does not jolt the focus.
    var nearness = 0.0;
    for (var i = -3; i <= 3; i++) {
        nearness += 1.0 / ahead_at(vec2(0.5 + 0.03 * f32(i), 0.5));
    }
    return 7.0 / nearness;
}

// The thin lens's diameter on the sensor, as a share of the sensor's height.
fn confusion(ahead: f32) -> f32 {
    let focus = focus_distance();
    let slack = 0.5 * params.sharp_range;
    let z = ahead - clamp(ahead - focus, -slack, slack);
    let f = params.focal_length * MILLIMETRE;
    // No lens can focus nearer than its focal length.
    let diameter = params.aperture * f * (z - focus) / (z * max(focus - f, MILLIMETRE));
    return diameter / max(params.sensor_height, MILLIMETRE);
}

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let limit = saturate(params.largest_blur);
    let radius = 0.5 * clamp(confusion(ahead_at(uv)), -limit, limit) * f32(textureDimensions(source).y);
    return vec4(finite_or_black(textureLoad(source, vec2<u32>(pixel.xy), 0).rgb), radius);
}
