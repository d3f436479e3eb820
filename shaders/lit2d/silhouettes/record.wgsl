// Stands each caster's outline up on the row of its foot, as a card one pixel thick.

// `custom.x` carries that row.
#define CUSTOM_VARYING

#import framewright::material::{coverage, project}
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::standard::standard_cutoff
#import "../foot.wgsl"::{casts_silhouette, foot_row}
#import "column.wgsl"::{GROUND, TALLEST, bit_from_height, column_index, is_on_ground}

// A blended sprite casts where it hides at least this much.
const MOSTLY_SOLID: f32 = 0.5;

var<storage, read_write> cards: array<array<atomic<u32>, 4>>;

// Every foot is moved to the target's lower edge, so that the view cuts off no one's head.
@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    let foot = foot_row(vertex.object);
    let height = foot - (0.5 - 0.5 * point.clip.y) * f32(GROUND.y);
    point.clip.y = 2.0 * height / TALLEST - 1.0;
    point.clip = select(vec4(0.0, 0.0, -1.0, 1.0), point.clip, casts_silhouette(vertex.object));
    point.custom.x = foot - 1.0;
    return point;
}

@fragment
fn fragment_main(point: MeshPoint) -> @location(0) vec4<f32> {
#ifdef QUEUE_CUTOUT
    let is_solid = coverage(point) >= min(standard_cutoff(point), MOSTLY_SOLID);
#else ifdef QUEUE_BLENDED
    let is_solid = coverage(point) >= MOSTLY_SOLID;
#else
    let is_solid = true;
#endif
    let place = vec2(i32(point.clip.x), i32(round(point.custom.x)));
    if is_solid && is_on_ground(place) {
        let bit = u32(bit_from_height(TALLEST - point.clip.y));
        atomicOr(&cards[column_index(place)][bit / 32u], 1u << (bit % 32u));
    }
    return vec4(0.0);
}
