//! Turning the views that a pipeline asks for into cameras, frame by frame.

mod captures;
mod cascades;
mod cube;
mod lights;
mod record;
mod viewer;
mod window;

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    path::PathBuf,
};

use framewright_model::{
    CameraKeys, Frustum, MAIN_VIEW, MaterialClass, Tick, ViewFrame, ViewKind, ViewSpec, Window,
};
use glam::{Mat4, UVec2, Vec2, Vec3A};

use self::{cascades::CascadeKeys, cube::Probe, record::History};
use crate::{
    screen::{Enlargement, Screen},
    stage::Stage,
    view_camera::{Shows, ViewCamera},
};

/// What a draw list needs to know of its camera.
pub(crate) struct Culling {
    frustum: Frustum,
    pub clip_from_world: Mat4,
    pub floor: Option<f32>,
    pub forward: Vec3A,
    pub shows: Shows,
}

impl Culling {
    /// The space whose objects it draws.
    pub fn frustum(&self) -> Frustum {
        self.above_floor(self.frustum)
    }

    /// The space whose objects show in a part of its picture, or in all of that.
    pub fn within(&self, part: Option<Window>) -> Frustum {
        let zoom = part.map_or(Mat4::IDENTITY, window::zoom);
        self.above_floor(Frustum::new(zoom * self.clip_from_world))
    }

    fn above_floor(&self, frustum: Frustum) -> Frustum {
        self.floor.map_or(frustum, |floor| frustum.above(floor))
    }
}

#[derive(Default)]
struct ViewState {
    name: String,
    /// Its first element in the last update.
    first: Option<ViewCamera>,
    probe: Option<Probe>,
    histories: Vec<History>,
    /// As they were before the last update.
    earlier_histories: Vec<History>,
    /// `None` for a spare element.
    cullings: Vec<Option<Culling>>,
}

/// The cameras of every view. What a view remembers goes by its name, so it outlasts a reload.
#[derive(Default)]
pub struct Views {
    states: Vec<ViewState>,
    frames: Vec<ViewFrame>,
    displacing: BTreeSet<PathBuf>,
    shadowed_lamps: Vec<usize>,
}

impl Views {
    /// Tells it which materials' shaders move vertices.
    pub fn set_displacing(&mut self, shaders: &BTreeSet<PathBuf>) {
        if self.displacing != *shaders {
            self.displacing.clone_from(shaders);
        }
    }

    /// Call it once a frame, after [`Stage::follow`].
    pub fn update(&mut self, specs: &[ViewSpec], stage: &Stage, tick: Tick) {
        self.match_up(specs);
        self.shadowed_lamps = lights::choose(stage, specs);
        let is_bounded = !stage.catalog.classes.iter().any(|class| self.is_unbounded(class));
        let mut viewers = BTreeMap::new();
        for ((spec, state), frame) in specs.iter().zip(&mut self.states).zip(&mut self.frames) {
            let widest = || viewer::widest(stage, specs, spec.leader);
            let viewer = *viewers.entry(spec.leader).or_insert_with(widest);
            let around = Surroundings { stage, viewer, is_bounded, lamps: &self.shadowed_lamps };
            let mut cameras = cameras(spec, &mut state.probe, &around, tick);
            state.first = cameras.first().copied();
            if let Some(shares) = spec.camera_keys().and_then(CameraKeys::viewport) {
                cameras.iter_mut().for_each(|camera| *camera = camera.confined(shares));
            }
            cameras.resize(spec.elements() as usize, ViewCamera::spare());
            state.record(&cameras, spec, tick.time, frame);
        }
    }

    /// The main camera of the last update, in the pixels of an output of this size.
    pub fn screen(&self, specs: &[ViewSpec], output: [u32; 2], how: Enlargement) -> Option<Screen> {
        Some(Screen::new(self.states.get(MAIN_VIEW)?.first?, specs.get(MAIN_VIEW)?, output, how))
    }

    /// The rows of the lamps that have shadow maps.
    pub fn shadowed_lamps(&self) -> &[usize] {
        &self.shadowed_lamps
    }

    /// Whether its vertices may lie anywhere.
    pub fn is_unbounded(&self, class: &MaterialClass) -> bool {
        !class.has_reach && class.shader.as_ref().is_some_and(|it| self.displacing.contains(it))
    }

    /// Makes the next update replace the last one, and not follow it.
    pub fn rewind(&mut self) {
        self.states.iter_mut().for_each(|it| it.histories.clone_from(&it.earlier_histories));
    }

    /// In the order of the specs last given.
    pub fn frames(&self) -> &[ViewFrame] {
        &self.frames
    }

    pub(crate) fn culling(&self, view: usize, element: usize) -> Option<&Culling> {
        self.states.get(view)?.cullings.get(element)?.as_ref()
    }

    /// Puts what is known of each view in the order of `specs`, and forgets other views.
    fn match_up(&mut self, specs: &[ViewSpec]) {
        if self.states.iter().map(|state| &state.name).eq(specs.iter().map(|spec| &spec.name)) {
            return;
        }
        let (states, frames) = (mem::take(&mut self.states), mem::take(&mut self.frames));
        let mut known: Vec<_> = states.into_iter().zip(frames).collect();
        for spec in specs {
            let found = known.iter().position(|(state, _)| state.name == spec.name);
            let (state, frame) = found.map(|at| known.swap_remove(at)).unwrap_or_default();
            self.states.push(ViewState { name: spec.name.clone(), ..state });
            self.frames.push(frame);
        }
    }
}

fn pixels(spec: &ViewSpec) -> Vec2 {
    UVec2::from(spec.size).max(UVec2::ONE).as_vec2()
}

fn resolution(spec: &ViewSpec) -> Vec2 {
    spec.drawn_at.map_or(pixels(spec), |size| UVec2::from(size).as_vec2())
}

/// What a view is placed by.
struct Surroundings<'a> {
    stage: &'a Stage,
    /// The camera that it follows.
    viewer: ViewCamera,
    /// No vertex lies outside its object's bounds.
    is_bounded: bool,
    lamps: &'a [usize],
}

fn cameras(
    spec: &ViewSpec,
    probe: &mut Option<Probe>,
    around: &Surroundings<'_>,
    tick: Tick,
) -> Vec<ViewCamera> {
    let (size, stage, viewer) = (pixels(spec), around.stage, &around.viewer);
    match spec.kind {
        ViewKind::Camera { snap, jitter, .. } => {
            let place = |camera| {
                let camera =
                    if snap { viewer::snapped(camera, size.min(resolution(spec))) } else { camera };
                ViewCamera { jitter: viewer::jitter(jitter, tick.index), ..camera }
            };
            stage.cameras.of_view(spec).map(place).into_iter().collect()
        }
        ViewKind::Cascades { count, distance, ref splits, fit, all_around, crop } => {
            cascades::cameras(
                around,
                size,
                (count, distance, splits),
                CascadeKeys { fit, all_around, crop },
            )
        }
        ViewKind::Lights { crop, .. } => {
            let cameras = lights::cameras(stage, around.lamps);
            if crop { lights::cropped(cameras, viewer, size) } else { cameras }
        }
        ViewKind::Cube { anchor, slots, fade, near, far, coverage, together } => {
            let probe = Probe::follow(probe, anchor, slots, fade, viewer.origin, tick.time);
            probe.cameras(near, far, |face| cube::cover(face, viewer, size, coverage, together))
        }
        ViewKind::Captures { ref tag, count, grid } => {
            let subjects = stage.subjects(tag).take(count as usize);
            subjects.map(|subject| captures::camera(&subject, viewer, size, grid)).collect()
        }
    }
}
