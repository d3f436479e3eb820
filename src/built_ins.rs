//! The pipelines, shaders and scenes that ship inside the package.

use std::{path::Path, sync::Arc};

use framewright_engine::BuiltIns;
use include_dir::{Dir, include_dir};

static FOLDERS: &[(&str, Dir<'_>)] = &[
    ("pipelines", include_dir!("$CARGO_MANIFEST_DIR/pipelines")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
    #[cfg(feature = "scenes")]
    ("scenes", include_dir!("$CARGO_MANIFEST_DIR/scenes")),
];

/// The built-in files, for the `framewright` command.
#[doc(hidden)]
pub fn built_ins() -> Arc<BuiltIns> {
    fn add(root: &Path, folder: &Dir<'static>, all: &mut BuiltIns) {
        all.extend(folder.files().map(|file| (root.join(file.path()), file.contents())));
        folder.dirs().for_each(|inner| add(root, inner, all));
    }
    let mut all = BuiltIns::new();
    FOLDERS.iter().for_each(|(name, folder)| add(Path::new(name), folder, &mut all));
    Arc::new(all)
}
