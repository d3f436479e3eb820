//! Walking among the scene's own triangles, which the renderer's ray cast finds.

use std::f32::consts::TAU;

use framewright::{ObjectId, Renderer, Result};

pub type Point = [f32; 3];

/// Metres that a body keeps from a wall. A longer stride could pass through one.
const RADIUS: f32 = 0.4;
/// What is lower than this is a step, and no obstacle.
const KNEE: f32 = 0.42;
/// A ring of rays feels for obstacles at each of these heights.
const FEELER_HEIGHTS: [f32; 3] = [KNEE, 0.88, 1.4];
const FEELERS: u8 = 12;

/// Where a stride along X and Z from `feet` ends. `own` is the walker's model.
pub fn walk(renderer: &Renderer, own: ObjectId, feet: Point, stride: [f32; 2]) -> Result<Point> {
    let [mut x, mut y, mut z] = [feet[0] + stride[0], feet[1], feet[2] + stride[1]];
    if let Some(depth) = distance(renderer, own, [x, y + KNEE, z], [0.0, -1.0, 0.0], f32::MAX)? {
        y += KNEE - depth;
    }
    // Each obstacle pushes the body back, so that it slides along walls and round pillars.
    for height in FEELER_HEIGHTS {
        for feeler in 0..FEELERS {
            let (sin, cos) = (TAU * f32::from(feeler) / f32::from(FEELERS)).sin_cos();
            let origin = [x, y + height, z];
            if let Some(gap) = distance(renderer, own, origin, [sin, 0.0, cos], RADIUS)? {
                x -= sin * (RADIUS - gap);
                z -= cos * (RADIUS - gap);
            }
        }
    }
    Ok([x, y, z])
}

/// Metres along a unit `direction` to the first surface within `reach` that is not part of `own`.
pub fn distance(
    renderer: &Renderer,
    own: ObjectId,
    origin: Point,
    direction: Point,
    reach: f32,
) -> Result<Option<f32>> {
    let mut travelled = 0.0_f32;
    while travelled < reach {
        let start: Point = std::array::from_fn(|axis| origin[axis] + direction[axis] * travelled);
        let Some(hit) = renderer.cast_ray(start, direction)? else { break };
        travelled += hit.distance;
        if hit.object != Some(own) {
            return Ok((travelled < reach).then_some(travelled));
        }
        // Go on from just behind that surface.
        travelled += 0.01;
    }
    Ok(None)
}
