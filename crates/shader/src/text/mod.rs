//! One shader file, read as far as composition needs: its tokens, `#` lines and declarations.
//!
//! Every token keeps its place in the file, which is how later errors find their way back.

mod conditions;
mod directive;
mod foreign;
mod outline;
mod token;

use std::{
    collections::HashSet,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_source::{Diagnostic, Files, Memo, SourceFile, Span, fingerprint};

pub use conditions::{ActiveCode, Defs};
use directive::Directive;
pub use directive::{Import, Value};
use foreign::name_the_language;
pub use outline::{Declaration, Keyword};
pub use token::{Token, TokenKind};

use crate::compose::blank_comments;

/// A file as it is under any defines.
pub struct Source {
    pub file: Arc<SourceFile>,
    pub fingerprint: u64,
    pub identifiers: HashSet<String>,
    lines: Vec<Line>,
}

enum Line {
    Code(Vec<Token>),
    Directive(Directive, Span),
}

impl Source {
    pub fn read(file: Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let text = blank_comments(&file.text);
        let mut identifiers = HashSet::new();
        let mut lines = Vec::new();
        for tokens in token::lines(&text) {
            let words = tokens.iter().filter(|token| token.kind == TokenKind::Word);
            let words = words.flat_map(|word| text[word.range()].split("::"));
            identifiers.extend(words.filter(|word| !word.starts_with('"')).map(str::to_owned));
            let span = Span::new(&file, tokens[0].start..tokens[tokens.len() - 1].end);
            let directive = Directive::parse(&text, &tokens, &span);
            lines.push(match directive.map_err(|error| name_the_language(&file, error))? {
                Some(directive) => Line::Directive(directive, span),
                None => Line::Code(tokens),
            });
        }
        Ok(Self { fingerprint: fingerprint(&(&file.path, &file.text)), file, identifiers, lines })
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(&self.file, range)
    }

    /// Its imports, whatever conditions stand around them.
    pub fn imports(&self) -> impl Iterator<Item = &Import> {
        self.lines.iter().flat_map(|line| match line {
            Line::Directive(Directive::Import(imports), _) => imports.as_slice(),
            _ => &[],
        })
    }
}

/// The tokens of each line that has any, whatever is wrong with the text. An `#import` is one line.
pub fn token_lines(text: &str) -> Vec<Vec<Token>> {
    token::lines(&blank_comments(text))
}

/// Reads each file once for all the requests that import it.
#[derive(Default)]
pub struct Sources(Memo<PathBuf, Result<Arc<Source>, Diagnostic>>);

impl Sources {
    pub fn get(&self, files: &Files, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        self.0.get(files, &path.to_owned(), |files| Source::read(files.text(path)?).map(Arc::new))
    }

    pub fn sweep(&self) {
        self.0.sweep();
    }
}
