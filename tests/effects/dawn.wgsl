#import framewright::frame::frame

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(vec3(select(0.1, 1.6, frame.time > 0.0)), 1.0);
}
