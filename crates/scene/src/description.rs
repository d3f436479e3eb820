//! A scene as loaded: checked, with its names resolved and its assets decoded.

use std::{collections::BTreeSet, sync::Arc};

use framewright_model::Bounds;
use framewright_source::{Diagnostic, Diagnostics};
use framewright_world::Params;
use indexmap::IndexMap;

use crate::{
    definitions::{Blueprint, CameraDefinition, EnvironmentDefinition, MaterialDefinition},
    motion::{Moment, Tracks},
    prefab::Template,
};

/// Everything that a scene's files say. The default is the empty scene.
#[derive(Debug, Default)]
pub struct SceneDescription {
    pub(crate) contents: Arc<Blueprint>,
    pub(crate) prefabs: IndexMap<String, Template>,
    pub(crate) materials: Vec<MaterialDefinition>,
    pub(crate) cameras: Vec<CameraDefinition>,
    pub(crate) active_camera: usize,
    /// `None` if its files say nothing of it.
    pub(crate) environment: Option<EnvironmentDefinition>,
    /// For the pipeline's params.
    pub(crate) params: Params,
    pub(crate) param_tracks: Tracks,
    /// Its last light, and its environment, stand in for what a model's files lack.
    pub(crate) has_studio_sun: bool,
    pub(crate) has_studio_environment: bool,
    /// A glTF file is all of it.
    pub(crate) is_lone_model: bool,
    /// Around what it holds at time zero, for a camera to frame.
    pub(crate) bounds: Option<Bounds>,
    /// What its models' lights are multiplied by, if they have any.
    pub(crate) light_gain: Option<f32>,
    pub(crate) warnings: Diagnostics,
}

impl SceneDescription {
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Each tag that an object has, once.
    pub fn tags(&self) -> Vec<&str> {
        let tags = self.contents.objects.iter().flat_map(|it| it.new.object.tags.iter());
        tags.map(String::as_str).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The pipeline params that it sets, with or without keyframes.
    pub fn param_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.params.iter().map(|(name, _)| name.to_owned()).collect();
        self.param_tracks.apply(Moment::at(0.0), |name, _| names.push(name.to_owned()));
        names
    }

    pub fn camera_names(&self) -> impl Iterator<Item = &str> {
        self.cameras.iter().filter_map(|it| it.camera.name.as_deref())
    }

    /// An error, with a suggestion, unless it has a camera of this name.
    pub fn check_camera(&self, name: &str) -> Result<(), Diagnostic> {
        if self.camera_names().any(|own| own == name) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("the scene has no camera named `{name}`"));
        Err(error.suggest(name, self.camera_names()))
    }
}
