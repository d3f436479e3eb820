//! The pipelines and scenes that the pickers offer.

use std::{fs, path::Path};

use framewright_engine::{Document, Files, Folder, is_gltf, kind};

/// The names that resolve to a file of this kind: in `project`, in its folder for the kind, or
/// among the built-ins.
pub fn names(files: &Files, project: &Path, folder: Folder) -> Vec<String> {
    let is_whole = |path: &Path| {
        folder != Folder::Pipelines
            || !Document::load(files, path).is_ok_and(|it| it.is_sub_graph())
    };
    let mut names = files.neighbours("any", None, folder);
    names.retain(|name| {
        let path = files.resolve(name, None, folder);
        path.is_ok_and(|path| kind(files, &path) == Some(folder) && is_whole(&path))
    });
    if folder == Folder::Scenes {
        let places = [project.to_owned(), project.join("scenes")];
        let entries = places.into_iter().filter_map(|place| fs::read_dir(place).ok()).flatten();
        let all = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        names.extend(all.filter(|name| is_gltf(name.as_ref())));
        names.sort();
        names.dedup();
    }
    names
}

/// A pipeline or scene without its folders and extension.
pub fn short_name(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn only_whole_pipelines_and_scenes_are_offered() {
        let project = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("Cargo.toml", "[package]"),
            ("mine.TOML", "extends = 'look'"),
            ("effect.toml", "outputs = ['result']\n[passes]"),
            ("level.toml", "[camera]"),
            ("castle.GLB", ""),
        ] {
            fs::write(project.path().join(name), text).unwrap();
        }
        let built_ins = Arc::new([("pipelines/look.toml".into(), &b"output = 'a'"[..])].into());
        let files = Files::new(project.path(), built_ins);
        assert_eq!(names(&files, project.path(), Folder::Pipelines), ["look", "mine"]);
        assert_eq!(names(&files, project.path(), Folder::Scenes), ["castle.GLB", "level"]);
    }
}
