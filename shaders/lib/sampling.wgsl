// Random numbers and directions, for estimates that add up over frames.

#import framewright::math::PI

var<private> random_state: u32;

// O'Neill's permuted congruential generator.
fn scramble(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let bits = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (bits >> 22u) ^ bits;
}

fn seed_random(pixel: vec2<u32>, frame_index: u32) {
    random_state = scramble(pixel.x + scramble(pixel.y + scramble(frame_index)));
}

// From 0 up to 1.
fn random() -> f32 {
    random_state += 0x9e3779b9u;
    return f32(scramble(random_state) >> 8u) / 16777216.0;
}

fn random_pair() -> vec2<f32> {
    return vec2(random(), random());
}

// Axes whose third is `normal`, after Duff and others.
fn axes_around(normal: vec3<f32>) -> mat3x3<f32> {
    let side = select(-1.0, 1.0, normal.z >= 0.0);
    let a = -1.0 / (side + normal.z);
    let b = normal.x * normal.y * a;
    return mat3x3(
        vec3(1.0 + side * normal.x * normal.x * a, side * b, -side * normal.x),
        vec3(b, side + normal.y * normal.y * a, -normal.y),
        normal,
    );
}

// A direction whose likelihood is its cosine with `normal`, over pi.
fn cosine_direction(normal: vec3<f32>, chance: vec2<f32>) -> vec3<f32> {
    let angle = 2.0 * PI * chance.x;
    return axes_around(normal) * vec3(sqrt(chance.y) * vec2(cos(angle), sin(angle)), sqrt(1.0 - chance.y));
}

// A point just off a surface, from which a ray cannot hit that by rounding.
fn lifted(position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let size = abs(position);
    return position + normal * (1e-4 + 2e-6 * max(size.x, max(size.y, size.z)));
}
