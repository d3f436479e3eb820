// A bank of cloud, as a volume that is the same in front of its plane as behind. As in a volumetric
// model, a weather map and a height profile give its outline, and cellular noise makes it billow.
// Lengths are in puffs.

#import "backdrop.wgsl"::{strip_hash, strip_noise}
#import framewright::math::square

// In a full turn.
const PUFFS: i32 = 64;
// No cloud reaches farther than this above its bank's level.
const TALLEST: f32 = 3.0;
// Nor does one that floats reach farther below.
const DEEPEST: f32 = 0.4;

struct Bank {
    seed: i32,
    cover: f32,
    age: f32,       // how far the fine billows have slid across the coarse ones
    floats: bool,   // separate clouds with flat bases, in place of a sea
}

// 1 at the middle of each round lobe, and about 0 in the creases between them.
fn billow(position: vec2<f32>, cells: i32, seed: i32) -> f32 {
    var nearest = 1.0;
    for (var corner = 0; corner < 4; corner++) {
        // Every other column of cells is slid up, so that the lobes form no rows.
        let column = floor(position.x - 0.5) + f32(corner & 1);
        let slid = vec2(position.x, position.y + fract(column / 2.0));
        let cell = vec2(column, floor(slid.y - 0.5) + f32(corner >> 1u));
        let random = strip_hash(vec2<i32>(cell), cells, seed);
        let offset = cell + 0.2 + 0.6 * vec2(random, fract(random * 256.0)) - slid;
        nearest = min(nearest, 2.0 * dot(offset, offset));
    }
    return 1.0 - nearest;
}

// Lobes on lobes, from about -0.4 to 0.4.
fn relief(bank: Bank, position: vec2<f32>) -> f32 {
    let coarse = billow(position * vec2(1.0, 1.3), PUFFS, bank.seed + 2);
    let middle = billow(position * vec2(2.0, 2.6) + vec2(0.0, -bank.age), PUFFS * 2, bank.seed + 3);
    let fine = billow(position * vec2(4.0, 5.0) + vec2(bank.age, -bank.age), PUFFS * 4, bank.seed + 4);
    return 0.46 * coarse + 0.23 * middle + 0.085 * fine - 0.4;
}

// How far a point lies under the bank's smooth top.
fn under_top(bank: Bank, position: vec2<f32>) -> f32 {
    let broad = strip_noise(vec2(position.x / 4.0, 0.0), PUFFS / 4, bank.seed);
    let narrow = strip_noise(vec2(position.x / 2.0, 0.0), PUFFS / 2, bank.seed + 1);
    let weather = mix(broad, narrow, 0.35);
    if bank.floats {
        return 2.6 * (weather - 0.98 + 0.75 * bank.cover) - position.y * 1.3;
    }
    return 2.4 * weather * weather + 1.2 * bank.cover - 1.3 - position.y;
}

// How far the cloud bulges from its plane.
fn half_thickness(bank: Bank, position: vec2<f32>) -> f32 {
    if position.y > TALLEST || (bank.floats && position.y < -DEEPEST) {
        return 0.0;
    }
    let base = select(0.0, 30.0 * square(max(0.08 - position.y, 0.0)), bank.floats);
    // Falling off faster outside keeps lobes from breaking loose.
    let under = under_top(bank, position) - base;
    let inside = min(under, 2.0 * under);
    if inside < -0.4 {
        return 0.0;
    }
    return sqrt(max(inside + relief(bank, position), 0.0));
}
