// What is water: all of an object that is `reflective`, or just its texels of the `water_color`.

#import framewright::color::srgb_from_linear

// In each channel of sRGB: enough for the shades of a wave.
const TOLERANCE: f32 = 0.06;

struct Object {
    water_color: vec4<f32>,
    reflective: f32,
    material: u32,
}

struct Material {
    water_color: vec4<f32>,
    reflective: f32,
}

var<storage> objects: array<Object>;
var<storage> materials: array<Material>;

// Its alpha is 0 if there is none.
fn key_color(object: u32) -> vec4<f32> {
    let own = objects[object].water_color;
    return select(materials[objects[object].material].water_color, own, own.a > 0.0);
}

// Of the water in an object.
fn reflectivity(object: u32) -> f32 {
    let told = max(objects[object].reflective, materials[objects[object].material].reflective);
    return saturate(select(key_color(object).a, told, told > 0.0));
}

// Of one texel.
fn reflectivity_at(object: u32, color: vec3<f32>) -> f32 {
    let key = key_color(object);
    let matches = all(abs(srgb_from_linear(color) - srgb_from_linear(key.rgb)) < vec3(TOLERANCE));
    return select(0.0, reflectivity(object), key.a == 0.0 || matches);
}
