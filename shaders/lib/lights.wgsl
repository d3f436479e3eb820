// The scene's lights, and how they fade.

#import framewright::math::square

const SUN: u32 = 0u;
const POINT: u32 = 1u;
const SPOT: u32 = 2u;

struct Light {
    position: vec3<f32>,
    range: f32,
    radiance: vec3<f32>,    // colour times intensity
    kind: u32,
    direction: vec3<f32>,   // the way the light travels
    shadows: f32,           // 1 for the sun that has the cascades
    cone: vec2<f32>,
    shadow_view: i32,       // a lamp's first element in a view of kind `lights`, or -1
}

// The first `frame.sun_count` are suns, and there are `frame.light_count` in all.
var<storage> lights: array<Light>;

// The inverse square law, eased to zero at the light's range. A light is taken to be a centimetre
// in radius, so that a surface which touches it stays finite.
fn distance_falloff(distance_squared: f32, range: f32) -> f32 {
    let window = saturate(1.0 - square(distance_squared / square(range)));
    return square(window) / max(distance_squared, 1e-4);
}

// 1 inside a spot light's inner angle, and 0 outside its outer one.
fn cone_falloff(direction: vec3<f32>, cone: vec2<f32>, to_light: vec3<f32>) -> f32 {
    return square(saturate(dot(direction, -to_light) * cone.x + cone.y));
}
