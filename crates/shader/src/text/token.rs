//! Splits text into tokens, and tokens into lines.

use std::ops::Range;

use super::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier, a keyword, or a path such as `a::b` or `"a.wgsl"::b`.
    Word,
    Number,
    Symbol(char),
    /// What `#{NAME}` stands for.
    Value(Value),
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn is(&self, symbol: char) -> bool {
        self.kind == TokenKind::Symbol(symbol)
    }
}

/// The lines of `text` that hold tokens. An `#import` runs on until its braces are closed.
pub fn lines(text: &str) -> Vec<Vec<Token>> {
    let (mut lines, mut line) = (Vec::new(), Vec::<Token>::new());
    let (mut start, mut open_braces) = (0, 0);
    while let Some(first) = text[start..].chars().next() {
        let (kind, length) = next_token(&text[start..], first);
        if !first.is_whitespace() {
            line.push(Token { kind, start, end: start + length });
            open_braces += i32::from(first == '{') - i32::from(first == '}');
        } else if first == '\n' && !line.is_empty() && !(open_braces > 0 && imports(text, &line)) {
            lines.push(std::mem::take(&mut line));
            open_braces = 0;
        }
        start += length;
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

fn imports(text: &str, line: &[Token]) -> bool {
    matches!(line, [hash, word, ..] if hash.is('#') && &text[word.range()] == "import")
}

fn next_token(rest: &str, first: char) -> (TokenKind, usize) {
    if first.is_ascii_digit() {
        (TokenKind::Number, run(rest, |next| is_word_part(next) || next == '.'))
    } else if is_word_part(first) {
        (TokenKind::Word, path_end(rest, 0))
    } else if let Some(end) = quotation_end(rest) {
        (TokenKind::Word, path_end(rest, end))
    } else {
        (TokenKind::Symbol(first), first.len_utf8())
    }
}

fn quotation_end(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix('"')?;
    let length = inside.find(['"', '\n'])?;
    inside[length..].starts_with('"').then_some(length + 2)
}

fn path_end(rest: &str, mut end: usize) -> usize {
    loop {
        end += run(&rest[end..], is_word_part);
        if !rest[end..].starts_with("::") {
            return end;
        }
        end += 2;
    }
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|next| !belongs(next)).unwrap_or(text.len())
}

fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
