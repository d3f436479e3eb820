var hdr: texture_2d<f32>;

@fragment
fn main(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    var reach = 1;
#ifdef WIDE
    reach = 2;
#endif
    return textureLoad(hdr, vec2<i32>(at.xy) + reach, 0);
}
