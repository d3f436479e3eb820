//! One state of the project's files, and how they lead to one another.

use std::{
    cell::{OnceCell, RefCell},
    collections::{HashMap, HashSet},
    ops::Range,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use framewright_graph::{placeholders, substitute};
use framewright_source::{Files, Folder, Memo};

use crate::{
    source::Source,
    symbol::{Kind, Mention, Symbol},
    toml::{mentions, sense::Sense, words::Word},
    workspace::{Workspace, is_source},
};

const MOST_SPELLINGS: usize = 256;

/// Outlines, which outlast a request.
pub type Outlines = Memo<PathBuf, Option<Arc<Source>>>;

pub type Sources = Rc<[Arc<Source>]>;
type Cache = RefCell<HashMap<PathBuf, Sources>>;

pub struct Project<'a> {
    pub workspace: &'a Workspace,
    pub files: Files,
    outlines: &'a Outlines,
    own: OnceCell<Sources>,
    links: Cache,
    reaches: Cache,
    families: Cache,
    surroundings: Cache,
}

fn cached(cache: &Cache, path: &Path, find: impl FnOnce() -> Vec<Arc<Source>>) -> Sources {
    let known = cache.borrow().get(path).cloned();
    known.unwrap_or_else(|| {
        let found: Sources = find().into();
        cache.borrow_mut().insert(path.to_owned(), found.clone());
        found
    })
}

/// `first`, and all that `next` leads to from there, each once.
fn closure(first: Vec<Arc<Source>>, next: impl Fn(&Source) -> Sources) -> Vec<Arc<Source>> {
    let mut seen: HashSet<PathBuf> = first.iter().map(|it| it.path().to_owned()).collect();
    let (mut found, mut at) = (first, 0);
    while let Some(source) = found.get(at).cloned() {
        found.extend(next(&source).iter().filter(|it| seen.insert(it.path().to_owned())).cloned());
        at += 1;
    }
    found
}

impl<'a> Project<'a> {
    pub fn new(workspace: &'a Workspace, files: Files, outlines: &'a Outlines) -> Self {
        let (own, links, reaches, families, surroundings) = Default::default();
        Self { workspace, files, outlines, own, links, reaches, families, surroundings }
    }

    pub fn source(&self, path: &Path) -> Option<Arc<Source>> {
        let read = |files: &Files| Some(Arc::new(Source::read(files.text(path).ok()?)));
        self.outlines.get(&self.files, &is_source(path).then(|| path.to_owned())?, read)
    }

    pub fn find_file(&self, name: &str, from: &Path, folder: Folder) -> Option<PathBuf> {
        self.files.find(name, Some(from), folder, &[from.to_owned()])
    }

    /// Each file that a word names, with `{option}` standing for any of its choices.
    pub fn find_files(&self, word: &Word, from: &Path, folder: Folder) -> Vec<PathBuf> {
        let mut names = vec![word.text.clone()];
        let options = placeholders(&word.text);
        // A base's name holds no option, and a family is found from those.
        for option in options.filter(|_| word.keys != ["extends"] && word.keys != ["include"]) {
            let family = self.family(from);
            let words = family.iter().flat_map(|it| it.words()).map(|(word, _)| word);
            let values = words.filter(|it| {
                !it.is_key && matches!(it.path()[..], ["options", own] | ["options", own, "default" | "choices"] if own == option)
            });
            let fill =
                |name: &str, value: &str| substitute(name, |it| (it == option).then_some(value));
            let filled = values.flat_map(|value| names.iter().map(|name| fill(name, &value.text)));
            names = filled.take(MOST_SPELLINGS).collect();
        }
        let mut seen = HashSet::new();
        let found = names.iter().filter_map(|name| self.find_file(name, from, folder));
        found.filter(|path| seen.insert(path.clone())).collect()
    }

    /// The project's own pipelines, scenes and shaders.
    pub fn own_sources(&self) -> &Sources {
        self.own.get_or_init(|| {
            let all = self.workspace.sources().into_iter().filter_map(|path| self.source(&path));
            all.filter(|source| source.language.is_some()).collect()
        })
    }

    /// Those, and the built-in files that they use.
    pub fn all_sources(&self) -> Vec<Arc<Source>> {
        closure(self.own_sources().to_vec(), |source| self.links(source))
    }

    fn named_by(&self, source: &Source, is_wanted: impl Fn(&Word) -> bool) -> Vec<Arc<Source>> {
        let named = source.words().flat_map(|(word, sense)| match sense {
            // Looking for a model or an image would read it.
            Sense::File(folder)
                if is_wanted(word)
                    && (is_source(word.text.as_ref()) || !word.text.contains('.')) =>
            {
                self.find_files(word, source.path(), *folder)
            }
            _ => Vec::new(),
        });
        let imported = source
            .outline
            .imports
            .iter()
            .filter_map(|it| self.imported_file(&it.path, source.path()));
        named.chain(imported).filter_map(|path| self.source(&path)).collect()
    }

    fn links(&self, source: &Source) -> Sources {
        cached(&self.links, source.path(), || self.named_by(source, |_| true))
    }

    /// A file, and all that it can use.
    pub fn reach(&self, path: &Path) -> Sources {
        cached(&self.reaches, path, || {
            closure(Vec::from_iter(self.source(path)), |it| self.links(it))
        })
    }

    pub fn reaches(&self, from: &Path, to: &Path) -> bool {
        self.reach(from).iter().any(|source| source.path() == to)
    }

    /// What a file extends or includes, the most basic first, and then itself.
    pub fn family(&self, path: &Path) -> Sources {
        let bases = |source: &Source| {
            self.named_by(source, |it| it.keys == ["extends"] || it.keys == ["include"]).into()
        };
        cached(&self.families, path, || {
            closure(Vec::from_iter(self.source(path)), bases).into_iter().rev().collect()
        })
    }

    /// The families of the files that name this one. A base may use what they declare.
    fn surroundings(&self, path: &Path) -> Sources {
        cached(&self.surroundings, path, || {
            let names_it =
                |source: &Arc<Source>| self.links(source).iter().any(|it| it.path() == path);
            let families =
                self.all_sources().into_iter().filter(|it| it.language != Some(Folder::Shaders));
            let families =
                families.map(|it| self.family(it.path())).filter(|it| it.iter().any(names_it));
            families.flat_map(|family| family.to_vec()).collect()
        })
    }

    /// What a file's family declares.
    pub fn declared(&self, path: &Path, kind: &Kind) -> Vec<Symbol> {
        let mut seen = HashSet::new();
        let family = self.family(path);
        let all = family
            .iter()
            .flat_map(|source| source.declarations(kind).map(move |word| (source, word)));
        let first = all.filter(|(_, word)| seen.insert(&word.text));
        first.map(|(source, word)| Symbol::new(kind.clone(), source.path(), &word.text)).collect()
    }

    pub fn own(&self, path: &Path, kind: &Kind, name: &str) -> Option<Symbol> {
        first_declared(&self.family(path), kind, name)
    }

    /// Of the first of these kinds that has the name.
    pub fn look_up(&self, path: &Path, kinds: &[Kind], name: &str) -> Option<Symbol> {
        let among =
            |sources: Sources| kinds.iter().find_map(|kind| first_declared(&sources, kind, name));
        among(self.family(path)).or_else(|| among(self.surroundings(path)))
    }

    /// At least those in the ranges that pass a test.
    pub fn mentions(
        &self,
        source: &Arc<Source>,
        wanted: &dyn Fn(&Range<usize>) -> bool,
    ) -> Vec<Mention> {
        let words = source
            .words()
            .filter(|(word, _)| (word.is_key || word.is_quoted) && wanted(&word.range));
        let in_toml = words.flat_map(|(word, sense)| mentions::of_word(self, source, word, sense));
        in_toml.chain(self.shader_mentions(source, wanted)).collect()
    }

    pub fn mentions_at(&self, source: &Arc<Source>, offset: usize) -> Vec<Mention> {
        let holds =
            |range: &Range<usize>| (range.start..=range.end).contains(&offset) && !range.is_empty();
        let mut found = self.mentions(source, &holds);
        found.retain(|mention| holds(&mention.range));
        // Between two words, the cursor is on the second.
        let last = found.iter().map(|mention| mention.range.start).max();
        found.retain(|mention| Some(mention.range.start) == last);
        found
    }
}

fn first_declared(sources: &[Arc<Source>], kind: &Kind, name: &str) -> Option<Symbol> {
    let home =
        sources.iter().find(|source| source.declarations(kind).any(|word| word.text == name))?;
    Some(Symbol::new(kind.clone(), home.path(), name))
}
