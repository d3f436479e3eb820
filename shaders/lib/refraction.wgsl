// What shows through a transmissive surface, from a picture of all that is solid. A pass that uses
// it reads that as `backdrop`, with all its mips, and has stacked the point's layers.

#import framewright::layered::stack
#import framewright::mesh::{MeshPoint, objects}
#import framewright::pass_camera::pass_camera
#import framewright::view::uv_from_clip

// Of the index of refraction, between red and green, at a dispersion of 1.
const SPREAD: f32 = 0.025;

var backdrop: texture_2d<f32>;
var linear_clamp: sampler;

// Four taps hide the grid of a coarse mip.
fn blurred_backdrop(uv: vec2<f32>, haze: f32) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(backdrop));
    // GGX spreads light over an angle of about its roughness squared.
    let pixels = 0.12 * haze * haze * size.y;
    let mip = log2(max(pixels, 1.0));
    var total = vec4(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let corner = vec2(f32(tap & 1u), f32(tap >> 1u)) - 0.5;
        total += textureSampleLevel(backdrop, linear_clamp, uv + corner * pixels / size, mip);
    }
    return total / 4.0;
}

// The way through the volume, in the world.
fn crossing(point: MeshPoint, ior: f32) -> vec3<f32> {
    let m = objects[point.object].world_from_object;
    let normal = faceForward(stack.highlight.axes[2], -stack.to_eye, stack.highlight.axes[2]);
    let scale = vec3(length(m[0]), length(m[1]), length(m[2]));
    return refract(-stack.to_eye, normal, 1.0 / max(ior, 1.0)) * stack.layers.thickness * scale;
}

fn seen_through(point: MeshPoint, ior: f32) -> vec4<f32> {
    let way = crossing(point, ior);
    let clip = pass_camera.clip_from_world * vec4(point.position + way, 1.0);
    var seen = blurred_backdrop(uv_from_clip(clip.xy / max(clip.w, 1e-6)), stack.haze);
    if stack.layers.attenuation_distance > 0.0 {
        let left = pow(max(stack.layers.attenuation_color, vec3(1e-6)), vec3(length(way) / stack.layers.attenuation_distance));
        seen = vec4(seen.rgb * left, mix(1.0, seen.a, dot(left, vec3(1.0 / 3.0))));
    }
    return seen;
}

// The radiance that comes through, and in alpha how much of a clear background is hidden.
fn transmitted_light(point: MeshPoint) -> vec4<f32> {
    let ior = stack.layers.ior;
    var seen = seen_through(point, ior);
#ifdef HAS_DISPERSION
    let spread = (ior - 1.0) * SPREAD * stack.layers.dispersion;
    seen.r = seen_through(point, ior - spread).r;
    seen.b = seen_through(point, ior + spread).b;
#endif
    return vec4(seen.rgb * stack.transmitted, mix(1.0, seen.a, dot(stack.transmitted, vec3(1.0 / 3.0))));
}
