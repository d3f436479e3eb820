// The scene's meshes as they are posed in this frame. An object is a row of `objects`.

#import framewright::mesh::{Vertex, objects}

// Bits of a shape's `traits`.
const OPAQUE: u32 = 1u;
const CUTOUT: u32 = 2u;
const BLENDED: u32 = 4u;
const DOUBLE_SIDED: u32 = 8u;
const MIRRORED: u32 = 16u;
const SHADOWLESS: u32 = 32u;
const INVISIBLE: u32 = 64u;
const IS_SPRITE: u32 = 128u;
const POSED: u32 = 256u;

const PART_TRIANGLES: u32 = 256u;
const QUADS_A_SHAPE: u32 = 5u;
// Normal, tangent, two UV sets and colour.
const WORDS_OF_ATTRIBUTES: u32 = 15u;

// All lies in one buffer, since a shader may have only eight.
struct SceneGeometry {
    // The word of `quads` at which each list starts.
    positions: u32,
    previous_positions: u32,
    attributes: u32,
    indices: u32,
    extras: u32,
    shapes: u32,
    part_owners: u32,
    instances: u32,
    top_level: u32,     // reading this has the hierarchies for rays built
    // `scene.objects` and `scene.parts`.
    object_room: u32,
    part_room: u32,
    object_count: u32,
    traced_count: u32,
    quads: array<vec4<u32>>,
}

var<storage> geometry: SceneGeometry;

struct Bounds {
    center: vec3<f32>,
    half_size: vec3<f32>,
}

// What one object draws. It is all zeros for a row that is free or hidden.
struct Shape {
    first_index: u32,
    primitive_count: u32,
    corners: u32,               // of each primitive: 3, or 2 for lines and 1 for points
    first_vertex: u32,
    vertex_count: u32,
    bounds: Bounds,             // before its transform
    reach: f32,                 // metres by which its material may move it; 1e30 if unknown
    traits: u32,
    mesh: u32,                  // equal for objects that share one
    batch: u32,                 // the `material_batch` that runs its material
    part_count: u32,
    first_further_part: u32,
    first_part_bounds: u32,
}

// A run of an object's triangles that can be culled alone. A posed mesh is one part.
struct Part {
    exists: bool,
    object: u32,
    first_triangle: u32,
    bounds: Bounds,             // before its object's transform
}

fn word(at: u32) -> u32 {
    return geometry.quads[at >> 2u][at & 3u];
}

// Counted from the list that starts at the word `list`.
fn quad(list: u32, at: u32) -> vec4<u32> {
    return geometry.quads[(list >> 2u) + at];
}

fn two_floats(at: u32) -> vec2<f32> {
    return bitcast<vec2<f32>>(vec2(word(at), word(at + 1u)));
}

fn three_floats(at: u32) -> vec3<f32> {
    return bitcast<vec3<f32>>(vec3(word(at), word(at + 1u), word(at + 2u)));
}

fn four_floats(at: u32) -> vec4<f32> {
    return vec4(three_floats(at), bitcast<f32>(word(at + 3u)));
}

fn shape_of(object: u32) -> Shape {
    let first = QUADS_A_SHAPE * object;
    let keep = u32(object < geometry.object_count);
    let ranges = quad(geometry.shapes, first) * keep;
    let center = quad(geometry.shapes, first + 1u) * keep;
    let half_size = quad(geometry.shapes, first + 2u) * keep;
    let parts = quad(geometry.shapes, first + 3u) * keep;
    let numbers = quad(geometry.shapes, first + 4u) * keep;
    return Shape(
        ranges.x, ranges.y, parts.w, ranges.z, ranges.w,
        Bounds(bitcast<vec3<f32>>(center.xyz), bitcast<vec3<f32>>(half_size.xyz)),
        bitcast<f32>(center.w), half_size.w, numbers.x, numbers.y, parts.y, parts.x, parts.z,
    );
}

// The numbers of a triangle's vertices within its mesh. A line or a point repeats its last.
fn triangle_vertices(object: u32, triangle: u32) -> vec3<u32> {
    let shape = shape_of(object);
    let at = geometry.indices + shape.first_index + shape.corners * triangle + min(vec3(0u, 1u, 2u), vec3(shape.corners - 1u));
    return vec3(word(at.x), word(at.y), word(at.z));
}

// Posed, and before its object's transform.
fn vertex_of(object: u32, vertex: u32) -> Vertex {
    let number = shape_of(object).first_vertex + vertex;
    let at = geometry.attributes + WORDS_OF_ATTRIBUTES * number;
    var out: Vertex;
    out.position = three_floats(geometry.positions + 3u * number);
    out.normal = three_floats(at);
    out.tangent = four_floats(at + 3u);
    out.uv = two_floats(at + 7u);
    out.second_uv = two_floats(at + 9u);
    out.color = four_floats(at + 11u);
    out.object = object;
    return out;
}

// The same vertex's position, a frame ago.
fn previous_position_of(object: u32, vertex: u32) -> vec3<f32> {
    return three_floats(geometry.previous_positions + 3u * (shape_of(object).first_vertex + vertex));
}

// In a draw that says `pull`, `corner` is the `vertex_index`.
fn pull_vertex(object: u32, corner: u32) -> Vertex {
    return vertex_of(object, word(geometry.indices + corner));
}

// Pass this on as a flat varying, and the fragment has the number of its triangle.
fn pulled_triangle(object: u32, corner: u32) -> u32 {
    let shape = shape_of(object);
    return (corner - shape.first_index) / shape.corners;
}

// A box in the world around bounds of an object's, and around all that its material may do.
fn place_bounds(object: u32, bounds: Bounds) -> Bounds {
    let m = objects[object].world_from_object;
    let half_size = mat3x3(abs(m[0]), abs(m[1]), abs(m[2])) * bounds.half_size;
    return Bounds(m * vec4(bounds.center, 1.0), half_size + shape_of(object).reach);
}

fn world_bounds(object: u32) -> Bounds {
    return place_bounds(object, shape_of(object).bounds);
}

// The part that has this number, from 0 up to `scene.parts`. An object's first has its row's.
fn part_at(number: u32) -> Part {
    var object = number;
    var within = 0u;
    if number >= geometry.object_room {
        let further = number - geometry.object_room;
        object = word(geometry.part_owners + further);
        // The owner on record may have given the number up since.
        let first = shape_of(object).first_further_part;
        within = select(further - first + 1u, 0xffffffffu, further < first || number >= geometry.part_room);
    }
    let shape = shape_of(object);
    var bounds = shape.bounds;
    if shape.part_count > 1u && within < shape.part_count {
        let at = shape.first_part_bounds + 2u * within;
        bounds.center = bitcast<vec3<f32>>(quad(geometry.extras, at).xyz);
        bounds.half_size = bitcast<vec3<f32>>(quad(geometry.extras, at + 1u).xyz);
    }
    return Part(within < shape.part_count, object, within * PART_TRIANGLES, bounds);
}

// One number for a triangle of an object, from 0 up to PART_TRIANGLES times `scene.parts`.
fn triangle_number(object: u32, triangle: u32) -> u32 {
    let further = geometry.object_room + shape_of(object).first_further_part - 1u;
    return select(further, object, triangle < PART_TRIANGLES) * PART_TRIANGLES + triangle;
}

// The object and the triangle that have such a number.
fn numbered_triangle(number: u32) -> vec2<u32> {
    let part = part_at(number / PART_TRIANGLES);
    return vec2(part.object, part.first_triangle + number % PART_TRIANGLES);
}
