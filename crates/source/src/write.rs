//! Writing a file so that nobody ever sees half of it, and no file that matters is lost.

use std::{
    collections::HashMap,
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use crate::{Diagnostic, Files, Route, display_path, links::inode};

/// What two paths have in common if writing the one changes what is read from the other.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Inode((u64, u64)),
    Path(PathBuf),
    /// In lower case, since a new file may be found by a name in any.
    Vacancy(String),
}

impl Identity {
    fn of(path: &Path) -> Self {
        let path = Route::to(path).end;
        match fs::metadata(&path) {
            Ok(metadata) => inode(&metadata).map_or(Self::Path(path), Self::Inode),
            Err(_) => Self::Vacancy(path.to_string_lossy().to_lowercase()),
        }
    }
}

impl Files {
    /// Refuses if any of `outputs` is read-only, was read, or would be read the next time.
    pub fn check_outputs(
        &self,
        outputs: impl IntoIterator<Item = PathBuf>,
    ) -> Result<(), Diagnostic> {
        let inputs: HashMap<Identity, PathBuf> =
            self.disk_paths().into_iter().map(|path| (Identity::of(&path), path)).collect();
        for output in outputs {
            check_writable(&output)?;
            let Some((identity, input)) = inputs.get_key_value(&Identity::of(&output)) else {
                continue;
            };
            let [output, input] = [&output, input].map(|path| display_path(path));
            let why = match identity {
                Identity::Vacancy(_) => format!("an input is looked for at `{input}`"),
                _ if input == output => "it is an input".to_owned(),
                _ => format!("it is the input `{input}`"),
            };
            return Err(Diagnostic::error(format!("will not write `{output}`: {why}"))
                .hint("name another output, or move the input"));
        }
        Ok(())
    }
}

/// Refuses a folder or a read-only file. Renaming over a file asks for no leave to write it, and
/// the superuser needs none, so the system would not.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    let real = Route::to(path).end;
    let Ok(metadata) = fs::metadata(&real) else { return Ok(()) };
    if metadata.is_dir() {
        return Err(refusal(path, &ErrorKind::IsADirectory.into()));
    }
    let is_denied = || {
        let opened = fs::File::options().write(true).open(&real);
        opened.is_err_and(|why| why.kind() == ErrorKind::PermissionDenied)
    };
    if metadata.permissions().readonly() || (metadata.is_file() && is_denied()) {
        let message = format!("will not write `{}`: it is read-only", display_path(path));
        return Err(Diagnostic::error(message).hint("make it writable, or write another file"));
    }
    Ok(())
}

/// Writes `bytes` beside `path` and renames them into place, making the folder if need be. A file
/// that is replaced keeps its permissions, and any link to it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    check_writable(path)?;
    write_and_rename(path, bytes).map_err(|why| refusal(path, &why))
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming would put a file in the place of a pipe or a device.
        return fs::write(path, bytes);
    }
    let path = Route::to(path).end;
    let folder = path.parent().unwrap_or(&path);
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
