// Random points on emissive surfaces. The layers hold a point's position and its pdf by area; its
// triangle's normal, and 1 if both sides glow; and its radiance. Every batch picks the same points,
// and stores those that are its own.

#define REFRACTS
#define FOLLOWS_RAYS

#import framewright::color::finite_or_black
#import framewright::geometry::{DOUBLE_SIDED, shape_of, triangle_vertices, vertex_of}
#import framewright::material_batch::is_in_batch
#import framewright::math::safe_normalize
#import framewright::mesh::place
#import framewright::sampling::random
#import framewright::triangles::{Triangle, face_normal, mesh_point, point_on}
#import "chance.wgsl"::{EMITTER_STREAM, random_barycentrics, random_below, seed}
#import "material_point.wgsl"::{opacity, stack_toward}
#import "survey.wgsl"::{Survey, emitter_pdf}

var<storage> survey: Survey;
var emitter_points: texture_storage_2d_array<rgba32float, write>;

fn pick_object() -> u32 {
    let wanted = random() * survey.power;
    var low = 0u;
    var high = arrayLength(&survey.objects) - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if survey.objects[middle].power_so_far <= wanted {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

// Where rays find it, which is before the material's `displace`.
fn traced_triangle(object: u32, triangle: u32) -> Triangle {
    let vertices = triangle_vertices(object, triangle);
    return Triangle(place(vertex_of(object, vertices.x)), place(vertex_of(object, vertices.y)), place(vertex_of(object, vertices.z)));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.z > 0u || survey.power <= 0.0 {
        return;
    }
    seed(id.xy, EMITTER_STREAM);
    let object = pick_object();
    if !is_in_batch(object) {
        return;
    }
    let shape = shape_of(object);
    let number = random_below(shape.primitive_count);
    let barycentrics = random_barycentrics();
    let triangle = traced_triangle(object, number);
    let face = face_normal(triangle);
    let pdf = emitter_pdf(object, survey.objects[object].power / survey.power, 0.5 * length(face));
    let point = mesh_point(object, number, barycentrics, true);
    let radiance = finite_or_black(stack_toward(point, point.normal).emissive * opacity(point));
    textureStore(emitter_points, id.xy, 0, vec4(point_on(triangle, barycentrics).position, pdf));
    textureStore(emitter_points, id.xy, 1, vec4(safe_normalize(face), f32((shape.traits & DOUBLE_SIDED) != 0u)));
    textureStore(emitter_points, id.xy, 2, vec4(radiance, 0.0));
}
