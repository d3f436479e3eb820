// Runs one batch of materials on the pixels that show them, and stores what geometry/gbuffer.wgsl would.

#import framewright::color::{HALF_MAX, srgb_from_linear}
#import framewright::material_batch::{is_in_batch, material_batch, surface_over}
#import framewright::triangles::{footprint_on, projected_triangle}
#import framewright::visibility::{TILE_PIXELS, batch_bit, triangle_at}

var triangles: texture_2d<u32>;
var<storage> tile_batches: array<array<u32, 4>>;
var base_color: texture_storage_2d<rgba8unorm, write>;
var normal: texture_storage_2d<rgba16float, write>;
var finish: texture_storage_2d<rgba8unorm, write>;
var emissive: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn main(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) tile: vec3<u32>,
    @builtin(num_workgroups) tiles: vec3<u32>,
) {
    let place = batch_bit(material_batch);
    if (tile_batches[tile.y * tiles.x + tile.x][place.x] & place.y) == 0u {
        return;
    }
    let texel = id.xy;
    let nearest = triangle_at(triangles, texel);
    if !nearest.exists || !is_in_batch(nearest.object) {
        return;
    }
    let triangle = projected_triangle(nearest.object, nearest.triangle);
    let size = vec2<f32>(textureDimensions(triangles));
    let seen = surface_over(footprint_on(triangle, vec2<f32>(texel) + 0.5, size, nearest.front_facing));
    textureStore(base_color, texel, vec4(srgb_from_linear(saturate(seen.base_color)), 1.0));
    textureStore(normal, texel, vec4(seen.normal, 1.0));
    textureStore(finish, texel, vec4(seen.roughness, seen.metallic, seen.occlusion, 1.0));
    textureStore(emissive, texel, vec4(min(seen.emissive, vec3(HALF_MAX)), 1.0));
}
