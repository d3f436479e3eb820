//! Writing a view's cameras into its table, and remembering them for the next frame.

use framewright_model::{Frustum, Table, ViewElement, ViewFrame, ViewSpec, fresh_revision};
use glam::{Mat4, Vec2, Vec3};

use super::{Sight, ViewState, eye::Eye, pixels, resolution};

/// An element as it was in the last frame.
#[derive(Clone, Copy)]
pub(super) struct History {
    clip_from_world: Mat4,
    origin: Vec3,
    moved: u64,
    moved_at: f64,
}

impl History {
    fn starting(eye: &Eye, time: f64) -> Self {
        let (clip_from_world, origin) = (eye.clip_from_world(), eye.origin);
        Self { clip_from_world, origin, moved: fresh_revision(), moved_at: time }
    }
}

impl ViewState {
    pub(super) fn record(
        &mut self,
        eyes: &[Eye],
        spec: &ViewSpec,
        time: f64,
        frame: &mut ViewFrame,
    ) {
        let (size, resolution) = (pixels(spec), resolution(spec));
        self.histories.truncate(eyes.len());
        let unseen = &eyes[self.histories.len()..];
        self.histories.extend(unseen.iter().map(|eye| History::starting(eye, time)));
        self.earlier_histories.clone_from(&self.histories);
        self.sights.clear();
        frame.elements.clear();
        frame.table.resize(eyes.len());
        for (row, (eye, history)) in eyes.iter().zip(&mut self.histories).enumerate() {
            let previous = *history;
            if eye.clip_from_world() != previous.clip_from_world {
                *history = History::starting(eye, time);
            }
            // The clock may be set back.
            history.moved_at = history.moved_at.min(time);
            let clip_from_world = write_matrices(&mut frame.table, row, eye, resolution, &previous);
            frame.table.set("resolution", row, &resolution.to_array());
            write_numbers(&mut frame.table, row, eye, size, (time - history.moved_at) as f32);
            frame.elements.push(ViewElement {
                moved: history.moved,
                needed: eye.needed,
                fading_out: eye.fading_out,
                mirrored: eye.lens.mirrored,
                window: eye.window,
            });
            self.sights.push(eye.in_use.then(|| Sight {
                frustum: eye.gathers.unwrap_or_else(|| Frustum::new(clip_from_world)),
                forward: eye.forward().into(),
                shows: eye.shows,
            }));
        }
    }
}

/// Returns the jittered `clip_from_world`.
fn write_matrices(
    table: &mut Table,
    row: usize,
    eye: &Eye,
    resolution: Vec2,
    previous: &History,
) -> Mat4 {
    let shift = eye.jitter * Vec2::new(2.0, -2.0) / resolution;
    let clip_from_view = Mat4::from_translation(shift.extend(0.0)) * eye.lens.clip_from_view();
    let view_from_clip = clip_from_view.as_dmat4().inverse().as_mat4();
    let clip_from_world = clip_from_view * eye.view_from_world();
    let mut set = |name, matrix: Mat4| table.set(name, row, &matrix.to_cols_array());
    set("clip_from_world", clip_from_world);
    set("world_from_clip", eye.world_from_view() * view_from_clip);
    set("view_from_world", eye.view_from_world());
    set("world_from_view", eye.world_from_view());
    set("clip_from_view", clip_from_view);
    set("view_from_clip", view_from_clip);
    set("unjittered_clip_from_world", eye.clip_from_world());
    set("previous_clip_from_world", previous.clip_from_world);
    table.set("previous_origin", row, &previous.origin.to_array());
    clip_from_world
}

fn write_numbers(table: &mut Table, row: usize, eye: &Eye, size: Vec2, age: f32) {
    let mut set = |name, value: &[f32]| table.set(name, row, value);
    set("origin", &eye.origin.to_array());
    set("forward", &eye.forward().to_array());
    set("near", &[eye.lens.near]);
    set("far", &[eye.lens.far]);
    set("orthographic", &[eye.lens.orthographic.into()]);
    set("size", &size.to_array());
    set("jitter", &eye.jitter.to_array());
    set("remainder", &eye.remainder.to_array());
    set("texel_size", &[2.0 * eye.lens.half_size.y / size.y]);
    set("split", &[eye.split]);
    set("age", &[age]);
    set("weight", &[eye.weight]);
    set("subject", &[eye.subject.map_or(-1.0, |row| row as f32)]);
    set("element", &[row as f32]);
    set("in_use", &[eye.in_use.into()]);
}
