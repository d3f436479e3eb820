// Queues each hit beside the others of its batch. A path that hit nothing gathers the environment.

#import framewright::background::background_alpha
#import framewright::environment::sky_color
#import framewright::geometry::shape_of
#import "chance.wgsl"::mis_weight
#import "queue.wgsl"::{GROUP_SIZE, Launch, Queued, enqueue, index_of, pixel_in, slot_of}
#import "records.wgsl"::{Path, SCATTERED, load_hit, load_path}
#import "sky.wgsl"::{sky_chance, sky_light, sky_pdf}
#import "survey.wgsl"::Survey

var<storage> queued: Queued;
var<storage> launches: array<Launch>;
var<storage> survey: Survey;
// Light, and in alpha how much of a clear background shows.
var<storage, read_write> gathered: array<vec4<f32>>;

fn escaped(path: Path) -> vec4<f32> {
    if path.stage == SCATTERED {
        let weight = mis_weight(path.pdf, sky_chance(survey.power) * sky_pdf(path.direction));
        return vec4(path.throughput * sky_light(path.direction, path.roughness) * weight, 0.0);
    }
    let clear = (1.0 - background_alpha()) * dot(path.throughput, vec3(1.0 / 3.0));
    return vec4(path.throughput * sky_color(path.direction) * background_alpha(), clear);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if slot_of(id) >= queued.count {
        return;
    }
    let pixel = pixel_in(slot_of(id));
    let hit = load_hit(pixel);
    if hit.distance > 0.0 {
        enqueue(launches[shape_of(hit.object).batch].first_slot + hit.rank, pixel);
        return;
    }
    let path = load_path(pixel);
    if any(path.throughput > vec3(0.0)) {
        gathered[index_of(pixel)] += escaped(path);
    }
}
