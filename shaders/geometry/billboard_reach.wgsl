// For each pixel of a billboard, its distance from the billboard's upright axis: see `clearance` in
// lib/billboards.wgsl. The pass keeps only fragments at the depth that is already there.

#import framewright::billboards::{REACH_MARGIN, from_anchor, is_billboard, stand_up}
#import framewright::material::project
#import framewright::mesh::Vertex
#import framewright::view::view

struct Fragment {
    @builtin(position) @invariant clip: vec4<f32>,
    // Homogeneous, with its weight in z.
    @location(0) offset: vec3<f32>,
}

@vertex
fn vertex_main(vertex: Vertex) -> Fragment {
    let point = stand_up(project(vertex));
    // `clip` keeps the w of the leaning sprite, by which the offset would be interpolated askew.
    let weight = point.clip.w / (view.clip_from_world * vec4(point.position, 1.0)).w;
    // Other sprites are moved out of sight.
    return Fragment(select(vec4(2.0, 2.0, 2.0, 1.0), point.clip, is_billboard(point)), vec3(from_anchor(point).xz, 1.0) * weight);
}

@fragment
fn fragment_main(fragment: Fragment) -> @location(0) vec4<f32> {
    return vec4(length(fragment.offset.xy / fragment.offset.z) + REACH_MARGIN);
}
