// Picks two lights for each hit. Among many candidates, each is kept with a chance that follows the
// light it would bring if nothing were in the way: resampled importance sampling.

#import framewright::color::luminance
#import framewright::frame::frame
#import framewright::lights::{cone_falloff, distance_falloff, lights}
#import framewright::math::safe_normalize
#import framewright::sampling::random
#import framewright::triangles::{face_normal, placed_triangle}
#import "chance.wgsl"::{LIGHT_STREAMS, random_below, seed}
#import "queue.wgsl"::{GROUP_SIZE, Queued, pixel_in, slot_of}
#import "ray_tables/near_lamps.wgsl"::{lamps_near, next_lamp}
#import "records.wgsl"::{FAR_AWAY, LightSample, LightSamples, PathHit, light_sample_layers, load_hit}
#import "sky.wgsl"::{sample_sky, sky_chance, sky_light, sky_pdf}
#import "survey.wgsl"::{Survey, emitter_pdf}

const EMITTER_CANDIDATES: u32 = 8u;
// A light behind a surface may still come through it, so it keeps this much of a chance.
const BEHIND: f32 = 0.05;
// A bright sun may be in shadow, so suns and lamps each get at least this share of the samples.
const LEAST_SHARE: f32 = 0.3;

struct Params {
    turn: u32,
    strict_shadows: u32,
}

// Keeps one of the candidates that it is offered.
struct Reservoir {
    kept: LightSample,
    weight: f32,
    total: f32,
}

var<uniform> params: Params;
var<storage> queued: Queued;
var<storage> survey: Survey;
var emitter_points: texture_2d_array<f32>;
var next_light_samples: texture_storage_2d_array<rgba32float, write>;

// Returns whether it was kept.
fn offer(reservoir: ptr<function, Reservoir>, candidate: LightSample, face: vec3<f32>) -> bool {
    let weight = luminance(abs(candidate.light)) * max(dot(face, candidate.direction), BEHIND);
    if !(weight > 0.0) {
        return false;
    }
    (*reservoir).total += weight;
    let is_kept = random() * (*reservoir).total < weight;
    if is_kept {
        (*reservoir).kept = candidate;
        (*reservoir).weight = weight;
    }
    return is_kept;
}

// The kept one, standing for all the candidates, times `scale`.
fn resampled(reservoir: Reservoir, scale: f32) -> LightSample {
    var kept = reservoir.kept;
    kept.light *= select(0.0, scale * reservoir.total / reservoir.weight, reservoir.weight > 0.0);
    return kept;
}

fn shadow_reach(row: u32, distance: f32) -> f32 {
    return select(0.0, distance, params.strict_shadows != 0u || lights[row].shadows > 0.0);
}

fn sample_punctual(hit: PathHit) -> LightSample {
    var suns = Reservoir();
    for (var row = 0u; row < frame.sun_count; row++) {
        offer(&suns, LightSample(-lights[row].direction, shadow_reach(row, FAR_AWAY), lights[row].radiance), hit.face);
    }

    var lamps = Reservoir();
    var near = lamps_near(hit.position);
    while next_lamp(&near) {
        let lamp = &lights[near.row];
        let offset = lamp.position - hit.position;
        let to_lamp = safe_normalize(offset);
        let falloff = distance_falloff(dot(offset, offset), lamp.range) * cone_falloff(lamp.direction, lamp.cone, to_lamp);
        offer(&lamps, LightSample(to_lamp, shadow_reach(near.row, length(offset)), lamp.radiance * falloff * f32(near.stride)), hit.face);
    }

    var sun_chance = f32(suns.total > 0.0);
    if suns.total > 0.0 && lamps.total > 0.0 {
        sun_chance = clamp(suns.total / (suns.total + lamps.total), LEAST_SHARE, 1.0 - LEAST_SHARE);
    }
    if random() < sun_chance {
        return resampled(suns, 1.0 / sun_chance);
    }
    return resampled(lamps, 1.0 / (1.0 - sun_chance));
}

// Gives `samples` a point of an emissive surface. `chance` is that of this function being called.
fn sample_emitters(samples: ptr<function, LightSamples>, hit: PathHit, chance: f32) {
    let size = textureDimensions(emitter_points);
    var points = Reservoir();
    for (var index = 0u; index < EMITTER_CANDIDATES; index++) {
        let texel = vec2(random_below(size.x), random_below(size.y));
        let place = textureLoad(emitter_points, texel, 0, 0);
        let face = textureLoad(emitter_points, texel, 1, 0);
        let offset = place.xyz - hit.position;
        let direction = safe_normalize(offset);
        let facing = -dot(face.xyz, direction);
        let cosine = select(facing, abs(facing), face.w > 0.0);
        let pdf = chance * place.w * dot(offset, offset) / cosine;
        if cosine > 0.0 && pdf > 0.0 {
            let radiance = textureLoad(emitter_points, texel, 2, 0).rgb;
            if offer(&points, LightSample(direction, length(offset), radiance / pdf), hit.face) {
                (*samples).area_pdf = pdf;
            }
        }
    }
    (*samples).area = resampled(points, 1.0 / f32(EMITTER_CANDIDATES));
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if slot_of(id) >= queued.count {
        return;
    }
    let pixel = pixel_in(slot_of(id));
    let hit = load_hit(pixel);
    seed(pixel, LIGHT_STREAMS + params.turn);

    var samples = LightSamples();
    samples.punctual = sample_punctual(hit);
    let to_sky = sky_chance(survey.power);
    if random() < to_sky {
        let direction = sample_sky();
        samples.area_pdf = to_sky * sky_pdf(direction);
        if samples.area_pdf > 0.0 {
            samples.area = LightSample(direction, FAR_AWAY, sky_light(direction, 1.0) / samples.area_pdf);
        }
    } else if survey.power > 0.0 {
        sample_emitters(&samples, hit, 1.0 - to_sky);
    }
    let power = survey.objects[hit.object].power;
    if power > 0.0 {
        let area = 0.5 * length(face_normal(placed_triangle(hit.object, hit.triangle)));
        samples.hit_pdf = (1.0 - to_sky) * emitter_pdf(hit.object, power / survey.power, area);
    }

    let layers = light_sample_layers(samples);
    for (var layer = 0; layer < 4; layer++) {
        textureStore(next_light_samples, pixel, layer, layers[layer]);
    }
}
