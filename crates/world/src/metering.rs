//! Bringing models' lights into range. glTF gives them in lux and candela, which exporters fill
//! with anything from 1 to the 100,000 of real sunlight, and it says nothing of exposure.

use std::{ops::RangeInclusive, sync::Arc};

use framewright_model::{LightKind, Mesh, Topology};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::{
    animation::Pose,
    camera::{Camera, Projection, upright_axes},
    light::Light,
    lights::Lights,
    objects::Objects,
};

/// The picture is sampled on a grid of this many points a side.
const GRID: usize = 32;
const ASPECT: f32 = 16.0 / 9.0;
/// The irradiance that the well-lit parts of the picture are brought to.
const WELL_LIT: f32 = 2.0;
/// What is left as it is: in a model on its own, and in a scene that someone has put together.
const FINE_ALONE: RangeInclusive<f32> = 0.25..=10.0;
const FINE_IN_A_SCENE: RangeInclusive<f32> = 0.0..=50.0;

/// Keeps a surface from shading itself, as a share of its distance from the origin.
const SHADOW_BIAS: f32 = 1e-3;
/// While clips play, light is measured at this many moments of the longest.
const MOMENTS: u32 = 8;

/// The nearest surface at one point of the grid.
#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    normal: Vec3,
}

/// The world at one moment, as far as its models' lights go.
#[derive(Default)]
struct Moment {
    meshes: Vec<(Arc<Mesh>, Affine3A)>,
    /// In the world's space.
    lights: Vec<Light>,
    /// The seconds that the longest clip now playing takes.
    longest_clip: f64,
}

/// `None` if no model has lights.
pub(crate) fn gain(
    objects: &Objects,
    lights: &Lights,
    camera: &Camera,
    is_lone_model: bool,
) -> Option<f32> {
    let now = Some(Moment::of(objects, objects.time)).filter(|now| !now.lights.is_empty())?;
    let has_own_sun = lights.iter().any(|(_, entry)| entry.light.is_shadowing_sun());
    // A dawn, or a lamp that flies in, must not be exposed for its first frame.
    let later = (1..MOMENTS).filter(|_| now.longest_clip > 0.0).map(|moment| {
        // Short of the end, where a clip starts again.
        let share = 0.99 * f64::from(moment) / f64::from(MOMENTS - 1);
        Moment::of(objects, objects.time + share * now.longest_clip)
            .light_level(camera, has_own_sun)
    });
    let level = later.chain([now.light_level(camera, has_own_sun)]).flatten().reduce(f32::max);
    let fine = if is_lone_model { FINE_ALONE } else { FINE_IN_A_SCENE };
    Some(level.filter(|level| !fine.contains(level)).map_or(1.0, |level| WELL_LIT / level))
}

impl Moment {
    fn of(objects: &Objects, time: f64) -> Self {
        let mut moment = Self::default();
        objects.visit(&objects.roots(), time, |placed| {
            let Some(model) = placed.object.model() else { return };
            let weights = placed.pose.map_or(&model.weights, |pose| &pose.weights);
            moment.lights.extend(model.lights.iter().map(|own| {
                let space = placed.space(Some(own.node));
                let direction = space.transform_vector3(Vec3::NEG_Z).normalize_or(Vec3::NEG_Z);
                let (position, direction) = (space.translation.into(), direction.into());
                Light { position, direction, ..Light::of_model(&own.posed(model, weights), 1.0) }
            }));
            let playback = placed.object.playing.playback;
            let seconds =
                playback.map(|it| f64::from(model.clips[it.clip].duration) / it.speed.abs());
            moment.longest_clip =
                seconds.filter(|it| it.is_normal()).unwrap_or(0.0).max(moment.longest_clip);
            for (index, part) in model.parts.iter().enumerate() {
                let mesh = &part.geometry.mesh;
                let is_shown = !placed.object.is_invisible && model.shows(part.switch, weights);
                if is_shown && mesh.topology == Topology::Triangles {
                    let (place, _) = Pose::part(placed.pose, model, index);
                    moment.meshes.push((mesh.clone(), placed.world * place));
                }
            }
        });
        // The brightest sun casts the shadows.
        moment.lights.sort_by_key(|it| (it.kind != LightKind::Sun, !it.intensity.to_bits()));
        moment
    }

    fn placed_meshes(&self) -> impl Iterator<Item = (&Mesh, Affine3A)> {
        self.meshes.iter().map(|(mesh, place)| (&**mesh, *place))
    }

    /// The irradiance that a tenth of the lit samples exceed, unless a few are far brighter.
    fn light_level(&self, camera: &Camera, has_own_sun: bool) -> Option<f32> {
        let world_from_view =
            Affine3A::from_mat3_translation(camera.axes(), camera.position.into());
        let mut samples = vec![None; GRID * GRID];
        for (mesh, place) in self.placed_meshes() {
            rasterize(mesh, world_from_view.inverse() * place, camera, &mut samples);
        }
        let in_world = |it: Sample| Sample {
            position: world_from_view.transform_point3(it.position),
            normal: world_from_view.transform_vector3(it.normal),
        };
        let samples: Vec<_> = samples.into_iter().flatten().map(in_world).collect();
        let casting = self.lights.first().filter(|it| it.is_shadowing_sun() && !has_own_sun);
        let shaded = casting.map(|it| shaded(&samples, it.direction.into(), self.placed_meshes()));
        let lit = |shaded: Option<&Vec<bool>>| -> Vec<f32> {
            let is_shaded = |index: usize| shaded.is_some_and(|shaded| shaded[index]);
            let levels =
                samples.iter().enumerate().map(|(at, it)| self.irradiance(it, is_shaded(at)));
            levels.filter(|level| level.is_normal()).collect()
        };
        // With nothing lit, the sun may still fall between the samples.
        let mut lit =
            Some(lit(shaded.as_ref())).filter(|it| !it.is_empty()).unwrap_or_else(|| lit(None));
        lit.sort_by(f32::total_cmp);
        let quantile = |share: f32| lit.get((lit.len() as f32 * share) as usize).copied();
        Some(quantile(0.9)?.max(quantile(0.99)? / 4.0))
    }

    fn irradiance(&self, &Sample { position: at, normal }: &Sample, is_shaded: bool) -> f32 {
        // The sun that casts shadows is the first light.
        let shares = self.lights.iter().skip(is_shaded.into()).map(|light| {
            let [position, direction] = [light.position, light.direction].map(Vec3::from);
            let strength = light.strength();
            let (to_light, distance) = (position - at).normalize_and_length();
            match light.kind {
                LightKind::Sun => strength * normal.dot(-direction).max(0.0),
                LightKind::Spot
                    if direction.dot(-to_light) < light.outer_angle.to_radians().cos() =>
                {
                    0.0
                }
                _ => {
                    let window = (1.0 - (distance / light.reach()).powi(4)).max(0.0);
                    strength * normal.dot(to_light).max(0.0) * (window / distance).powi(2)
                }
            }
        });
        shares.sum()
    }
}

/// Rasterises a mesh into the grid.
fn rasterize(
    mesh: &Mesh,
    view_from_mesh: Affine3A,
    camera: &Camera,
    samples: &mut [Option<Sample>],
) {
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

/// For each sample, whether something stands between it and a sun.
fn shaded<'a>(
    samples: &[Sample],
    direction: Vec3,
    meshes: impl Iterator<Item = (&'a Mesh, Affine3A)>,
) -> Vec<bool> {
    let sun_from_world = Affine3A::from_mat3(upright_axes(direction).transpose());
    let points: Vec<Vec3> =
        samples.iter().map(|it| sun_from_world.transform_point3(it.position)).collect();
    let mut by_x: Vec<usize> = (0..points.len()).collect();
    by_x.sort_by(|&one, &other| points[one].x.total_cmp(&points[other].x));
    let mut shaded = vec![false; points.len()];
    for (mesh, place) in meshes {
        let sun_from_mesh = sun_from_world * place;
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners @ [a, b, c] = triangle
                .map(|at| sun_from_mesh.transform_point3(mesh.positions[at as usize].into()));
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let first = by_x.partition_point(|&at| points[at].x < low.x);
            for &at in by_x[first..].iter().take_while(|&&at| points[at].x <= high.x) {
                let point = points[at];
                let clear = point.z + SHADOW_BIAS * (1.0 + point.length());
                shaded[at] |= (low.y..=high.y).contains(&point.y)
                    && hit(corners, point, Vec3::Z).is_some_and(|it| it.position.z > clear);
            }
        }
    }
    shaded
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
