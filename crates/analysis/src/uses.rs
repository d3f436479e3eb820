//! Finding every file that a pipeline can use, whatever its options are.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use framewright_graph::{placeholders, substitute};
use framewright_source::{Diagnostic, Diagnostics, Files, Folder, Node, Packing, Trail, Value};

use crate::{Analyzer, Request};

/// What `{name}` is tried with, if it is a loop's counter or a whole number with no `choices`.
const COUNTS: std::ops::RangeInclusive<i64> = 0..=256;
const MOST_SPELLINGS: usize = 100_000;

/// The files behind a request: what its pipeline extends and uses, its shaders with their imports,
/// its images, and its scene or the one asked for instead. Passes count whether or not they are
/// switched on. A file that is named and missing gives a warning.
pub fn files_used(
    files: &Files,
    request: &Request,
    more_scenes: &[String],
    warnings: &mut Diagnostics,
) -> Result<Trail, Diagnostics> {
    let (walked, trail) = files.traced(|files| {
        let analyzer = Analyzer::checking(request.progress.clone());
        let (seen, values, patterns) = Default::default();
        let has_own_scene = request.scene.is_none();
        let mut walk = Walk { files, analyzer, has_own_scene, warnings, seen, values, patterns };
        walk.visit(files.resolve(&request.pipeline, None, Folder::Pipelines)?, FileKind::Pipeline)?;
        for name in request.scene.iter().chain(more_scenes) {
            walk.visit(files.resolve(name, None, Folder::Scenes)?, FileKind::Scene)?;
        }
        walk.spell_out_patterns()?;
        // A name may also be worked out by an expression.
        let outline = walk.analyzer.outline(files, &Request { images: vec![], ..request.clone() });
        let shaders = outline.iter().flat_map(|it| it.shader_requests(&Default::default()));
        shaders.into_iter().try_for_each(|it| walk.visit(it.file, FileKind::Shader))
    });
    walked.map(|()| trail)
}

/// Those files, laid out as an archive.
pub fn pack(
    files: &Files,
    request: &Request,
    more_scenes: &[String],
    warnings: &mut Diagnostics,
) -> Result<Packing, Diagnostics> {
    let trail = files_used(files, request, more_scenes, warnings)?;
    let pipeline = files.resolve(&request.pipeline, None, Folder::Pipelines)?;
    let scene = request.scene.as_ref().map(|name| files.resolve(name, None, Folder::Scenes));
    Ok(Packing::new(files, &trail, &pipeline, scene.transpose()?.as_deref())?)
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Pipeline,
    Data,
    Shader,
    Scene,
}

impl FileKind {
    fn folder(self) -> Folder {
        match self {
            Self::Pipeline | Self::Data => Folder::Pipelines,
            Self::Shader => Folder::Shaders,
            Self::Scene => Folder::Scenes,
        }
    }
}

/// Reads files only so that they are on the trail.
struct Walk<'a> {
    files: &'a Files,
    analyzer: Analyzer,
    has_own_scene: bool,
    warnings: &'a mut Diagnostics,
    seen: HashSet<PathBuf>,
    /// All that an option or a counter of each name can be, in any file.
    values: BTreeMap<String, BTreeSet<String>>,
    /// The names that hold a `{name}`.
    patterns: Vec<(Node, FileKind)>,
}

fn entries<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = (&'a str, &'a Node)> + use<'a> {
    let table = node.get(key).and_then(Node::as_table);
    table.into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

/// What a text may come to: itself or, as an expression, any string or name in it.
fn outcomes(text: &str) -> impl Iterator<Item = String> {
    let quoted = text.split('\'').skip(1).step_by(2);
    let words = text
        .split('\'')
        .step_by(2)
        .flat_map(|it| it.split(|it: char| !it.is_alphanumeric() && it != '_'));
    let names = words.filter(|it| !it.is_empty()).map(|it| format!("{{{it}}}"));
    quoted.chain([text]).map(String::from).chain(names)
}

impl Walk<'_> {
    fn visit(&mut self, path: PathBuf, kind: FileKind) -> Result<(), Diagnostics> {
        match kind {
            _ if !self.seen.insert(path.clone()) => {}
            FileKind::Pipeline => self.pipeline(&path)?,
            FileKind::Data => {}
            FileKind::Shader => _ = self.analyzer.shaders.files_of(self.files, &path)?,
            FileKind::Scene => {
                let scene = self.analyzer.added_scene(self.files, &path)?;
                for shader in scene.profile.classes.iter().filter_map(|it| it.shader.clone()) {
                    self.visit(shader, FileKind::Shader)?;
                }
            }
        }
        Ok(())
    }

    /// Each file is taken alone, not merged with its base: what it overrides has to stay valid too.
    fn pipeline(&mut self, path: &Path) -> Result<(), Diagnostics> {
        let root = Node::parse(&self.files.text(path)?)?;
        self.note_values(&root);
        let bases = root.get("extends").into_iter();
        let bases = bases.flat_map(|it| it.as_array().unwrap_or(std::slice::from_ref(it)));
        let in_passes = |key| entries(&root, "passes").filter_map(move |(_, pass)| pass.get(key));
        let images = entries(&root, "images").map(|(_, image)| image.get("file").unwrap_or(image));
        let buffers = entries(&root, "buffers").filter_map(|(_, buffer)| buffer.get("file"));
        let scene = root.get("scene").filter(|_| self.has_own_scene);
        // The scene that a variant names hides those of its bases.
        self.has_own_scene &= scene.is_none();
        let all = (scene.into_iter().map(|it| (it, FileKind::Scene)))
            .chain(bases.rev().chain(in_passes("use")).map(|it| (it, FileKind::Pipeline)))
            .chain(images.chain(buffers).map(|it| (it, FileKind::Data)))
            .chain(in_passes("shader").map(|it| (it, FileKind::Shader)));
        for (node, kind) in all {
            match node.as_str() {
                Some(name) if name.contains('{') => self.patterns.push((node.clone(), kind)),
                Some(name) => match self.files.resolve_at(name, &node.span, kind.folder()) {
                    Ok(path) => self.visit(path, kind)?,
                    Err(lost) => {
                        self.warnings.push(Diagnostic::warning(lost.message).at(&node.span))
                    }
                },
                None => {}
            }
        }
        Ok(())
    }

    fn note_values(&mut self, root: &Node) {
        let of_passes = |key| entries(root, "passes").flat_map(move |(_, pass)| entries(pass, key));
        let counts = || COUNTS.map(|it| it.to_string());
        for (name, _) in of_passes("repeat") {
            self.values.entry(name.into()).or_default().extend(counts());
        }
        for (name, option) in
            entries(root, "options").chain(entries(root, "let")).chain(of_passes("set"))
        {
            let choices = option.get("choices").and_then(Node::as_array).unwrap_or_default();
            let values = self.values.entry(name.into()).or_default();
            for node in choices.iter().chain([option.get("default").unwrap_or(option)]) {
                match &node.value {
                    Value::String(text) => values.extend(outcomes(text)),
                    Value::Bool(_) => values.extend(["true", "false"].map(String::from)),
                    Value::Integer(number) if choices.is_empty() => {
                        values.extend(counts().chain([number.to_string()]));
                    }
                    Value::Integer(number) => values.extend([number.to_string()]),
                    Value::Float(number) => values.extend([number.to_string()]),
                    _ => {}
                }
            }
        }
    }

    /// Until no file turns up that could bring more values or patterns.
    fn spell_out_patterns(&mut self) -> Result<(), Diagnostics> {
        let mut known = 0;
        while std::mem::replace(&mut known, self.seen.len()) < self.seen.len() {
            for (node, kind) in self.patterns.clone() {
                for name in self.spellings(&node)? {
                    let from = node.span.path();
                    let found = self.files.find(&name, Some(from), kind.folder(), &[from.into()]);
                    found.into_iter().try_for_each(|path| self.visit(path, kind))?;
                }
            }
        }
        Ok(())
    }

    fn spellings(&self, pattern: &Node) -> Result<Vec<String>, Diagnostic> {
        let mut waiting = vec![pattern.as_str().unwrap_or_default().to_owned()];
        let (mut met, mut whole) = (HashSet::new(), Vec::new());
        while let Some(text) = waiting.pop() {
            let name = placeholders(&text).next();
            let Some((name, values)) = name.and_then(|it| self.values.get_key_value(it)) else {
                whole.push(text);
                continue;
            };
            let filled = values.iter().filter(|value| placeholders(value).all(|it| it != name));
            let filled = filled.map(|value| substitute(&text, |it| (it == name).then_some(value)));
            waiting.extend(filled.filter(|it| it.len() < 256 && met.insert(it.clone())));
            if met.len() > MOST_SPELLINGS {
                let message = format!("this name may stand for over {MOST_SPELLINGS} files");
                let error = Diagnostic::error(message).at(&pattern.span);
                return Err(error.hint("give the options in it `choices`"));
            }
        }
        Ok(whole)
    }
}
