//! A shader's declarations, under all of its conditions at once, whatever is wrong with it.

use std::ops::Range;

use framewright_shader::{Token, TokenKind, token_lines};

use super::imports::{Import, imports};
use crate::symbol::Kind;

#[derive(Default)]
pub struct Outline {
    /// All but those of `#` lines.
    pub tokens: Vec<Token>,
    /// For each bracket the index of its partner, and for any other token its own.
    pub partners: Vec<usize>,
    /// In order.
    pub declarations: Vec<Declaration>,
    pub imports: Vec<Import>,
    pub defs: Vec<Range<usize>>,
}

/// Numbers index the tokens.
pub struct Declaration {
    pub kind: Kind,
    /// Such as `fn`; empty for a member or an argument.
    pub keyword: &'static str,
    pub name: usize,
    /// From its keyword to the end of its type, or to its `;` or its `{`.
    pub head: Range<usize>,
    /// Its type, or what a function returns.
    pub type_words: Range<usize>,
    /// Where a local's name means it, or a struct's members.
    pub scope: Range<usize>,
}

const KEYWORDS: [&str; 7] = ["fn", "struct", "var", "let", "const", "override", "alias"];
/// No head is longer, so a file of unfinished ones is read quickly too.
const LONGEST_HEAD: usize = 4096;

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        for line in token_lines(text) {
            let word = |token: &Token| &text[token.range()];
            match &line[..] {
                [hash, name, rest @ ..] if hash.is('#') && word(name) == "import" => {
                    outline.imports.extend(imports(text, rest));
                }
                [hash, name, rest @ ..] if hash.is('#') && !name.is('{') => {
                    let is_def =
                        |it: &&Token| it.kind == TokenKind::Word && !word(it).starts_with("if");
                    outline.defs.extend(rest.iter().find(is_def).map(Token::range));
                }
                _ => outline.tokens.extend(line),
            }
        }
        let inserted = outline.tokens.windows(3).filter(|it| it[0].is('#') && it[1].is('{'));
        outline.defs.extend(inserted.map(|it| it[2].range()));
        outline.partners = partners(&Words { text, tokens: &outline.tokens });
        outline.declarations =
            declarations(&Words { text, tokens: &outline.tokens }, &outline.partners);
        outline
    }
}

pub struct Words<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
}

impl<'a> Words<'a> {
    /// Empty outside the file.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.text[token.range()])
    }

    fn starts_item(&self, index: usize) -> bool {
        matches!(self.at(index), "fn" | "struct" | "")
    }

    fn find(&self, from: usize, is_end: impl Fn(&str) -> bool) -> usize {
        let mut later = from..from + LONGEST_HEAD;
        later.find(|&at| is_end(self.at(at)) || self.starts_item(at)).unwrap_or(from)
    }
}

/// A function or a struct closes all that was left open above it.
fn partners(words: &Words<'_>) -> Vec<usize> {
    let (mut partners, mut open) = (Vec::from_iter(0..=words.tokens.len()), Vec::<usize>::new());
    for at in 0..=words.tokens.len() {
        let opener = match words.at(at) {
            "(" | "[" | "{" => {
                open.push(at);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ if words.starts_item(at) => {
                open.drain(..).for_each(|unclosed| partners[unclosed] = at);
                continue;
            }
            _ => continue,
        };
        if let Some(depth) = open.iter().rposition(|&it| words.at(it) == opener) {
            partners[at] = open[depth];
            open.drain(depth..).for_each(|closed| partners[closed] = at);
        }
    }
    partners
}

fn declarations(words: &Words<'_>, partners: &[usize]) -> Vec<Declaration> {
    let (mut found, mut block_ends) = (Vec::new(), Vec::<usize>::new());
    let is_name = |at: usize| words.tokens.get(at).is_some_and(|it| it.kind == TokenKind::Word);
    let local = |name: usize| Kind::Local(words.tokens[name].start);
    for at in 0..words.tokens.len() {
        while block_ends.pop_if(|end| *end <= at).is_some() {}
        block_ends.extend((words.at(at) == "{").then_some(partners[at]));
        let Some(&keyword) = KEYWORDS.iter().find(|it| **it == words.at(at)) else { continue };
        let name =
            if words.at(at + 1) == "<" { words.find(at + 1, |it| it == ">") + 1 } else { at + 1 };
        if !is_name(name) || KEYWORDS.contains(&words.at(name)) {
            continue;
        }
        if !matches!(keyword, "fn" | "struct") {
            let end = words.find(name, |it| it == ";" || KEYWORDS.contains(&it));
            let type_words = name + 1..words.find(name, |it| it == "=").min(end);
            let (kind, scope) =
                block_ends.last().map_or((Kind::Item, 0..0), |&last| (local(name), end..last + 1));
            found.push(Declaration { kind, keyword, name, head: at..end, type_words, scope });
            continue;
        }
        let brace = words.find(name, |it| it == "{");
        let scope = brace..partners[brace] + 1;
        let list = if keyword == "fn" {
            name + 1..partners[name + 1].min(brace)
        } else {
            brace..partners[brace]
        };
        let type_words = if keyword == "fn" { list.end..brace } else { name..name + 1 };
        found.push(Declaration {
            kind: Kind::Item,
            keyword,
            name,
            head: at..brace,
            type_words,
            scope: scope.clone(),
        });
        let fields: Vec<_> =
            list.clone().filter(|&it| is_name(it) && words.at(it + 1) == ":").collect();
        for (&field, &next) in fields.iter().zip(fields.iter().skip(1).chain([&list.end])) {
            let end = (field..next).find(|&it| words.at(it) == "@").unwrap_or(next);
            let kind =
                if keyword == "fn" { local(field) } else { Kind::Member(words.at(name).into()) };
            let (head, type_words) = (field..end, field + 1..end);
            found.push(Declaration {
                kind,
                keyword: "",
                name: field,
                head,
                type_words,
                scope: scope.clone(),
            });
        }
    }
    found
}
