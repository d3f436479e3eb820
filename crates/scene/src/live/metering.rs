//! Bringing models' lights into range. glTF gives them in lux and candela, which exporters fill
//! with anything from 1 to the 100,000 of real sunlight, and it says nothing of exposure.

use std::ops::RangeInclusive;

use framewright_model::{LightKind, Mesh, Topology};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::Scene;
use crate::{Camera, Projection};

/// The picture is sampled on a grid of this many points a side.
const GRID: usize = 32;
const ASPECT: f32 = 16.0 / 9.0;
/// The irradiance that the well-lit parts of the picture are brought to.
const WELL_LIT: f32 = 2.0;
/// What is left as it is: in a model on its own, and in a scene that someone has put together.
const FINE_ALONE: RangeInclusive<f32> = 0.25..=10.0;
const FINE_IN_A_SCENE: RangeInclusive<f32> = 0.0..=50.0;

/// The nearest surface at one point of the grid, in view space.
#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    normal: Vec3,
}

impl Scene {
    /// Gives all lights of models one gain, by the light that falls on what the camera sees.
    pub(super) fn meter_lights(&mut self) {
        if !self.lights.awaits_metering() {
            return;
        }
        let fine = if self.description.is_lone_model { FINE_ALONE } else { FINE_IN_A_SCENE };
        // A scene that sets the exposure has allowed for its lights already.
        let is_exposed = self.description.param_names().iter().any(|name| name == "exposure");
        let level = (!is_exposed).then(|| self.light_level()).flatten();
        let gain = level.filter(|level| !fine.contains(level)).map_or(1.0, |it| WELL_LIT / it);
        self.lights.set_gain(gain);
        self.catalog.dim_emission(gain, &mut self.data.materials);
    }

    /// The irradiance that a tenth of the lit samples exceed, unless a few are far brighter.
    fn light_level(&self) -> Option<f32> {
        let camera = self.camera();
        let world_from_view =
            Affine3A::from_mat3_translation(camera.axes(), camera.position.into());
        let mut samples = vec![None; GRID * GRID];
        for slot in self.objects.slots.iter().filter(|slot| !slot.object.hidden) {
            let Some(model) = &slot.object.model else { continue };
            for part in &model.parts {
                let view_from_mesh =
                    world_from_view.inverse() * slot.world * model.nodes.transform(part);
                sample(&part.geometry.mesh, view_from_mesh, &camera, &mut samples);
            }
        }
        let lit = samples.into_iter().flatten().map(|Sample { position, normal }| {
            let position = world_from_view.transform_point3(position);
            self.irradiance(position, world_from_view.transform_vector3(normal))
        });
        let mut lit: Vec<f32> = lit.filter(|level| level.is_normal()).collect();
        lit.sort_by(f32::total_cmp);
        let quantile = |share: f32| lit.get((lit.len() as f32 * share) as usize).copied();
        Some(quantile(0.9)?.max(quantile(0.99)? / 4.0))
    }

    fn irradiance(&self, at: Vec3, normal: Vec3) -> f32 {
        let metered = self.lights.iter().filter(|(light, ..)| light.is_metered);
        let shares = metered.map(|(light, position, direction)| {
            let strength = light.intensity * Vec3::from(light.color).max_element();
            let (to_light, distance) = (position - at).normalize_and_length();
            match light.kind {
                LightKind::Sun => strength * normal.dot(-direction).max(0.0),
                LightKind::Spot if direction.dot(-to_light) < light.cone[1].cos() => 0.0,
                _ => {
                    let window = (1.0 - (distance / light.range()).powi(4)).max(0.0);
                    strength * normal.dot(to_light).max(0.0) * (window / distance).powi(2)
                }
            }
        });
        shares.sum()
    }
}

/// Rasterises a mesh into the grid.
fn sample(mesh: &Mesh, view_from_mesh: Affine3A, camera: &Camera, samples: &mut [Option<Sample>]) {
    if mesh.topology != Topology::Triangles {
        return;
    }
    let (half_height, in_perspective) = match camera.projection {
        Projection::Perspective { fov } => ((fov.to_radians() / 2.0).tan(), true),
        Projection::Orthographic { height } => (height / 2.0, false),
    };
    let step = Vec2::new(ASPECT, 1.0) * 2.0 * half_height / GRID as f32;
    let middle = (GRID - 1) as f32 / 2.0;
    let in_grid = |at: Vec3| at.xy() / if in_perspective { -at.z } else { 1.0 } / step + middle;
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners =
            triangle.map(|at| view_from_mesh.transform_point3(mesh.positions[at as usize].into()));
        let (low, high) = match corners.iter().filter(|at| -at.z > camera.near).count() {
            0 => continue,
            3 => {
                let [a, b, c] = corners.map(in_grid);
                (a.min(b).min(c).ceil(), a.max(b).max(c).floor() + 1.0)
            }
            _ => (Vec2::ZERO, Vec2::INFINITY),
        };
        let span = |low: f32, high: f32| low as usize..(high as usize).min(GRID);
        for (x, y) in span(low.y, high.y).flat_map(|y| span(low.x, high.x).map(move |x| (x, y))) {
            let across = (Vec2::new(x as f32, y as f32) - middle) * step;
            let (start, heading) = match in_perspective {
                true => (Vec3::ZERO, across.extend(-1.0)),
                false => (across.extend(0.0), Vec3::NEG_Z),
            };
            let nearest = &mut samples[y * GRID + x];
            let farthest = nearest.map_or(camera.far, |it| -it.position.z);
            let is_nearer = |hit: &Sample| (camera.near..farthest).contains(&-hit.position.z);
            *nearest = hit(corners, start, heading).filter(is_nearer).or(*nearest);
        }
    }
}

/// Where a ray meets a triangle, with the normal of the side that it meets.
fn hit([a, b, c]: [Vec3; 3], start: Vec3, heading: Vec3) -> Option<Sample> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    let position = start + heading * (a - start).dot(normal) / heading.dot(normal);
    let is_within =
        |(from, to): (Vec3, Vec3)| (to - from).cross(position - from).dot(normal) >= 0.0;
    let is_hit = [(a, b), (b, c), (c, a)].into_iter().all(is_within);
    is_hit.then(|| Sample { position, normal: normal * -heading.dot(normal).signum() })
}
