// Tracing rays through the whole scene, as it is posed in this frame. A ray walks a bounding volume
// hierarchy over the objects, and then that of each mesh that it comes near.

#import framewright::geometry::{BLENDED, CUTOUT, DOUBLE_SIDED, INVISIBLE, SHADOWLESS, geometry, quad}
#import framewright::ray_masks::is_hole

// Beside an object's traits, a ray may skip the backs or the fronts of triangles that are not double-sided.
const BACK_FACES: u32 = 0x80000000u;
const FRONT_FACES: u32 = 0x40000000u;

// A link's top four bits count a leaf's triangles. They are zero in a link to a node.
const COUNT_SHIFT: u32 = 28u;
const FIRST_LEAF: u32 = 1u << COUNT_SHIFT;
const SPENT: u32 = 0xfffffffdu;     // the next link is on the stack
const LEAVE_MESH: u32 = 0xfffffffeu;
const DONE: u32 = 0xffffffffu;
// Each hierarchy is at most 32 levels deep.
const STACK_SIZE: u32 = 66u;
// A box's far side moves out by this factor, so that rounding never loses a grazing ray.
const ROUNDING: f32 = 1.000001;

// With RAY_TRAITS: the traits that rays take each object to have.
var ray_traits: texture_2d<u32>;
const TRAITS_A_ROW: u32 = 1024u;

struct Hit {
    found: bool,
    distance: f32,              // in lengths of the ray's direction
    object: u32,
    triangle: u32,
    barycentrics: vec2<f32>,    // the shares of the triangle's second and third corners
    front_facing: bool,
}

// A ray in the world's space or in a mesh's.
struct Course {
    origin: vec3<f32>,
    inverse_direction: vec3<f32>,
}

fn course(origin: vec3<f32>, direction: vec3<f32>) -> Course {
    return Course(origin, 1.0 / select(direction, vec3(1e-20), abs(direction) < vec3(1e-20)));
}

// How far along it enters a box, or -1 if it misses that.
fn entry(ray: Course, low: vec4<u32>, high: vec4<u32>, farthest: f32) -> f32 {
    let one = (bitcast<vec3<f32>>(low.xyz) - ray.origin) * ray.inverse_direction;
    let other = (bitcast<vec3<f32>>(high.xyz) - ray.origin) * ray.inverse_direction;
    let enters = min(one, other);
    let leaves = max(one, other);
    let start = max(max(enters.x, enters.y), max(enters.z, 0.0));
    return select(-1.0, start, start <= min(min(leaves.x, leaves.y), min(leaves.z, farthest)) * ROUNDING);
}

// Axes in which a ray runs along z. Two triangles then agree on which side of their edge it passes.
fn axes_along(direction: vec3<f32>) -> mat3x3<f32> {
    let size = abs(direction);
    let across = select(vec3(0.0, direction.z, -direction.y), vec3(-direction.z, 0.0, direction.x), size.x > size.y);
    return mat3x3(normalize(across), normalize(cross(direction, across)), direction / dot(direction, direction));
}

// The nearest hit within `farthest`, or with `takes_any` the first that is found. It passes through
// objects that have any of the traits in `skip`, and through the holes of cut-outs.
fn trace(origin: vec3<f32>, direction: vec3<f32>, farthest: f32, skip: u32, takes_any: bool) -> Hit {
    var hit = Hit(false, farthest, 0u, 0u, vec2(0.0), false);
    var stack: array<u32, STACK_SIZE>;
    stack[0] = DONE;
    var depth = 1u;
    let in_world = course(origin, direction);
    var ray = in_world;
    var axes = mat3x3<f32>();
    // The hierarchy that it is in; in a mesh's, also the object and the end of its instance record.
    var nodes = geometry.top_level;
    var object = DONE;
    var instance = vec4(0u);
    // A ray that is not finite would enter every box.
    let is_finite = all(bitcast<vec3<u32>>(abs(origin) + abs(direction)) < vec3(0x7f800000u));
    var link = select(DONE, 0u, geometry.traced_count > 0u && is_finite);

    // A turn takes each kind of step that it can, since neighbouring rays make it wait for them all anyway.
    while link != DONE {
        if object == DONE && link >= FIRST_LEAF {
            let at = extractBits(link, 0u, COUNT_SHIFT);
            link = SPENT;
            instance = quad(geometry.instances, 4u * at + 3u);
#ifdef RAY_TRAITS
            instance.y = textureLoad(ray_traits, vec2(at % TRAITS_A_ROW, at / TRAITS_A_ROW), 0).x;
#endif
            if (instance.y & skip) == 0u {
                let from_world = mat3x4(
                    bitcast<vec4<f32>>(quad(geometry.instances, 4u * at)),
                    bitcast<vec4<f32>>(quad(geometry.instances, 4u * at + 1u)),
                    bitcast<vec4<f32>>(quad(geometry.instances, 4u * at + 2u)),
                );
                let heading = vec4(direction, 0.0) * from_world;
                ray = course(vec4(origin, 1.0) * from_world, heading);
                axes = axes_along(heading);
                nodes = geometry.extras + 4u * instance.x;
                object = at;
                stack[depth] = LEAVE_MESH;
                depth++;
                link = 0u;
            }
        }
        if link < FIRST_LEAF {
            let left = quad(nodes, link);
            let right = quad(nodes, link + 2u);
            let to_left = entry(ray, left, quad(nodes, link + 1u), hit.distance);
            let to_right = entry(ray, right, quad(nodes, link + 3u), hit.distance);
            let goes_left = to_left >= 0.0 && (to_right < 0.0 || to_left <= to_right);
            if min(to_left, to_right) >= 0.0 {
                stack[depth] = select(left.w, right.w, goes_left);
                depth++;
            }
            link = select(SPENT, select(right.w, left.w, goes_left), max(to_left, to_right) >= 0.0);
        }
        if object != DONE && link >= FIRST_LEAF && link != SPENT {
            let at = extractBits(link, 0u, COUNT_SHIFT);
            let count = link >> COUNT_SHIFT;
            for (var corner = at; corner < at + 3u * count; corner += 3u) {
                let first = quad(nodes, corner);
                let a = (bitcast<vec3<f32>>(first.xyz) - ray.origin) * axes;
                let b = (bitcast<vec3<f32>>(quad(nodes, corner + 1u).xyz) - ray.origin) * axes;
                let c = (bitcast<vec3<f32>>(quad(nodes, corner + 2u).xyz) - ray.origin) * axes;
                let areas = vec3(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
                let whole = areas.x + areas.y + areas.z;
                let shares = areas / whole;
                let distance = dot(shares, vec3(a.z, b.z, c.z));
                let is_culled = (skip & select(FRONT_FACES, BACK_FACES, whole > 0.0)) != 0u && (instance.y & DOUBLE_SIDED) == 0u;
                if whole == 0.0 || any(shares < vec3(0.0)) || distance <= 0.0 || distance >= hit.distance || is_culled {
                    continue;
                }
                if (instance.y & CUTOUT) != 0u && is_hole(object, instance.y, instance.z, first.w, shares.yz) {
                    continue;
                }
                hit = Hit(true, distance, object, first.w, shares.yz, whole < 0.0);
                if takes_any {
                    return hit;
                }
            }
            link = SPENT;
        }
        if link == SPENT {
            depth--;
            link = stack[depth];
            if link == LEAVE_MESH {
                ray = in_world;
                nodes = geometry.top_level;
                object = DONE;
                depth--;
                link = stack[depth];
            }
        }
    }
    return hit;
}

// Of all that a camera could see, from either side.
fn nearest_hit(origin: vec3<f32>, direction: vec3<f32>, farthest: f32) -> Hit {
    return trace(origin, direction, farthest, INVISIBLE, false);
}

// Whether anything that casts a shadow lies in the way.
fn any_hit(origin: vec3<f32>, direction: vec3<f32>, farthest: f32) -> bool {
    return trace(origin, direction, farthest, SHADOWLESS | BLENDED, true).found;
}
