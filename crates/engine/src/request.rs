//! What to render.

use framewright_model::ScreenMode;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// A name or a path.
    pub pipeline: String,
    /// The pipeline's own scene if `None`.
    pub scene: Option<String>,
    /// The display's.
    pub size: [u32; 2],
    /// Options and params, as typed.
    pub settings: Vec<(String, String)>,
    /// Files that replace the pipeline's images.
    pub images: Vec<(String, String)>,
    /// Versions to keep as extra outputs: `NAME` or `NAME@PASS`.
    pub keep: Vec<String>,
    /// The faster for the device if `None`.
    pub screen_mode: Option<ScreenMode>,
    pub reuse_textures: bool,
}

impl Request {
    pub fn new(pipeline: &str) -> Self {
        Self {
            pipeline: pipeline.to_owned(),
            scene: None,
            size: [1280, 720],
            settings: Vec::new(),
            images: Vec::new(),
            keep: Vec::new(),
            screen_mode: None,
            reuse_textures: true,
        }
    }
}
