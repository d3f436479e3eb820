// Measuring colours, and keeping them valid.

// The largest number that rgba16float holds.
const HALF_MAX: f32 = 65504.0;

// As unsigned integers, NaNs and negative numbers all lie above infinity. Testing the bits is the
// only reliable way, since a shader compiler may assume that no float is NaN.
const INFINITY_BITS: u32 = 0x7f800000u;

fn largest_channel(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Turns NaN, infinite and negative channels to zero. For filters, which would spread them.
fn finite_or_black(color: vec3<f32>) -> vec3<f32> {
    return select(color, vec3(0.0), bitcast<vec3<u32>>(color) >= vec3(INFINITY_BITS));
}

// The nearest colour from 0 to HALF_MAX. A NaN channel becomes zero.
fn clamp_hdr(color: vec3<f32>) -> vec3<f32> {
    let invalid = bitcast<vec3<u32>>(color) > vec3(INFINITY_BITS);
    return select(min(color, vec3(HALF_MAX)), vec3(0.0), invalid);
}

fn luminance(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// A tone curve that `expand` undoes. Averaging between the two keeps a bright edge smooth on screen.
fn compress(color: vec3<f32>) -> vec3<f32> {
    let valid = clamp_hdr(color);
    return valid / (1.0 + valid);
}

fn expand(compressed: vec3<f32>) -> vec3<f32> {
    return clamp_hdr(compressed / max(1.0 - compressed, vec3(1.0 / HALF_MAX)));
}

fn srgb_from_linear(color: vec3<f32>) -> vec3<f32> {
    let curved = 1.055 * pow(max(color, vec3(0.0031308)), vec3(1.0 / 2.4)) - 0.055;
    return select(curved, color * 12.92, color <= vec3(0.0031308));
}

fn linear_from_srgb(color: vec3<f32>) -> vec3<f32> {
    let curved = pow((max(color, vec3(0.04045)) + 0.055) / 1.055, vec3(2.4));
    return select(curved, color / 12.92, color <= vec3(0.04045));
}

// Ottosson's Oklab, in which equal distances look about equally different.
fn oklab_from_linear(color: vec3<f32>) -> vec3<f32> {
    let cones = color * mat3x3(
        0.4122214708, 0.5363325363, 0.0514459929,
        0.2119034982, 0.6806995451, 0.1073969566,
        0.0883024619, 0.2817188376, 0.6299787005,
    );
    return pow(max(cones, vec3(1e-12)), vec3(1.0 / 3.0)) * mat3x3(
        0.2104542553, 0.7936177850, -0.0040720468,
        1.9779984951, -2.4285922050, 0.4505937099,
        0.0259040371, 0.7827717662, -0.8086757660,
    );
}
