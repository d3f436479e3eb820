@fragment
fn main() -> @location(0) vec2<i32> {
    return vec2(-70000, 12);
}
