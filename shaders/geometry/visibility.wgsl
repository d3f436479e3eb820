// Records which triangle is nearest at each pixel, for visibility/materials.wgsl.

#import framewright::billboards::stand_up
#import framewright::geometry::{pull_vertex, pulled_triangle, triangle_number}
#import framewright::material::{cut_out, project}
#import framewright::mesh::{MeshPoint, seen_side}
#import framewright::visibility::pack_triangle

#ifdef QUEUE_OPAQUE

struct Corner {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) @interpolate(flat) triangle: u32,
}

@vertex
fn vertex_main(@location(0) object: u32, @builtin(vertex_index) corner: u32) -> Corner {
    return Corner(stand_up(project(pull_vertex(object, corner))).clip, triangle_number(object, pulled_triangle(object, corner)));
}

@fragment
fn fragment_main(corner: Corner, @builtin(front_facing) front_facing: bool) -> @location(0) u32 {
    return pack_triangle(corner.triangle, front_facing);
}

#else

// A point's spare bits carry its triangle, so that it needs no further varying.
const MASK_BITS: u32 = 5u;

@vertex
fn vertex_main(@location(0) object: u32, @builtin(vertex_index) corner: u32) -> MeshPoint {
    var point = stand_up(project(pull_vertex(object, corner)));
    point.second_uv_mask = insertBits(point.second_uv_mask, pulled_triangle(object, corner), MASK_BITS, 32u - MASK_BITS);
    return point;
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) u32 {
    var point = seen_side(interpolated, front_facing);
    point.second_uv_mask = extractBits(point.second_uv_mask, 0u, MASK_BITS);
    cut_out(point);
    return pack_triangle(triangle_number(point.object, interpolated.second_uv_mask >> MASK_BITS), front_facing);
}

#endif
