//! Everything that touches naga_oil.

use std::{ops::Range, sync::Mutex};

use framewright_source::{Diagnostic, Span};
use indexmap::IndexMap;
use naga::{Module, front::wgsl::ParseError, valid::Capabilities};
use naga_oil::compose::{
    ComposableModuleDescriptor, Composer, ComposerError, ComposerErrorInner, ErrSource,
    NagaModuleDescriptor, comment_strip_iter::CommentReplaceExt, parse_imports::parse_imports,
};

use super::{Program, gather::MOST_MODULES, plain_names, unit::Unit};
use crate::{features, guard::lock, validate};

/// naga_oil keeps a module's number in the bits of a span above these.
const SPAN_BITS: usize = 21;
/// A composer has room for 2047 modules, and every edit adds some.
const RETIRE_AT_MODULES: usize = 2 * MOST_MODULES;
const MARK_START: &str = "X_naga_oil_mod_X";

/// The text with spaces in place of its comments and carriage returns.
pub fn blank_comments(text: &str) -> String {
    let text = text.replace('\r', " ");
    text.lines().replace_comments().collect::<Vec<_>>().join("\n")
}

/// The local name and the full path of each thing that an `#import` names.
pub fn parse_import(directive: &str) -> Result<Vec<(String, String)>, &str> {
    let mut found = IndexMap::new();
    parse_imports(directive, &mut found).map_err(|(why, _)| why)?;
    let each = |(name, paths): (String, Vec<String>)| {
        paths.into_iter().map(move |path| (name.clone(), path))
    };
    Ok(found.into_iter().flat_map(each).collect())
}

/// All of these are equally long, and so are their marks.
pub fn module_name(fingerprint: u64) -> String {
    format!("m{fingerprint:016x}")
}

/// What naga_oil adds to the names that a module declares.
pub fn mark_of(module: &str) -> String {
    Composer::decorated_name(Some(module), "")
}

pub fn replace_marks<'a>(text: &'a str, mut replace: impl FnMut(&'a str) -> String) -> String {
    let length = mark_of(&module_name(0)).len() - MARK_START.len();
    let mut pieces = text.split(MARK_START);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (mark, rest) = piece.split_at_checked(length).unwrap_or((piece, ""));
        result += &replace(mark);
        result += rest;
    }
    result
}

/// Composers that are not in use. They are slow to make, and keep the modules that they built.
#[derive(Default)]
pub struct Composers(Mutex<Vec<Composer>>);

impl Composers {
    /// The module, which is yet to be validated.
    pub fn compose(&self, program: &Program) -> Result<Module, Diagnostic> {
        self.run(program, false).map_err(|error| describe(&error, program))
    }

    /// Where a program that composes fails validation. Only naga_oil knows how its spans relate
    /// to a module's text, and it tells that only in an error of its own.
    pub fn place_of_fault(&self, program: &Program) -> Option<Span> {
        let error = self.run(program, true).err()?;
        let ComposerErrorInner::ShaderValidationError(fault) = &error.inner else { return None };
        locate(fault.spans().last()?.0.to_range()?, &error.source, program)
    }

    fn run(&self, program: &Program, validate: bool) -> Result<Module, Box<ComposerError>> {
        let idle = lock(&self.0).pop();
        let mut composer = idle.unwrap_or_default();
        composer.validate = validate;
        composer.capabilities =
            if validate { features::all_capabilities() } else { Capabilities::all() };
        let result = make_module(&mut composer, program);
        if composer.module_sets.len() < RETIRE_AT_MODULES {
            lock(&self.0).push(composer);
        }
        result
    }
}

fn make_module(composer: &mut Composer, program: &Program) -> Result<Module, Box<ComposerError>> {
    for unit in &program.imports {
        if !composer.contains_module(&unit.name) {
            composer.add_composable_module(ComposableModuleDescriptor {
                source: &unit.text,
                file_path: &unit.name,
                as_name: Some(unit.name.clone()),
                ..Default::default()
            })?;
        }
    }
    let Unit { text: source, name: file_path, .. } = &program.root;
    Ok(composer.make_naga_module(NagaModuleDescriptor {
        source,
        file_path,
        ..Default::default()
    })?)
}

fn unit_of<'a>(source: &ErrSource, program: &'a Program) -> &'a Unit {
    let (ErrSource::Module { name, .. } | ErrSource::Constructing { path: name, .. }) = source;
    program.imports.iter().find(|unit| unit.name == *name).map_or(&program.root, |unit| unit)
}

/// `None` for a range in the declarations that naga_oil put above the unit's text.
fn locate(range: Range<usize>, source: &ErrSource, program: &Program) -> Option<Span> {
    let within = |offset: usize| (offset % (1 << SPAN_BITS)).checked_sub(source.offset());
    Some(unit_of(source, program).locate(within(range.start)?..within(range.end)?))
}

fn describe(error: &ComposerError, program: &Program) -> Diagnostic {
    let diagnostic = match &error.inner {
        ComposerErrorInner::WgslParseError(fault) => parse_error(fault, &error.source, program),
        ComposerErrorInner::HeaderValidationError(fault) => {
            let fault = fault.as_inner();
            validate::explain(fault, None).at(&program.place_of(validate::culprit(fault)))
        }
        other => Diagnostic::error(plain_names(&other.to_string())),
    };
    if diagnostic.labels.is_empty() {
        return diagnostic.at(&unit_of(&error.source, program).locate(0..0));
    }
    diagnostic
}

fn parse_error(fault: &ParseError, source: &ErrSource, program: &Program) -> Diagnostic {
    let mut error = Diagnostic::error(validate::plain_words(fault.message()));
    for (span, text) in fault.labels() {
        let Some(place) = span.to_range().and_then(|range| locate(range, source, program)) else {
            continue;
        };
        let quoted = fault.message().split('`').nth(1).unwrap_or_default();
        if text == "unknown identifier" && quoted.contains(MARK_START) {
            return untyped_constant(quoted, &place, program);
        }
        if text == "unknown identifier" || text == "unknown type" {
            error.hints.extend(near_miss(&place, unit_of(source, program)));
        }
        error = error.label(&place, validate::plain_words(text));
    }
    error.hints.extend(fault.notes().map(validate::plain_words));
    error
}

/// naga keeps no constant whose type is abstract, so such a one is unknown to its importers.
fn untyped_constant(name: &str, used_at: &Span, program: &Program) -> Diagnostic {
    let plain = plain_names(name);
    Diagnostic::error(format!("`{plain}` has no type, so it cannot be imported"))
        .at(used_at)
        .label(&program.place_of(name), "declared here")
        .hint(format!("give it a type, as in `const {plain}: f32 = ...`"))
}

/// A hint if the file has a word much like the unknown one. A list of all its words is no help.
fn near_miss(unknown: &Span, unit: &Unit) -> Option<String> {
    let others = unit.code.source.identifiers.iter().filter(|word| *word != unknown.text());
    let hint = Diagnostic::error("").suggest(unknown.text(), others).hints.pop();
    hint.filter(|hint| hint.ends_with('?') && unknown.text().len() > 2)
}
