//! Writes one file as the text that naga_oil gets, with a map back to the file.

use std::{collections::HashMap, ops::Range, rc::Rc};

use framewright_source::{Diagnostic, Span, fingerprint};

use super::{oil, prints::Piece};
use crate::text::{ActiveCode, Declaration, Keyword, TokenKind};

/// naga_oil passes structs between modules as text that naga wrote, and naga renames a member
/// such as `uv1` or `length` there. With this ending, it leaves them alone.
pub const MEMBER_MARK: &str = "X_member_X";
/// Members of the structs that WGSL's own functions return.
const BUILT_IN_MEMBERS: [&str; 5] = ["fract", "whole", "exp", "old_value", "exchanged"];
/// Attributes whose arguments are fixed words.
const WORDED_ATTRIBUTES: [&str; 3] = ["builtin", "interpolate", "diagnostic"];
/// Half of what naga_oil's spans can address; the rest is for the declarations of imports.
const LONGEST_TEXT: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A word that might name something imported.
    Name,
    Member,
    Other,
}

pub fn roles(code: &ActiveCode) -> Vec<Role> {
    let mut roles = vec![Role::Other; code.tokens.len()];
    for declaration in code.declarations.iter().filter(|found| found.keyword != Keyword::Setting) {
        let mut in_fixed_words = false;
        for at in declaration.attributes.iter().cloned().flatten().chain(declaration.body.clone()) {
            let before = at.checked_sub(1).map_or("", |before| code.text(before));
            if code.tokens[at].kind != TokenKind::Word {
                in_fixed_words &= !code.tokens[at].is(')');
            } else if before == "@" {
                in_fixed_words = WORDED_ATTRIBUTES.contains(&code.text(at));
            } else if before == "."
                || (declaration.keyword == Keyword::Struct && code.text(at + 1) == ":")
            {
                roles[at] = Role::Member;
            } else if !in_fixed_words {
                roles[at] = Role::Name;
            }
        }
    }
    roles
}

/// What a word stands for in another unit.
pub struct Reference {
    pub unit: Rc<Unit>,
    pub item: String,
}

/// By its first token: all the tokens of a call that is rewritten, and what takes their place.
pub type Rewrites = HashMap<usize, (Range<usize>, Vec<Piece>)>;

pub struct Unit {
    /// Changes with the file's path, its active code, and that of its imports.
    pub name: String,
    pub text: String,
    pub code: Rc<ActiveCode>,
    pub import_chains: usize,
    /// Where each token starts in the text that naga parses, and its index.
    origins: Vec<(usize, usize)>,
}

impl Unit {
    pub fn write(
        code: Rc<ActiveCode>,
        roles: &[Role],
        references: &HashMap<usize, Reference>,
        rewrites: &Rewrites,
    ) -> Result<Self, Diagnostic> {
        let (text, origins) = Default::default();
        let mut writer =
            Writer { code: &code, roles, references, rewrites, text, origins, parsed_length: 0 };
        let is_setting = |found: &&Declaration| found.keyword == Keyword::Setting;
        code.declarations.iter().filter(is_setting).for_each(|found| writer.setting(found));
        code.declarations.iter().filter(|found| !is_setting(found)).for_each(|found| {
            writer.declaration(found);
        });
        let Writer { text, origins, parsed_length, .. } = writer;
        if parsed_length > LONGEST_TEXT {
            let error = Diagnostic::error("this file holds too much code").at(&code.span(0));
            return Err(error.hint("split it, or load its data from an image"));
        }
        let chains: HashMap<&str, usize> =
            references.values().map(|to| (to.unit.name.as_str(), to.unit.import_chains)).collect();
        let name = oil::module_name(fingerprint(&(&code.source.file.path, &text)));
        Ok(Self { name, text, code, import_chains: 1 + chains.values().sum::<usize>(), origins })
    }

    /// Unlike its name, this also covers where in the file its code stands.
    pub fn fingerprint(&self) -> u64 {
        let starts: Vec<usize> = self.code.tokens.iter().map(|token| token.start).collect();
        fingerprint(&(&self.name, self.code.source.fingerprint, starts))
    }

    /// The place in the file of a range in the text that naga parsed.
    pub fn locate(&self, range: Range<usize>) -> Span {
        let token_at = |offset: usize| {
            let after = self.origins.partition_point(|(start, _)| *start <= offset);
            let index = self.origins.get(after.saturating_sub(1)).map_or(0, |(_, index)| *index);
            self.code.span(index).range()
        };
        let last = range.end.saturating_sub(1).max(range.start);
        self.code.source.span(token_at(range.start).start..token_at(last).end)
    }
}

struct Writer<'a> {
    code: &'a ActiveCode,
    roles: &'a [Role],
    references: &'a HashMap<usize, Reference>,
    rewrites: &'a Rewrites,
    text: String,
    origins: Vec<(usize, usize)>,
    /// The length of `text` once naga_oil has preprocessed it.
    parsed_length: usize,
}

impl Writer<'_> {
    /// naga_oil wants these first, and moves them out of the text.
    fn setting(&mut self, setting: &Declaration) {
        self.origins.push((self.parsed_length, setting.body.start));
        let words: Vec<&str> = setting.body.clone().map(|at| self.code.text(at)).collect();
        match words[..] {
            // Browsers want `subgroups` enabled, and naga refuses that.
            ["enable", ref list @ ..] => {
                let names = list.iter().filter(|it| !matches!(**it, "subgroups" | "," | ";"));
                names.for_each(|name| self.text.push_str(&format!("enable {name};\n")));
            }
            _ => self.text.push_str(&words.join(" ")),
        }
        self.push("\n");
    }

    fn declaration(&mut self, declaration: &Declaration) {
        if declaration.is_resource {
            self.placeholder_binding(declaration);
        }
        for attribute in &declaration.attributes {
            let is_number = matches!(self.code.text(attribute.start + 1), "group" | "binding");
            if !(is_number && declaration.is_resource) {
                attribute.clone().for_each(|at| self.token(at));
            }
        }
        let mut at = declaration.body.start;
        while at < declaration.body.end {
            at = self.token_or_call(at);
        }
        self.push("\n");
    }

    /// Returns the index of the next token.
    fn token_or_call(&mut self, at: usize) -> usize {
        let Some((tokens, pieces)) = self.rewrites.get(&at) else {
            self.token(at);
            return at + 1;
        };
        for piece in pieces {
            self.origins.push((self.parsed_length, at));
            match piece {
                Piece::Text(text) => self.push(text),
                Piece::Argument(tokens) => tokens.clone().for_each(|at| self.token(at)),
                Piece::Function(name) => self.imported(&self.references[&at].unit, name),
            }
        }
        tokens.end
    }

    fn imported(&mut self, unit: &Unit, item: &str) {
        self.text.push_str(&format!("{}::{item}", unit.name));
        self.parsed_length += item.len() + oil::mark_of(&unit.name).len();
    }

    /// Numbers that no other variable has, so that the module is valid until it is linked.
    fn placeholder_binding(&mut self, variable: &Declaration) {
        let group = fingerprint(&self.code.source.file.path) >> 33;
        let binding = variable.body.start;
        self.origins.push((self.parsed_length, variable.name.unwrap_or(binding)));
        self.push(&format!("@group({group}) @binding({binding}) "));
    }

    fn token(&mut self, at: usize) {
        let (code, token) = (self.code, self.code.tokens[at]);
        let follows_gap = at > 0 && code.tokens[at - 1].end != token.start;
        if follows_gap || matches!(token.kind, TokenKind::Value(_)) {
            self.push(" ");
        }
        self.origins.push((self.parsed_length, at));
        if let Some(Reference { unit, item }) = self.references.get(&at) {
            self.imported(unit, item);
        } else if let TokenKind::Value(value) = token.kind {
            self.push(&value.to_string());
        } else {
            self.push(code.text(at));
            if self.roles[at] == Role::Member && !may_be_built_in(code.text(at)) {
                self.push(MEMBER_MARK);
            }
        }
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.parsed_length += text.len();
    }
}

fn may_be_built_in(member: &str) -> bool {
    let is_swizzle = member.chars().all(|letter| "xyzwrgba".contains(letter));
    (is_swizzle && member.len() <= 4) || BUILT_IN_MEMBERS.contains(&member)
}
