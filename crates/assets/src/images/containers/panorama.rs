//! Unwrapping a cube into the equirectangular panorama that an environment's map is.

use std::f32::consts::{PI, TAU};

use framewright_threads::prelude::*;
use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::{ColorType, DynamicImage};

use super::plain::picture;
use crate::images::{level::Level, mips::finite_floats};

/// Enough that a tiny cube's edges stay straight.
const LEAST_WIDTH: u32 = 64;
/// The most that every device allows.
const MOST_WIDTH: u32 = 8192;

/// The faces are +X, -X, +Y, -Y, +Z and -Z. The result keeps their kind of number.
pub(super) fn from_cube(faces: Vec<DynamicImage>) -> DynamicImage {
    let (side, color) = (faces[0].width(), faces[0].color());
    let level =
        |face| Level { width: side as usize, height: side as usize, texels: finite_floats(face) };
    let faces: Vec<_> = faces.into_iter().map(level).collect();
    let width = (4 * side).clamp(LEAST_WIDTH, MOST_WIDTH);
    let texel = |at: u32| {
        let turn = (((at % width) as f32 + 0.5) / width as f32 - 0.5) * TAU;
        let tilt = ((at / width) as f32 + 0.5) / (width / 2) as f32 * PI;
        let direction = vec3(tilt.sin() * turn.sin(), tilt.cos(), -tilt.sin() * turn.cos());
        let (face, uv) = face_toward(direction);
        bilinear(&faces[face], uv).to_array()
    };
    let texels = (0..width * width / 2).into_par_iter().map(texel).collect();
    let panorama = picture([width, width / 2], texels);
    match color {
        ColorType::Rgba8 => panorama.into_rgba8().into(),
        ColorType::Rgba16 => panorama.into_rgba16().into(),
        _ => panorama,
    }
}

/// As a GPU samples a cube.
fn face_toward(direction: Vec3) -> (usize, Vec2) {
    let (axis, Vec3 { x, y, z }) = (direction.abs().max_position(), direction);
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let across = [vec2(-z, -y), vec2(z, -y), vec2(x, z), vec2(x, -z), vec2(x, -y), vec2(-x, -y)];
    (face, across[face] / direction[axis].abs() * 0.5 + 0.5)
}

fn bilinear(face: &Level<[f32; 4]>, uv: Vec2) -> Vec4 {
    let at = (uv * face.width as f32 - 0.5).max(Vec2::ZERO);
    let texel = |right: usize, down: usize| {
        let [x, y] = [at.x as usize + right, at.y as usize + down].map(|it| it.min(face.width - 1));
        Vec4::from(face.at(x, y))
    };
    let row = |down| texel(0, down).lerp(texel(1, down), at.x.fract());
    row(0).lerp(row(1), at.y.fract())
}
