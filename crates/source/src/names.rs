//! Turning the names that users write into paths.

use std::path::{Component, Path, PathBuf};

use crate::{
    ARCHIVE_ENTRY, BUILT_IN_ROOT, Diagnostic, Files, Span, archive_around, is_built_in, nearest,
    trail::Way,
};

/// Where the recipes are, which a caller may name without it.
pub const RECIPES: &str = "pipelines/examples";

/// The folder of a project in which a kind of name is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Pipelines,
    Shaders,
    Scenes,
}

impl Folder {
    const ALL: [Self; 3] = [Self::Pipelines, Self::Shaders, Self::Scenes];

    fn name(self) -> &'static str {
        match self {
            Self::Pipelines => "pipelines",
            Self::Shaders => "shaders",
            Self::Scenes => "scenes",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Shaders => "wgsl",
            Self::Pipelines | Self::Scenes => "toml",
        }
    }
}

impl Files {
    /// Finds `name` beside the file `from` that wrote it (or in the project, if none did), then
    /// in the project's `folder`, then among the built-ins. The extension may be left out.
    pub fn resolve(
        &self,
        name: &str,
        from: Option<&Path>,
        folder: Folder,
    ) -> Result<PathBuf, Diagnostic> {
        self.find(name, from, folder, &[]).ok_or_else(|| self.not_found(name, from, folder))
    }

    /// Like [`resolve`](Self::resolve), for a name written at `span`.
    pub fn resolve_at(
        &self,
        name: &str,
        span: &Span,
        folder: Folder,
    ) -> Result<PathBuf, Diagnostic> {
        self.resolve_nested(name, span, folder, &[])
    }

    /// Like [`resolve_at`](Self::resolve_at), in a file that the `outer` ones led to.
    pub fn resolve_nested(
        &self,
        name: &str,
        span: &Span,
        folder: Folder,
        outer: &[PathBuf],
    ) -> Result<PathBuf, Diagnostic> {
        let (from, open) = (Some(span.path()), [outer, &[span.path().to_owned()]].concat());
        self.find(name, from, folder, &open)
            .ok_or_else(|| self.not_found(name, from, folder).at(span))
    }

    /// The file that [`resolve`](Self::resolve) gives, if any. The `open` files are being read, so
    /// the name of one means the file that it hides; only if it hides none does it name itself.
    pub fn find(
        &self,
        name: &str,
        from: Option<&Path>,
        folder: Folder,
        open: &[PathBuf],
    ) -> Option<PathBuf> {
        let alias = from.and_then(|from| self.alias(from, name)).filter(|it| !open.contains(it));
        let mut found = alias.or_else(|| self.search(name, from, folder, open))?;
        if archive_around(&found) == Some(&found) {
            found.push(ARCHIVE_ENTRY);
        }
        if let Some(from) = from {
            self.note_lookup((from, name), || Way::Name { folder, open: open.to_vec() }, &found);
        }
        Some(found)
    }

    /// The file that `name` was packed for, if it would not find that by itself.
    pub(crate) fn alias(&self, from: &Path, name: &str) -> Option<PathBuf> {
        let root = archive_around(from.parent()?)?;
        Some(root.join(self.archive(root)?.ok()?.alias(from.strip_prefix(root).ok()?, name)?))
    }

    fn search(
        &self,
        name: &str,
        from: Option<&Path>,
        folder: Folder,
        open: &[PathBuf],
    ) -> Option<PathBuf> {
        let name = with_forward_slashes(name);
        let archive = archive_around(from.and_then(Path::parent).unwrap_or(&self.project));
        let is_in_reach = |path: &PathBuf| {
            archive.is_none_or(|root| path.starts_with(root) || path.starts_with(BUILT_IN_ROOT))
        };
        // A built-in file that was resolved before, like an absolute path, names itself.
        if name.starts_with(BUILT_IN_ROOT) {
            let packed = archive.map(|root| tidy_path(&root.join(&name)));
            let mut own = packed.into_iter().chain([name.clone().into()]).filter(is_in_reach);
            return own.find(|path| self.exists(path));
        }
        let mut spellings = vec![name.clone()];
        if Path::new(&name).extension().is_none() {
            spellings.insert(0, format!("{name}.{}", folder.extension()));
        }
        let places = self.places(from, folder);
        let candidates = places
            .iter()
            .flat_map(|place| spellings.iter().map(|name| tidy_path(&place.join(name))));
        let (mut itself, mut in_other_case) = (None, None);
        for path in candidates.filter(is_in_reach) {
            let mut namesakes = self.namesakes(&path);
            namesakes.retain(|other| other.extension().is_some() && self.exists(other));
            let differs_in_extension = |other: &&PathBuf| {
                has_extension(other, folder.extension())
                    && other.with_extension("") == path.with_extension("")
            };
            let found = Some(&path).filter(|path| self.exists(path));
            match found.or_else(|| namesakes.iter().find(differs_in_extension)).cloned() {
                Some(found) if open.contains(&found) => itself = itself.or(Some(found)),
                // As on Windows and macOS, the user's `Deferred.toml` hides the built-in.
                Some(found) if is_built_in(&found) => {
                    return in_other_case.or(Some(found));
                }
                Some(found) => return Some(found),
                None => {
                    let other = namesakes.into_iter().find(|other| !open.contains(other));
                    in_other_case = in_other_case.or(other);
                }
            }
        }
        let hidden = itself.as_deref().and_then(|copy| self.built_in_behind(copy, folder));
        hidden.filter(|path| !open.contains(path)).or(itself)
    }

    /// The built-in that has the same place in its `folder` as a project's `copy`.
    fn built_in_behind(&self, copy: &Path, folder: Folder) -> Option<PathBuf> {
        let root = copy.ancestors().find(|path| path.ends_with(folder.name()))?.parent()?;
        let path = Path::new(BUILT_IN_ROOT).join(copy.strip_prefix(root).ok()?);
        self.exists(&path).then_some(path)
    }

    /// The stems of the files that lie where [`resolve`](Self::resolve) looks for `name`, sorted.
    pub fn neighbours(&self, name: &str, from: Option<&Path>, folder: Folder) -> Vec<String> {
        let places = self.places(from, folder);
        let lists = places.iter().map(|place| self.list(&tidy_path(&place.join(name).join(".."))));
        let lists: Vec<_> = lists.collect();
        let mut stems: Vec<String> = (lists.iter().flat_map(|paths| paths.iter()))
            .filter(|path| has_extension(path, folder.extension()))
            .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
            .collect();
        stems.sort();
        stems.dedup();
        stems
    }

    /// All that lies in the folder `inside` of each place where names are looked for, and whether
    /// it is a folder.
    pub fn entries_in(&self, inside: &str, from: &Path, folder: Folder) -> Vec<(PathBuf, bool)> {
        let places =
            self.places(Some(from), folder).into_iter().map(|it| tidy_path(&it.join(inside)));
        let (built_in, on_disk): (Vec<_>, Vec<_>) =
            places.partition(|it| it.starts_with(BUILT_IN_ROOT));
        let on_disk = on_disk.iter().flat_map(|place| self.list(place).to_vec());
        let built_in = built_in.iter().flat_map(|place| {
            self.built_ins.keys().filter_map(move |path| {
                let path = Path::new(BUILT_IN_ROOT).join(path);
                let entry = place.join(path.strip_prefix(place).ok()?.iter().next()?);
                Some((entry.clone(), entry != path))
            })
        });
        on_disk.map(|path| (path.clone(), path.is_dir())).chain(built_in).collect()
    }

    fn places(&self, from: Option<&Path>, folder: Folder) -> Vec<PathBuf> {
        let beside = from.and_then(Path::parent).unwrap_or(&self.project);
        let archive = archive_around(beside);
        let project = archive.unwrap_or(&self.project);
        let built_in = archive.unwrap_or("".as_ref()).join(BUILT_IN_ROOT);
        let mut places = Vec::new();
        if let Ok(inner) = beside.strip_prefix(&built_in) {
            // A project's copy of a built-in file wins, even where another built-in names it.
            places.push(project.join(inner));
        }
        places.push(beside.to_owned());
        let is_project_folder =
            |path: &&Path| Folder::ALL.iter().any(|folder| path.ends_with(folder.name()));
        let enclosing = beside.ancestors().find(is_project_folder).and_then(Path::parent);
        let enclosing = enclosing.filter(|root| {
            !root.ends_with(BUILT_IN_ROOT) && root.starts_with(archive.unwrap_or(root))
        });
        for root in enclosing.into_iter().chain([project, &built_in, Path::new(BUILT_IN_ROOT)]) {
            let place = root.join(folder.name());
            if !places.contains(&place) {
                places.push(place);
            }
        }
        if from.is_none() && folder == Folder::Pipelines {
            places
                .extend([&*self.project, Path::new(BUILT_IN_ROOT)].map(|root| root.join(RECIPES)));
        }
        places
    }

    fn not_found(&self, name: &str, from: Option<&Path>, folder: Folder) -> Diagnostic {
        let (name, places) = (&with_forward_slashes(name), self.places(from, folder));
        let shown: Vec<String> =
            places.iter().map(|place| format!("`{}`", display_path(place))).collect();
        let error = Diagnostic::error(format!("cannot find `{name}`"));
        let error = match Path::new(name).is_absolute() {
            true => error,
            false => error.hint(format!("looked in {}", shown.join(", "))),
        };
        if !self.may_search() {
            return error;
        }
        if !name.contains(['.', '/']) {
            return error.suggest(name, self.neighbours(name, from, folder));
        }
        let near = self.similar_name(name, &places).map(|near| format!("did you mean `{near}`?"));
        near.into_iter().fold(error, Diagnostic::hint)
    }

    /// A file in the same folder whose name is close. Other letter case is the usual cause, in
    /// work that comes from Windows or macOS.
    fn similar_name(&self, name: &str, places: &[PathBuf]) -> Option<String> {
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let lists: Vec<_> =
            places.iter().map(|place| self.list(&tidy_path(&place.join(folder)))).collect();
        let paths = lists.iter().flat_map(|paths| paths.iter());
        let names: Vec<_> = paths.filter_map(|path| path.file_name()?.to_str()).collect();
        nearest(file, &names).filter(|&near| near != file).map(|near| format!("{folder}{near}"))
    }
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn is_gltf(path: &Path) -> bool {
    has_extension(path, "gltf") || has_extension(path, "glb")
}

/// Also undoes the escapes that TOML sees in a Windows path such as "art\tiles\new.png".
fn with_forward_slashes(name: &str) -> String {
    const MEANT: [(char, &str); 7] = [
        ('\\', "/"),
        ('\x08', "/b"),
        ('\x1b', "/e"),
        ('\x0c', "/f"),
        ('\n', "/n"),
        ('\r', "/r"),
        ('\t', "/t"),
    ];
    MEANT.iter().fold(name.to_owned(), |name, (read, meant)| name.replace(*read, meant))
}

/// Removes `.` and `..`, so that one file has one path.
pub fn tidy_path(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => {
                if tidied.is_symlink() {
                    tidied = tidied.canonicalize().unwrap_or(tidied);
                }
                tidied.pop();
            }
            _ => tidied.push(part),
        }
    }
    tidied
}

/// A path as messages show it: relative to the working folder where it lies inside it.
pub fn display_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here).unwrap_or(path) {
        short if short.as_os_str().is_empty() => ".".to_owned(),
        short => short.display().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn names_resolve_beside_then_in_the_project_then_built_in() {
        let built_ins = Arc::new([("shaders/a.wgsl".into(), &b""[..])].into());
        let from = Path::new("/project/looks/look.toml");
        let found = |files: &Files| files.resolve("a", Some(from), Folder::Shaders).unwrap();
        let files = Files::new("/project", built_ins);
        assert_eq!(found(&files), Path::new("<built-in>/shaders/a.wgsl"));
        let again = files.resolve("<built-in>/shaders/a.wgsl", None, Folder::Shaders);
        assert_eq!(again.unwrap(), found(&files));
        let files = files.with_content("shaders/a.wgsl", b"");
        assert_eq!(found(&files), Path::new("/project/shaders/a.wgsl"));
        let files = files.with_content("looks/a.wgsl", b"");
        assert_eq!(found(&files), Path::new("/project/looks/a.wgsl"));
        let above = files.resolve("..\\shaders\\a.wgsl", Some(from), Folder::Shaders);
        assert_eq!(above.unwrap(), Path::new("/project/shaders/a.wgsl"));
    }

    fn with_built_in(name: &str) -> Files {
        Files::new("/project", Arc::new([(name.into(), &b""[..])].into()))
    }

    #[test]
    fn the_users_file_hides_a_built_in_in_any_letter_case() {
        for own in ["Look.toml", "look.TOML", "pipelines/LOOK.Toml"] {
            let files = with_built_in("pipelines/look.toml").with_content(own, b"");
            for name in ["look", "look.toml"] {
                let found = files.resolve(name, None, Folder::Pipelines);
                assert_eq!(found.unwrap(), Path::new("/project").join(own));
            }
        }
        let files = Files::in_memory([("Mine.toml", ""), ("other.TOML", "")]);
        let found = |name| files.resolve(name, None, Folder::Pipelines);
        assert_eq!(found("other").unwrap(), Path::new("/in-memory/other.TOML"));
        assert_eq!(found("mine").unwrap_err().hints[1], "did you mean `Mine`?");
    }

    #[test]
    fn a_files_own_name_means_the_file_that_it_hides() {
        let own = Path::new("/project/pipelines/effects/glow.toml");
        let found = |files: Files, name| {
            files.with_content(own, b"").find(name, Some(own), Folder::Pipelines, &[own.into()])
        };
        for name in ["glow", "effects/glow.toml"] {
            let hidden = found(with_built_in("pipelines/effects/glow.toml"), name);
            assert_eq!(hidden.unwrap(), Path::new("<built-in>/pipelines/effects/glow.toml"));
            assert_eq!(found(with_built_in("pipelines/other.toml"), name).unwrap(), own);
        }
    }

    #[test]
    fn a_windows_path_is_found_and_other_letter_case_is_pointed_out() {
        let files = Files::in_memory([("my art é/tiles/new.png", "")]);
        let found = |name| files.resolve(name, None, Folder::Scenes);
        assert_eq!(found("my art é\tiles\new.png"), Ok("/in-memory/my art é/tiles/new.png".into()));
        let hints = found("my art é/tiles/New.PNG").unwrap_err().hints;
        assert_eq!(hints[1], "did you mean `my art é/tiles/new.png`?");
    }
}
