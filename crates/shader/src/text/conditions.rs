//! Applies shader defs to a file.

use std::{collections::BTreeMap, sync::Arc};

use framewright_source::{Diagnostic, Span};

use super::{
    Declaration, Import, Line, Source, Token, TokenKind, Value,
    directive::{Condition, Directive},
    name_the_language,
    outline::outline,
};

pub type Defs = BTreeMap<String, Value>;

/// What is left of a file under one set of defs.
pub struct ActiveCode {
    pub source: Arc<Source>,
    pub tokens: Vec<Token>,
    pub imports: Vec<Import>,
    pub declarations: Vec<Declaration>,
}

impl ActiveCode {
    /// The file that a pass names. Its `#define`s are added to `defs`.
    pub fn of_root(source: Arc<Source>, defs: &mut Defs) -> Result<Self, Diagnostic> {
        Self::under(&source, defs).map_err(|error| name_the_language(&source.file, error))
    }

    fn under(source: &Arc<Source>, defs: &mut Defs) -> Result<Self, Diagnostic> {
        let mut code =
            Self { source: source.clone(), tokens: vec![], imports: vec![], declarations: vec![] };
        let mut branches = Branches::default();
        for line in &source.lines {
            match line {
                Line::Directive(Directive::If(test), span) => branches.open(test, span, defs)?,
                Line::Directive(Directive::Else(test), span) => {
                    branches.switch(test.as_ref(), span, defs)?;
                }
                Line::Directive(Directive::EndIf, span) => drop(branches.close(span)?),
                _ if !branches.active() => {}
                Line::Directive(Directive::Import(imports), _) => {
                    code.imports.extend_from_slice(imports);
                }
                Line::Directive(Directive::Define(name, value), _) => {
                    defs.insert(name.clone(), *value);
                }
                Line::Directive(Directive::ImportPath, _) => {}
                Line::Code(tokens) => code.push_line(tokens, defs)?,
            }
        }
        if let Some(open) = branches.0.last() {
            return Err(Diagnostic::error("this condition has no `#endif`").at(&open.span));
        }
        code.declarations = outline(&code)?;
        Ok(code)
    }

    /// An imported file, which may not change the defs that other files see.
    pub fn of_module(source: Arc<Source>, defs: &Defs) -> Result<Self, Diagnostic> {
        for line in &source.lines {
            if let Line::Directive(Directive::Define(..), span) = line {
                let error = Diagnostic::error("an imported file cannot use `#define`")
                    .at(span)
                    .hint("declare a `const`, or define it in the pass's shader or `defines`");
                return Err(name_the_language(&source.file, error));
            }
        }
        Self::of_root(source, &mut defs.clone())
    }

    /// The text of the token at `index`, which is empty past the end.
    pub fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.source.file.text[token.range()])
    }

    pub fn span(&self, index: usize) -> Span {
        let token = self.tokens.get(index).or(self.tokens.last());
        self.source.span(token.map_or(0..0, Token::range))
    }

    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.declarations.iter().find(|found| found.name.is_some_and(|at| self.text(at) == name))
    }

    pub fn declared_names(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().filter_map(|found| Some(self.text(found.name?)))
    }

    /// Puts in the values of `#NAME` and `#{NAME}`.
    fn push_line(&mut self, mut line: &[Token], defs: &Defs) -> Result<(), Diagnostic> {
        while let Some(hash) = line.iter().position(|token| token.is('#')) {
            self.tokens.extend(&line[..hash]);
            let (name, last, rest) = match &line[hash..] {
                [_, open, name, close, rest @ ..] if open.is('{') && close.is('}') => {
                    (name, close, rest)
                }
                [_, name, rest @ ..] | [name, rest @ ..] => (name, name, rest),
                [] => break,
            };
            let (start, end) = (line[hash].start, last.end);
            let name = &self.source.file.text[name.range()];
            let value = value_of(name, defs, &self.source.span(start..end))?;
            self.tokens.push(Token { kind: TokenKind::Value(value), start, end });
            line = rest;
        }
        self.tokens.extend(line);
        Ok(())
    }
}

/// The conditions that are open at a line, outermost first.
#[derive(Default)]
struct Branches(Vec<Branch>);

struct Branch {
    span: Span,
    active: bool,
    /// No later `#else` of this condition can become active.
    settled: bool,
    in_last_arm: bool,
}

impl Branches {
    fn active(&self) -> bool {
        self.0.last().is_none_or(|branch| branch.active)
    }

    fn open(&mut self, test: &Condition, span: &Span, defs: &Defs) -> Result<(), Diagnostic> {
        let active = self.active() && holds(test, defs, span)?;
        let settled = active || !self.active();
        self.0.push(Branch { span: span.clone(), active, settled, in_last_arm: false });
        Ok(())
    }

    fn switch(
        &mut self,
        test: Option<&Condition>,
        span: &Span,
        defs: &Defs,
    ) -> Result<(), Diagnostic> {
        let branch = self.close(span)?;
        if branch.in_last_arm {
            return Err(Diagnostic::error("this condition already has its `#else`").at(span));
        }
        let active = !branch.settled && test.map_or(Ok(true), |test| holds(test, defs, span))?;
        let settled = branch.settled || active;
        self.0.push(Branch { active, settled, in_last_arm: test.is_none(), ..branch });
        Ok(())
    }

    fn close(&mut self, span: &Span) -> Result<Branch, Diagnostic> {
        self.0.pop().ok_or_else(|| Diagnostic::error("no condition is open here").at(span))
    }
}

fn holds(test: &Condition, defs: &Defs, span: &Span) -> Result<bool, Diagnostic> {
    match test {
        Condition::Defined { name, wanted } => {
            Ok(defs.get(name).is_some_and(|value| *value != Value::Bool(false)) == *wanted)
        }
        Condition::Holds { name } => {
            Ok(!matches!(value_of(name, defs, span)?, Value::Bool(false) | Value::Int(0)))
        }
        Condition::Compares { name, accepted, value } => {
            let ordering = match (value_of(name, defs, span)?, value) {
                (Value::Bool(left), Value::Bool(right)) => left.cmp(right),
                (Value::Int(left), Value::Int(right)) => left.cmp(right),
                (left, _) => {
                    let message = format!("`{name}` is {left}, and cannot be compared to {value}");
                    return Err(Diagnostic::error(message).at(span));
                }
            };
            Ok(accepted.contains(&ordering))
        }
    }
}

fn value_of(name: &str, defs: &Defs, span: &Span) -> Result<Value, Diagnostic> {
    defs.get(name).copied().ok_or_else(|| {
        Diagnostic::error(format!("`{name}` is not defined"))
            .at(span)
            .suggest(name, defs.keys())
            .hint("set it in the pass's `defines`, or test for it with `#ifdef`")
    })
}
