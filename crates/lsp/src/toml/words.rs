//! Each key and value of a TOML file with the keys above it, whatever is wrong with the file.

use std::ops::Range;

use toml_parser::{
    Source,
    lexer::{Token, TokenKind},
};

/// No language nests deeper, and each word holds a copy of its keys.
const DEEPEST: usize = 32;

#[derive(Clone, Debug)]
pub struct Word {
    /// Arrays add none.
    pub keys: Vec<String>,
    pub is_key: bool,
    pub is_quoted: bool,
    /// As written, without its quotes.
    pub text: String,
    pub range: Range<usize>,
    /// With its quotes.
    pub whole: Range<usize>,
    /// The inline table that it is directly in, once that is closed.
    pub table: Option<Range<usize>>,
}

impl Word {
    pub fn path(&self) -> Vec<&str> {
        self.keys.iter().map(String::as_str).collect()
    }
}

/// An array or an inline table that is not yet closed.
struct Open {
    keys: Vec<String>,
    is_table: bool,
    start: usize,
    first_word: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Expecting {
    #[default]
    Key,
    Header,
    Value,
}

#[derive(Default)]
struct Scanner {
    words: Vec<Word>,
    header: Vec<String>,
    open: Vec<Open>,
    /// The dotted key so far.
    key: Vec<String>,
    expecting: Expecting,
}

pub fn words(text: &str) -> Vec<Word> {
    let is_spacing =
        |token: &Token| matches!(token.kind(), TokenKind::Whitespace | TokenKind::Comment);
    let tokens: Vec<Token> = Source::new(text).lex().filter(|token| !is_spacing(token)).collect();
    let mut scanner = Scanner::default();
    for (index, token) in tokens.iter().enumerate() {
        if !scanner.open.is_empty() && starts_anew(text, &tokens[index..]) {
            scanner.open.clear();
            scanner.expect_key();
        }
        scanner.take(token.kind(), token.span().start()..token.span().end(), text);
    }
    scanner.words
}

/// A bare key or a header at the very start of a line ends whatever was left open above it.
fn starts_anew(text: &str, tokens: &[Token]) -> bool {
    let mut inner =
        tokens.iter().take(3).skip_while(|it| it.kind() == TokenKind::LeftSquareBracket);
    let first = inner.next().filter(|token| token.kind() == TokenKind::Atom);
    let word = first.map_or("", |token| &text[token.span().start()..token.span().end()]);
    text[..tokens[0].span().start()].ends_with('\n')
        && word.starts_with(char::is_alphabetic)
        && !matches!(word, "true" | "false")
}

impl Scanner {
    fn expect_key(&mut self) {
        self.key.clear();
        self.expecting = Expecting::Key;
    }

    fn keys(&self) -> Vec<String> {
        let above = self.open.last().map_or(&self.header, |open| &open.keys);
        above.iter().chain(&self.key).take(DEEPEST).cloned().collect()
    }

    fn take(&mut self, kind: TokenKind, range: Range<usize>, text: &str) {
        use TokenKind::*;
        match (kind, self.expecting) {
            (Newline, _) if self.open.is_empty() => self.expect_key(),
            (Comma, _) if self.open.last().is_some_and(|open| open.is_table) => self.expect_key(),
            (Equals, _) => self.expecting = Expecting::Value,
            (LeftSquareBracket, Expecting::Key) if self.open.is_empty() => {
                self.header.clear();
                self.expecting = Expecting::Header;
            }
            (LeftSquareBracket | LeftCurlyBracket, Expecting::Value) => {
                let (is_table, first_word) = (kind == LeftCurlyBracket, self.words.len());
                self.open.push(Open {
                    keys: self.keys(),
                    is_table,
                    start: range.start,
                    first_word,
                });
                self.key.clear();
                self.expecting = if is_table { Expecting::Key } else { Expecting::Value };
            }
            (RightSquareBracket | RightCurlyBracket, _) => self.close(range.end),
            (Atom, _) => self.word(range, 0, text),
            (BasicString | LiteralString, _) => self.word(range, 1, text),
            (MlBasicString | MlLiteralString, _) => self.word(range, 3, text),
            _ => {}
        }
    }

    fn close(&mut self, end: usize) {
        let Some(open) = self.open.pop() else { return };
        for word in self.words[open.first_word..].iter_mut().filter(|_| open.is_table) {
            word.table.get_or_insert(open.start..end);
        }
        self.key.clear();
        self.expecting = Expecting::Value;
    }

    fn word(&mut self, whole: Range<usize>, quotes: usize, text: &str) {
        let (quote, rest) = text[whole.clone()].split_at(quotes);
        let inner = rest.strip_suffix(quote).unwrap_or(rest.trim_end_matches('\r'));
        let range = whole.start + quotes..whole.start + quotes + inner.len();
        let (is_key, is_quoted, text) =
            (self.expecting != Expecting::Value, quotes > 0, inner.to_owned());
        self.words.push(Word {
            keys: self.keys(),
            is_key,
            is_quoted,
            text,
            range,
            whole,
            table: None,
        });
        match self.expecting {
            Expecting::Header => self.header.push(inner.to_owned()),
            Expecting::Key => self.key.push(inner.to_owned()),
            Expecting::Value => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_open_spoils_only_its_own_lines() {
        let text = "[passes.a]\nread = [{ b.c = 'd' }, \"e\r\nwrite = 'f'\n[[g]\nh = { i = [1], j";
        let found = words(text).into_iter().map(|it| format!("{}:{}", it.keys.join("."), it.text));
        let found: Vec<_> = found.skip(5).collect();
        let wanted = "passes.a.read.b.c:d passes.a.read:e passes.a:write passes.a.write:f :g g:h g.h:i g.h.i:1 g.h:j";
        assert_eq!(found.join(" "), wanted);
    }
}
