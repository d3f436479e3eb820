// Depth for a shadow map, like depth.wgsl, but a sprite casts only where it is nearly solid, and a
// billboard's caster stands upright. With FACE_LIGHT it also turns, so that it is never edge-on.

#import framewright::billboards::{from_anchor, is_billboard, level_across, right_of, turned}
#import framewright::material::{coverage, cut_out, project}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::view

const SPRITE_CUTOFF: f32 = 0.9;

fn project_caster(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
#ifdef SPRITE
    if is_billboard(point) {
        var across = right_of(point);
#ifdef FACE_LIGHT
        let from_lamp = point.position - from_anchor(point) - view.origin;
        // Of the two ways to face the light, this one keeps the sprite's right hand on the right.
        across = level_across(select(from_lamp, view.forward, view.orthographic != 0u), across);
#endif
        point.clip = view.clip_from_world * vec4(turned(point, across), 1.0);
    }
#endif
    return point;
}

#ifdef QUEUE_OPAQUE

@vertex
fn vertex_main(vertex: Vertex) -> @builtin(position) @invariant vec4<f32> {
    return project_caster(vertex).clip;
}

#else

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project_caster(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) {
    let point = seen_side(interpolated, front_facing);
#ifdef SPRITE
    if coverage(point) < SPRITE_CUTOFF {
        discard;
    }
#else
    cut_out(point);
#endif
}

#endif
