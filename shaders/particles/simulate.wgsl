// Each slot lights a new ember once in every `lifetime`, at its own moment. A new ember is run
// forward from that moment, so the air is already full in the first frame.

#import "air.wgsl"::eddies
#import "ember.wgsl"::Ember
#import framewright::clock::{earlier, now, phase, travel}
#import framewright::math::PI
#import framewright::noise::hash_cell
#import framewright::pass_camera::pass_camera

const LONGEST_STEP: f32 = 0.05;     // seconds
const MOST_STEPS: f32 = 128.0;
// How quickly an ember takes on the speed of the air, a second.
const DRAG: f32 = 1.5;
// In radians a second: the eddies repeat with each turn.
const EDDY_RATE: f32 = 0.3;

struct Params {
    origin: vec3<f32>,
    radius: f32,
    lifetime: f32,
    rise: f32,
    swirl: f32,
}

// The layout that `draw = { indirect = ... }` reads.
struct DrawCall {
    vertices: u32,
    instances: atomic<u32>,
    first_vertex: u32,
    first_instance: u32,
}

var<uniform> params: Params;
var<storage> before: array<Ember>;
var<storage, read_write> embers: array<Ember>;
var<storage, read_write> visible: array<u32>;
var<storage, read_write> draw_call: DrawCall;

fn light_ember(slot: i32, generation: i32) -> Ember {
    let seed = vec2(slot, generation * 4);
    let angle = 2.0 * PI * hash_cell(seed + vec2(0, 1));
    let outward = vec3(cos(angle), 0.0, sin(angle));
    let position = params.origin + outward * params.radius * sqrt(hash_cell(seed + vec2(0, 2)));
    let lifespan = params.lifetime * mix(0.3, 1.0, hash_cell(seed + vec2(0, 3)));
    return Ember(position, 0.0, outward * params.swirl, lifespan, generation);
}

fn air_velocity(position: vec3<f32>, time: f32) -> vec3<f32> {
    return vec3(0.0, params.rise, 0.0) + eddies(position, time) * params.swirl;
}

fn advance(start: Ember, age: f32) -> Ember {
    var ember = start;
    let steps = clamp(ceil((age - ember.age) / LONGEST_STEP), 1.0, MOST_STEPS);
    let seconds = (age - ember.age) / steps;
    let air_time = phase(now(), EDDY_RATE) / EDDY_RATE;
    for (var left = steps; left > 0.0; left -= 1.0) {
        let air = air_velocity(ember.position, air_time - left * seconds);
        ember.velocity = mix(air, ember.velocity, exp(-DRAG * seconds));
        ember.position += ember.velocity * seconds;
    }
    ember.age = age;
    return ember;
}

// With a margin for the ember's size.
fn is_in_view(position: vec3<f32>) -> bool {
    let clip = pass_camera.clip_from_world * vec4(position, 1.0);
    return all(abs(clip.xy) < vec2(1.2 * clip.w));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot = id.x;
    if slot >= arrayLength(&embers) {
        return;
    }
    let lifetime = max(params.lifetime, 1e-3);
    let cycles = travel(earlier(now(), -lifetime * hash_cell(vec2(i32(slot), 0))), 1.0 / lifetime);
    let age = cycles.part * params.lifetime;
    let this_generation = cycles.whole;

    var ember = before[slot];
    if ember.lifespan == 0.0 || ember.generation != this_generation || ember.age > age {
        ember = light_ember(i32(slot), this_generation);
    }
    ember = advance(ember, age);
    embers[slot] = ember;

    // Buffers start each frame zeroed, so the count of instances does too.
    if age < ember.lifespan && is_in_view(ember.position) {
        visible[atomicAdd(&draw_call.instances, 1u)] = slot;
    }
    if slot == 0u {
        draw_call.vertices = 6u;
    }
}
