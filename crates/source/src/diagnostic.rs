//! Errors and warnings as data, and their rendering.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Span, display_path};

/// Past this many, more diagnostics only bury the first.
const MOST_KEPT: usize = 50;
const MOST_NAMES_LISTED: usize = 24;
/// Fewer letters are part of too many names to point to one.
const SHORTEST_PART: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// Every place involved; the first is the primary one.
    pub labels: Vec<Label>,
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            labels: Vec::new(),
            hints: Vec::new(),
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn at(self, span: &Span) -> Self {
        self.label(span, "")
    }

    pub fn label(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span: span.clone(), text: text.into() });
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Offers the nearest of `known` for a misspelt name, or lists them when none is near.
    pub fn suggest<S: AsRef<str>>(self, wrong: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        match likeliest(wrong, &known) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None => self.list("expected one of", &known),
        }
    }

    /// Offers the nearest of a closed set of choices, and lists them all.
    pub fn choices<S: AsRef<str>>(
        mut self,
        wrong: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        if let Some(name) = likeliest(wrong, &known) {
            self = self.hint(format!("did you mean `{name}`?"));
        }
        self.list("the choices are", &known)
    }

    fn list<S: AsRef<str>>(self, lead: &str, names: &[S]) -> Self {
        if names.is_empty() {
            return self;
        }
        let shown = names.iter().take(MOST_NAMES_LISTED);
        let shown: Vec<String> = shown.map(|name| format!("`{}`", name.as_ref())).collect();
        let more = if names.len() > shown.len() { ", ..." } else { "" };
        self.hint(format!("{lead} {}{more}", shown.join(", ")))
    }

    pub fn render(&self, color: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        // One snippet a label, so that each place gets its own FILE:LINE:COLUMN.
        let snippets = self.labels.iter().enumerate().map(|(index, label)| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let text = Some(label.text.as_str()).filter(|text| !text.is_empty());
            Snippet::source(label.span.file().text.as_str())
                .path(display_path(label.span.path()))
                .annotation(kind.span(first_line(&label.span)).label(text))
        });
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(snippets)
            .elements(self.hints.iter().map(|hint| Level::HELP.message(hint)));
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

fn first_line(span: &Span) -> std::ops::Range<usize> {
    let start = span.range().start;
    start..start + span.text().lines().next().map_or(0, str::len)
}

/// The one of `known` that was most likely meant: `wrong` may be its start, as `Walk` is of
/// `Walking_A`, a misspelling of it, or a part, as `Walk` is of `Armature|Walk`.
fn likeliest<'a, S: AsRef<str>>(wrong: &str, known: &'a [S]) -> Option<&'a str> {
    let part = wrong.to_lowercase();
    let shortest = |holds: fn(&str, &str) -> bool| {
        let names = known.iter().map(S::as_ref).filter(|_| part.len() >= SHORTEST_PART);
        names.filter(|name| holds(&name.to_lowercase(), &part)).min_by_key(|name| name.len())
    };
    shortest(|name, part| name.starts_with(part))
        .or_else(|| nearest(wrong, known))
        .or_else(|| shortest(|name, part| name.contains(part)))
}

/// The one of `known` that `wrong` is most likely a misspelling of.
pub fn nearest<'a, S: AsRef<str>>(wrong: &str, known: &'a [S]) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&wrong, &name.to_lowercase());
    let (best, name) = known.iter().map(|name| (distance(name.as_ref()), name.as_ref())).min()?;
    (best <= (wrong.len().max(name.len()) / 3).max(1)).then_some(name)
}

/// Diagnostics in the order found, without repeats.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.severity == Severity::Error;
        self.errors += usize::from(is_error);
        let alike = self.kept.iter().filter(|kept| kept.severity == diagnostic.severity);
        if alike.count() < MOST_KEPT && !self.kept.contains(&diagnostic) {
            self.kept.push(diagnostic);
        }
    }

    pub fn extend(&mut self, others: impl Into<Diagnostics>) {
        others.into().kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    /// Keeps the failure, if any, and hands on the success.
    pub fn ok<T>(&mut self, result: Result<T, impl Into<Diagnostics>>) -> Option<T> {
        result.map_err(|failure| self.extend(failure)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.kept.iter()
    }

    pub fn render(&self, color: bool) -> String {
        let each: Vec<String> = self.iter().map(|diagnostic| diagnostic.render(color)).collect();
        each.join("\n\n")
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut all = Self::default();
        all.push(diagnostic);
        all
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostics {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SourceFile;

    #[test]
    fn a_part_of_a_name_suggests_the_whole() {
        let clips = ["Walking_Backwards", "Talk", "Walking_A", "Walking_B", "Armature|Jump"];
        let hint = |wrong| Diagnostic::error("").suggest(wrong, clips).hints.concat();
        assert_eq!(hint("Walk"), "did you mean `Walking_A`?");
        assert_eq!(hint("jump"), "did you mean `Armature|Jump`?");
        assert_eq!(hint("Tlak"), "did you mean `Talk`?");
        assert!(hint("W").starts_with("expected one of"));
    }

    #[test]
    fn every_place_gets_its_line_and_column() {
        let first = SourceFile::new("a.toml", "one\ntwo three\n");
        let second = SourceFile::new("b.wgsl", "\n\n  four");
        let text = Diagnostic::error("mismatch")
            .at(&Span::new(&first, 8..13))
            .label(&Span::new(&second, 4..8), "declared here")
            .label(&Span::new(&first, 0..3), "and here")
            .suggest("lihgting", ["color", "lighting"])
            .render(false);
        for wanted in ["a.toml:2:5", "b.wgsl:3:3", "a.toml:1:1", "did you mean `lighting`"] {
            assert!(text.contains(wanted), "{wanted} is not in {text}");
        }
    }
}
