// Points on the scene's triangles, as a pass that draws them would hand them to a material.

#import framewright::billboards::stand_up
#import framewright::geometry::{MIRRORED, shape_of, triangle_vertices, vertex_of}
#import framewright::material::{displace, project}
#import framewright::mesh::{MeshPoint, place, seen_side}
#import framewright::standard::map_textures
#import framewright::view::{clip_from_uv, toward_camera}

struct Triangle {
    a: MeshPoint,
    b: MeshPoint,
    c: MeshPoint,
}

// What a pixel covers: its own point, and those of the next pixels on the same triangle's plane.
struct Footprint {
    point: MeshPoint,
    right: MeshPoint,
    below: MeshPoint,
}

// In the world. Only in a pass with `per_material` is it displaced, and a sprite given its frame.
fn placed_triangle(object: u32, triangle: u32) -> Triangle {
    let vertices = triangle_vertices(object, triangle);
    return Triangle(
        displace(map_textures(place(vertex_of(object, vertices.x)))),
        displace(map_textures(place(vertex_of(object, vertices.y)))),
        displace(map_textures(place(vertex_of(object, vertices.z)))),
    );
}

// The same, projected into the pass's view.
fn projected_triangle(object: u32, triangle: u32) -> Triangle {
    let vertices = triangle_vertices(object, triangle);
    return Triangle(
        stand_up(project(vertex_of(object, vertices.x))),
        stand_up(project(vertex_of(object, vertices.y))),
        stand_up(project(vertex_of(object, vertices.z))),
    );
}

// On its front, and as long as twice its area.
fn face_normal(triangle: Triangle) -> vec3<f32> {
    let normal = cross(triangle.b.position - triangle.a.position, triangle.c.position - triangle.a.position);
    return select(normal, -normal, (shape_of(triangle.a.object).traits & MIRRORED) != 0u);
}

// `barycentrics` are the shares of its second and third corners.
fn point_on(triangle: Triangle, barycentrics: vec2<f32>) -> MeshPoint {
    let b = triangle.b;
    let c = triangle.c;
    var point = triangle.a;
    point.clip += mat2x4(b.clip - point.clip, c.clip - point.clip) * barycentrics;
    point.position += mat2x3(b.position - point.position, c.position - point.position) * barycentrics;
    point.normal += mat2x3(b.normal - point.normal, c.normal - point.normal) * barycentrics;
    point.tangent += mat2x4(b.tangent - point.tangent, c.tangent - point.tangent) * barycentrics;
    point.uv += mat2x2(b.uv - point.uv, c.uv - point.uv) * barycentrics;
    point.second_uv += mat2x2(b.second_uv - point.second_uv, c.second_uv - point.second_uv) * barycentrics;
    point.color += mat2x4(b.color - point.color, c.color - point.color) * barycentrics;
    return point;
}

// Ready for a material, on the triangle's front or its back.
fn mesh_point(object: u32, triangle: u32, barycentrics: vec2<f32>, front_facing: bool) -> MeshPoint {
    return seen_side(point_on(placed_triangle(object, triangle), barycentrics), front_facing);
}

// Where a projected triangle's plane shows at `uv`.
fn barycentrics_at(triangle: Triangle, uv: vec2<f32>) -> vec2<f32> {
    let at = clip_from_uv(uv);
    let a = triangle.a.clip.xy - at * triangle.a.clip.w;
    let b = triangle.b.clip.xy - at * triangle.b.clip.w;
    let c = triangle.c.clip.xy - at * triangle.c.clip.w;
    // A line repeats its second end.
    if all(b == c) {
        return vec2(saturate(dot(a, a - b) / max(dot(a - b, a - b), 1e-30)), 0.0);
    }
    let areas = vec3(determinant(mat2x2(b, c)), determinant(mat2x2(c, a)), determinant(mat2x2(a, b)));
    let whole = areas.x + areas.y + areas.z;
    return select(areas.yz / whole, vec2(0.0), whole == 0.0);
}

// As a fragment has it, with its pixel and its depth in `clip`.
fn fragment_at(triangle: Triangle, pixel: vec2<f32>, size: vec2<f32>, front_facing: bool) -> MeshPoint {
    var point = seen_side(point_on(triangle, barycentrics_at(triangle, pixel / size)), front_facing);
    point.clip = vec4(pixel, point.clip.z / point.clip.w, 1.0 / point.clip.w);
    return point;
}

// Of the middle of a pixel, in a picture of this size, on a projected triangle.
fn footprint_on(triangle: Triangle, pixel: vec2<f32>, size: vec2<f32>, front_facing: bool) -> Footprint {
    return Footprint(
        fragment_at(triangle, pixel, size, front_facing),
        fragment_at(triangle, pixel + vec2(1.0, 0.0), size, front_facing),
        fragment_at(triangle, pixel + vec2(0.0, 1.0), size, front_facing),
    );
}

fn faces_camera(triangle: Triangle) -> bool {
    return dot(face_normal(triangle), toward_camera(triangle.a.position)) > 0.0;
}
