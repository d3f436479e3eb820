//! A pipeline and all that it uses, in one ZIP file. That counts as a folder, with built-ins of its
//! own, and no name that is written in it leads out of it.

mod pack;
mod unpack;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

pub use self::pack::Packing;
use crate::{BUILT_IN_ROOT, Blob, has_extension};

/// The pipeline that an archive stands for.
pub const ARCHIVE_ENTRY: &str = "framewright.toml";
const ALIASES: &str = "framewright.json";
/// Windows could not unpack a folder named [`BUILT_IN_ROOT`].
const BUILT_IN_FOLDER: &str = "_built-in";
const MOST_FILES: usize = 65_535;
const MOST_BYTES: u64 = 2 << 30;

pub(crate) struct Archive {
    /// By their paths within it.
    pub files: BTreeMap<PathBuf, Blob>,
    aliases: Vec<Alias>,
}

/// A name that would no longer find its file, such as an absolute path or one in another letter case.
#[derive(Clone, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Alias {
    from: String,
    name: String,
    file: String,
}

impl Archive {
    /// What `name` stands for in the file `from`.
    pub fn alias(&self, from: &Path, name: &str) -> Option<PathBuf> {
        let alias = self.aliases.iter().find(|it| it.name == name && inner_path(&it.from) == from);
        Some(inner_path(&alias?.file)).filter(|path| self.files.contains_key(path))
    }
}

/// The archive that `folder` is, or lies in.
pub fn archive_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().filter(|it| has_extension(it, "zip") && !it.is_dir()).last()
}

/// Whether it is one of the built-ins, or of an archive's copies of them.
pub fn is_built_in(path: &Path) -> bool {
    path.iter().any(|part| part == BUILT_IN_ROOT)
}

/// Whether an editor could open it.
pub fn is_on_disk(path: &Path) -> bool {
    !is_built_in(path) && path.parent().and_then(archive_around).is_none()
}

fn inner_path(stored: &str) -> PathBuf {
    stored
        .split('/')
        .map(|part| if part == BUILT_IN_FOLDER { BUILT_IN_ROOT } else { part })
        .collect()
}

fn stored_name(inner: &Path) -> String {
    let parts: Vec<_> = inner.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/").replace(BUILT_IN_ROOT, BUILT_IN_FOLDER)
}

fn past_the_limits() -> String {
    format!("an archive may hold {MOST_FILES} files, and {} GiB once unpacked", MOST_BYTES >> 30)
}
