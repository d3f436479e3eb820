// Records each sprite's unlit colour, its own light, and what the lights need to know of its shape.

// `custom` carries the row of the foot, and whether the object stands.
#define CUSTOM_VARYING

#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::view::view
#import "foot.wgsl"::{foot_row, standing}
#import "paint.wgsl"::{Painted, paint}
#ifdef WATER
#import "water/reflective.wgsl"::reflectivity_at
#endif

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    point.custom = vec4(foot_row(vertex.object), standing(vertex.object), 0.0, 0.0);
    return point;
}

@fragment
fn fragment_main(point: MeshPoint, @builtin(front_facing) front_facing: bool) -> Painted {
    let above_foot = max(round(point.custom.x) - point.clip.y, 0.0) * view.texel_size;
    var painted = paint(point, front_facing, vec3(above_foot * point.custom.y, point.custom.y, 0.0));
#ifdef WATER
    painted.stance.b = reflectivity_at(point.object, painted.albedo.rgb);
#endif
    return painted;
}
