//! Laying files out in an archive, so that each name in them still finds its file.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use zip::{ZipWriter, result::ZipResult, write::SimpleFileOptions};

use super::{ALIASES, ARCHIVE_ENTRY, Alias, MOST_BYTES, MOST_FILES, past_the_limits, stored_name};
use crate::{
    BUILT_IN_ROOT, Blob, Diagnostic, Files,
    companion::followed,
    display_path,
    trail::{Lookup, Trail, Way},
};

/// An archive's files, by the names that they are stored under.
pub struct Packing(BTreeMap<String, Blob>);

impl Packing {
    /// All that `trail` met, as an archive that opens `pipeline`, on `scene` if there is one.
    pub fn new(
        files: &Files,
        trail: &Trail,
        pipeline: &Path,
        scene: Option<&Path>,
    ) -> Result<Self, Diagnostic> {
        trail.lookups.iter().try_for_each(|lookup| refuse_stray(files, lookup))?;
        let layout = lay_out(&files.project, &trail.files);
        let mut packing = Self(BTreeMap::new());
        for (path, inner) in &layout {
            packing.0.insert(stored_name(inner), files.bytes(path)?);
        }
        let line = |(key, path): (&str, Option<&Path>)| {
            let parts: Vec<_> = layout.get(path?)?.iter().map(|it| it.to_string_lossy()).collect();
            // JSON's escapes are TOML's too.
            Some(format!("{key} = {}\n", serde_json::Value::from(parts.join("/"))))
        };
        let entry: String =
            [("extends", Some(pipeline)), ("scene", scene)].into_iter().filter_map(line).collect();
        packing.0.insert(ARCHIVE_ENTRY.into(), Blob::new(entry.into_bytes()));
        let total: usize = packing.sizes().map(|(_, size)| size).sum();
        if packing.0.len() >= MOST_FILES || total as u64 > MOST_BYTES {
            return Err(Diagnostic::error(past_the_limits()));
        }
        let trial = Files::of_archive(&packing.zip(true)?, files.built_ins.clone());
        trial.bytes(&trial.project.join(ARCHIVE_ENTRY))?;
        let aliases: BTreeSet<_> =
            trail.lookups.iter().filter_map(|it| alias_if_lost(&trial, &layout, it)).collect();
        if !aliases.is_empty() {
            let json = format!("{:#}\n", serde_json::json!(aliases));
            packing.0.insert(ALIASES.into(), Blob::new(json.into_bytes()));
        }
        Ok(packing)
    }

    /// What an archive holds.
    pub fn of_archive(files: &Files, path: &Path) -> Result<Self, Diagnostic> {
        files.bytes(&path.join(ARCHIVE_ENTRY))?;
        let archive = files.archive(path).and_then(Result::ok);
        let all = archive.iter().flat_map(|it| &it.files);
        Ok(Self(all.map(|(inner, blob)| (stored_name(inner), blob.clone())).collect()))
    }

    pub fn sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(name, blob)| (name.as_str(), blob.bytes.len()))
    }

    /// The same files always give the same bytes.
    pub fn to_zip(&self) -> Result<Vec<u8>, Diagnostic> {
        self.zip(false)
    }

    /// With `names_only`, every file is empty.
    fn zip(&self, names_only: bool) -> Result<Vec<u8>, Diagnostic> {
        let write = || -> ZipResult<Vec<u8>> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, blob) in &self.0 {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(if names_only { &[] } else { &blob.bytes })?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(|why| Diagnostic::error(format!("cannot make the archive: {why}")))
    }
}

/// An archive is handed on, so a stranger's asset must not draw a private file into it.
fn refuse_stray(files: &Files, lookup: &Lookup) -> Result<(), Diagnostic> {
    let Lookup { from, name, way: Way::Companion(expected), found } = lookup else { return Ok(()) };
    let (file, home) = (followed(found), followed(from.parent().unwrap_or(from)));
    let is_the_assets_own = file.starts_with(home) && expected.admits(&file);
    if is_the_assets_own || !crate::is_on_disk(found) || file.starts_with(followed(&files.project))
    {
        return Ok(());
    }
    let (from, file) = (display_path(from), display_path(&file));
    Err(Diagnostic::error(format!("will not pack `{file}`, which lies outside the project"))
        .hint(format!("only the asset `{from}` names it, as `{name}`"))
        .hint("if it belongs there, move it into the project or beside that asset"))
}

/// The project's files and the built-ins keep their places. Of any other, only the name is kept.
fn lay_out<'a>(project: &Path, paths: &'a BTreeSet<PathBuf>) -> BTreeMap<&'a Path, PathBuf> {
    let mut folders = BTreeMap::new();
    let mut place = |path: &'a Path| match path.strip_prefix(project) {
        _ if path.starts_with(BUILT_IN_ROOT) => path.to_owned(),
        Ok(inner) if ![ARCHIVE_ENTRY, ALIASES].iter().any(|it| inner.as_os_str() == *it) => {
            inner.to_owned()
        }
        _ => {
            let next = folders.len() + 1;
            let number = *folders.entry(path.parent()).or_insert(next);
            Path::new("_outside")
                .join(number.to_string())
                .join(path.file_name().unwrap_or_default())
        }
    };
    paths.iter().map(|path| (path.as_path(), place(path))).collect()
}

fn alias_if_lost(
    trial: &Files,
    layout: &BTreeMap<&Path, PathBuf>,
    Lookup { from, name, way, found }: &Lookup,
) -> Option<Alias> {
    let (from, found) = (layout.get(from.as_path())?, layout.get(found.as_path())?);
    let packed = |inner: &PathBuf| trial.project.join(inner);
    let now = match way {
        Way::Companion(expected) => trial.companion(&packed(from), name, *expected).ok(),
        Way::Name { folder, open } => {
            let open = open.iter().filter_map(|it| layout.get(it.as_path()));
            trial.find(name, Some(&packed(from)), *folder, &open.map(packed).collect::<Vec<_>>())
        }
    };
    let alias = Alias { from: stored_name(from), name: name.clone(), file: stored_name(found) };
    (now != Some(packed(found))).then_some(alias)
}
