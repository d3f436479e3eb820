// Fetching a mesh's vertices, and placing them in the world.

#import framewright::math::safe_normalize

struct Object {
    world_from_object: mat4x3<f32>,
    material: u32,
}

var<storage> objects: array<Object>;

// A vertex as the mesh holds it. Members bind by name.
struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) second_uv: vec2<f32>,
    @location(5) color: vec4<f32>,
    @location(6) object: u32,
}

// A point on a mesh, in world space: a vertex, and after interpolation a fragment.
struct MeshPoint {
    // In a fragment, xy is the pixel. Invariant, so that every pass finds the very same depth.
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) second_uv: vec2<f32>,
    @location(5) color: vec4<f32>,
    // Rows of `objects` and `materials`.
    @location(6) @interpolate(flat) object: u32,
    @location(7) @interpolate(flat) material: u32,
    // A bit for each texture that uses `second_uv`.
    @location(8) @interpolate(flat) second_uv_mask: u32,
#ifdef MOTION_VECTORS
    @location(9) was_at: vec3<f32>,     // `position`, a frame ago
#endif
#ifdef SPRITE
    // How far the centres of its frame's outer texels lie from the sheet's left, top, right and bottom.
    @location(10) @interpolate(flat) uv_margins: vec4<f32>,
#endif
#ifdef CUSTOM_VARYING
    @location(12) custom: vec4<f32>,    // whatever the pass puts here
#endif
}

// Applies the object's transform. The material's part, and `clip`, are left for `project`.
fn place(vertex: Vertex) -> MeshPoint {
    return place_with(vertex, objects[vertex.object].world_from_object);
}

// The same with another transform, such as last frame's.
fn place_with(vertex: Vertex, m: mat4x3<f32>) -> MeshPoint {
    // Cofactors keep normals square to the surface under uneven scale, but a mirror reverses them.
    let cofactors = mat3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    let handedness = select(1.0, -1.0, dot(m[0], cofactors[0]) < 0.0);

    var point: MeshPoint;
    point.position = m * vec4(vertex.position, 1.0);
    point.normal = safe_normalize(cofactors * vertex.normal) * handedness;
    point.tangent = vec4(safe_normalize(m * vec4(vertex.tangent.xyz, 0.0)), vertex.tangent.w * handedness);
    point.uv = vertex.uv;
    point.second_uv = vertex.second_uv;
    point.color = vertex.color;
    point.object = vertex.object;
    point.material = objects[vertex.object].material;
    return point;
}

// Readies an interpolated point for shading: its normal is one unit long, on the side that is seen.
fn seen_side(interpolated: MeshPoint, front_facing: bool) -> MeshPoint {
    let side = select(-1.0, 1.0, front_facing);
    var point = interpolated;
    point.normal = safe_normalize(point.normal) * side;
#ifdef SPRITE
    // Seen from behind, a sprite is the same relief, mirrored.
    point.tangent.w *= side;
#else
    point.tangent *= side;
#endif
    return point;
}
