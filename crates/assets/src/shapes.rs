//! The built-in shapes. Each fits a cube one unit across, around the origin.

use std::{
    collections::HashMap,
    f32::consts::{FRAC_PI_2, PI, TAU},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use framewright_model::{Attributes, Mesh, fresh_revision};
use framewright_source::Diagnostic;
use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::Model;

/// Steps in a full turn around the Y axis.
const SEGMENTS: u32 = 48;
const TUBE_RADIUS: f32 = 0.125;
const CAPSULE_RADIUS: f32 = 0.25;

/// A built-in mesh, centred and one unit across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A cube, 1 x 1 x 1.
    Box,
    /// A square, 1 x 1, facing up.
    Plane,
    /// A sphere, 1 across.
    Sphere,
    /// An upright cylinder with closed ends, 1 across and 1 tall.
    Cylinder,
    /// A cone that points up, 1 across and 1 tall.
    Cone,
    /// A ring lying flat, 1 across and 0.25 thick.
    Torus,
    /// An upright capsule, 0.5 across and 1 tall.
    Capsule,
}

/// A point of an outline that is turned around the Y axis; x is the distance from that axis.
#[derive(Clone, Copy)]
struct OutlinePoint {
    position: Vec2,
    normal: Vec2,
}

impl Shape {
    /// The same one each time, so that all that have the shape share a mesh.
    pub fn model(self) -> Arc<Model> {
        static MODELS: LazyLock<Mutex<HashMap<Shape, Arc<Model>>>> = LazyLock::new(Mutex::default);
        let mut models = MODELS.lock().unwrap_or_else(PoisonError::into_inner);
        models.entry(self).or_insert_with(|| Arc::new(Model::of_mesh(self.mesh()))).clone()
    }

    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let all = [
            Self::Box,
            Self::Plane,
            Self::Sphere,
            Self::Cylinder,
            Self::Cone,
            Self::Torus,
            Self::Capsule,
        ];
        let names = all.map(|shape| format!("{shape:?}").to_lowercase());
        let found = names.iter().position(|own| own.eq_ignore_ascii_case(name));
        found.map(|index| all[index]).ok_or_else(|| {
            Diagnostic::error(format!("there is no shape named `{name}`")).choices(name, names)
        })
    }

    pub fn mesh(self) -> Mesh {
        let mut mesh = Mesh { revision: fresh_revision(), ..Mesh::default() };
        match self {
            Self::Box => add_box(&mut mesh),
            Self::Plane => add_square(&mut mesh, Vec3::ZERO, Vec3::Y, Vec3::X),
            Self::Sphere => add_lathe(&mut mesh, &arc(Vec2::ZERO, 0.5, 0.0, PI, 24)),
            Self::Cylinder => {
                add_lathe(&mut mesh, &line(Vec2::new(0.5, 0.5), Vec2::new(0.5, -0.5)));
                add_disc(&mut mesh, 1.0);
                add_disc(&mut mesh, -1.0);
            }
            Self::Cone => {
                add_lathe(&mut mesh, &line(Vec2::new(0.0, 0.5), Vec2::new(0.5, -0.5)));
                add_disc(&mut mesh, -1.0);
            }
            Self::Torus => {
                let center = Vec2::new(0.5 - TUBE_RADIUS, 0.0);
                add_lathe(&mut mesh, &arc(center, TUBE_RADIUS, -FRAC_PI_2, TAU, 24));
            }
            Self::Capsule => {
                let center = Vec2::new(0.0, 0.5 - CAPSULE_RADIUS);
                let top = arc(center, CAPSULE_RADIUS, 0.0, FRAC_PI_2, 12);
                let bottom = arc(-center, CAPSULE_RADIUS, FRAC_PI_2, FRAC_PI_2, 12);
                add_lathe(&mut mesh, &[top, bottom].concat());
            }
        }
        mesh
    }
}

fn add_vertex(mesh: &mut Mesh, position: Vec3, normal: Vec3, tangent: Vec3, uv: [f32; 2]) {
    mesh.positions.push(position.into());
    let (normal, tangent) = (normal.into(), tangent.extend(1.0).into());
    mesh.attributes.push(Attributes { normal, tangent, uv, second_uv: uv, color: [1.0; 4] });
}

/// The square from (0, 0) to (1, 1), facing +Z, that every sprite and tile is drawn on.
pub fn quad() -> Mesh {
    let mut mesh = Mesh { revision: fresh_revision(), ..Mesh::default() };
    add_square(&mut mesh, Vec3::new(0.5, 0.5, 0.0), Vec3::Z, Vec3::X);
    mesh
}

/// A flat shape that faces +Z, with a texture to each square metre. `None` unless it is simple.
pub fn polygon(outline: &[[f32; 2]]) -> Option<Mesh> {
    let indices = crate::art::triangulate(outline)?;
    let mut mesh = Mesh { revision: fresh_revision(), indices, ..Mesh::default() };
    for &[x, y] in outline {
        add_vertex(&mut mesh, Vec3::new(x, y, 0.0), Vec3::Z, Vec3::X, [x, -y]);
    }
    Some(mesh)
}

fn add_box(mesh: &mut Mesh) {
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        add_square(mesh, normal * 0.5, normal, Vec3::Y.cross(normal).normalize_or(Vec3::X));
    }
}

fn add_square(mesh: &mut Mesh, center: Vec3, normal: Vec3, right: Vec3) {
    let first = mesh.positions.len() as u32;
    let down = right.cross(normal);
    for [u, v] in [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]] {
        add_vertex(mesh, center + right * (u - 0.5) + down * (v - 0.5), normal, right, [u, v]);
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// Closes the top (`side` 1) or the bottom (-1), with a texture laid flat across it.
fn add_disc(mesh: &mut Mesh, side: f32) {
    let first = mesh.positions.len();
    let (center, rim) = (Vec2::new(0.0, side * 0.5), Vec2::new(0.5, side * 0.5));
    add_lathe(mesh, &if side > 0.0 { line(center, rim) } else { line(rim, center) });
    for (vertex, [x, _, z]) in mesh.attributes[first..].iter_mut().zip(&mesh.positions[first..]) {
        let uv = [x + 0.5, z * side + 0.5];
        *vertex = Attributes { tangent: [1.0, 0.0, 0.0, 1.0], uv, second_uv: uv, ..*vertex };
    }
}

fn line(start: Vec2, end: Vec2) -> [OutlinePoint; 2] {
    let normal = (end - start).perp().normalize();
    [start, end].map(|position| OutlinePoint { position, normal })
}

/// Angles run clockwise from straight up.
fn arc(center: Vec2, radius: f32, start: f32, sweep: f32, steps: u32) -> Vec<OutlinePoint> {
    let point = |step| {
        let normal = Vec2::from((start + sweep * step as f32 / steps as f32).sin_cos());
        OutlinePoint { position: center + normal * radius, normal }
    };
    (0..=steps).map(point).collect()
}

/// Turns an outline, which runs from top to bottom, around the Y axis. The seam is at the back.
fn add_lathe(mesh: &mut Mesh, outline: &[OutlinePoint]) {
    let step = |pair: &[OutlinePoint]| pair[0].position.distance(pair[1].position);
    let length: f32 = outline.windows(2).map(step).sum();
    let mut travelled = 0.0;
    add_ring(mesh, outline[0], 0.0);
    for pair in outline.windows(2) {
        travelled += step(pair);
        let lower = mesh.positions.len() as u32;
        add_ring(mesh, pair[1], travelled / length);
        let is_off_axis = |point: OutlinePoint| point.position.x > 1e-6;
        for below in lower..lower + SEGMENTS {
            let above = below - (SEGMENTS + 1);
            if is_off_axis(pair[1]) {
                mesh.indices.extend([above, below, below + 1]);
            }
            if is_off_axis(pair[0]) {
                mesh.indices.extend([above, below + 1, above + 1]);
            }
        }
    }
}

fn add_ring(mesh: &mut Mesh, point: OutlinePoint, v: f32) {
    for segment in 0..=SEGMENTS {
        // The last vertex repeats the first one's angle exactly, so that the seam has no crack.
        let (sin, cos) = (TAU * (segment % SEGMENTS) as f32 / SEGMENTS as f32 - PI).sin_cos();
        let turned = |flat: Vec2| Vec3::new(flat.x * sin, flat.y, flat.x * cos);
        let (tangent, uv) = (Vec3::new(cos, 0.0, -sin), [segment as f32 / SEGMENTS as f32, v]);
        add_vertex(mesh, turned(point.position), turned(point.normal), tangent, uv);
    }
}
