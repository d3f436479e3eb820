struct Params { pixel: i32 }
var<uniform> params: Params;
var art: texture_2d<f32>;

fn load(at: vec2<i32>) -> vec3<f32> {
    return textureLoad(art, clamp(at, vec2(0), vec2<i32>(textureDimensions(art)) - 1), 0).rgb;
}

fn blurred(at: vec2<i32>, reach: i32) -> vec3<f32> {
    var sum = vec4(0.0);
    for (var y = -reach; y <= reach; y += 2) {
        for (var x = -reach; x <= reach; x += 2) {
            sum += vec4(load(at + vec2(x, y)), 1.0);
        }
    }
    return sum.rgb / sum.w;
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<i32>(position.xy);
    var color = load(at);
#ifdef FILTERED
    color = blurred(at, params.pixel);
#endif
#ifdef SHARPENED
    color += 1.5 * (color - blurred(at, 2 * params.pixel));
#endif
#ifdef POSTERISED
    color = round(blurred(at, params.pixel / 2) * 2.0) / 2.0;
#endif
#ifdef CONTOURED
    color = pow(round(sqrt(blurred(at, params.pixel / 3)) * 5.0) / 5.0, vec3(2.0));
#endif
#ifdef BLOCKS
    color = load(at / params.pixel * params.pixel + params.pixel / 2);
#endif
    return vec4(color, 1.0);
}
