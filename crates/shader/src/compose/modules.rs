//! Finds the file that a module's name stands for.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use framewright_model::ShaderRequest;
use framewright_source::{Diagnostic, Files, Folder, SourceFile, Span};

use crate::text::{ActiveCode, Defs, Source, Sources};

pub const ACTIVE_MATERIAL: &str = "active_material";
const LIBRARY_PREFIX: &str = "framewright::";

/// The files that one request can import.
pub struct Modules<'a> {
    files: &'a Files,
    sources: &'a Sources,
    request: &'a ShaderRequest,
    defs: Defs,
    active: HashMap<u64, Rc<ActiveCode>>,
}

impl<'a> Modules<'a> {
    pub fn new(
        files: &'a Files,
        sources: &'a Sources,
        request: &'a ShaderRequest,
        defs: Defs,
    ) -> Self {
        Self { files, sources, request, defs, active: HashMap::new() }
    }

    /// The module `name`, written at `span`, if there is a file for it.
    pub fn find(&mut self, name: &str, span: &Span) -> Result<Option<Rc<ActiveCode>>, Diagnostic> {
        let Some(source) = self.source(name, span)? else { return Ok(None) };
        let key = source.fingerprint;
        if !self.active.contains_key(&key) {
            self.active.insert(key, Rc::new(ActiveCode::of_module(source, &self.defs)?));
        }
        Ok(self.active.get(&key).cloned())
    }

    /// The error for a module that has no file.
    pub fn missing(&self, name: &str, span: &Span) -> Diagnostic {
        let (file, from) = self.file_name(name, span);
        let stem = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy();
        let mut error = Diagnostic::error(format!("cannot find the module `{name}`"))
            .label(span, format!("there is no `{file}`"))
            .suggest(&stem, self.neighbours(name, span));
        let search = self.files.resolve(&file, Some(from), Folder::Shaders).err();
        error.hints.extend(search.into_iter().flat_map(|search| search.hints));
        error
    }

    /// The modules in the folder where `name` would be.
    pub fn neighbours(&self, name: &str, span: &Span) -> Vec<String> {
        let (file, from) = self.file_name(name, span);
        self.files.neighbours(&file, Some(from), Folder::Shaders)
    }

    /// `root` and the files that it imports under any defs, as far as they can be read.
    pub fn reachable_from(&self, root: &Arc<Source>) -> Vec<Arc<Source>> {
        let (mut found, mut next) = (vec![root.clone()], 0);
        let mut seen = HashSet::from([root.fingerprint]);
        while let Some(source) = found.get(next).cloned() {
            for import in source.imports() {
                let read = |name: &str| self.source(name, &import.span).ok().flatten();
                let owner = import.path.rsplit_once("::").and_then(|(owner, _)| read(owner));
                let module = owner.or_else(|| read(&import.path));
                found.extend(module.filter(|module| seen.insert(module.fingerprint)));
            }
            next += 1;
        }
        found
    }

    fn source(&self, name: &str, span: &Span) -> Result<Option<Arc<Source>>, Diagnostic> {
        let path = match (name, &self.request.material) {
            (ACTIVE_MATERIAL, Some(material)) => Some(material.clone()),
            (ACTIVE_MATERIAL, None) => {
                return Ok(Some(Arc::new(Source::read(SourceFile::new(name, ""))?)));
            }
            _ => self.path(name, span),
        };
        let source = path.map(|path| self.sources.get(self.files, &path)).transpose();
        source.map_err(|error| if error.labels.is_empty() { error.at(span) } else { error })
    }

    fn path(&self, name: &str, span: &Span) -> Option<PathBuf> {
        if LIBRARY_PREFIX.strip_suffix("::") == Some(name) {
            return None;
        }
        let (file, from) = self.file_name(name, span);
        self.files.find(&file, Some(from), Folder::Shaders, &[span.path().to_owned()])
    }

    /// The name to resolve, and the file to resolve it from.
    fn file_name<'s>(&'s self, name: &str, span: &'s Span) -> (String, &'s Path) {
        // The library is found from the root, so that all files of one shader see the same one.
        let from = if name.starts_with(LIBRARY_PREFIX) { &self.request.file } else { span.path() };
        (module_file(name), from)
    }
}

/// The name of the file that a module's name stands for.
pub fn module_file(name: &str) -> String {
    match name.strip_prefix(LIBRARY_PREFIX) {
        Some(inner) => format!("lib/{}.wgsl", inner.replace("::", "/")),
        None if name.starts_with('"') => name.trim_matches('"').to_owned(),
        None => format!("{}.wgsl", name.replace("::", "/")),
    }
}
