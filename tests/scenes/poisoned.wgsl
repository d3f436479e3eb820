struct Params { poison: f32 }
var<uniform> params: Params;

const NAN_BITS: u32 = 0x7fc00000u;
const INFINITY_BITS: u32 = 0x7f800000u;

@fragment
fn main(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<u32>(at.xy);
    let poison = u32(params.poison);
    var level = 0.25;
    if all(pixel == vec2(48u, 48u)) {
        level = 50.0;
    } else if poison == 1u && all(pixel == vec2(4u, 4u)) {
        level = bitcast<f32>(poison * NAN_BITS);
    } else if poison == 1u && all(pixel == vec2(12u, 4u)) {
        level = bitcast<f32>(poison * INFINITY_BITS);
    }
    return vec4(vec3(level), 1.0);
}
