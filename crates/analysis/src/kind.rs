//! Telling pipelines, scenes and shaders apart.

use std::{path::Path, sync::LazyLock};

use framewright_source::{Diagnostic, Files, Folder, Node, display_path, has_extension, is_gltf};

/// The keys that may stand at the top of a pipeline, and those of a scene.
static TOP_KEYS: LazyLock<[Vec<String>; 2]> = LazyLock::new(|| {
    [framewright_graph::schema(), framewright_scene::schema()].map(|schema| {
        let properties = schema.get("properties").and_then(|keys| keys.as_object());
        properties.into_iter().flat_map(|keys| keys.keys().cloned()).collect()
    })
});

/// What a file is, going by its extension, and then by the language that has more of its keys.
pub fn kind(files: &Files, path: &Path) -> Option<Folder> {
    if has_extension(path, "wgsl") {
        return Some(Folder::Shaders);
    }
    if has_extension(path, "zip") {
        return Some(Folder::Pipelines);
    }
    if is_gltf(path) {
        return Some(Folder::Scenes);
    }
    let root = Node::parse(&files.text(path).ok()?).ok()?;
    kind_by_keys(path, |key| root.get(key).is_some())
}

/// The same for a TOML file, given which keys stand at its top.
pub fn kind_by_keys(path: &Path, has: impl Fn(&str) -> bool) -> Option<Folder> {
    let count = |own: &[String], other: &[String]| {
        own.iter().filter(|key| !other.contains(key) && has(key)).count()
    };
    let [pipeline, scene] = &*TOP_KEYS;
    match (count(pipeline, scene), count(scene, pipeline)) {
        (0, 0) => path.parent()?.ends_with("scenes").then_some(Folder::Scenes),
        (pipeline, scene) if pipeline >= scene => Some(Folder::Pipelines),
        _ => Some(Folder::Scenes),
    }
}

/// Refuses a file of another kind, whose errors as the `wanted` one would hide the cause.
pub(crate) fn expect_kind(files: &Files, path: &Path, wanted: Folder) -> Result<(), Diagnostic> {
    let Some(found) = kind(files, path).filter(|found| *found != wanted) else { return Ok(()) };
    let noun = |kind| match kind {
        Folder::Pipelines => "pipeline",
        Folder::Scenes => "scene",
        Folder::Shaders => "shader",
    };
    let message = format!("`{}` is a {}, not a {}", display_path(path), noun(found), noun(wanted));
    Err(Diagnostic::error(message).hint(match found {
        Folder::Pipelines => "a scene is a .gltf or .glb file, or TOML with objects and lights",
        Folder::Scenes => "name a pipeline, such as `deferred`, and give this file with --scene",
        Folder::Shaders => "a shader runs once a pipeline's pass names it with `shader`",
    }))
}
