//! What the words of a shader mean, through its imports and as far as declared types tell.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_shader::{TokenKind, module_file};
use framewright_source::Folder;

use super::outline::Declaration;
use crate::{
    project::Project,
    source::Source,
    symbol::{Kind, Mention, Symbol},
};

/// How many declarations a type is followed through.
const LONGEST_CHAIN: u32 = 24;

/// A declaration, by its index in its file.
#[derive(Clone)]
pub struct Found {
    pub source: Arc<Source>,
    index: usize,
}

impl Found {
    pub fn all_in(source: &Arc<Source>) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let (count, source) = (source.outline.declarations.len(), source.clone());
        (0..count).map(move |index| Self { source: source.clone(), index })
    }

    pub fn declaration(&self) -> &Declaration {
        &self.source.outline.declarations[self.index]
    }

    pub fn name(&self) -> &str {
        self.source.tokens().at(self.declaration().name)
    }

    pub fn symbol(&self) -> Symbol {
        Symbol::new(self.declaration().kind.clone(), self.source.path(), self.name())
    }

    /// As written, up to its body.
    pub fn head(&self) -> &str {
        let tokens = &self.source.outline.tokens[self.declaration().head.clone()];
        let range =
            tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.start..last.end);
        self.source.text()[range].trim_end_matches(',')
    }

    /// Those of a struct.
    pub fn members(&self) -> impl Iterator<Item = Self> + use<> {
        let kind = Kind::Member(self.name().into());
        Self::all_in(&self.source).filter(move |it| it.declaration().kind == kind)
    }
}

pub fn items(source: &Arc<Source>) -> impl Iterator<Item = Found> + use<> {
    Found::all_in(source).filter(|it| it.declaration().kind == Kind::Item)
}

/// The locals that are in scope at a token, the innermost first.
pub fn locals(source: &Arc<Source>, at: usize) -> impl Iterator<Item = Found> + use<> {
    Found::all_in(source).rev().filter(move |it| {
        matches!(it.declaration(), Declaration { kind: Kind::Local(_), scope, .. } if scope.contains(&at))
    })
}

impl Project<'_> {
    pub fn module(&self, name: &str, from: &Path) -> Option<PathBuf> {
        self.find_file(&module_file(name), from, Folder::Shaders)
    }

    /// The file of an import's item, or that the import itself names.
    pub fn imported_file(&self, path: &str, from: &Path) -> Option<PathBuf> {
        path.rsplit_once("::")
            .and_then(|(owner, _)| self.module(owner, from))
            .or_else(|| self.module(path, from))
    }

    pub fn imported_item(&self, path: &str, from: &Path) -> Option<Found> {
        let (owner, name) = path.rsplit_once("::")?;
        items(&self.source(&self.module(owner, from)?)?).find(|it| it.name() == name)
    }

    /// Every variable that a shader and its imports declare for a pass to read, or to write.
    pub fn shader_resources(&self, shader: &Path, writes: bool) -> Vec<Symbol> {
        let is_resource = |it: &Found| {
            it.declaration().keyword == "var"
                && !["<private", "<workgroup"].iter().any(|space| it.head().contains(space))
                && it.head().contains("write>") == writes
        };
        self.reach(shader)
            .iter()
            .flat_map(items)
            .filter(is_resource)
            .map(|it| it.symbol())
            .collect()
    }

    pub fn shader_params(&self, shader: &Path) -> Vec<Symbol> {
        self.members_of(&self.reach(shader), "params")
    }

    /// Those of the structs that these files declare a variable of this name with.
    pub fn members_of(&self, sources: &[Arc<Source>], variable: &str) -> Vec<Symbol> {
        let variables = sources.iter().flat_map(items).filter(|it| it.name() == variable);
        let structs = variables.filter_map(|it| self.struct_of(&it));
        structs.flat_map(|it| it.members()).map(|it| it.symbol()).collect()
    }

    /// The struct that something is, holds, or returns.
    pub fn struct_of(&self, found: &Found) -> Option<Found> {
        self.declared_type(found, 0)
    }

    /// The struct of the expression that ends at a token.
    pub fn struct_ending_at(&self, source: &Arc<Source>, at: usize) -> Option<Found> {
        self.expression_type(source, at, 0)
    }

    fn declared_type(&self, found: &Found, depth: u32) -> Option<Found> {
        let Declaration { type_words, head, keyword, .. } = found.declaration();
        if *keyword == "struct" {
            return Some(found.clone());
        }
        if type_words.is_empty() && *keyword != "fn" {
            return self.expression_type(&found.source, head.end - 1, depth + 1);
        }
        let mut named = type_words
            .clone()
            .filter_map(|at| self.global(&found.source, found.source.tokens().at(at)));
        named.find(|it| it.declaration().keyword == "struct")
    }

    fn expression_type(&self, source: &Arc<Source>, at: usize, depth: u32) -> Option<Found> {
        let (words, opener) = (source.tokens(), source.outline.partners[at]);
        let is_call = opener > 0 && words.tokens[opener.min(at) - 1].kind == TokenKind::Word;
        match words.at(at) {
            _ if depth > LONGEST_CHAIN => None,
            ")" if !is_call || words.at(opener - 1) == "return" => {
                self.expression_type(source, at.checked_sub(1)?, depth + 1)
            }
            ")" | "]" => self.expression_type(source, opener.checked_sub(1)?, depth + 1),
            _ => self.declared_type(&self.meaning(source, at, depth + 1)?, depth + 1),
        }
    }

    fn global(&self, source: &Arc<Source>, word: &str) -> Option<Found> {
        let (first, rest) = word.split_at(word.find("::").unwrap_or(word.len()));
        items(source).find(|it| it.name() == word).or_else(|| {
            let import = source.outline.imports.iter().find(|it| it.name == first);
            self.imported_item(
                &format!("{}{rest}", import.map_or(first, |it| &it.path)),
                source.path(),
            )
        })
    }

    fn meaning(&self, source: &Arc<Source>, at: usize, depth: u32) -> Option<Found> {
        let words = source.tokens();
        let word =
            words.tokens.get(at).filter(|it| it.kind == TokenKind::Word).map(|_| words.at(at))?;
        if let Some(index) = source.outline.declarations.iter().position(|it| it.name == at) {
            return Some(Found { source: source.clone(), index });
        }
        match words.at(at.wrapping_sub(1)) {
            "." => self
                .expression_type(source, at.checked_sub(2)?, depth)?
                .members()
                .find(|it| it.name() == word),
            "@" => None,
            "(" if words.at(at.wrapping_sub(2)) == "builtin" => None,
            _ => locals(source, at)
                .find(|it| it.name() == word)
                .or_else(|| self.global(source, word)),
        }
    }

    /// Those whose text passes a test.
    pub fn shader_mentions(
        &self,
        source: &Arc<Source>,
        wanted: &dyn Fn(&std::ops::Range<usize>) -> bool,
    ) -> Vec<Mention> {
        let (outline, text, path) = (&source.outline, source.text(), source.path());
        let mut found = Vec::new();
        for (at, token) in outline.tokens.iter().enumerate() {
            let name = text[token.range()].rsplit("::").next().unwrap_or_default();
            let range = token.end - name.len()..token.end;
            // Another name that an import gave it is the file's own business.
            let meant = wanted(&range)
                .then(|| self.meaning(source, at, 0))
                .flatten()
                .filter(|it| it.name() == name);
            found.extend(meant.map(|it| {
                let declares = it.source.path() == path && it.declaration().name == at;
                Mention { declares, ..Mention::of(it.symbol(), range) }
            }));
        }
        for import in &outline.imports {
            let file = || self.imported_file(&import.path, path).map(Symbol::file);
            let symbol =
                || self.imported_item(&import.path, path).map(|it| it.symbol()).or_else(file);
            let meanings: [(_, &dyn Fn() -> _); 2] =
                [(&import.range, &symbol), (&import.owner_range, &file)];
            let asked = meanings.into_iter().filter(|(range, _)| wanted(range));
            found.extend(
                asked.filter_map(|(range, symbol)| Some(Mention::of(symbol()?, range.clone()))),
            );
        }
        let defs = outline.defs.iter().filter(|range| wanted(range));
        found.extend(
            defs.map(|range| Mention::of(Symbol::def(&text[range.clone()]), range.clone())),
        );
        found
    }
}
