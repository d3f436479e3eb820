//! Tests of the scene crate, through its API, on tiny files made here.

mod art;
mod assets;
mod clips;
mod copies;
mod drawing;
mod gltf;
mod host;
mod keys;
mod language;
mod motion;
mod views;

use std::{path::Path, sync::Arc};

use framewright_model::{
    DrawFilter, DrawList, DrawRequest, Queue, Sort, Table, Tick, ViewKind, ViewSpec,
};
use framewright_scene::{Assets, Scene, SceneDescription, Views};
use framewright_source::{Diagnostics, Files};
use glam::{Mat4, Vec3};

const SCENE: &str = "/in-memory/scene.toml";
const CAMERA: ViewKind = ViewKind::Camera {
    camera: None,
    snap: false,
    border: 0,
    jitter: 0,
    staging: framewright_model::Staging::NONE,
};

fn load(files: &Files) -> Result<Arc<SceneDescription>, Diagnostics> {
    Assets::default().load_scene(files, Path::new(SCENE))
}

fn files(text: &str) -> Files {
    Files::in_memory([("scene.toml", text)])
}

fn scene_from(files: &Files) -> Scene {
    Scene::new(load(files).unwrap_or_else(|errors| panic!("{errors}")))
}

fn scene(text: &str) -> Scene {
    scene_from(&files(text))
}

fn tick(time: f64) -> Tick {
    Tick { time, delta: 0.25, index: (time * 4.0) as u64 }
}

fn spec(name: &str, size: [u32; 2], kind: ViewKind) -> ViewSpec {
    ViewSpec { name: name.to_owned(), size, kind }
}

/// A 16:9 camera view, and after it a square one of each further kind.
fn specs(kinds: impl IntoIterator<Item = ViewKind>) -> Vec<ViewSpec> {
    let further = kinds.into_iter().enumerate();
    let further = further.map(|(index, kind)| spec(&format!("view{index}"), [512, 512], kind));
    [spec("camera", [160, 90], CAMERA)].into_iter().chain(further).collect()
}

fn views_of(scene: &Scene, kinds: impl IntoIterator<Item = ViewKind>) -> Views {
    let mut views = Views::default();
    views.update(&specs(kinds), scene, tick(0.0));
    views
}

/// All that the camera sees.
fn drawn(scene: &Scene) -> DrawList {
    let queues = vec![Queue::Opaque, Queue::Cutout, Queue::Blended];
    let filter = DrawFilter { queues, tags: vec![], without: vec![], sort: Sort::Batched };
    let request = DrawRequest { view: 0, element: 0, filter: filter.into() };
    scene.draw_lists(&[request], &views_of(scene, [])).remove(0)
}

#[track_caller]
fn assert_refused(files: &Files, wanted: &str) {
    let report = load(files).map(drop).expect_err(wanted).to_string();
    assert!(report.contains(wanted) && report.contains("scene.toml:"), "{report}");
}

fn cell<'a>(table: &'a Table, name: &str, row: usize) -> &'a [f32] {
    table.get(name, row).unwrap_or_else(|| panic!("row {row} has no `{name}`"))
}

fn column(table: &Table, name: &str) -> Vec<f32> {
    table.column(name).unwrap().values.clone()
}

fn vector(table: &Table, name: &str, row: usize) -> Vec3 {
    Vec3::from_slice(cell(table, name, row))
}

fn matrix(table: &Table, name: &str, row: usize) -> Mat4 {
    Mat4::from_cols_slice(cell(table, name, row))
}

/// Whether a point is within an element's picture and depth range.
fn shows(table: &Table, element: usize, point: Vec3) -> bool {
    let clip = matrix(table, "clip_from_world", element) * point.extend(1.0);
    clip.x.abs() <= clip.w && clip.y.abs() <= clip.w && (0.0..=clip.w).contains(&clip.z)
}

#[track_caller]
fn assert_near(found: impl Into<Vec3>, wanted: [f32; 3]) {
    let found = found.into();
    assert!(found.abs_diff_eq(wanted.into(), 1e-3), "{found} is not {wanted:?}");
}

/// Points spread evenly through the cube from -1 to 1.
fn scattered(count: u32) -> impl Iterator<Item = Vec3> {
    let step = Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5);
    (1..=count).map(move |index| (step * index as f32).fract() * 2.0 - 1.0)
}

fn png(width: u32, height: u32, texels: &[[u8; 4]]) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(width, height, texels.concat()).unwrap();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
