//! The options and params that a pipeline offers, and where each one's value is written.

use std::path::{Path, PathBuf};

use framewright_source::{Files, Folder, Node, Span, Value as Written};

use crate::{Document, expression::Value, substitute};

/// Sub-graphs that are switched off have not been checked, and may use each other without end.
const MOST_FILES: usize = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// As `--set` spells it for all turns of a `repeat` at once: `blur.radius`.
    pub name: String,
    pub kind: ControlKind,
    pub range: Option<[f64; 2]>,
    /// The comment beside or above its declaration.
    pub help: String,
    /// The file, and the keys within it, at which a new value takes effect.
    pub file: PathBuf,
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ControlKind {
    /// `written` is `None` where a `use` works it out from other options.
    Option { default: Value, written: Option<Value>, choices: Vec<Value>, is_whole: bool },
    Param {
        is_switch: bool,
        is_hex_color: bool,
        /// Names for its values from 0 up.
        choices: Vec<String>,
    },
}

impl Control {
    /// The name of the control that sets `name`, which may hold turns: `blur[2].radius`.
    pub fn name_for(name: &str) -> String {
        name.split('[').map(|piece| piece.split_once(']').map_or(piece, |(_, rest)| rest)).collect()
    }

    /// The value of this option that `text` spells, if it may take it.
    pub fn option_value(&self, text: &str) -> Option<Value> {
        let ControlKind::Option { default, choices, .. } = &self.kind else { return None };
        let value = crate::expand::as_typed(text, default);
        if !choices.is_empty() {
            let text = value.to_string();
            return choices.iter().find(|it| it.to_string().eq_ignore_ascii_case(&text)).cloned();
        }
        let is_in_range = match (&value, self.range) {
            (Value::Number(number), Some([low, high])) => (low..=high).contains(number),
            _ => true,
        };
        (is_in_range && value.kind() == default.kind()).then_some(value)
    }
}

impl Document {
    /// Every control, those of sub-graphs that are switched off too. `settings` matter only where
    /// an option chooses the file of a `use`.
    pub fn controls(&self, files: &Files, settings: &[(String, String)]) -> Vec<Control> {
        let mut walk = Walk { files, settings, found: Vec::new(), stack: Vec::new(), visits: 0 };
        walk.file(self, "", None);
        walk.found
    }
}

struct Walk<'a> {
    files: &'a Files,
    settings: &'a [(String, String)],
    found: Vec<Control>,
    stack: Vec<PathBuf>,
    visits: usize,
}

/// The pass that uses a sub-graph.
#[derive(Clone, Copy)]
struct User<'a> {
    file: &'a Path,
    name: &'a str,
    pass: &'a Node,
    prefix: &'a str,
}

impl Walk<'_> {
    fn file(&mut self, document: &Document, prefix: &str, user: Option<User<'_>>) {
        let (root, file) = (&document.root, document.root.span.path());
        let entries = |key| root.get(key).and_then(Node::as_table).into_iter().flatten();
        for section in ["options", "params"] {
            for (name, declaration) in entries(section) {
                let name_span = &name.span;
                let (file, keys, set) = place(file, section, name, user);
                let default = declaration.get("default").unwrap_or(declaration);
                let kind = match section {
                    "options" => self.option(declaration, default, set.zip(user)),
                    _ => Some(param(default, document.choices_of(name))),
                };
                self.found.extend(kind.map(|kind| Control {
                    name: format!("{prefix}{name}"),
                    kind,
                    range: range(declaration),
                    help: comment(name_span),
                    file,
                    keys,
                }));
            }
        }
        self.stack.push(file.to_owned());
        for (name, pass) in entries("passes") {
            if let Some(inner) = pass.get("use").and_then(|used| self.load(used, prefix)) {
                let user = User { file, name, pass, prefix };
                self.file(&inner, &format!("{prefix}{name}."), Some(user));
            }
        }
        self.stack.pop();
    }

    fn load(&mut self, used: &Node, prefix: &str) -> Option<Document> {
        let name = substitute(used.as_str()?, |name| self.value_of(&format!("{prefix}{name}")));
        let path =
            self.files.resolve_nested(&name, &used.span, Folder::Pipelines, &self.stack).ok()?;
        self.visits += 1;
        let is_new = self.visits < MOST_FILES && !self.stack.contains(&path);
        is_new.then(|| Document::load(self.files, &path).ok())?
    }

    /// The value in force of an option that has been found.
    fn value_of(&self, name: &str) -> Option<Value> {
        self.found.iter().filter(|control| control.name == name).find_map(|control| {
            let ControlKind::Option { default, written, .. } = &control.kind else { return None };
            let set = self.settings.iter().rfind(|(set, _)| set == name);
            let set = set.and_then(|(_, text)| control.option_value(text));
            Some(set.or_else(|| written.clone()).unwrap_or_else(|| default.clone()))
        })
    }

    fn option(
        &self,
        declaration: &Node,
        default: &Node,
        set: Option<(&Node, User<'_>)>,
    ) -> Option<ControlKind> {
        let is_whole = matches!(default.value, Written::Integer(_));
        let default = value(default)?;
        let is_computed = |text: &str, user: User<'_>| {
            let outer = format!("{}{text}", user.prefix);
            text.contains(['{', '\'', '(']) || self.found.iter().any(|known| known.name == outer)
        };
        let written = match set {
            None => Some(default.clone()),
            Some((set, user)) if set.as_str().is_some_and(|text| is_computed(text, user)) => None,
            Some((set, _)) => value(set).filter(|set| set.kind() == default.kind()),
        };
        let choices = declaration.get("choices").and_then(Node::as_array).unwrap_or_default();
        let choices = choices.iter().filter_map(value).collect();
        Some(ControlKind::Option { default, written, choices, is_whole })
    }
}

/// The file and keys that set `name`, and what a `use` has set there already.
fn place<'a>(
    file: &Path,
    section: &str,
    name: &str,
    user: Option<User<'a>>,
) -> (PathBuf, Vec<String>, Option<&'a Node>) {
    let Some(user) = user else { return (file.into(), vec![section.into(), name.into()], None) };
    let set_in = |table| user.pass.get(table).and_then(|table| table.get(name));
    let table = if set_in("params").is_some() { "params" } else { "set" };
    (user.file.into(), ["passes", user.name, table, name].map(str::to_owned).into(), set_in(table))
}

fn param(default: &Node, choices: Vec<&str>) -> ControlKind {
    ControlKind::Param {
        is_switch: matches!(default.value, Written::Bool(_)),
        is_hex_color: default.as_str().is_some_and(|text| text.starts_with('#')),
        choices: choices.into_iter().map(str::to_owned).collect(),
    }
}

fn value(node: &Node) -> Option<Value> {
    match &node.value {
        Written::Bool(value) => Some(Value::Bool(*value)),
        Written::String(text) => Some(Value::Text(text.to_string())),
        _ => node.as_number().map(Value::Number),
    }
}

fn range(declaration: &Node) -> Option<[f64; 2]> {
    let [low, high] = declaration.get("range")?.as_array()? else { return None };
    Some([low.as_number()?, high.as_number()?])
}

/// The comment that ends the line of `span`, or else the comment lines just above it.
fn comment(span: &Span) -> String {
    let text = &span.file().text;
    let line_start = text[..span.range().start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    // A colour's `#` stands inside quotes.
    let is_outside_quotes = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    if let Some(at) = line.match_indices('#').map(|(at, _)| at).find(is_outside_quotes) {
        return line[at + 1..].trim().to_owned();
    }
    let above = text[..line_start].lines().rev().map_while(|line| line.trim().strip_prefix('#'));
    let mut lines: Vec<&str> = above.map(str::trim).collect();
    lines.reverse();
    lines.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOP: &str = r##"
        [options]
        # Which way
        # to go.
        way = { default = "a", choices = ["a", "b"] }
        [params]
        tint = "#ff8800"  # warm
        [passes.glow]
        when = false
        use = "glow_{way}"
        set = { levels = 3, mode = "{way}" }
    "##;
    const GLOW: &str = r#"
        options = { levels = { default = 6, range = [1, 8] }, mode = "a" }
        passes.again.use = "glow_a"
    "#;

    fn controls(settings: &[(String, String)]) -> Vec<Control> {
        let other = "params.reach = 1.0";
        let files =
            Files::in_memory([("top.toml", TOP), ("glow_a.toml", GLOW), ("glow_b.toml", other)]);
        let path = files.resolve("top", None, Folder::Pipelines).unwrap();
        Document::load(&files, &path).unwrap().controls(&files, settings)
    }

    #[test]
    fn controls_know_their_comments_and_where_they_are_set() {
        let [way, tint, levels, mode] = &controls(&[])[..] else { panic!("{:?}", controls(&[])) };
        assert_eq!([&way.help, &tint.help], ["Which way to go.", "warm"]);
        assert_eq!(
            tint.kind,
            ControlKind::Param { is_switch: false, is_hex_color: true, choices: Vec::new() }
        );
        assert!(levels.file.ends_with("top.toml"));
        assert_eq!(levels.keys, ["passes", "glow", "set", "levels"]);
        assert!(matches!(
            levels.kind,
            ControlKind::Option { written: Some(Value::Number(3.0)), is_whole: true, .. }
        ));
        assert!(matches!(mode.kind, ControlKind::Option { written: None, .. }));
    }

    #[test]
    fn an_option_takes_only_what_its_declaration_allows() {
        let [way, _, levels, _] = &controls(&[])[..] else { panic!() };
        assert_eq!(way.option_value("B"), Some(Value::Text("b".into())));
        assert_eq!(levels.option_value("8"), Some(Value::Number(8.0)));
        assert_eq!([way.option_value("c"), levels.option_value("9")], [None, None]);
    }

    #[test]
    fn an_option_may_choose_the_sub_graph() {
        assert_eq!(controls(&[("way".into(), "b".into())])[2].name, "glow.reach");
    }
}
