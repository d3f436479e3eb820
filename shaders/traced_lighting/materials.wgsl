// Runs one batch of materials where rays met them.

#import framewright::color::clamp_hdr
#import framewright::geometry::{DOUBLE_SIDED, place_bounds, shape_of}
#import framewright::material::surface
#import framewright::material_batch::is_in_batch
#import framewright::math::safe_normalize
#import framewright::mesh::seen_side
#import framewright::triangles::{face_normal, placed_triangle, point_on}

var hits: texture_2d<u32>;
var faces: texture_storage_2d<rgba32float, write>;      // the triangle's normal, and the distance; 0 for a miss
var normals: texture_storage_2d<rgba16float, write>;    // and roughness
var colors: texture_storage_2d<rgba16float, write>;     // and metallic
var glows: texture_storage_2d<rgba16float, write>;      // and the object's radius over the distance

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy >= textureDimensions(hits)) {
        return;
    }
    let hit = textureLoad(hits, id.xy, 0);
    let object = hit.x - 1u;
    if hit.x == 0u || !is_in_batch(object) {
        return;
    }
    let front_facing = (hit.y >> 31u) != 0u;
    let distance = bitcast<f32>(hit.w);
    let triangle = placed_triangle(object, extractBits(hit.y, 0u, 31u));
    let seen = surface(seen_side(point_on(triangle, unpack2x16unorm(hit.z)), front_facing));
    let face = safe_normalize(face_normal(triangle)) * select(-1.0, 1.0, front_facing);

    // The back of a one-sided surface blocks light and reflects it, but gives off none.
    let shape = shape_of(object);
    let glow = clamp_hdr(seen.emissive) * f32(front_facing || (shape.traits & DOUBLE_SIDED) != 0u);
    let radius = length(place_bounds(object, shape.bounds).half_size);
    textureStore(faces, id.xy, vec4(face, distance));
    textureStore(normals, id.xy, vec4(seen.normal, seen.roughness));
    textureStore(colors, id.xy, vec4(saturate(seen.base_color), seen.metallic));
    textureStore(glows, id.xy, vec4(glow, min(radius / distance, 1.0)));
}
