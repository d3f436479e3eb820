//! Finding every built-in file that a pipeline can use, whatever its options are.

use std::{collections::HashSet, path::PathBuf};

use framewright_source::{BuiltIns, Diagnostics, Files, Folder, Node};

use crate::Analyzer;

/// The built-in files behind `pipeline`: what it extends and uses, its shaders with their imports,
/// its images and its scene. Passes count whether or not they are switched on.
pub fn built_ins_used(files: &Files, pipeline: &str) -> Result<BuiltIns, Diagnostics> {
    let mut walk = Walk { files, analyzer: Analyzer::checking(None), seen: HashSet::new() };
    walk.pipeline(files.resolve(pipeline, None, Folder::Pipelines)?)?;
    Ok(files.built_ins_read())
}

/// Reads files only so that `files` notes them.
struct Walk<'a> {
    files: &'a Files,
    analyzer: Analyzer,
    seen: HashSet<PathBuf>,
}

impl Walk<'_> {
    /// Each file is taken alone, not merged with its base: what it overrides has to stay valid too.
    fn pipeline(&mut self, path: PathBuf) -> Result<(), Diagnostics> {
        if !self.seen.insert(path.clone()) {
            return Ok(());
        }
        let root = Node::parse(&self.files.text(&path)?)?;
        let entries = |key| root.get(key).and_then(Node::as_table).into_iter().flatten();
        let in_passes = |key| entries("passes").filter_map(move |(_, pass)| pass.get(key));

        let bases = root
            .get("extends")
            .into_iter()
            .flat_map(|it| it.as_array().unwrap_or(std::slice::from_ref(it)));
        for inner in self.resolve(in_passes("use").chain(bases), Folder::Pipelines)? {
            self.pipeline(inner)?;
        }
        let images = entries("images").map(|(_, image)| image.get("file").unwrap_or(image));
        let buffers = entries("buffers").filter_map(|(_, buffer)| buffer.get("file"));
        self.resolve(images.chain(buffers), Folder::Pipelines)?;
        let mut shaders = self.resolve(in_passes("shader"), Folder::Shaders)?;
        for scene in self.resolve(root.get("scene"), Folder::Scenes)? {
            let mut found = Diagnostics::default();
            let scene = self.analyzer.scene(self.files, &scene, &mut found).ok_or(found)?;
            shaders.extend(scene.profile.classes.iter().filter_map(|class| class.shader.clone()));
        }
        for shader in shaders {
            self.analyzer.shaders.files_of(self.files, &shader)?;
        }
        Ok(())
    }

    fn resolve<'n>(
        &self,
        names: impl IntoIterator<Item = &'n Node>,
        folder: Folder,
    ) -> Result<Vec<PathBuf>, Diagnostics> {
        let paths = names
            .into_iter()
            .filter_map(|name| Some(self.files.resolve_at(name.as_str()?, &name.span, folder)));
        Ok(paths.collect::<Result<_, _>>()?)
    }
}
