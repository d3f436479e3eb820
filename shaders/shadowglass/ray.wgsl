// A ray from the eye, as one slot of a layer sees it. Each texel is a small plate that faces the
// anchor, at the distance that it stores.

#import "cube.wgsl"::{face_size, load_texel, texel_toward}

struct Ray {
    offset: vec3<f32>,      // from the anchor to the eye
    direction: vec3<f32>,   // one metre long
    start: f32,             // the stretch to search, in metres from the eye
    end: f32,
    limit: f32,             // a ray that has been out of the anchor's sight is lost beyond this
    unit: f32,              // metres to one unit of stored distance
    first_face: i32,        // the slot's first layer
}

// What a search came to.
const CLEAR: u32 = 0u;      // nothing, up to the ray's end
const HIT: u32 = 1u;
const MISS: u32 = 2u;       // the eye sees something that the anchor cannot

struct Hit {
    kind: u32,
    texel: vec3<i32>,
    along: f32,             // metres from the eye
    was_hidden: bool,       // the ray passed behind something on its way
}

fn point_on(ray: Ray, along: f32) -> vec3<f32> {
    return ray.offset + ray.direction * along;
}

fn texel_on(ray: Ray, along: f32, cube: texture_2d_array<f32>) -> vec3<i32> {
    return texel_toward(point_on(ray, along), face_size(cube)) + vec3(0, 0, ray.first_face);
}

// In metres from the anchor.
fn stored_distance(ray: Ray, distances: texture_2d_array<f32>, texel: vec3<i32>) -> f32 {
    return load_texel(distances, texel).r * ray.unit;
}
