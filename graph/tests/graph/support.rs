//! Compiling pipelines whose shaders are described, not written.

use std::{path::Path, sync::Arc};

use framewright_graph::{
    Context, Diagnostics, Document, Interfaces, Plan, Settings, Span, compile, expand,
};
use framewright_model::{
    DeviceProfile, Dimension, EntryPoint, Layers, Scalar, SceneProfile, ScreenMode,
    ShaderInterface, Stage, Texel, Variable, VariableKind, Varying,
};
use framewright_source::{Files, SourceFile};

pub fn texture(dimension: Dimension) -> VariableKind {
    VariableKind::Texture { dimension, texel: Texel::Color(Scalar::Float), multisampled: false }
}

/// A shader with one entry point, which uses all of `variables`.
pub fn shader(stage: Stage, variables: Vec<(String, VariableKind)>) -> ShaderInterface<Span> {
    let place = Span::new(&SourceFile::new("shader.wgsl", ""), 0..0);
    let color = Varying {
        name: "color".into(),
        place: place.clone(),
        location: 0,
        interpolation: String::new(),
        scalar: Scalar::Float,
        components: 4,
    };
    let entry = EntryPoint {
        name: "main".into(),
        stage,
        place: place.clone(),
        workgroup_size: [8, 8, 1],
        workgroup_bytes: 0,
        inputs: Vec::new(),
        outputs: Vec::from_iter((stage == Stage::Fragment).then_some(color)),
        uses: (0..variables.len()).collect(),
        members: (0..variables.len()).map(|variable| (variable, None)).collect(),
        samples: Vec::new(),
        implicit_samples: Vec::new(),
        discards: false,
        writes_depth: false,
        needs_raster: None,
    };
    ShaderInterface {
        entry_points: vec![entry],
        displaces: false,
        print_sites: Vec::new(),
        features: Vec::new(),
        identifiers: variables.iter().map(|(name, _)| name.clone()).collect(),
        variables: variables
            .into_iter()
            .map(|(name, kind)| Variable { name, place: place.clone(), kind, data_type: None })
            .collect(),
    }
}

#[derive(Default)]
pub struct Project {
    /// The first is the pipeline.
    pub files: Vec<(String, String)>,
    pub shaders: Vec<(String, ShaderInterface<Span>)>,
    pub settings: Vec<(String, String)>,
    pub keep: Vec<String>,
    pub screen_mode: ScreenMode,
    pub no_reuse: bool,
}

impl Project {
    pub fn compile(&self) -> Result<Plan, Diagnostics> {
        let texts = self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let files =
            Files::in_memory(texts.chain(self.shaders.iter().map(|(name, _)| (name.as_str(), ""))));
        let document = Document::load(&files, &Path::new("/in-memory").join(&self.files[0].0))?;
        let (device, scene) = (
            &DeviceProfile { screen_mode: self.screen_mode, ..DeviceProfile::default() },
            &SceneProfile::default(),
        );
        let context = Context {
            files: &files,
            display: [64, 32],
            scene,
            device,
            settings: &self.settings,
            images: &[],
            host_images: &[],
            measure_image: &|_, _| Ok(([16, 16], Layers::FLAT)),
        };
        let mut found = Diagnostics::default();
        let graph = expand(&document, &context, &mut found);
        let interface = |file: &Path| {
            Arc::new(self.shaders.iter().find(|(name, _)| file.ends_with(name)).unwrap().1.clone())
        };
        let interfaces: Interfaces = graph
            .shader_requests(scene)
            .into_iter()
            .map(|request| (request.clone(), interface(&request.file)))
            .collect();
        compile(
            &graph,
            &interfaces,
            &Settings {
                device,
                scene,
                keep: &self.keep.iter().map(|it| it.parse().unwrap()).collect::<Vec<_>>(),
                reuse_textures: !self.no_reuse,
            },
            &mut found,
        )
        .ok_or(found)
    }
}
