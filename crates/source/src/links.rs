//! Where a path really leads, and whether two paths are one file.

use std::{
    fs::Metadata,
    path::{Component, Path, PathBuf},
};

/// Linux gives up after as many, so only a loop of links has more.
const MOST_LINKS: usize = 40;

/// The way to a file, which need not exist yet.
pub struct Route {
    /// Each folder, link and file on the way, by a path that has no links before its last part.
    pub steps: Vec<PathBuf>,
    /// An absolute path without links, `.` or `..`.
    pub end: PathBuf,
}

impl Route {
    pub fn to(path: &Path) -> Self {
        let (mut route, mut links_left) =
            (Self { steps: Vec::new(), end: PathBuf::new() }, MOST_LINKS);
        route.walk(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), &mut links_left);
        route
    }

    fn walk(&mut self, path: &Path, links_left: &mut usize) {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = self.end.pop(),
                Component::Prefix(_) | Component::RootDir => self.end.push(part),
                Component::Normal(name) => {
                    self.end.push(name);
                    self.steps.push(self.end.clone());
                    if let Some(target) = self.end.read_link().ok().filter(|_| *links_left > 0) {
                        *links_left -= 1;
                        self.end.pop();
                        self.walk(&target, links_left);
                    }
                }
            }
        }
    }
}

/// What all the hard links to a file have in common, on systems that tell.
pub(crate) fn inode(metadata: &Metadata) -> Option<(u64, u64)> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        Some((metadata.dev(), metadata.ino()))
    }
    #[cfg(not(unix))]
    {
        _ = metadata;
        None
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::{fs, os::unix::fs::symlink};

    use super::*;

    #[test]
    fn a_route_passes_every_link_and_ends_even_in_a_loop() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().canonicalize().unwrap().join(name);
        fs::create_dir_all(at("real/inner")).unwrap();
        symlink("second", at("first")).unwrap();
        symlink(at("real/inner"), at("second")).unwrap();
        symlink("loop", at("loop")).unwrap();

        let route = Route::to(&at("first/../absent/../file"));
        assert_eq!(route.end, at("real/file"));
        assert!(["first", "second", "real/inner"].iter().all(|it| route.steps.contains(&at(it))));
        assert_eq!(Route::to(&at("loop/file")).end, at("loop/file"));
    }
}
