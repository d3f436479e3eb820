#import framewright::frame::frame

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(f32(frame.index), frame.time, frame.delta, 1.0);
}
