//! Which camera is active, and where each one is.

use framewright_model::{ViewKind, ViewSpec};
use framewright_source::Diagnostic;

use super::Scene;
use crate::{Camera, camera::Shot, motion::Moment};

/// The picture's height until [`Scene::fit`] says what it is.
const USUAL_PIXELS_HIGH: u32 = 720;

impl Scene {
    /// The override if there is one, or else the active camera at the time of the last advance.
    pub fn camera(&self) -> Camera {
        self.active_camera().fitted(self.pixels_high.unwrap_or(USUAL_PIXELS_HIGH) as f32)
    }

    /// Tells it the pipeline's views, whose smallest picture gives [`camera`](Self::camera) its
    /// height if the scene has `pixels_per_unit` for that, and whose main one may ask for staging.
    pub fn fit(&mut self, specs: &[ViewSpec]) {
        let heights = specs.iter().filter_map(|spec| match spec.kind {
            ViewKind::Camera { camera: None, border, .. } => {
                Some(spec.size[1].saturating_sub(border.saturating_mul(2)).max(1))
            }
            _ => None,
        });
        self.pixels_high = heights.min();
        let mut drawing = specs.iter().filter(|spec| spec.drawn_at.is_some());
        let faced = drawing.find_map(|spec| match &spec.kind {
            ViewKind::Camera { camera, .. } => Some(camera),
            _ => None,
        });
        self.faced.clone_from(faced.unwrap_or(&None));
        self.set_stage(specs.iter().find(|spec| spec.name == "camera"));
    }

    fn active_camera(&self) -> Shot {
        let selected = self.edits.selected_camera.as_deref();
        let active = selected.and_then(|name| self.camera_index(name));
        let own = || self.camera_at(active.unwrap_or(self.description.active_camera));
        self.edits.camera.map_or_else(own, Shot::of)
    }

    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.edits.camera = camera;
    }

    /// Makes a named camera the active one; `None` goes back to the file's choice.
    pub fn select_camera(&mut self, name: Option<&str>) -> Result<(), Diagnostic> {
        name.map_or(Ok(()), |name| self.description.check_camera(name))?;
        self.edits.selected_camera = name.map(str::to_owned);
        Ok(())
    }

    /// The active camera stands in for one that the scene lacks.
    pub(super) fn unstaged_camera(&self, name: Option<&str>) -> Shot {
        let index = name.and_then(|name| self.camera_index(name));
        index.map_or_else(|| self.active_camera(), |index| self.camera_at(index))
    }

    fn camera_index(&self, name: &str) -> Option<usize> {
        self.description.cameras.iter().position(|rig| rig.name.as_deref() == Some(name))
    }

    fn camera_at(&self, index: usize) -> Shot {
        let rig = self.description.cameras.get(index).cloned();
        let rig = rig.unwrap_or_else(|| self.stage.usual_camera());
        let space = self.camera_spaces.get(index).copied().flatten();
        rig.at(Moment { time: self.time, held: &self.edits.environment }, space, self.first_bounds)
    }

    /// A camera whose parent has been removed stays where that left it.
    pub(super) fn carry_cameras(&mut self) {
        for (rig, space) in self.description.cameras.iter().zip(&mut self.camera_spaces) {
            if let Some(parent) = rig.parent.filter(|at| !self.gone.contains(&at.object)) {
                *space = Some(self.objects.space(parent, &self.rigs));
            }
        }
    }
}
