// Runs each particle from its birth to the moment on show, in fixed steps. Nothing is kept between
// frames, so a particle's state depends on the time alone, and not on how often it is shown.

#import "../particles/air.wgsl"::eddies
#import "particle.wgsl"::{Emitter, Emitters, Particle}
#import framewright::clock::{Instant, earlier, now, phase, stepped, travel}
#import framewright::math::PI
#import framewright::noise::hash_cell

// A longer life takes longer steps.
const MOST_STEPS: f32 = 512.0;
// A time that is a whole number of ticks must not fall just short of it.
const TICK_MARGIN: f32 = 0.01;
// In radians a second: the eddies repeat with each turn.
const EDDY_RATE: f32 = 0.3;

struct Object {
    world_from_object: mat4x3<f32>,
    material: u32,
    id: u32,
}

struct Behavior {
    particle_velocity: vec3<f32>,
    particle_count: f32,
    particle_gravity: vec3<f32>,
    particle_spread: f32,
    particle_young: vec3<f32>,
    particle_drag: f32,
    particle_middle: vec3<f32>,
    particle_swirl: f32,
    particle_old: vec3<f32>,
    particle_min_width: f32,
    particle_lifetime: vec2<f32>,
    particle_size: vec2<f32>,
    particle_round: f32,
    particle_step_rate: f32,
    particle_display_rate: f32,
}

var<storage> objects: array<Object>;
var<storage> materials: array<Behavior>;
var<storage> emitters: Emitters;
var<storage, read_write> particles: array<Particle>;

fn emitter_of(slot: u32) -> Emitter {
    var low = 0u;
    var high = emitters.count;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if emitters.list[middle].first_slot <= slot {
            low = middle;
        } else {
            high = middle;
        }
    }
    return emitters.list[low];
}

fn shown_time(display_rate: f32) -> Instant {
#ifdef SNAP
    if display_rate > 0.0 {
        return stepped(now(), display_rate);
    }
#endif
    return now();
}

fn random_triple(seed: vec2<i32>) -> vec3<f32> {
    return vec3(hash_cell(seed), hash_cell(seed + vec2(0, 1)), hash_cell(seed + vec2(0, 2)));
}

fn point_in_ball(random: vec3<f32>) -> vec3<f32> {
    let up = 2.0 * random.x - 1.0;
    let around = sqrt(1.0 - up * up) * vec2(cos(2.0 * PI * random.y), sin(2.0 * PI * random.y));
    return vec3(around.x, up, around.y) * pow(random.z, 1.0 / 3.0);
}

fn particle_of(object: Object, index: u32) -> Particle {
    let kind = materials[object.material];
    let longest = max(max(kind.particle_lifetime.x, kind.particle_lifetime.y), 1e-3);
    let rate = clamp(kind.particle_step_rate, 1e-3, MOST_STEPS / longest);

    // A slot gives birth once in each longest life, and an emitter's slots take turns.
    let cycle = i32(max(round(longest * rate), 1.0));
    let turn = i32(f32(cycle) * f32(index) / floor(kind.particle_count));
    let tick = travel(earlier(shown_time(kind.particle_display_rate), -TICK_MARGIN / rate), rate).whole;
    let generation = (tick + turn - select(0, cycle - 1, tick + turn < 0)) / cycle;
    let birth = generation * cycle - turn;
    let steps = f32(tick - birth);

    let seed = vec2(i32(object.id * 65537u + index), generation * 8);
    let life = max(round(mix(kind.particle_lifetime.x, kind.particle_lifetime.y, hash_cell(seed)) * rate), 1.0);
    if steps >= life {
        return Particle(vec3(0.0), -1.0, vec3(0.0), 0.0, 0.0);
    }
    var position = object.world_from_object * vec4(random_triple(seed + vec2(0, 1)) - 0.5, 1.0);
    var velocity = kind.particle_velocity + kind.particle_spread * point_in_ball(random_triple(seed + vec2(0, 4)));
    let born_at = phase(Instant(birth, 0.0), EDDY_RATE / rate) / EDDY_RATE;
    for (var left = min(steps, MOST_STEPS); left > 0.0; left -= 1.0) {
        let air = eddies(position, born_at + (steps - left) / rate) * kind.particle_swirl;
        velocity = mix(air, velocity, exp(-kind.particle_drag / rate)) + kind.particle_gravity / rate;
        position += velocity / rate;
    }

    let spent = steps / life;
    let later = select(kind.particle_middle, kind.particle_old, 3.0 * steps >= 2.0 * life);
    let color = select(kind.particle_young, later, 3.0 * steps >= life);
    let size = max(mix(kind.particle_size.x, kind.particle_size.y, spent), 0.0);
    return Particle(position, size, color, kind.particle_min_width, kind.particle_round);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < emitters.slots {
        let emitter = emitter_of(id.x);
        particles[id.x] = particle_of(objects[emitter.object], id.x - emitter.first_slot);
    }
}
