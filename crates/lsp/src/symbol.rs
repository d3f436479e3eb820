//! The things that files name, and the places that name them.

use std::{ops::Range, path::PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A target, a buffer, an image, a view or a sampler.
    Resource,
    /// Also a `[let]` or a loop's variable.
    Option,
    Param,
    Pass,
    Material,
    Sheet,
    Prefab,
    Camera,
    Object,
    File,
    /// Defs have no home: all of one name are one.
    Def,
    /// Declared at the top of a shader.
    Item,
    /// Of the struct with this name.
    Member(String),
    /// Declared at this byte of its file.
    Local(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub kind: Kind,
    /// The file that first declares it.
    pub home: PathBuf,
    pub name: String,
}

impl Symbol {
    pub fn new(kind: Kind, home: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        Self { kind, home: home.into(), name: name.into() }
    }

    pub fn file(path: PathBuf) -> Self {
        Self::new(Kind::File, path, "")
    }

    pub fn def(name: &str) -> Self {
        Self::new(Kind::Def, "", name)
    }
}

/// Mentions of one range name things that must keep one name, unless it is shorthand.
#[derive(Clone, Debug)]
pub struct Mention {
    pub range: Range<usize>,
    pub symbol: Symbol,
    pub declares: bool,
    pub shorthand: Option<Shorthand>,
}

/// In `read = ["depth"]`, one word names a resource and a variable.
#[derive(Clone, Debug)]
pub struct Shorthand {
    /// What becomes `{ variable = value }` when they part.
    pub value: Range<usize>,
    pub is_variable: bool,
}

impl Mention {
    pub fn of(symbol: Symbol, range: Range<usize>) -> Self {
        Self { range, symbol, declares: false, shorthand: None }
    }
}
