//! Reading an archive, which may come from a stranger.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{Cursor, Read},
    path::Path,
};

use zip::ZipArchive;

use super::{ALIASES, ARCHIVE_ENTRY, Archive, MOST_BYTES, MOST_FILES, inner_path, past_the_limits};
use crate::Blob;

impl Archive {
    /// All of it, so that damage shows at once and not in the middle of a game.
    pub fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let names = review(&mut zip)?;
        let mut files = BTreeMap::new();
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.ends_with('/')) {
            let file = zip.by_index(index).map_err(damaged)?;
            let (size, mut content) = (file.size(), Vec::new());
            let read = file.take(size + 1).read_to_end(&mut content);
            if read.map_err(|why| damaged(format_args!("`{name}`: {why}")))? as u64 != size {
                return Err(damaged(format_args!("`{name}` is not of the size that it claims")));
            }
            files.insert(inner_path(name), Blob::new(content));
        }
        let aliases = files.get(Path::new(ALIASES)).map(|it| serde_json::from_slice(&it.bytes));
        Ok(Self { aliases: aliases.transpose().map_err(damaged)?.unwrap_or_default(), files })
    }
}

/// The files' names, once the index alone has been found sound.
fn review(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<String>, String> {
    let (mut names, mut total) = (Vec::new(), 0u64);
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(damaged)?;
        let name = file.name().map_err(damaged)?.into_owned();
        total = total.saturating_add(file.size());
        if index == MOST_FILES || total > MOST_BYTES {
            return Err(past_the_limits());
        }
        let is_plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':']);
        if file.is_symlink() || !name.trim_end_matches('/').split('/').all(is_plain) {
            return Err(format!("`{}` may lead outside the archive", name.escape_debug()));
        }
        names.push(name);
    }
    match names.iter().any(|name| name == ARCHIVE_ENTRY) {
        true => Ok(names),
        false => Err(format!("it has no `{ARCHIVE_ENTRY}`, so `framewright pack` did not make it")),
    }
}

fn damaged(why: impl Display) -> String {
    format!("the archive is damaged: {why}")
}
