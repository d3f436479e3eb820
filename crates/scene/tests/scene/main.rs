//! Tests of the scene crate, through its API, on tiny files made here.

mod assets;
mod clips;
mod copies;
mod curves;
mod drawing;
mod game;
mod gltf;
mod harness;
mod host;
mod keys;
mod language;
mod maps;
mod motion;
mod sprites;
mod views;
mod worlds;

use std::{path::Path, sync::Arc};

use framewright_model::{
    DrawFilter, DrawList, DrawRequest, Queue, Sort, Table, Tick, ViewKind, ViewSpec,
};
use framewright_scene::{SceneDescription, Scenes};
use framewright_source::{Diagnostics, Files};
use framewright_views::{CameraChoice, Views, draw_lists};
use glam::{Mat4, Vec3};

use self::harness::{Scene, a_box};

const SCENE: &str = "/in-memory/scene.toml";

fn load(files: &Files) -> Result<Arc<SceneDescription>, Diagnostics> {
    Scenes::default().load(files, Path::new(SCENE))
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
    ViewSpec::new(name, size, kind)
}

/// A 16:9 camera view, and after it a square one of each further kind.
fn specs(kinds: impl IntoIterator<Item = ViewKind>) -> Vec<ViewSpec> {
    let further = kinds.into_iter().enumerate();
    let further = further.map(|(index, kind)| spec(&format!("view{index}"), [512, 512], kind));
    [spec("camera", [160, 90], ViewKind::plain_camera(None))].into_iter().chain(further).collect()
}

fn views_of(scene: &Scene, kinds: impl IntoIterator<Item = ViewKind>) -> Views {
    let mut views = Views::default();
    views.update(&specs(kinds), &scene.stage, tick(0.0));
    views
}

/// Each light's first element in a view that has room for all of them.
fn shadow_views(scene: &mut Scene) -> Vec<f32> {
    let views = views_of(scene, [ViewKind::Lights { count: 16, crop: false }]);
    scene.stage.assign_shadow_views(views.shadowed_lamps());
    column(&scene.data().lights, "shadow_view")
}

/// All that the camera sees.
fn drawn(scene: &Scene) -> DrawList {
    let queues = vec![Queue::Opaque, Queue::Cutout, Queue::Blended];
    let filter = DrawFilter::of(queues, Sort::Batched);
    let request = DrawRequest { view: 0, element: 0, filter: filter.into(), repair: None };
    draw_lists(&scene.stage, &views_of(scene, []), &[request]).remove(0)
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

/// The scene's text with `sheet.png`, which is 64x32: eight frames of 16x16.
fn sprite_files(text: &str) -> Files {
    files(text).with_content("sheet.png", &png(64, 32, &[[255; 4]; 64 * 32]))
}

/// Which of the frames of `sheet.png` a row shows, and whether it is mirrored.
fn shown(scene: &Scene, row: usize) -> (u32, bool) {
    let &[u, v, width, height] = cell(&scene.data().objects, "uv_rect", row) else { panic!() };
    let (column, line) = ((u + width / 2.0) * 4.0, (v + height / 2.0) * 2.0);
    (line as u32 * 4 + column as u32, width < 0.0)
}

/// The lower left and upper right corners of a row's quad.
#[track_caller]
fn assert_corners(scene: &Scene, row: usize, low: [f32; 3], high: [f32; 3]) {
    let world = matrix(&scene.data().objects, "world_from_object", row);
    assert_near(world.transform_point3(Vec3::ZERO), low);
    assert_near(world.transform_point3(Vec3::new(1.0, 1.0, 0.0)), high);
}

/// What a view's first element draws of all queues, when it asks for these tags.
fn drawn_by(scene: &Scene, views: &Views, view: usize, tags: &[&str], sort: Sort) -> DrawList {
    let queues = vec![Queue::Opaque, Queue::Cutout, Queue::Blended];
    let tags = tags.iter().map(|&tag| tag.to_owned()).collect();
    let filter = DrawFilter { tags, ..DrawFilter::of(queues, sort) }.into();
    draw_lists(&scene.stage, views, &[DrawRequest { view, element: 0, filter, repair: None }])
        .remove(0)
}

/// An error that names the last line of a scene with `sheet.png`.
#[track_caller]
fn assert_last_line_refused(text: &str, wanted: &str) {
    assert_refused(&sprite_files(text), wanted);
    assert_refused(&sprite_files(text), &format!("scene.toml:{}:", text.lines().count()));
}
