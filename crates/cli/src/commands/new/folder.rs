//! Putting a project's files into a folder: all of them or none, and over nothing.

use std::{collections::BTreeSet, ffi::OsStr, fs, io, path::Path};

use framewright::internal::{Diagnostic, Route};

use super::Contents;
use crate::output::cannot;

pub fn fill(folder: &Path, contents: &Contents) -> Result<(), Diagnostic> {
    let entries: BTreeSet<&OsStr> = contents.keys().filter_map(|path| path.iter().next()).collect();
    // `absent/../game` leads nowhere now, and to `game` once the folders are made.
    let real = Route::to(folder).end;
    if let Some(entry) = entries.iter().find(|entry| real.join(entry).symlink_metadata().is_ok()) {
        let taken = folder.join(entry);
        return Err(Diagnostic::error(format!("`{}` is already there", taken.display()))
            .hint("`new` overwrites nothing: name another folder"));
    }
    let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
    write_and_move(folder, &entries, contents).map_err(|why| {
        missing.iter().for_each(|made| _ = fs::remove_dir(made));
        cannot(format_args!("make a project in `{}`", folder.display()))(why)
            .hint("name a folder that you may write to, on a disk with some room")
    })
}

/// Everything is written to a hidden folder first, which goes away with whatever is left in it.
fn write_and_move(
    folder: &Path,
    entries: &BTreeSet<&OsStr>,
    contents: &Contents,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let draft = tempfile::tempdir_in(folder)?;
    for (path, bytes) in contents {
        let file = draft.path().join(path);
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(file, bytes)?;
    }
    for (count, entry) in entries.iter().enumerate() {
        fs::rename(draft.path().join(entry), folder.join(entry)).inspect_err(|_| {
            for moved in entries.iter().take(count) {
                _ = fs::rename(folder.join(moved), draft.path().join(moved));
            }
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_part_of_the_way_leaves_nothing() {
        let parent = tempfile::tempdir().unwrap();
        // The last needs a folder where the one before it is a file.
        let contents = ["a/first", "b/file", "b/file/inner"].map(|path| (path.into(), vec![0]));
        let error = fill(&parent.path().join("deep/project"), &contents.into()).unwrap_err();
        assert!(error.message.contains("cannot make a project"), "{error:?}");
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }
}
