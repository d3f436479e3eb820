// Gives each object its traits for rays. It is an outline if it is one-sided, curves around its own
// front, and mostly faces another object from close by. A workgroup probes each object.

#import framewright::geometry::{BLENDED, DOUBLE_SIDED, INVISIBLE, SHADOWLESS, shape_of}
#import framewright::math::safe_normalize
#import framewright::mesh::objects
#import framewright::rays::trace
#import framewright::sampling::lifted
#import framewright::triangles::{face_normal, placed_triangle, point_on}
#import "outline.wgsl"::OUTLINE

const PROBES: u32 = 64u;
const LEAST_INWARD: u32 = 16u;
const LEAST_LINING: u32 = 48u;
// A hull lies within this share of its radius from its model, and within this cosine of parallel.
const WIDEST_GAP: f32 = 0.06;
const LEAST_COSINE: f32 = 0.8;

var found_traits: texture_storage_2d<r32uint, write>;
var<workgroup> inward: atomic<u32>;
var<workgroup> lining: atomic<u32>;

fn lines_another(object: u32, position: vec3<f32>, face: vec3<f32>, gap: f32) -> bool {
    let hit = trace(lifted(position, face), face, gap, INVISIBLE | BLENDED, false);
    if !hit.found || hit.object == object {
        return false;
    }
    let cosine = -dot(face, safe_normalize(face_normal(placed_triangle(hit.object, hit.triangle))));
    return cosine > LEAST_COSINE;
}

@compute @workgroup_size(PROBES)
fn main(@builtin(workgroup_id) texel: vec3<u32>, @builtin(local_invocation_index) probe: u32) {
    let object = texel.y * textureDimensions(found_traits).x + texel.x;
    let shape = shape_of(object);
    var position = vec3(0.0);
    var face = vec3(0.0);
    var gap = 0.0;
    if shape.corners == 3u && shape.primitive_count > 0u && (shape.traits & DOUBLE_SIDED) == 0u {
        let world_from_object = objects[object].world_from_object;
        let triangle = placed_triangle(object, u32((f32(probe) + 0.5) / f32(PROBES) * f32(shape.primitive_count)));
        position = point_on(triangle, vec2(1.0 / 3.0)).position;
        face = safe_normalize(face_normal(triangle));
        gap = WIDEST_GAP * length(world_from_object * vec4(shape.bounds.half_size, 0.0));
        atomicAdd(&inward, u32(dot(face, world_from_object * vec4(shape.bounds.center, 1.0) - position) > 0.1 * gap));
    }
    workgroupBarrier();
    // Flat and convex meshes need no ray.
    if atomicLoad(&inward) >= LEAST_INWARD && lines_another(object, position, face, gap) {
        atomicAdd(&lining, 1u);
    }
    workgroupBarrier();
    if probe == 0u {
        let marks = select(0u, OUTLINE | SHADOWLESS, atomicLoad(&lining) >= LEAST_LINING);
        textureStore(found_traits, texel.xy, vec4(shape.traits | marks));
    }
}
