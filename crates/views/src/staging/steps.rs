//! Turning in steps, as a sprite sheet with a few directions does.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Mat3A, UVec3, Vec3};

/// Rounds a transform's angles around X, Y and Z to whole steps.
pub(crate) fn stepped_rotation(world: Affine3A, steps: UVec3) -> Affine3A {
    if steps == UVec3::ZERO || !world.matrix3.determinant().is_normal() {
        return world;
    }
    let (scale, rotation, _) = world.to_scale_rotation_translation();
    let (yaw, pitch, roll) = rotation.normalize().to_euler(EulerRot::YXZ);
    // Both sets of angles mean this rotation, but they round differently. The smaller is the one
    // that an author would write.
    let (usual, flipped) = ([yaw, pitch, roll], [yaw + PI, PI - pitch, roll + PI]);
    let from_zero = |angle: f32| ((angle + PI).rem_euclid(TAU) - PI).abs();
    let size = |angles: [f32; 3]| angles.map(from_zero).iter().sum::<f32>();
    let [yaw, pitch, roll] = if size(flipped) < size(usual) - 1e-4 { flipped } else { usual };
    let [yaw, pitch, roll] = [(yaw, steps.y), (pitch, steps.x), (roll, steps.z)].map(step);
    let turn = Mat3A::from_euler(EulerRot::YXZ, yaw, pitch, roll);
    Affine3A { matrix3: turn * Mat3A::from_diagonal(without_noise(scale)), ..world }
}

fn step((angle, steps): (f32, u32)) -> f32 {
    match steps as f32 {
        0.0 => angle,
        steps => (angle / TAU * steps + 1e-4).round().rem_euclid(steps) / steps * TAU,
    }
}

/// A scale that is read back from a turning matrix wavers in its last bits.
fn without_noise(scale: Vec3) -> Vec3 {
    scale.map(|it| f32::from_bits((it.to_bits() + 0x80) & !0xff))
}
