//! The lines that start with `#`.

use std::{cmp::Ordering, fmt};

use framewright_source::{Diagnostic, Span};

use super::{Token, TokenKind};
use crate::compose::parse_import;

const NAMES: [&str; 8] =
    ["import", "ifdef", "ifndef", "if", "else", "endif", "define", "define_import_path"];

/// Each comparison, with the orderings that satisfy it.
const COMPARISONS: [(&str, &[Ordering]); 6] = [
    ("==", &[Ordering::Equal]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

/// The value of a shader def.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Bool(bool),
    Int(i64),
}

impl Value {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        text.parse().map(Self::Bool).or_else(|_| text.parse().map(Self::Int)).ok()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(out),
            Self::Int(value) => value.fmt(out),
        }
    }
}

/// One module or item that an `#import` names.
#[derive(Clone)]
pub struct Import {
    /// What the importing file calls it.
    pub name: String,
    pub path: String,
    /// The last part of the path.
    pub span: Span,
    /// The part before that.
    pub owner_span: Span,
}

pub enum Condition {
    Defined { name: String, wanted: bool },
    Holds { name: String },
    Compares { name: String, accepted: &'static [Ordering], value: Value },
}

pub enum Directive {
    Import(Vec<Import>),
    Define(String, Value),
    If(Condition),
    Else(Option<Condition>),
    EndIf,
    /// `#define_import_path` says nothing here, since a module is named by where its file is.
    ImportPath,
}

impl Directive {
    /// `None` for a line of code. `text` is the whole file without its comments.
    pub fn parse(text: &str, line: &[Token], span: &Span) -> Result<Option<Self>, Diagnostic> {
        let [hash, word, ..] = line else { return Ok(None) };
        if !hash.is('#') || word.kind != TokenKind::Word {
            return Ok(None);
        }
        let rest = text[word.end..span.range().end].trim();
        let directive = match &text[word.range()] {
            "import" => imports(&text[span.range()], span).map(Self::Import),
            "define" => define(rest),
            "define_import_path" => Ok(Self::ImportPath),
            "endif" if rest.is_empty() => Ok(Self::EndIf),
            "endif" => Err(Diagnostic::error("nothing may follow `#endif` on its line")),
            "else" if rest.is_empty() => Ok(Self::Else(None)),
            "else" => {
                let (test, rest) = split_name(rest);
                condition(test, rest).map(|condition| Self::Else(Some(condition)))
            }
            test @ ("if" | "ifdef" | "ifndef") => condition(test, rest).map(Self::If),
            // A line of code may start with the value of a def, as in `#COUNT,`.
            other if other.contains(char::is_uppercase) => return Ok(None),
            other => Err(Diagnostic::error(format!("there is no directive `#{other}`"))
                .choices(other, NAMES)),
        };
        directive.map(Some).map_err(|error| error.at(span))
    }
}

fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|next: char| !next.is_alphanumeric() && next != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    (name, rest.trim())
}

fn imports(line: &str, span: &Span) -> Result<Vec<Import>, Diagnostic> {
    let bad = |why: &str| {
        Diagnostic::error(format!("cannot read this import: {why}"))
            .hint("write `#import a::b::item`, `#import a::{b, c}` or `#import \"a.wgsl\"::item`")
    };
    let found = parse_import(line).map_err(bad)?;
    if found.is_empty() {
        return Err(bad("it names nothing"));
    }
    let locate = |(name, path): (String, String)| {
        let mut parts = path.rsplit("::");
        let [last, owner] = [parts.next(), parts.next()].map(Option::unwrap_or_default);
        let last_at = line.rfind(last).unwrap_or_default();
        let owner_at = line[..last_at].rfind(owner).unwrap_or_default();
        let part = |at: usize, text: &str| {
            let start = span.range().start + at;
            Span::new(span.file(), start..start + text.len())
        };
        Import { span: part(last_at, last), owner_span: part(owner_at, owner), name, path }
    };
    Ok(found.into_iter().map(locate).collect())
}

fn define(text: &str) -> Result<Directive, Diagnostic> {
    let (name, rest) = split_name(text);
    let value = if rest.is_empty() { Some(Value::Bool(true)) } else { Value::parse(rest) };
    match value {
        Some(value) if !name.is_empty() => Ok(Directive::Define(name.to_owned(), value)),
        _ => Err(Diagnostic::error("`#define` takes a name, then true, false or a whole number")
            .hint("for any other value, declare a `const`")),
    }
}

fn condition(test: &str, text: &str) -> Result<Condition, Diagnostic> {
    if text.contains(['&', '|']) {
        return Err(Diagnostic::error("a condition tests one name; `&&` and `||` are not allowed")
            .hint("nest two conditions for `&&`, and use `#else if` for `||`"));
    }
    let (name, rest) = split_name(text);
    let name = name.to_owned();
    let condition = match test {
        _ if name.is_empty() => None,
        "ifdef" | "ifndef" if rest.is_empty() => {
            Some(Condition::Defined { name, wanted: test == "ifdef" })
        }
        "if" if rest.is_empty() => Some(Condition::Holds { name }),
        "if" => COMPARISONS.iter().find_map(|(operator, accepted)| {
            let value = Value::parse(rest.strip_prefix(operator)?)?;
            Some(Condition::Compares { name: name.clone(), accepted, value })
        }),
        _ => None,
    };
    condition.ok_or_else(|| {
        Diagnostic::error("cannot read this condition")
            .hint("write `#ifdef NAME`, `#ifndef NAME`, `#if NAME == true` or `#if NAME >= 2`")
    })
}
