//! Joins a shader and its imports into one naga module.
//!
//! Each file becomes a [`Unit`]: text in which conditions are settled and imported names are
//! spelled in full. A unit is named by its content, so naga_oil never sees a module change, and
//! keeps what it has built across requests and edits.

mod gather;
mod modules;
mod oil;
pub mod prints;
mod scope;
mod unit;

use std::{collections::HashSet, rc::Rc, sync::Arc};

use framewright_model::PrintSite;
use framewright_source::Span;

pub use gather::reachable;
pub use modules::module_file;
pub use oil::{Composers, blank_comments, parse_import};
use unit::Unit;

use crate::text::{ActiveCode, Declaration, Source};

/// All the code that one request needs.
pub struct Program {
    root: Unit,
    /// Each comes after those that it imports.
    imports: Vec<Rc<Unit>>,
    /// Every file that is imported under any defs.
    sources: Vec<Arc<Source>>,
    /// Its material has a function `displace`.
    pub displaces: bool,
    /// No neighbouring pixel runs beside it, to take derivatives from.
    pub is_per_material: bool,
    pub print_sites: Vec<PrintSite<Span>>,
    /// Equal for programs that give the same module and the same interface.
    pub fingerprint: u64,
}

impl Program {
    pub fn identifiers(&self) -> HashSet<String> {
        self.sources.iter().flat_map(|source| &source.identifiers).cloned().collect()
    }

    /// The place of a declaration's name, given its name in the composed module.
    pub fn place_of(&self, name: &str) -> Span {
        let found = self.declaration(name).and_then(|(code, found)| Some(code.span(found.name?)));
        found.unwrap_or_else(|| self.root.code.span(0))
    }

    /// The place of a struct's member or a function's argument.
    pub fn place_within(&self, owner: &str, name: &str) -> Span {
        let name = plain_names(name);
        let found = self.declaration(owner).and_then(|(code, found)| {
            let declares = |at: &usize| code.text(*at) == name && code.text(at + 1) == ":";
            Some(code.span(found.body.clone().find(declares)?))
        });
        found.unwrap_or_else(|| self.place_of(owner))
    }

    /// In a function, the call that follows `earlier` others whose names pass a test.
    pub fn nth_call(&self, owner: &str, earlier: usize, test: impl Fn(&str) -> bool) -> Span {
        let found = self.declaration(owner).and_then(|(code, found)| {
            let is_call = |at: &usize| test(code.text(*at)) && code.text(at + 1) == "(";
            Some(code.span(found.body.clone().skip(2).filter(is_call).nth(earlier)?))
        });
        found.unwrap_or_else(|| self.place_of(owner))
    }

    /// The first word in a declaration that passes a test.
    pub fn first_use(&self, test: impl Fn(&str) -> bool) -> Option<Span> {
        [&self.root].into_iter().chain(self.imports.iter().map(Rc::as_ref)).find_map(|unit| {
            let named = unit.code.declarations.iter().filter(|found| found.name.is_some());
            let mut tokens = named.flat_map(|found| found.body.clone());
            Some(unit.code.span(tokens.find(|at| test(unit.code.text(*at)))?))
        })
    }

    fn declaration(&self, name: &str) -> Option<(&ActiveCode, &Declaration)> {
        let owner = self.imports.iter().find(|unit| name.ends_with(&oil::mark_of(&unit.name)));
        let code = owner.map_or(&self.root.code, |unit| &unit.code);
        Some((code, code.declaration(&plain_names(name))?))
    }
}

/// `text` with every name as the user wrote it.
pub fn plain_names(text: &str) -> String {
    oil::replace_marks(text, |_| String::new()).replace(unit::MEMBER_MARK, "")
}

/// `text` with its modules numbered in order, where their names would change with any edit.
pub fn stable_names(text: &str) -> String {
    let mut seen = indexmap::IndexSet::new();
    oil::replace_marks(text, |mark| format!("#{}", seen.insert_full(mark).0))
}
