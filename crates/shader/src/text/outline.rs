//! Finds a file's top-level declarations.

use std::ops::Range;

use framewright_source::Diagnostic;

use super::{ActiveCode, TokenKind};

/// Brackets and operators that may stand above one expression. GPU back ends recurse over them,
/// on the stack of whichever thread makes the pipeline.
const DEEPEST: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Fn,
    Struct,
    Var,
    Const,
    Override,
    Alias,
    Assert,
    /// `enable`, `requires` or `diagnostic`.
    Setting,
}

const KEYWORDS: [(&str, Keyword); 10] = [
    ("fn", Keyword::Fn),
    ("struct", Keyword::Struct),
    ("var", Keyword::Var),
    ("const", Keyword::Const),
    ("override", Keyword::Override),
    ("alias", Keyword::Alias),
    ("const_assert", Keyword::Assert),
    ("enable", Keyword::Setting),
    ("requires", Keyword::Setting),
    ("diagnostic", Keyword::Setting),
];

/// Numbers index the file's active tokens.
pub struct Declaration {
    pub keyword: Keyword,
    pub name: Option<usize>,
    pub attributes: Vec<Range<usize>>,
    /// From the keyword to the end.
    pub body: Range<usize>,
    /// Whether it is a variable that needs a group and a binding.
    pub is_resource: bool,
}

pub fn outline(code: &ActiveCode) -> Result<Vec<Declaration>, Diagnostic> {
    let closers = match_brackets(code)?;
    let mut declarations = Vec::new();
    let mut at = 0;
    while at < code.tokens.len() {
        if code.tokens[at].is(';') {
            at += 1;
        } else {
            let found = declaration(code, &closers, at)?;
            at = found.body.end;
            declarations.push(found);
        }
    }
    Ok(declarations)
}

fn keyword(word: &str) -> Option<Keyword> {
    KEYWORDS.iter().find(|(name, _)| *name == word).map(|(_, keyword)| *keyword)
}

fn declaration(
    code: &ActiveCode,
    closers: &[usize],
    mut at: usize,
) -> Result<Declaration, Diagnostic> {
    let mut attributes = Vec::new();
    while code.text(at) == "@" {
        let end = if code.text(at + 2) == "(" { closers[at + 2] + 1 } else { at + 2 };
        attributes.push(at..end);
        at = end;
    }
    let keyword = keyword(code.text(at)).ok_or_else(|| {
        Diagnostic::error("expected a declaration")
            .at(&code.span(at))
            .suggest(code.text(at), KEYWORDS.map(|(name, _)| name))
    })?;
    let body = at..end_of(code, closers, at, keyword)?;
    let space = (code.text(at + 1) == "<").then(|| code.text(at + 2));
    let name = match keyword {
        Keyword::Assert | Keyword::Setting => None,
        _ if space.is_some() => body.clone().find(|at| code.text(*at) == ">").map(|at| at + 1),
        _ => Some(at + 1),
    };
    let is_resource =
        keyword == Keyword::Var && matches!(space, None | Some("uniform" | "storage"));
    Ok(Declaration { keyword, name, attributes, body, is_resource })
}

fn end_of(
    code: &ActiveCode,
    closers: &[usize],
    start: usize,
    kind: Keyword,
) -> Result<usize, Diagnostic> {
    let has_block = matches!(kind, Keyword::Fn | Keyword::Struct);
    let ending = if has_block { "{" } else { ";" };
    let mut at = start + 1;
    while code.text(at) != ending {
        let next_begins = keyword(code.text(at)).is_some_and(|next| next != Keyword::Setting);
        if next_begins && at == start + 1 {
            let message = format!("expected a name, but `{}` is a keyword", code.text(at));
            return Err(Diagnostic::error(message).at(&code.span(at)));
        }
        if at == code.tokens.len() || next_begins || (code.text(at) == "@" && !has_block) {
            let message = format!("expected `{ending}` after this");
            return Err(Diagnostic::error(message).at(&code.span(at - 1)));
        }
        at = closers[at] + 1;
    }
    Ok(closers[at] + 1)
}

/// For each token, the index of the bracket that closes it, or else its own.
fn match_brackets(code: &ActiveCode) -> Result<Vec<usize>, Diagnostic> {
    let mut closers: Vec<usize> = (0..code.tokens.len()).collect();
    // Each open bracket, with the depth just inside it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut depth = 0;
    let floor = |open: &[(usize, usize)]| open.last().map_or(0, |(_, depth)| *depth);
    for (at, token) in code.tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Symbol('(' | '[' | '{') => {
                depth += 1;
                open.push((at, depth));
            }
            TokenKind::Symbol(symbol @ (')' | ']' | '}')) => {
                let (opener, inside) = check_pair(code, open.pop(), at)?;
                closers[opener] = at;
                let ends_statement = symbol == '}' && code.text(at + 1) != "else";
                depth = if ends_statement { floor(&open) } else { inside };
            }
            TokenKind::Symbol(',' | ';') => depth = floor(&open),
            TokenKind::Symbol(_) => depth += 1,
            _ => {}
        }
        if depth > DEEPEST {
            return Err(Diagnostic::error("this is nested too deeply")
                .at(&code.span(at))
                .hint("split it into several statements or functions"));
        }
    }
    match open.pop() {
        Some((at, _)) => Err(Diagnostic::error("this bracket is never closed").at(&code.span(at))),
        None => Ok(closers),
    }
}

fn check_pair(
    code: &ActiveCode,
    open: Option<(usize, usize)>,
    closer: usize,
) -> Result<(usize, usize), Diagnostic> {
    let Some((opener, _)) = open else {
        return Err(Diagnostic::error("this bracket closes nothing").at(&code.span(closer)));
    };
    let pair = (code.text(opener), code.text(closer));
    open.filter(|_| matches!(pair, ("(", ")") | ("[", "]") | ("{", "}"))).ok_or_else(|| {
        Diagnostic::error(format!("`{}` does not close `{}`", pair.1, pair.0))
            .label(&code.span(opener), "opened here")
            .at(&code.span(closer))
    })
}
