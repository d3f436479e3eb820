//! From a document to a flat graph: options, `when`, `repeat`, `use` and every expression.

mod alone;
mod budget;
mod camera;
mod cube;
mod declarations;
mod draw;
mod image;
mod interpolate;
mod options;
mod params;
mod pass;
mod raster;
mod reference;
mod scene_facts;
mod scope;
mod sub_graph;
mod target;
mod unroll;
mod view;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_model::{DeviceProfile, Layers, SceneProfile};
use framewright_source::{Diagnostic, Diagnostics, Files, Folder, Located, Span, decode};
use indexmap::IndexMap;

pub use self::alone::check_sub_graph;
pub(crate) use self::options::as_typed;
use self::{budget::Budget, interpolate::interpolate, options::Settings, scope::Scope};
pub use self::{
    interpolate::{placeholders, substitute},
    scene_facts::SCENE_FACTS,
    scope::TARGET_PROPERTIES,
};
use crate::{
    Document, Graph,
    expression::Value,
    graph::{Setting, Surroundings, Wired},
    plan::{ImageFile, ParamSource, Rest},
    syntax::{Name, PipelineFile},
};

/// Gives the size of an image file.
pub type MeasureImage<'a> = &'a dyn Fn(&Path, &ImageFile) -> Result<([u32; 2], Layers), Diagnostic>;

/// All that a graph depends on besides its files.
pub struct Context<'a> {
    pub files: &'a Files,
    pub display: [u32; 2],
    pub scene: &'a SceneProfile,
    pub device: &'a DeviceProfile,
    /// Options and params by their full names, as typed.
    pub settings: &'a [(String, String)],
    /// Files that replace images, or stand for the pipeline's inputs.
    pub images: &'a [(String, String)],
    /// The sizes of a host program's textures that do the same.
    pub host_images: &'a [(&'a str, [u32; 2])],
    pub measure_image: MeasureImage<'a>,
}

/// Whatever could be expanded is returned even if there are errors, so that later stages can add
/// theirs.
pub fn expand(document: &Document, context: &Context<'_>, diagnostics: &mut Diagnostics) -> Graph {
    let mut expander = Expander::new(context);
    expander.run(document, Call::default());
    if !expander.diagnostics.has_errors() {
        expander.settings.report_unused(&mut expander.diagnostics);
        expander.report_unused_images();
    }
    diagnostics.extend(expander.diagnostics);
    expander.graph
}

/// The scene that a pipeline names, which has to be loaded before the pipeline can be expanded.
pub fn default_scene(
    document: &Document,
    files: &Files,
    settings: &[(String, String)],
) -> Result<Option<PathBuf>, Diagnostics> {
    let Some(scene) = document.root.get("scene") else { return Ok(None) };
    let options = options::resolve(document, &Call::default(), &mut Settings::new(settings))?;
    let name: Name = decode(&interpolate(scene, &|name| Some(options.get(name)?.value.clone())))?;
    Ok(Some(files.resolve_at(&name, &name.span, Folder::Scenes)?))
}

struct Expander<'a> {
    context: &'a Context<'a>,
    graph: Graph,
    settings: Settings<'a>,
    documents: HashMap<PathBuf, Document>,
    budget: Budget,
    diagnostics: Diagnostics,
}

/// What a `use` hands to its file. The default is the top file's.
#[derive(Default)]
struct Call {
    /// Put before every name that the file declares: `bloom.`.
    prefix: String,
    /// The files above this one, and where it is used.
    stack: Vec<PathBuf>,
    span: Option<Span>,
    options: IndexMap<Name, Located<Value>>,
    params: IndexMap<Name, Located<ParamSource>>,
    inputs: IndexMap<Name, Wired>,
    outputs: IndexMap<Name, Wired>,
    surroundings: Arc<Surroundings>,
    view: usize,
    rest: Option<Rest>,
    setting: Setting,
    /// The file is a whole pipeline, with a camera and a display of its own.
    is_whole: bool,
}

impl<'a> Expander<'a> {
    fn new(context: &'a Context<'a>) -> Self {
        let DeviceProfile { emulates_anisotropy, features, .. } = *context.device;
        Self {
            context,
            graph: Graph { emulates_anisotropy, features, ..Graph::default() },
            settings: Settings::new(context.settings),
            documents: HashMap::new(),
            budget: Budget::default(),
            diagnostics: Diagnostics::default(),
        }
    }

    fn run(&mut self, document: &Document, call: Call) {
        let setting = Setting { display: self.context.display, ..call.setting };
        let result = self.file(document, Call { setting, ..call });
        self.diagnostics.ok(result);
        if self.budget.is_spent() {
            // Checking their shaders would only delay the refusal.
            self.graph.passes.clear();
        }
    }

    fn file(&mut self, document: &Document, call: Call) -> Result<(), Diagnostics> {
        let options = options::resolve(document, &call, &mut self.settings)?;
        let root = interpolate(&document.root, &|name| Some(options.get(name)?.value.clone()));
        let place = call.span.clone().unwrap_or_else(|| root.span.clone());
        self.budget.add_text(&call.prefix, &root, &place)?;
        let file: PipelineFile = decode(&root)?;
        let declarations =
            file.targets.len() + file.buffers.len() + file.images.len() + file.params.len();
        self.budget.add_steps(declarations, &place)?;
        let values = options
            .iter()
            .map(|(name, option)| (format!("{}{name}", call.prefix), option.value.to_string()));
        self.graph.options.extend(values);
        let is_top = call.span.is_none();
        self.diagnostics.extend(document.notes.warnings.clone());
        self.graph.whole_pipelines.extend((is_top || call.is_whole).then(|| call.prefix.clone()));
        self.require(&file)?;
        let mut scope = Scope::new(self.context, &file, options, call, self.graph.features);
        self.declare(&mut scope)?;
        for (name, pass) in &file.passes {
            let first = self.graph.passes.len();
            let result = self.unroll(&scope, name, &pass.0);
            self.diagnostics.ok(result);
            self.graph.groups.insert(scope.qualified(name), first..self.graph.passes.len());
        }
        if is_top { self.finish(&scope, document) } else { Ok(()) }
    }

    fn require(&mut self, file: &PipelineFile) -> Result<(), Diagnostic> {
        for Located { value: feature, span } in file.requires.iter() {
            if !(self.graph.features.has(*feature) || self.context.device.on_request.has(*feature))
            {
                let error = Diagnostic::error(format!("this device lacks the feature `{feature}`"));
                return Err(error.at(span).hint(format!(
                    "choose another with --adapter, or fall back with when = \"!device.{feature}\""
                )));
            }
            self.graph.features = self.graph.features.with(*feature);
        }
        Ok(())
    }

    fn finish(&mut self, scope: &Scope<'_>, document: &Document) -> Result<(), Diagnostics> {
        let file = scope.file;
        self.graph.present = file.present.scale;
        self.graph.appended.clone_from(&document.notes.appended);
        if let Some(name) = &file.scene {
            // A scene given by the caller makes a missing default harmless.
            self.graph.scene = self.context.files.resolve_at(name, &name.span, Folder::Scenes).ok();
        }
        let Some(name) = &file.output else {
            let hint = if document.is_sub_graph() {
                "this is a sub-graph: name it in a pass's `use`"
            } else {
                "above the first table, name the target to show: output = \"color\""
            };
            return Err(Diagnostic::error("this pipeline has no `output`")
                .at(&document.root.span)
                .hint(hint)
                .into());
        };
        let output = scope
            .resource(&(&framewright_source::ShortOr::Short(name.clone())).into(), &self.graph)?;
        if self.graph.resources[output.resource].shape().is_none() {
            return Err(Diagnostic::error(format!(
                "the output must be a target, and `{name}` is a buffer"
            ))
            .at(&name.span)
            .into());
        }
        self.graph.output = Some(output);
        Ok(())
    }
}
