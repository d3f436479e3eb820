// A multisampled picture on its way through the lens. MSAA's usual mean plays bright samples down, which
// smooths a sharp edge, but would make a small light's disc dim and flicker. So the lens gets all the
// light, and what it leaves sharp is played down afterwards.

var depth_samples: texture_depth_multisampled_2d;
var samples: texture_multisampled_2d<f32>;
var source: texture_2d<f32>;
var usual_mean: texture_2d<f32>;
var plain_mean: texture_2d<f32>;
var measured: texture_2d<f32>;
var gathered: texture_2d<f32>;

struct Resolved {
    @location(0) color: vec4<f32>,
    // The nearest sample's, so that a smoothed outline is in focus with what it outlines.
    @builtin(frag_depth) depth: f32,
}

@fragment
fn resolve(@builtin(position) pixel: vec4<f32>) -> Resolved {
    let count = textureNumSamples(samples);
    var out: Resolved;
    for (var i = 0u; i < count; i++) {
        out.color += textureLoad(samples, vec2<u32>(pixel.xy), i32(i)) / f32(count);
        out.depth = max(out.depth, textureLoad(depth_samples, vec2<u32>(pixel.xy), i32(i)));
    }
    return out;
}

@fragment
fn smooth_edges(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let radius = abs(textureLoad(measured, texel, 0).a);
    let sharp = saturate(1.5 - radius) * (1.0 - textureLoad(gathered, texel, 0).a);
    let kept = saturate(textureLoad(usual_mean, texel, 0).rgb / max(textureLoad(plain_mean, texel, 0).rgb, vec3(1e-6)));
    return textureLoad(source, texel, 0) * vec4(mix(vec3(1.0), kept, sharp), 1.0);
}
