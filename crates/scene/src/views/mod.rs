//! Turning the views that a pipeline asks for into cameras, frame by frame.

mod camera;
mod captures;
mod cascades;
mod cube;
mod eye;
mod lights;
mod record;
mod window;

use std::{collections::BTreeSet, mem, path::PathBuf};

use framewright_model::{Frustum, MaterialClass, Tick, ViewFrame, ViewKind, ViewSpec};
use glam::{UVec2, Vec2, Vec3A};

pub(crate) use self::eye::Shows;
use self::{cube::Probe, eye::Eye, record::History};
use crate::Scene;

/// What a draw list needs to know of its camera.
pub(crate) struct Sight {
    pub frustum: Frustum,
    pub forward: Vec3A,
    pub shows: Shows,
}

#[derive(Default)]
struct ViewState {
    name: String,
    probe: Option<Probe>,
    histories: Vec<History>,
    /// As they were before the last update.
    earlier_histories: Vec<History>,
    /// `None` for a spare element.
    sights: Vec<Option<Sight>>,
}

/// The cameras of every view. What a view remembers goes by its name, so it outlasts a reload.
#[derive(Default)]
pub struct Views {
    states: Vec<ViewState>,
    frames: Vec<ViewFrame>,
    displacing: BTreeSet<PathBuf>,
    /// The rows of the lamps that have shadow maps.
    shadowed_lamps: Vec<usize>,
}

impl Views {
    /// Tells it which materials' shaders move vertices.
    pub fn set_displacing(&mut self, shaders: &BTreeSet<PathBuf>) {
        if self.displacing != *shaders {
            self.displacing.clone_from(shaders);
        }
    }

    /// Call it once a frame, after [`Scene::advance`].
    pub fn update(&mut self, specs: &[ViewSpec], scene: &Scene, tick: Tick) {
        self.match_up(specs);
        self.shadowed_lamps = lights::choose(scene, specs);
        let is_bounded = !scene.classes().any(|class| self.is_unbounded(class));
        for ((spec, state), frame) in specs.iter().zip(&mut self.states).zip(&mut self.frames) {
            let viewer = camera::widest(scene, specs, spec.leader);
            let world = Surroundings { scene, viewer, is_bounded, lamps: &self.shadowed_lamps };
            let mut eyes = eyes(spec, &mut state.probe, &world, tick);
            eyes.resize(spec.elements() as usize, Eye::spare());
            state.record(&eyes, spec, tick.time, frame);
        }
    }

    pub(crate) fn shadowed_lamps(&self) -> &[usize] {
        &self.shadowed_lamps
    }

    /// Whether its vertices may lie anywhere.
    pub(crate) fn is_unbounded(&self, class: &MaterialClass) -> bool {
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

    pub(crate) fn sight(&self, view: usize, element: usize) -> Option<&Sight> {
        self.states.get(view)?.sights.get(element)?.as_ref()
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
    scene: &'a Scene,
    /// The camera that it follows.
    viewer: Eye,
    /// No vertex lies outside its object's bounds.
    is_bounded: bool,
    lamps: &'a [usize],
}

fn eyes(
    spec: &ViewSpec,
    probe: &mut Option<Probe>,
    world: &Surroundings<'_>,
    tick: Tick,
) -> Vec<Eye> {
    let (size, scene, viewer) = (pixels(spec), world.scene, &world.viewer);
    match spec.kind {
        ViewKind::Camera { ref camera, snap, border, jitter, .. } => {
            let eye = camera::framed(&scene.named_camera(camera.as_deref()), size, border);
            let eye = if snap { camera::snapped(eye, size.min(resolution(spec))) } else { eye };
            vec![Eye { jitter: camera::jitter(jitter, tick.index), ..eye }]
        }
        ViewKind::Cascades { count, distance, fit, all_around, crop } => {
            let eyes = cascades::eyes(world, size, count, distance, fit, all_around);
            if crop { cascades::cropped(eyes, world, size) } else { eyes }
        }
        ViewKind::Lights { .. } => lights::eyes(scene, world.lamps),
        ViewKind::Cube { anchor, slots, fade, near, far, coverage, together } => {
            let probe = Probe::follow(probe, anchor, slots, fade, viewer.origin, tick.time);
            probe.eyes(near, far, |face| cube::cover(face, viewer, size, coverage, together))
        }
        ViewKind::Captures { ref tag, count, grid } => {
            let subjects = scene.subjects(tag).take(count as usize);
            subjects.map(|subject| captures::eye(&subject, viewer, size, grid)).collect()
        }
    }
}
