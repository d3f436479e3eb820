// Averages blurred pixels with their blurred neighbours. Any 3x3 pixels hold nine well spread turns
// of the spiral, so together they have seen nine times the samples.

var gathered: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let here = vec2<i32>(pixel.xy);
    let center = textureLoad(gathered, here, 0);
    var color = center.rgb;
#ifdef SMOOTH
    if center.a > 0.0 {
        let last = vec2<i32>(textureDimensions(gathered)) - 1;
        var sum = vec4(0.0);
        for (var i = 0; i < 9; i++) {
            let other = textureLoad(gathered, clamp(here + vec2(i % 3, i / 3) - 1, vec2(0), last), 0);
            sum += vec4(other.rgb, 1.0) * other.a;
        }
        color = mix(color, sum.rgb / sum.a, center.a);
    }
#endif
    return vec4(color, 1.0);
}
