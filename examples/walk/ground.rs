//! Where one can stand in the village. Framewright only draws, so this is the game's to know.

use std::ops::RangeInclusive;

/// A rectangle of ground, as its stretch along X and along Z, in metres.
type Area = [RangeInclusive<f32>; 2];
/// The ground's height at X and Z.
type Height = fn(f32, f32) -> f32;

const FLOORS: [(Area, Height); 5] = [
    // The square, the bridge and the far bank.
    ([-12.6..=2.4, -4.5..=4.2], |_, _| 0.0),
    ([2.4..=8.6, -0.3..=1.3], |x, _| (1.0 - 0.4 * (x - 5.5).abs()).clamp(0.0, 0.6)),
    ([8.6..=12.8, -1.8..=2.9], |_, _| 0.0),
    // The stairs and the terrace.
    ([-2.1..=0.3, -8.9..=-4.5], |_, z| ((-4.3 - z) / 1.5).min(2.4)),
    ([-6.0..=2.0, -11.4..=-8.9], |_, _| 2.4),
];

/// The inn, the stall and the brazier.
const OBSTACLES: [Area; 3] =
    [[-12.0..=-2.7, -4.5..=-2.6], [-10.6..=-6.8, -0.2..=2.2], [-4.8..=-3.8, 0.8..=1.7]];

/// Where a step from `place` ends: at `place` itself, if the way is barred.
pub fn step(place: [f32; 3], [along_x, along_z]: [f32; 2]) -> [f32; 3] {
    let (x, z) = (place[0] + along_x, place[2] + along_z);
    let is_under = |[xs, zs]: &Area| xs.contains(&x) && zs.contains(&z);
    match FLOORS.iter().find(|(area, _)| is_under(area)) {
        Some((_, height)) if !OBSTACLES.iter().any(is_under) => [x, height(x, z), z],
        _ => place,
    }
}
