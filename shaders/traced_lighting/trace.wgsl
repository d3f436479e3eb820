// Finds the solid triangle that each ray meets. Blended surfaces and outlines let rays through.

#import framewright::geometry::{BLENDED, INVISIBLE}
#import framewright::rays::trace
#import "ray_tables/outline.wgsl"::OUTLINE

const FARTHEST: f32 = 1e30;

var origins: texture_2d<f32>;
var directions: texture_2d<f32>;
// The object plus one, the triangle with 1 in its top bit for the front, the barycentrics and the distance.
var hits: texture_storage_2d<rgba32uint, write>;
var faces: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy >= textureDimensions(origins)) {
        return;
    }
    let origin = textureLoad(origins, id.xy, 0);
    var record = vec4(0u);
    if origin.w > 0.0 {
        let hit = trace(origin.xyz, textureLoad(directions, id.xy, 0).xyz, FARTHEST, INVISIBLE | BLENDED | OUTLINE, false);
        if hit.found {
            let triangle = hit.triangle | (u32(hit.front_facing) << 31u);
            record = vec4(hit.object + 1u, triangle, pack2x16unorm(hit.barycentrics), bitcast<u32>(hit.distance));
        }
    }
    textureStore(hits, id.xy, record);
    textureStore(faces, id.xy, vec4(0.0));
}
