//! Writing a file so that nobody ever sees half of it.

use std::{fs, io, io::Write, path::Path};

use crate::{Diagnostic, display_path};

/// Writes `bytes` beside `path` and renames them into place, making the folder if need be.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_and_rename(path, bytes)
        .map_err(|why| Diagnostic::error(format!("cannot write `{}`: {why}", display_path(path))))
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Opened by hand to get the user's usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(&path)?;
    Ok(())
}
