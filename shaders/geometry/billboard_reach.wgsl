// For each pixel of a billboard, its distance from the billboard's upright axis: see `clearance` in
// lib/billboards.wgsl. The pass keeps only fragments at the depth that is already there.

#import framewright::billboards::{from_anchor, is_billboard, stand_up}
#import framewright::material::project
#import framewright::mesh::Vertex

// Metres. It also tells the axis itself from pixels that are no billboard's.
const MARGIN: f32 = 0.03;

struct Fragment {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) offset: vec2<f32>,
}

@vertex
fn vertex_main(vertex: Vertex) -> Fragment {
    let point = stand_up(project(vertex));
    // Other sprites are moved out of sight.
    return Fragment(select(vec4(2.0, 2.0, 2.0, 1.0), point.clip, is_billboard(point)), from_anchor(point).xz);
}

@fragment
fn fragment_main(fragment: Fragment) -> @location(0) vec4<f32> {
    return vec4(length(fragment.offset) + MARGIN);
}
