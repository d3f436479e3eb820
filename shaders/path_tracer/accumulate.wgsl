// Adds this frame's sample to the mean of those before it.

#import framewright::color::{clamp_hdr, finite_or_black}

// Light, and in alpha how much of a clear background shows.
var<storage> gathered: array<vec4<f32>>;
var earlier_mean: texture_2d<f32>;
var earlier_count: texture_2d<f32>;
var mean: texture_storage_2d<rgba32float, write>;
var sample_count: texture_storage_2d<r32float, write>;
var hdr: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let pixel = id.xy;
    let size = textureDimensions(hdr);
    if any(pixel >= size) {
        return;
    }
    let found = gathered[pixel.y * size.x + pixel.x];
    let count = textureLoad(earlier_count, pixel, 0).x + 1.0;
    let earlier = textureLoad(earlier_mean, pixel, 0);
    let all_so_far = earlier + (vec4(finite_or_black(found.rgb), 1.0 - found.a) - earlier) / count;
    textureStore(mean, pixel, all_so_far);
    textureStore(sample_count, pixel, vec4(count));
    textureStore(hdr, pixel, vec4(clamp_hdr(all_so_far.rgb), saturate(all_so_far.a)));
}
