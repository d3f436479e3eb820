// What every geometry pass asks of a material. Each function is the material's own if its shader
// has one of that name, and otherwise the standard one.

#import framewright::brdf::Surface
#import framewright::mesh::{MeshPoint, Vertex, place}
#import framewright::standard::{map_textures, standard_coverage, standard_cutoff, standard_surface}
#import framewright::view::view

// Moves a vertex, in world space.
fn displace(point: MeshPoint) -> MeshPoint {
#ifdef MATERIAL_DISPLACE
    return active_material::displace(point);
#else
    return point;
#endif
}

// How much of what lies behind a fragment it hides, from 0 to 1.
fn coverage(point: MeshPoint) -> f32 {
#ifdef MATERIAL_COVERAGE
    var covered = active_material::coverage(point);
#else
    var covered = standard_coverage(point);
#endif
#ifdef SPLIT_SPRITE
#ifdef QUEUE_BLENDED
    covered = select(covered, 0.0, covered >= standard_cutoff(point));
#endif
#endif
    return covered;
}

// How a fragment answers to light.
fn surface(point: MeshPoint) -> Surface {
#ifdef MATERIAL_SURFACE
    return active_material::surface(point);
#else
    return standard_surface(point);
#endif
}

// All of a vertex stage: places the vertex, displaces it, and projects it into the pass's view.
fn project(vertex: Vertex) -> MeshPoint {
    var point = displace(map_textures(place(vertex)));
    point.clip = view.clip_from_world * vec4(point.position, 1.0);
    return point;
}

// Discards a fragment that lies in a cut-out's hole. In other queues it compiles to nothing, so
// they keep their early depth test.
fn cut_out(point: MeshPoint) {
#ifdef QUEUE_CUTOUT
    if coverage(point) < standard_cutoff(point) {
        discard;
    }
#endif
}
