// The depth of blended surfaces that have only sky behind them, whose blur they would otherwise take.

#import framewright::billboards::stand_up
#import framewright::material::{coverage, project}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}

const FAINTEST: f32 = 0.05;

var solid_depth: texture_depth_2d;

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(point: MeshPoint, @builtin(front_facing) front_facing: bool) {
    let covered = coverage(seen_side(point, front_facing));
    if covered < FAINTEST || textureLoad(solid_depth, vec2<u32>(point.clip.xy), 0) > 0.0 {
        discard;
    }
}
