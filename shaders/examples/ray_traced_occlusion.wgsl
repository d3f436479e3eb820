// The share of the sky that each surface sees, within a reach.

#import framewright::frame::frame
#import framewright::geometry::{BLENDED, INVISIBLE}
#import framewright::mesh::seen_side
#import framewright::pass_camera::pass_camera
#import framewright::rays::{BACK_FACES, any_hit, trace}
#import framewright::sampling::{cosine_direction, lifted, random_pair, seed_random}
#import framewright::triangles::{face_normal, placed_triangle, point_on}
#import framewright::view::camera_ray

struct Params {
    reach: f32,
    rays: u32,
}

struct Outputs {
    @location(0) tally: vec4<f32>,
    @location(1) color: vec4<f32>,
}

var<uniform> params: Params;
var earlier: texture_2d<f32>;

fn open_rays(uv: vec2<f32>) -> u32 {
    let sight = camera_ray(uv);
    let hit = trace(sight.start, sight.step_ahead, pass_camera.far, INVISIBLE | BLENDED | BACK_FACES, false);
    if !hit.found {
        return params.rays;
    }
    let triangle = placed_triangle(hit.object, hit.triangle);
    let point = seen_side(point_on(triangle, hit.barycentrics), hit.front_facing);
    let face = normalize(face_normal(triangle)) * select(-1.0, 1.0, hit.front_facing);
    var open = 0u;
    for (var ray = 0u; ray < params.rays; ray++) {
        // A smooth normal may send a ray into its own triangle, which mirrors it.
        let direction = cosine_direction(point.normal, random_pair());
        let above = direction - 2.0 * min(dot(direction, face), 0.0) * face;
        open += u32(!any_hit(lifted(point.position, face), above, params.reach));
    }
    return open;
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> Outputs {
    let texel = vec2<u32>(pixel.xy);
    seed_random(texel, frame.index);
    let uv = (floor(pixel.xy) + random_pair()) / pass_camera.size;
    let tally = textureLoad(earlier, texel, 0).xy + vec2(f32(open_rays(uv)), f32(params.rays));
    return Outputs(vec4(tally, 0.0, 1.0), vec4(vec3(tally.x / tally.y), 1.0));
}
