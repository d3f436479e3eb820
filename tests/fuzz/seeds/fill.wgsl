struct Params { level: f32 }
var<uniform> params: Params;

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(params.level);
}
