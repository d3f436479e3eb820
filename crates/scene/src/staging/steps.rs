//! Turning in steps, as a sprite sheet with a few directions does.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Mat3A, Quat, UVec3, Vec3};

/// The nearest transform whose angles around X, Y and Z are whole steps.
pub(crate) fn stepped_rotation(world: Affine3A, steps: UVec3) -> Affine3A {
    if steps == UVec3::ZERO || !world.matrix3.determinant().is_normal() {
        return world;
    }
    let (scale, rotation, _) = world.to_scale_rotation_translation();
    let (yaw, pitch, roll) = rotation.normalize().to_euler(EulerRot::YXZ);
    let stepped = |[pitch, yaw, roll]: [f32; 3]| {
        let [yaw, pitch, roll] = [(yaw, steps.y), (pitch, steps.x), (roll, steps.z)].map(step);
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    };
    // Both sets of angles mean one rotation, but they round differently.
    let [usual, flipped] = [[pitch, yaw, roll], [PI - pitch, yaw + PI, roll + PI]].map(stepped);
    let is_nearer = flipped.dot(rotation).abs() > usual.dot(rotation).abs() + 1e-5;
    let turn = Mat3A::from_quat(if is_nearer { flipped } else { usual });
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
