// Records the normal and the roughness of surfaces that no G-buffer holds. A clear coat lends its own.

#ifdef HAS_LAYERS
#import framewright::layered::{stack, stack_layers}
#endif
#import framewright::billboards::stand_up
#import framewright::material::{cut_out, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import "guide.wgsl"::LAYERED_MARK

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
    let seen = surface(point);
    var facing = vec4(seen.normal, saturate(seen.roughness));
#ifdef HAS_CLEARCOAT
    _ = stack_layers(seen, point);
    if stack.layers.clearcoat > 0.0 {
        facing = vec4(stack.layers.clearcoat_normal, saturate(stack.layers.clearcoat_roughness));
    }
#endif
#ifdef HAS_LAYERS
    facing.w += LAYERED_MARK;
#endif
#ifdef SPRITE
    cut_out(point);
#endif
    return facing;
}
