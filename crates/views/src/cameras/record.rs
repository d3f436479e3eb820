//! Writing a view's cameras into its table, and remembering them for the next frame.

use framewright_model::{
    CameraKeys, Frustum, Table, ViewElement, ViewFrame, ViewSpec, fresh_revision,
};
use glam::{Mat4, Vec2, Vec3, Vec4};

use super::{Culling, ViewState, pixels, resolution};
use crate::view_camera::ViewCamera;

/// Pixels by which a clip plane moves forwards, so that a mirror is not seen in itself.
const CLIP_BIAS: f32 = 0.05;

/// An element as it was in the last frame.
#[derive(Clone, Copy)]
pub(super) struct History {
    clip_from_world: Mat4,
    origin: Vec3,
    moved: u64,
    moved_at: f64,
}

impl History {
    fn starting(camera: &ViewCamera, time: f64) -> Self {
        let (clip_from_world, origin) = (camera.clip_from_world(), camera.origin);
        Self { clip_from_world, origin, moved: fresh_revision(), moved_at: time }
    }
}

impl ViewState {
    pub(super) fn record(
        &mut self,
        cameras: &[ViewCamera],
        spec: &ViewSpec,
        time: f64,
        frame: &mut ViewFrame,
    ) {
        let (size, resolution) = (pixels(spec), resolution(spec));
        let keys = spec.camera_keys();
        let viewport = keys.and_then(CameraKeys::viewport).unwrap_or(Vec2::ONE);
        self.histories.truncate(cameras.len());
        let unseen = &cameras[self.histories.len()..];
        self.histories.extend(unseen.iter().map(|camera| History::starting(camera, time)));
        self.earlier_histories.clone_from(&self.histories);
        self.cullings.clear();
        frame.elements.clear();
        frame.table.resize(cameras.len());
        for (row, (camera, history)) in cameras.iter().zip(&mut self.histories).enumerate() {
            let previous = *history;
            if camera.clip_from_world() != previous.clip_from_world {
                *history = History::starting(camera, time);
            }
            // The clock may be set back.
            history.moved_at = history.moved_at.min(time);
            let clip_from_world =
                write_matrices(&mut frame.table, row, camera, resolution, &previous);
            frame.table.set("resolution", row, &resolution.to_array());
            frame.table.set("viewport", row, &viewport.to_array());
            write_numbers(&mut frame.table, row, camera, size, (time - history.moved_at) as f32);
            frame.elements.push(ViewElement {
                moved: history.moved,
                needed: camera.needed,
                fading_out: camera.fading_out,
                mirrored: camera.is_mirrored(),
                window: camera.window,
                clip_plane: keys.and_then(CameraKeys::clip_plane).map(|plane| {
                    let texel = 2.0 * camera.lens.half_size.y / resolution.y;
                    let plane = clip_from_world.as_dmat4().inverse().transpose() * plane.as_dvec4();
                    (plane.as_vec4() - Vec4::W * CLIP_BIAS * texel).into()
                }),
            });
            self.cullings.push(camera.in_use.then(|| Culling {
                frustum: camera.gathers.unwrap_or_else(|| Frustum::new(clip_from_world)),
                clip_from_world,
                floor: camera.floor,
                forward: camera.forward().into(),
                shows: camera.shows,
            }));
        }
    }
}

/// Returns the jittered `clip_from_world`.
fn write_matrices(
    table: &mut Table,
    row: usize,
    camera: &ViewCamera,
    resolution: Vec2,
    previous: &History,
) -> Mat4 {
    let shift = camera.jitter * Vec2::new(2.0, -2.0) / resolution;
    let clip_from_view = Mat4::from_translation(shift.extend(0.0)) * camera.lens.clip_from_view();
    let view_from_clip = clip_from_view.as_dmat4().inverse().as_mat4();
    let clip_from_world = clip_from_view * camera.view_from_world();
    let mut set = |name, matrix: Mat4| table.set(name, row, &matrix.to_cols_array());
    set("clip_from_world", clip_from_world);
    set("world_from_clip", camera.world_from_view() * view_from_clip);
    set("view_from_world", camera.view_from_world());
    set("world_from_view", camera.world_from_view());
    set("clip_from_view", clip_from_view);
    set("view_from_clip", view_from_clip);
    set("unjittered_clip_from_world", camera.clip_from_world());
    set("previous_clip_from_world", previous.clip_from_world);
    table.set("previous_origin", row, &previous.origin.to_array());
    clip_from_world
}

fn write_numbers(table: &mut Table, row: usize, camera: &ViewCamera, size: Vec2, age: f32) {
    let mut set = |name, value: &[f32]| table.set(name, row, value);
    set("origin", &camera.origin.to_array());
    set("forward", &camera.forward().to_array());
    set("near", &[camera.lens.near]);
    set("far", &[camera.lens.far]);
    set("orthographic", &[camera.lens.orthographic.into()]);
    set("size", &size.to_array());
    set("jitter", &camera.jitter.to_array());
    set("remainder", &camera.remainder.to_array());
    set("texel_size", &[2.0 * camera.lens.half_size.y / size.y]);
    set("split", &[camera.split]);
    set("age", &[age]);
    set("weight", &[camera.weight]);
    set("subject", &[camera.subject.map_or(-1.0, |row| row as f32)]);
    set("element", &[row as f32]);
    set("in_use", &[camera.in_use.into()]);
}
