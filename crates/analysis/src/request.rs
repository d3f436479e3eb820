//! What to render.

use std::{collections::BTreeMap, sync::Arc};

use framewright_assets::Progress;
use framewright_graph::VersionName;
use framewright_model::{DeviceProfile, Image, Input, ScreenMode};

#[derive(Clone, Debug)]
pub struct Request {
    /// A name or a path.
    pub pipeline: String,
    /// The pipeline's own scene if `None`.
    pub scene: Option<String>,
    /// Starts with nothing, for a host program to fill.
    pub empty_scene: bool,
    /// The display's.
    pub size: [u32; 2],
    /// Options and params, as typed.
    pub settings: Vec<(String, String)>,
    /// Options set while it runs. They win over `settings`, and one that the files no longer allow
    /// is passed over, so that it never stands in the way of an edit.
    pub tweaks: Vec<(String, String)>,
    /// Files that replace the pipeline's images.
    pub images: Vec<(String, String)>,
    /// A host program's textures that do the same.
    pub inputs: BTreeMap<String, Arc<Image>>,
    /// Versions to keep as extra outputs.
    pub keep: Vec<VersionName>,
    /// One more such version, which is left out if the pipeline does not have it.
    pub inspect: Option<VersionName>,
    /// The faster for the device if `None`.
    pub screen_mode: Option<ScreenMode>,
    pub reuse_textures: bool,
    /// The limits and features to keep to, in place of the GPU's, or without one of WebGPU's.
    pub limits: Option<DeviceProfile>,
    /// What the first frame is given.
    pub input: Input,
    /// Is told how far the loading of textures has come.
    pub progress: Option<Progress>,
}

impl Request {
    pub fn new(pipeline: &str) -> Self {
        Self {
            pipeline: pipeline.to_owned(),
            scene: None,
            empty_scene: false,
            size: [1280, 720],
            settings: Vec::new(),
            tweaks: Vec::new(),
            images: Vec::new(),
            inputs: BTreeMap::new(),
            keep: Vec::new(),
            inspect: None,
            screen_mode: None,
            reuse_textures: true,
            limits: None,
            input: Input::default(),
            progress: None,
        }
    }

    pub fn limited(&self, device: DeviceProfile) -> DeviceProfile {
        let DeviceProfile { screen_mode, emulates_anisotropy, features: on_request, .. } = device;
        self.limits.clone().map_or(device, |limits| DeviceProfile {
            screen_mode,
            emulates_anisotropy,
            on_request,
            ..limits
        })
    }

    /// Whether the two agree in all that can change while a renderer runs.
    pub fn matches(&self, other: &Self) -> bool {
        let inputs = |request: &Self| {
            request.inputs.values().map(|image| image.revision).collect::<Vec<_>>()
        };
        (&self.pipeline, &self.scene, self.size) == (&other.pipeline, &other.scene, other.size)
            && self.empty_scene == other.empty_scene
            && (&self.settings, &self.tweaks) == (&other.settings, &other.tweaks)
            && (&self.inspect, inputs(self)) == (&other.inspect, inputs(other))
    }
}
