//! A snapshot of the files that a build reads.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::SystemTime,
};

use framewright_threads::prelude::*;

use crate::{
    Diagnostic, SourceFile, Store, Trail, archive::Archive, archive_around, display_path,
    has_extension, links::inode, listing::Listing, tidy_path,
};

/// The folder, on no disk, that holds the built-in files.
pub const BUILT_IN_ROOT: &str = "<built-in>";

pub(crate) const KINDS_OF_FILE: &str =
    "a pipeline is a .toml file, a scene is .toml, .gltf or .glb, and a shader is .wgsl";

const LARGEST_FILE: u64 = 1 << 30;
/// Parsing takes tens of times as much memory.
const LARGEST_TEXT: usize = 32 << 20;
const GIT_LFS_POINTER: &[u8] = b"version https://git-lfs.";
/// Smaller files are compared by content, since two quick saves can share a modification time.
const TRUST_TIMESTAMPS_ABOVE: usize = 1 << 18;
/// A search for a similar name reads every name in a folder, and only the first errors are shown.
const MOST_SEARCHES: usize = 100;

/// Built-in files by their path from the project's root, such as `pipelines/deferred.toml`.
pub type BuiltIns = BTreeMap<PathBuf, &'static [u8]>;

/// A hash that identifies content within one run.
pub fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Debug)]
pub struct Blob {
    pub bytes: Arc<[u8]>,
    pub fingerprint: u64,
}

impl Blob {
    pub(crate) fn new(bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { fingerprint: fingerprint(&bytes), bytes }
    }
}

#[derive(Clone)]
struct Entry {
    /// `Ok(None)` where no file is.
    content: Result<Option<Blob>, String>,
    /// Where no file is, the paths that differ from this one only in letter case.
    namesakes: Vec<PathBuf>,
    stamp: Option<Stamp>,
    in_memory: bool,
    /// The archive that it was taken from.
    packed_in: Option<Arc<Path>>,
    /// What it holds, once it has been opened as an archive.
    unpacked: Arc<OnceLock<Result<Arc<Archive>, String>>>,
}

impl Entry {
    fn in_memory(content: Result<Option<Blob>, String>) -> Self {
        Self {
            content,
            namesakes: vec![],
            stamp: None,
            in_memory: true,
            packed_in: None,
            unpacked: Arc::default(),
        }
    }

    fn fingerprint(&self) -> u64 {
        let content = self.content.as_ref().map(|blob| blob.as_ref().map(|blob| blob.fingerprint));
        // Through another link, the same text's `..` names other files.
        fingerprint(&(content, &self.namesakes, self.stamp.as_ref().map(|it| &it.real_path)))
    }
}

/// What tells, without reading a file, that it is still the same one and unchanged.
#[derive(Clone, PartialEq)]
struct Stamp {
    real_path: PathBuf,
    inode: Option<(u64, u64)>,
    length: u64,
    times: [Option<SystemTime>; 2],
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            real_path: path.canonicalize().ok()?,
            inode: inode(&metadata),
            length: metadata.len(),
            times: [metadata.created().ok(), metadata.modified().ok()],
        })
    }
}

/// Paths that were read or looked for, each with the fingerprint of what was there.
pub(crate) type ReadLog = BTreeMap<PathBuf, u64>;

/// Reads each path once and answers from memory after that, so a build sees one state of the
/// disk, and can be repeated (at a new window size, say) while the files there are broken.
#[derive(Clone)]
pub struct Files {
    pub(crate) project: Arc<Path>,
    pub(crate) built_ins: Arc<BuiltIns>,
    /// What is read in place of the disk.
    store: Option<Arc<Store>>,
    entries: Arc<Mutex<HashMap<PathBuf, Entry>>>,
    /// The paths that were given a content in memory.
    given: Arc<[PathBuf]>,
    listings: Arc<Mutex<HashMap<PathBuf, Arc<Listing>>>>,
    searches: Arc<AtomicUsize>,
    logs: Vec<Arc<Mutex<ReadLog>>>,
    pub(crate) trail: Option<Arc<Mutex<Trail>>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Files {
    /// `project` is the folder that holds `pipelines/`, `shaders/` and `scenes/`.
    pub fn new(project: impl AsRef<Path>, built_ins: Arc<BuiltIns>) -> Self {
        let project = project.as_ref();
        let project = std::path::absolute(project).unwrap_or_else(|_| tidy_path(project)).into();
        let (store, entries, given, listings, searches, logs, trail) = Default::default();
        Self { project, built_ins, store, entries, given, listings, searches, logs, trail }
    }

    /// A project whose files are all in `store`, with no built-ins.
    pub fn in_store(store: Arc<Store>) -> Self {
        Self { store: Some(store), ..Self::new("", Arc::default()) }
    }

    pub fn store(&self) -> Option<&Store> {
        self.store.as_deref()
    }

    /// A project that exists only in memory, from names and texts.
    pub fn in_memory<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let empty = Self::new("/in-memory", Arc::default());
        texts
            .into_iter()
            .fold(empty, |files, (name, text)| files.with_content(name, text.as_bytes()))
    }

    /// A project that is an archive, on no disk.
    pub fn of_archive(bytes: &[u8], built_ins: Arc<BuiltIns>) -> Self {
        let empty = Self::new("/<packed>.zip", built_ins);
        empty.with_content(&empty.project, bytes)
    }

    /// A new snapshot in which `path` (relative to the project) holds `bytes`, whatever is on disk.
    pub fn with_content(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Self {
        let (mut entries, path) = (lock(&self.entries).clone(), self.project.join(path));
        entries.insert(path.clone(), Entry::in_memory(Ok(Some(Blob::new(bytes)))));
        let others = self.given.iter().filter(|known| **known != path).cloned();
        Self { given: others.chain([path.clone()]).collect(), ..self.with_entries(entries) }
    }

    fn with_entries(&self, mut entries: HashMap<PathBuf, Entry>) -> Self {
        // An archive may have changed, so its files are taken from it again.
        entries.retain(|_, entry| entry.packed_in.is_none());
        let (entries, given) = (Arc::new(Mutex::new(entries)), self.given.clone());
        let store = self.store.clone();
        Self { store, entries, given, ..Self::new(&self.project, self.built_ins.clone()) }
    }

    /// A snapshot of the same project that has read nothing from the disk yet.
    pub fn unread(&self) -> Self {
        let mut entries = lock(&self.entries).clone();
        entries.retain(|path, _| self.given.contains(path));
        self.with_entries(entries)
    }

    /// A new snapshot of the disk, or `None` if nothing that this one looked at has changed.
    pub fn refreshed(&self) -> Option<Self> {
        // If nothing has changed, this snapshot goes on to serve the next build.
        lock(&self.listings).clear();
        self.searches.store(0, Ordering::Relaxed);
        let mut entries = lock(&self.entries).clone();
        let refresh = |(path, entry): (&PathBuf, &mut Entry)| {
            let is_large = matches!(&entry.content, Ok(Some(blob)) if blob.bytes.len() > TRUST_TIMESTAMPS_ABOVE);
            let is_untouched = || entry.stamp.is_some() && Stamp::of(path) == entry.stamp;
            if entry.in_memory || (is_large && is_untouched()) {
                return false;
            }
            std::mem::replace(entry, self.fetch(path)).fingerprint() != entry.fingerprint()
        };
        let changed = (&mut entries).into_par_iter().map(refresh).filter(|&it| it).count() > 0;
        changed.then(|| self.with_entries(entries))
    }

    /// Runs `work`, then forgets the disk files that it did not look at.
    pub fn keeping_only_what_is_read<T>(&self, work: impl FnOnce(&Files) -> T) -> T {
        let (result, log) = self.record(work);
        lock(&self.entries).retain(|path, entry| entry.in_memory || log.contains_key(path));
        result
    }

    /// Every path on disk that was read or looked for: what a watcher has to follow.
    pub fn disk_paths(&self) -> Vec<PathBuf> {
        let entries = lock(&self.entries);
        entries.iter().filter(|(_, entry)| !entry.in_memory).map(|(path, _)| path.clone()).collect()
    }

    pub fn exists(&self, path: &Path) -> bool {
        !matches!(self.entry(path).content, Ok(None))
    }

    pub fn bytes(&self, path: &Path) -> Result<Blob, Diagnostic> {
        let refusal =
            |why: &str| Diagnostic::error(format!("cannot read `{}`: {why}", display_path(path)));
        let Entry { content, packed_in, .. } = self.entry(path);
        match content {
            Ok(Some(blob)) if blob.bytes.starts_with(GIT_LFS_POINTER) => {
                Err(refusal("it is only a Git LFS pointer").hint("fetch it with `git lfs pull`"))
            }
            Ok(Some(blob)) => {
                self.note_read(path);
                Ok(blob)
            }
            Ok(None) => Err(refusal("there is no such file")),
            Err(why) => {
                let whole = packed_in.as_deref().unwrap_or(path);
                Err(Diagnostic::error(format!("cannot read `{}`: {why}", display_path(whole))))
            }
        }
    }

    pub fn text(&self, path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        let blob = self.bytes(path)?;
        let name = display_path(path);
        let text = str::from_utf8(&blob.bytes).map_err(|why| {
            if has_extension(path, "toml") || has_extension(path, "wgsl") {
                return Diagnostic::error(format!("`{name}` is not UTF-8 text: {why}"))
                    .hint("save it with the UTF-8 encoding");
            }
            Diagnostic::error(format!("`{name}` is a binary file, not a pipeline, scene or shader"))
                .hint(KINDS_OF_FILE)
        })?;
        if text.len() > LARGEST_TEXT {
            let why =
                format!("a pipeline, scene or shader may be at most {} MiB", LARGEST_TEXT >> 20);
            return Err(Diagnostic::error(format!("cannot read `{name}`: {why}"))
                .hint("split it, or put its data in an image or a model"));
        }
        Ok(SourceFile::new(path, text.trim_start_matches('\u{feff}')))
    }

    /// If there is no file at `path`, the paths on disk that differ from it only in letter case.
    pub(crate) fn namesakes(&self, path: &Path) -> Vec<PathBuf> {
        self.entry(path).namesakes
    }

    /// What is directly in `folder`. This is not recorded as a read, so it suits only hints.
    pub(crate) fn list(&self, folder: &Path) -> Arc<[PathBuf]> {
        self.listing(folder).paths.clone()
    }

    /// Whether a missing file is among the first, which are worth a search for a similar name.
    pub(crate) fn may_search(&self) -> bool {
        self.searches.fetch_add(1, Ordering::Relaxed) < MOST_SEARCHES
    }

    pub(crate) fn listing(&self, folder: &Path) -> Arc<Listing> {
        let known = lock(&self.listings).get(folder).cloned();
        known.unwrap_or_else(|| {
            let in_memory: Vec<PathBuf> = match folder.starts_with(BUILT_IN_ROOT) {
                true => self.built_ins.keys().map(|it| Path::new(BUILT_IN_ROOT).join(it)).collect(),
                false => self.given.iter().cloned().chain(self.packed_around(folder)).collect(),
            };
            let own = self.store().map_or_else(|| on_disk_in(folder), Store::paths);
            let listing = Arc::new(Listing::of(folder, own.into_iter().chain(in_memory)));
            lock(&self.listings).entry(folder.to_owned()).or_insert(listing).clone()
        })
    }

    /// The archive at `path`, if there is a file.
    pub(crate) fn archive(&self, path: &Path) -> Option<Result<Arc<Archive>, String>> {
        let Entry { content, unpacked, .. } = self.entry(path);
        let blob = content.transpose()?;
        Some(unpacked.get_or_init(|| Archive::unpack(&blob?.bytes).map(Arc::new)).clone())
    }

    /// All the files of the archive that `folder` is in.
    fn packed_around(&self, folder: &Path) -> Vec<PathBuf> {
        let archive =
            archive_around(folder).and_then(|root| Some((root, self.archive(root)?.ok()?)));
        archive
            .iter()
            .flat_map(|(root, it)| it.files.keys().map(|inner| root.join(inner)))
            .collect()
    }

    /// What `path` would lead to if letter case did not count, as on Windows and macOS.
    fn in_other_case(&self, path: &Path) -> Vec<PathBuf> {
        let Some(folder) = path.parent() else { return Vec::new() };
        let mut found = self.listing(folder).named_like(path).to_vec();
        if !folder.is_dir() {
            for folder in self.in_other_case(folder) {
                found.extend_from_slice(self.listing(&folder).named_like(path));
            }
        }
        found.retain(|other| other != path);
        found
    }

    pub(crate) fn record<T>(&self, work: impl FnOnce(&Files) -> T) -> (T, ReadLog) {
        let log = Arc::<Mutex<ReadLog>>::default();
        let mut recording = self.clone();
        recording.logs.push(log.clone());
        let result = work(&recording);
        (result, std::mem::take(&mut lock(&log)))
    }

    /// Whether the logged paths still hold what they held. They count as read again.
    pub(crate) fn agrees_with(&self, log: &ReadLog) -> bool {
        log.iter().all(|(path, seen)| self.entry(path).fingerprint() == *seen)
    }

    fn entry(&self, path: &Path) -> Entry {
        let known = lock(&self.entries).get(path).cloned();
        let entry = known.unwrap_or_else(|| {
            let fetched = self.fetch(path);
            lock(&self.entries).entry(path.to_owned()).or_insert(fetched).clone()
        });
        // Whoever reads a packed file depends on its archive.
        entry.packed_in.iter().for_each(|root| _ = self.entry(root));
        for log in &self.logs {
            lock(log).insert(path.to_owned(), entry.fingerprint());
        }
        entry
    }

    fn fetch(&self, path: &Path) -> Entry {
        if let Ok(inner) = path.strip_prefix(BUILT_IN_ROOT) {
            return Entry::in_memory(Ok(self.built_ins.get(inner).map(|it| Blob::new(*it))));
        }
        let archive = path.parent().and_then(archive_around);
        // In a store, an edited file may lie over a packed one.
        let stored = self.store().map(|store| store.read(path));
        if let Some(stored) = stored.filter(|it| it.is_some() || archive.is_none()) {
            return Entry { in_memory: false, ..Entry::in_memory(Ok(stored)) };
        }
        if let Some(root) = archive {
            let take = |it: Arc<Archive>| it.files.get(path.strip_prefix(root).ok()?).cloned();
            let content = self.archive(root).transpose().map(|it| it.and_then(take));
            let in_memory = self.store.is_none();
            return Entry { packed_in: Some(root.into()), in_memory, ..Entry::in_memory(content) };
        }
        let read = || (Stamp::of(path), read_disk(path).map_err(|why| why.to_string()));
        let (stamp, content) = match read() {
            // It came or went between the two, and the next look would take that for another change.
            (None, Ok(Some(_))) | (Some(_), Ok(None)) => read(),
            whole => whole,
        };
        let namesakes = if matches!(content, Ok(None)) { self.in_other_case(path) } else { vec![] };
        Entry {
            content,
            namesakes,
            stamp,
            in_memory: false,
            packed_in: None,
            unpacked: Arc::default(),
        }
    }
}

fn on_disk_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).collect()
}

fn read_disk(path: &Path) -> io::Result<Option<Blob>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.len() > LARGEST_FILE => {
            Err(io::Error::other("it is larger than 1 GiB"))
        }
        Ok(metadata) if metadata.is_file() => Ok(Some(Blob::new(fs::read(path)?))),
        Err(why) if why.kind() == io::ErrorKind::PermissionDenied => Err(why),
        // Folders are not files, and a pipe or a device would never end.
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_holds_still_until_refreshed() {
        let folder = tempfile::tempdir().unwrap();
        let (present, absent) = (folder.path().join("a"), folder.path().join("b"));
        fs::write(&present, "\u{feff}one").unwrap();
        let files = Files::new(folder.path(), Arc::default());
        assert_eq!(files.text(&present).unwrap().text, "one");
        assert!(!files.exists(&absent));
        assert!(files.refreshed().is_none());

        fs::write(&present, "two").unwrap();
        assert_eq!(files.text(&present).unwrap().text, "one");
        let files = files.refreshed().unwrap();
        assert_eq!(files.text(&present).unwrap().text, "two");

        fs::write(&absent, "").unwrap();
        assert!(files.refreshed().unwrap().exists(&absent));
    }
}
