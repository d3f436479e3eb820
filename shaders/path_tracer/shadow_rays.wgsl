// Gathers what each hit gives off, and the light of those of its samples that nothing hides.

#import framewright::color::largest_channel
#import framewright::geometry::{BLENDED, INVISIBLE, SHADOWLESS}
#import framewright::rays::{FRONT_FACES, trace}
#import framewright::sampling::{lifted, random}
#import "chance.wgsl"::{SHADOW_STREAMS, seed}
#import "queue.wgsl"::{GROUP_SIZE, Queued, index_of, pixel_in, slot_of}
#import "ray_tables/outline.wgsl"::OUTLINE
#import "records.wgsl"::{FAR_AWAY, LightSample, PathHit, load_hit, load_light_samples}
#import "survey.wgsl"::{SOLID, Survey}

// Blended surfaces past this many do not dim a light further.
const MOST_PANES: u32 = 16u;
// A ray stops this far along its way, short of the emitter that it aims at.
const NEARLY: f32 = 0.999;
// Light under this share of what its pixel has gathered is seldom worth a ray.
const FAINT: f32 = 0.1;

struct Params {
    turn: u32,
    strict_shadows: u32,
}

struct Segment {
    origin: vec3<f32>,
    direction: vec3<f32>,
    reach: f32,
}

var<uniform> params: Params;
var<storage> queued: Queued;
var<storage> survey: Survey;
var<storage, read_write> gathered: array<vec4<f32>>;
var shaded: texture_2d_array<f32>;

fn segment_to(light: LightSample, hit: PathHit) -> Segment {
    let origin = lifted(hit.position, faceForward(hit.face, -light.direction, hit.face));
    if light.distance >= FAR_AWAY {
        return Segment(origin, light.direction, FAR_AWAY);
    }
    let way = lifted(hit.position + light.direction * light.distance, -light.direction) - origin;
    return Segment(origin, normalize(way), length(way) * NEARLY);
}

// No path can find a sun or a lamp by chance, so their light goes straight through glass and blended surfaces.
fn through_panes(ray: Segment) -> vec3<f32> {
    var passed = vec3(1.0);
    var origin = ray.origin;
    var left = ray.reach;
    for (var pane = 0u; pane < MOST_PANES; pane++) {
        let hit = trace(origin, ray.direction, left, SOLID | SHADOWLESS, false);
        if !hit.found {
            break;
        }
        let object = survey.objects[hit.object];
        passed *= object.transmittance * exp(-object.absorption * select(hit.distance, 0.0, hit.front_facing));
        origin = lifted(origin + ray.direction * hit.distance, ray.direction);
        left -= hit.distance;
    }
    return passed;
}

fn punctual_visibility(light: LightSample, hit: PathHit) -> vec3<f32> {
    let ray = segment_to(light, hit);
    // As in a shadow map, a one-sided surface stops only the light that meets its front.
    let unseen = select(FRONT_FACES, 0u, params.strict_shadows != 0u);
    if trace(ray.origin, ray.direction, ray.reach, SHADOWLESS | BLENDED | unseen, true).found {
        return vec3(0.0);
    }
    if survey.lets_light_through == 0u {
        return vec3(1.0);
    }
    return through_panes(ray);
}

// Russian roulette: faint light is mostly dropped, and now and then stands for all that was.
fn worth_a_ray(light: vec3<f32>, so_far: vec3<f32>) -> vec3<f32> {
    let chance = min(largest_channel(light / max(FAINT * so_far, vec3(1e-20))), 1.0);
    return select(vec3(0.0), light / chance, random() < chance);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if slot_of(id) >= queued.count {
        return;
    }
    let pixel = pixel_in(slot_of(id));
    let hit = load_hit(pixel);
    let samples = load_light_samples(pixel);
    seed(pixel, SHADOW_STREAMS + params.turn);
    var total = gathered[index_of(pixel)].rgb + textureLoad(shaded, pixel, 0, 0).rgb;

    var punctual = textureLoad(shaded, pixel, 1, 0).rgb;
    if samples.punctual.distance > 0.0 {
        punctual = worth_a_ray(punctual, total);
        if any(punctual > vec3(0.0)) {
            punctual *= punctual_visibility(samples.punctual, hit);
        }
    }
    total += punctual;
    // Whatever a path would hit is in the way, glass too: the path itself brings that light.
    let area = worth_a_ray(textureLoad(shaded, pixel, 2, 0).rgb, total);
    if any(area > vec3(0.0)) {
        let ray = segment_to(samples.area, hit);
        total += area * f32(!trace(ray.origin, ray.direction, ray.reach, INVISIBLE | OUTLINE, true).found);
    }
    gathered[index_of(pixel)] = vec4(total, gathered[index_of(pixel)].a);
}
