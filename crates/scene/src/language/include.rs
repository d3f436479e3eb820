//! Merging a scene file with those that it includes.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_source::{
    Diagnostic, Diagnostics, Files, Folder, Node, OneOrMany, Span, Value, check_version, decode,
    display_path, is_gltf,
};

use super::syntax::{Name, SceneFile};

const DEEPEST_INCLUDE: usize = 32;
/// The lists that a later file adds to. It replaces any other array.
const GROWING_LISTS: [&str; 2] = ["objects", "lights"];

/// A glTF file that stands for a scene, and the place that included it, if any did.
pub(super) type GltfScene = (PathBuf, Option<Span>);

pub(super) fn read(files: &Files, path: &Path) -> Result<(SceneFile, Vec<GltfScene>), Diagnostics> {
    let mut reader = Reader::default();
    reader.read(files, path, None)?;
    let file = reader.merged.as_ref().map(decode).transpose()?;
    Ok((file.unwrap_or_default(), reader.gltf_scenes))
}

#[derive(Default)]
struct Reader {
    merged: Option<Node>,
    gltf_scenes: Vec<GltfScene>,
    seen: HashSet<PathBuf>,
    /// The files whose includes are being read, outermost first.
    open: Vec<PathBuf>,
}

impl Reader {
    fn read(&mut self, files: &Files, path: &Path, from: Option<&Span>) -> Result<(), Diagnostics> {
        let blame = |error: Diagnostic| from.into_iter().fold(error, Diagnostic::at);
        self.check_nesting(path).map_err(blame)?;
        if !self.seen.insert(path.to_owned()) {
            return Ok(());
        }
        if is_gltf(path) {
            self.gltf_scenes.push((path.to_owned(), from.cloned()));
            return Ok(());
        }
        let node = Node::parse(&files.text(path).map_err(blame)?)?;
        check_version(&node)?;
        let includes: Option<OneOrMany<Name>> = node.get("include").map(decode).transpose()?;
        self.open.push(path.to_owned());
        for name in includes.unwrap_or_default().iter() {
            let included = files.resolve_nested(name, &name.span, Folder::Scenes, &self.open)?;
            self.read(files, &included, Some(&name.span))?;
        }
        self.open.pop();
        match &mut self.merged {
            Some(merged) => merge(merged, &node, &GROWING_LISTS),
            None => self.merged = Some(node),
        }
        Ok(())
    }

    fn check_nesting(&self, path: &Path) -> Result<(), Diagnostic> {
        if let Some(start) = self.open.iter().position(|open| open == path) {
            let cycle = self.open[start..].iter().map(PathBuf::as_path).chain([path]);
            let cycle: Vec<String> = cycle.map(display_path).collect();
            return Err(Diagnostic::error(format!("`{}` includes itself", display_path(path)))
                .hint(format!("the cycle is {}", cycle.join(" -> "))));
        }
        if self.open.len() > DEEPEST_INCLUDE {
            let message = format!("includes are nested more than {DEEPEST_INCLUDE} deep");
            return Err(Diagnostic::error(message).hint("list the files in one `include`"));
        }
        Ok(())
    }
}

fn merge(base: &mut Node, later: &Node, growing_lists: &[&str]) {
    let (Some(table), Some(overrides)) = (base.as_table_mut(), later.as_table()) else {
        *base = later.clone();
        return;
    };
    for (key, value) in overrides {
        let Some(known) = table.get_mut(key) else {
            table.insert(key.clone(), value.clone());
            continue;
        };
        match (&mut known.value, value.as_array()) {
            (Value::Array(items), Some(more)) if growing_lists.contains(&key.as_str()) => {
                Arc::make_mut(items).extend_from_slice(more);
            }
            // A malformed list stays, so that it is reported and not silently dropped.
            (_, Some(_)) if growing_lists.contains(&key.as_str()) => {}
            _ => merge(known, value, &[]),
        }
    }
}
