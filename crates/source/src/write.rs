//! Writing a file so that nobody ever sees half of it.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use crate::{Diagnostic, display_path};

/// Writes `bytes` beside `path` and renames them into place, making the folder if need be. A file
/// that is replaced keeps its permissions, and any link to it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_and_rename(path, bytes).map_err(|why| refusal(path, &why))
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming would put a file in the place of a pipe or a device.
        return fs::write(&path, bytes);
    }
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Opened by hand to get the user's usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(&path)?;
    Ok(())
}

fn refusal(path: &Path, why: &io::Error) -> Diagnostic {
    let error = Diagnostic::error(format!("cannot write `{}`: {why}", display_path(path)));
    error.hint(match why.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space on that disk, or choose another; any earlier file is unchanged"
        }
        ErrorKind::IsADirectory => "that is a folder; name a file inside it",
        _ => "choose a folder that you may write to",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_what_to_do_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.png");
        write_whole(&file, b"old").unwrap();
        let hint = |path: &Path| write_whole(path, b"new").unwrap_err().hints.concat();
        assert!(hint(&file.join("b.png")).contains("may write to"));
        assert!(!hint(folder.path()).is_empty());
        assert_eq!(fs::read(&file).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(
            refusal(&file, &ErrorKind::StorageFull.into()).hints[0].contains("free some space")
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_file_keeps_its_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_whole(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
