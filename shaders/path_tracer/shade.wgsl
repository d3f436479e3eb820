// Runs one batch of materials on its hits: weighs their light samples, and sends their paths on.

#define REFRACTS
#define FOLLOWS_RAYS

#import framewright::color::{finite_or_black, largest_channel}
#import framewright::geometry::{DOUBLE_SIDED, shape_of}
#import framewright::layered::stack
#import framewright::material_batch::material_batch
#import framewright::math::square
#import framewright::sampling::{lifted, random}
#import framewright::triangles::mesh_point
#import "bsdf.wgsl"::{Bsdf, into_volume, make_bsdf, out_of_volume, sample_scatter, scatter_pdf, scattered, through_wall, widen_highlights}
#import "chance.wgsl"::{MATERIAL_STREAMS, mis_weight, seed}
#import "material_point.wgsl"::{bounds_volume, opacity, stack_toward, volume_absorption}
#import "queue.wgsl"::{GROUP_SIZE, Launch, pixel_in, slot_of}
#import "records.wgsl"::{LightSample, Path, PathHit, REFRACTED, SCATTERED, Shaded, load_hit, load_light_samples, load_path, store_path}

// Of the index of refraction, between red and green, at a dispersion of 1.
const SPREAD: f32 = 0.025;
// Russian roulette ends a path the sooner the dimmer it is. The first turn spares all but the dimmest,
// and each further one is four times as strict.
const FIRST_MERCY: u32 = 16u;
// Regularization fades by this power of the number of samples, so that the mean still tends to the truth.
const FADING: f32 = -1.0 / 16.0;

struct Params {
    turn: u32,
    is_last: u32,
    regularization: f32,
}

var<uniform> params: Params;
var<storage> launches: array<Launch>;
var earlier_count: texture_2d<f32>;
var shaded: texture_storage_2d_array<rgba32float, write>;
var<private> path: Path;

// A shading normal may send a ray to the wrong side of its triangle. Mirroring it loses no light.
fn leave(hit: PathHit, direction: vec3<f32>, goes_through: bool) {
    let side = select(hit.face, -hit.face, goes_through);
    path.origin = lifted(hit.position, side);
    path.direction = normalize(direction - 2.0 * min(dot(direction, side), 0.0) * side);
}

fn lit_by(light: LightSample, bsdf: Bsdf, hit: PathHit) -> vec3<f32> {
    let leaks = dot(light.direction, hit.face) <= 0.0 && dot(light.direction, stack.highlight.axes[2]) > 0.0;
    if leaks || all(light.light == vec3(0.0)) {
        return vec3(0.0);
    }
    return path.throughput * light.light * scattered(bsdf, light.direction);
}

fn lit_by_punctual(light: LightSample, bsdf: Bsdf, hit: PathHit) -> vec3<f32> {
    let as_it_was = stack;
    widen_highlights();
    // The camera sees a light glow in frosted glass. Other paths have had that light, by their shadow rays.
    stack.transmitted = bsdf.transmitted * f32(path.stage != SCATTERED && !bounds_volume());
    let lit = lit_by(light, bsdf, hit);
    stack = as_it_was;
    return lit;
}

// With dispersion, the path goes on in one of its colours.
fn pick_ior() -> f32 {
    var ior = max(stack.layers.ior, 1.0);
    if stack.layers.dispersion > 0.0 {
        let total = dot(path.throughput, vec3(1.0));
        let wanted = random() * total;
        let channel = u32(wanted >= path.throughput.r) + u32(wanted >= path.throughput.r + path.throughput.g);
        path.throughput = select(vec3(0.0), vec3(total), vec3(0u, 1u, 2u) == vec3(channel));
        ior += (ior - 1.0) * SPREAD * stack.layers.dispersion * (f32(channel) - 1.0);
    }
    return max(ior, 1.0);
}

// No light sample goes through glass, so what the path finds next is all its own.
fn cross_glass(hit: PathHit, direction: vec3<f32>, goes_through: bool) {
    leave(hit, direction, goes_through);
    path.pdf = 0.0;
    path.stage = max(path.stage, REFRACTED);
}

fn scatter(bsdf: Bsdf, hit: PathHit, roughness: f32) {
    if random() < bsdf.glass_chance {
        path.throughput *= bsdf.transmitted / bsdf.glass_chance;
        path.roughest = max(path.roughest, stack.haze);
        if bounds_volume() {
            cross_glass(hit, into_volume(roughness, pick_ior()), true);
            path.absorption = volume_absorption();
        } else {
            cross_glass(hit, through_wall(), true);
        }
        return;
    }
    let next = sample_scatter(bsdf);
    path.pdf = scatter_pdf(bsdf, next.direction);
    path.throughput *= finite_or_black(scattered(bsdf, next.direction) / path.pdf);
    path.roughness = next.roughness;
    path.roughest = max(path.roughest, next.roughness);
    path.stage = SCATTERED;
    leave(hit, next.direction, dot(next.direction, stack.highlight.axes[2]) < 0.0);
}

// A path that left a rough surface seldom finds a bright light by way of a smooth one, and makes a speck
// when it does. So such a path takes all highlights to be rough: they reflect as much, but more widely.
fn least_roughness(pixel: vec2<u32>) -> f32 {
    return params.regularization * path.roughest * pow(textureLoad(earlier_count, pixel, 0).x + 1.0, FADING);
}

// Moves `path` on from its hit.
fn shade(pixel: vec2<u32>, hit: PathHit) -> Shaded {
    var out = Shaded();
    var point = mesh_point(hit.object, hit.triangle, hit.barycentrics, hit.front_facing);
    point.clip = vec4(vec2<f32>(pixel) + 0.5, 0.0, 1.0);
    path.throughput *= exp(-path.absorption * hit.distance);
    if random() >= opacity(point) {
        leave(hit, path.direction, true);
        path.pdf = 0.0;
        return out;
    }

    stack.least_roughness = least_roughness(pixel);
    let surface = stack_toward(point, -path.direction);
    let samples = load_light_samples(pixel);
    if hit.front_facing || (shape_of(hit.object).traits & DOUBLE_SIDED) != 0u {
        let light_pdf = samples.hit_pdf * square(hit.distance) / max(-dot(hit.face, path.direction), 1e-6);
        out.emitted = path.throughput * surface.emissive * mis_weight(path.pdf, light_pdf);
    }
    if params.is_last != 0u {
        return out;
    }
    if bounds_volume() && !hit.front_facing {
        let next = out_of_volume(saturate(surface.roughness), pick_ior());
        cross_glass(hit, next.xyz, next.w > 0.0);
        path.absorption = volume_absorption() * (1.0 - next.w);
        path.stage = select(SCATTERED, path.stage, next.w > 0.0);
        return out;
    }

    let bsdf = make_bsdf(surface);
    out.punctual = lit_by_punctual(samples.punctual, bsdf, hit);
    if samples.area_pdf > 0.0 {
        out.area = lit_by(samples.area, bsdf, hit) * mis_weight(samples.area_pdf, scatter_pdf(bsdf, samples.area.direction));
    }
    scatter(bsdf, hit, saturate(surface.roughness));
    return out;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot = launches[material_batch].first_slot + slot_of(id);
    if slot >= launches[material_batch + 1u].first_slot {
        return;
    }
    let pixel = pixel_in(slot);
    seed(pixel, MATERIAL_STREAMS + params.turn);
    path = load_path(pixel);
    let light = shade(pixel, load_hit(pixel));
    textureStore(shaded, pixel, 0, vec4(finite_or_black(light.emitted), 0.0));
    textureStore(shaded, pixel, 1, vec4(finite_or_black(light.punctual), 0.0));
    textureStore(shaded, pixel, 2, vec4(finite_or_black(light.area), 0.0));

    let mercy = max(FIRST_MERCY >> min(2u * params.turn, 31u), 1u);
    let survival = saturate(largest_channel(path.throughput) * f32(mercy));
    path.throughput = select(vec3(0.0), finite_or_black(path.throughput / survival), random() < survival);
    store_path(pixel, path);
}
