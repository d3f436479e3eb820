//! Finding a file that an asset names, such as a model's texture or a map's tileset. Assets come
//! from strangers, so their reach is shorter than that of the user's own pipelines and scenes.

use std::path::{Component, Path, PathBuf};

use crate::{
    Diagnostic, Files, archive_around, display_path, has_extension, tidy_path, trail::Way,
};

/// What an asset expects to find under a name.
#[derive(Clone, Copy)]
pub struct Expected {
    /// For messages: "an image".
    pub what: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
}

impl Expected {
    pub const IMAGE: Self = Self {
        what: "an image",
        extensions: &["png", "jpg", "jpeg", "webp", "ktx2", "dds", "hdr", "exr", "ase", "aseprite"],
    };

    pub(crate) fn admits(self, path: &Path) -> bool {
        self.extensions.iter().any(|known| has_extension(path, known))
    }
}

impl Files {
    /// The file that the asset at `owner` calls `name`, in any letter case.
    ///
    /// If the stated folder is not on this machine, the end of the path is looked for in the
    /// asset's own folder, and nowhere else. Outside that folder and the project, only a relative
    /// path is followed, and only to a file of the expected kind.
    pub fn companion(
        &self,
        owner: &Path,
        name: &str,
        expected: Expected,
    ) -> Result<PathBuf, Diagnostic> {
        let found =
            self.alias(owner, name).map_or_else(|| self.beside(owner, name, expected), Ok)?;
        self.note_lookup((owner, name), || Way::Companion(expected), &found);
        Ok(found)
    }

    fn beside(&self, owner: &Path, name: &str, expected: Expected) -> Result<PathBuf, Diagnostic> {
        let home = owner.parent().unwrap_or(owner);
        let written = name.replace('\\', "/");
        let local = Path::new(written.strip_prefix("file://").unwrap_or(&written));
        let is_relative = !is_absolute_anywhere(&written);
        let stated = tidy_path(&home.join(local));
        let is_followed = match archive_around(home) {
            Some(archive) => is_relative && stated.starts_with(archive),
            None => is_relative || local.is_absolute() && self.is_inside(&stated, home),
        };

        let found = is_followed.then(|| self.in_any_case(home, local)).flatten();
        let found = found.filter(|path| self.exists(path)).or_else(|| {
            // In a folder that is here, the file is just missing, and its namesake is another.
            let folder = local.parent().filter(|_| is_followed);
            let folder = folder.and_then(|folder| self.in_any_case(home, folder));
            if folder.is_some_and(|folder| folder.is_dir()) {
                return None;
            }
            let mut endings =
                endings(&written).filter_map(|end| self.in_any_case(home, end.as_ref()));
            endings.find(|path| self.exists(path))
        });

        let beside = format!("put it beside `{}`", display_path(owner));
        let Some(path) = found else {
            let error = Diagnostic::error(format!("cannot find `{name}`"));
            return Err(match is_followed {
                true => error.hint(format!("looked for `{}`", display_path(&stated))),
                false => error
                    .hint("an asset may not name a file outside the project by an absolute path")
                    .hint(format!("{beside}, or name it by a relative path")),
            });
        };
        let real = followed(&path);
        if self.is_inside(&real, home) || expected.admits(&real) {
            return Ok(path);
        }
        let Expected { what, extensions } = expected;
        let why = format!("it lies outside the project, and is not named like {what}");
        Err(Diagnostic::error(format!("will not read `{name}`: {why}"))
            .hint(format!("{beside}, or end its name in .{}", extensions.join(", ."))))
    }

    fn is_inside(&self, path: &Path, home: &Path) -> bool {
        [home, &self.project]
            .iter()
            .any(|root| path.starts_with(root) || path.starts_with(followed(root)))
    }

    /// `path` below `folder`, spelt as on disk: Windows and macOS let exporters get the case wrong.
    fn in_any_case(&self, folder: &Path, path: &Path) -> Option<PathBuf> {
        let exact = tidy_path(&folder.join(path));
        if self.exists(&exact) || archive_around(folder).is_some() {
            return Some(exact);
        }
        path.components().try_fold(folder.to_owned(), |folder, part| {
            let next = tidy_path(&folder.join(part));
            if !matches!(part, Component::Normal(_)) || next.exists() {
                return Some(next);
            }
            self.listing(&folder).named_like(&next).first().cloned()
        })
    }
}

/// Where a path leads once its links are followed.
pub(crate) fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Whether it starts at a root, a drive or a URL's scheme, on whichever system wrote it.
fn is_absolute_anywhere(name: &str) -> bool {
    name.starts_with('/') || name.split_once('/').is_some_and(|(first, _)| first.ends_with(':'))
}

/// `b/c.png` and then `c.png`, of `../b/c.png`. None climbs out of the folder that it is put in.
fn endings(name: &str) -> impl Iterator<Item = &str> {
    let endings = name.match_indices('/').map(|(at, _)| &name[at + 1..]);
    endings.filter(|end| !is_absolute_anywhere(end) && end.split('/').all(|part| part != ".."))
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::Arc};

    use super::*;

    /// Makes `paths` on a disk whose project is `project/`, and asks for `name` from `owner`.
    /// `@` in the name stands for the disk's root.
    fn find(paths: &[&str], owner: &str, name: &str) -> Result<String, String> {
        let disk = tempfile::tempdir().unwrap();
        for entry in paths {
            let (path, target) = entry.split_once(" -> ").unwrap_or((entry, ""));
            let path = disk.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            match target {
                "" => fs::write(path, "").unwrap(),
                #[cfg(unix)]
                _ => std::os::unix::fs::symlink(disk.path().join(target), path).unwrap(),
                #[cfg(not(unix))]
                _ => unreachable!(),
            }
        }
        let files = Files::new(disk.path().join("project"), Arc::default());
        let name = name.replace('@', disk.path().to_str().unwrap());
        match files.companion(&disk.path().join(owner), &name, Expected::IMAGE) {
            Ok(path) => Ok(path.strip_prefix(disk.path()).unwrap().to_str().unwrap().to_owned()),
            Err(error) => Err(format!("{}; {}", error.message, error.hints.join("; "))),
        }
    }

    #[test]
    fn a_namesake_elsewhere_is_never_taken() {
        let disk = ["project/a.png", "project/scenes/a.png", "project/chair/Textures/b.png"];
        for name in ["a.png", "Textures/a.png", "C:\\art\\a.png"] {
            assert!(find(&disk, "project/chair/m", name).unwrap_err().starts_with("cannot find"));
        }
        let disk = ["chair/a.png", "chair/Textures/b.png"];
        assert!(find(&disk, "chair/m", "textures/a.png").is_err());
    }

    #[test]
    fn a_path_from_the_artists_machine_finds_the_assets_own_file() {
        let disk = ["chair/a.png", "chair/Textures/a.png"];
        let found = |name| find(&disk, "chair/m", name).unwrap();
        assert_eq!(found("textures\\A.PNG"), "chair/Textures/a.png");
        assert_eq!(found("C:\\art\\Textures\\a.png"), "chair/Textures/a.png");
        assert_eq!(found("/home/artist/a.png"), "chair/a.png");
        assert_eq!(found("flattened/a.png"), "chair/a.png");
    }

    #[test]
    fn outside_it_reaches_only_the_expected_kind_by_a_relative_path() {
        let disk = ["other/a.png", "other/a.key", "project/a.key", "chair/a.key"];
        let found = |name| find(&disk, "chair/m", name);
        assert_eq!(found("../other/a.png").unwrap(), "other/a.png");
        assert_eq!(found("@/project/a.key").unwrap(), "project/a.key");
        assert_eq!(found("a.key").unwrap(), "chair/a.key");
        assert!(found("../other/a.key").unwrap_err().contains("not named like an image"));
        for name in ["@/other/a.png", "file://@/other/a.png", "/@/chair/../other/a.png"] {
            assert!(found(name).unwrap_err().contains("absolute path"), "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_does_not_disguise_a_file() {
        let disk =
            ["other/a.key", "other/b.png", "chair/a.png -> other/a.key", "chair/art -> other"];
        assert!(find(&disk, "chair/m", "a.png").unwrap_err().starts_with("will not read"));
        assert_eq!(find(&disk, "chair/m", "art/b.png").unwrap(), "chair/art/b.png");
    }
}
