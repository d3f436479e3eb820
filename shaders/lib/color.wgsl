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
