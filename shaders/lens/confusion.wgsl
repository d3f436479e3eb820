// Pairs each pixel's colour with the radius of its circle of confusion, in pixels. The radius is
// negative in front of the focus, so it also says which of two pixels is the nearer.

#import framewright::color::finite_or_black
#import framewright::pass_camera::pass_camera
#import framewright::view::ahead_from_depth

const MILLIMETRE: f32 = 0.001;
// The fitted lens, in heights of the picture: the depth of its sharp band, and the diameter that a
// point gains for each height that it lies outside that.
const FITTED_BAND: f32 = 0.35;
const FITTED_BLUR: f32 = 0.04;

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
#ifdef AUTOFOCUS
var focus: texture_2d<f32>;
#endif

fn ahead_at(uv: vec2<f32>) -> f32 {
    return ahead_from_depth(textureLoad(depth, vec2<u32>(uv * vec2<f32>(textureDimensions(depth))), 0));
}

fn focus_distance() -> f32 {
    if params.focus_distance > 0.0 {
        return params.focus_distance;
    }
#ifdef AUTOFOCUS
    return ahead_from_depth(textureLoad(focus, vec2(0u), 0).r);
#else
    return ahead_at(vec2(0.5));
#endif
}

// The metres that the picture is high at a distance.
fn picture_height(ahead: f32) -> f32 {
    return pass_camera.texel_size * pass_camera.size.y * select(ahead, 1.0, pass_camera.orthographic != 0u);
}

fn beyond_band(metres: f32, band: f32) -> f32 {
    return metres - clamp(metres, -0.5 * band, 0.5 * band);
}

// Both lenses give a diameter, as a share of the picture's height. This one is a thin lens too, with
// the aperture that makes a miniature of a scene of any size, at any field of view.
fn fitted_lens(ahead: f32, focused: f32) -> f32 {
    let band = select(FITTED_BAND * picture_height(focused), params.sharp_range, params.sharp_range > 0.0);
    let defocus = beyond_band(ahead - focused, band);
    return FITTED_BLUR * defocus / picture_height(focused + defocus);
}

fn thin_lens(ahead: f32, focused: f32) -> f32 {
    // An orthographic camera may stand in the midst of what it sees. Its lens then keeps its distance.
    let steps_back = pass_camera.orthographic != 0u && params.focus_distance <= 0.0;
    let p = select(focused, max(focused, picture_height(focused)), steps_back);
    let z = max(p + beyond_band(ahead - focused, params.sharp_range), MILLIMETRE);
    let f = params.focal_length * MILLIMETRE;
    // No lens can focus nearer than its focal length.
    let diameter = params.aperture * f * (z - p) / (z * max(p - f, MILLIMETRE));
    return diameter / max(params.sensor_height, MILLIMETRE);
}

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let ahead = ahead_at(uv);
    let focused = focus_distance();
    let diameter = select(thin_lens(ahead, focused), fitted_lens(ahead, focused), params.aperture < 0.0);
    let limit = saturate(params.largest_blur);
    let radius = 0.5 * clamp(diameter, -limit, limit) * f32(textureDimensions(source).y);
    return vec4(finite_or_black(textureLoad(source, vec2<u32>(pixel.xy), 0).rgb), radius);
}
