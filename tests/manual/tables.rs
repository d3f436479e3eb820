//! The manual's tables of keys and flags, which are made from the schemas and the command's help.
//! `UPDATE_MANUAL=1 scripts/test tables` writes them again.

use std::{collections::BTreeSet, env, fs};

use regex::{Captures, Regex};
use serde_json::Value;

use super::pages::Page;
use crate::support::Project;

fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        let cells = cells.iter().map(|cell| cell.replace('\n', " ").replace('|', "\\|"));
        format!("| {} |\n", Vec::from_iter(cells).join(" | "))
    };
    let head = [head.iter().map(|it| it.to_string()).collect(), vec!["---".into(); head.len()]];
    head.into_iter().chain(rows).map(line).collect()
}

fn either(mut names: Vec<String>) -> String {
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}

struct Schema(Value);

impl Schema {
    fn definitions(&self) -> &serde_json::Map<String, Value> {
        self.0.get("$defs").unwrap_or(&self.0["definitions"]).as_object().unwrap()
    }

    /// What a value may be, in words. A list of the same things is just "a list of them".
    fn forms(&self, schema: &Value) -> Vec<String> {
        if let Some(name) = schema["$ref"].as_str().and_then(|it| it.rsplit('/').next()) {
            return match name {
                "Expression" => vec!["expression".into()],
                "Color" => vec!["colour".into()],
                _ => self.forms(&self.definitions()[name]),
            };
        }
        let choices = ["anyOf", "oneOf", "allOf"].iter().find_map(|key| schema[key].as_array());
        if let Some(choices) = choices {
            let mut forms: Vec<_> = choices.iter().flat_map(|it| self.forms(it)).collect();
            if forms.len() > 1 {
                forms
                    .iter_mut()
                    .filter(|it| it.starts_with("list of"))
                    .for_each(|it| *it = "list".into());
            }
            return forms;
        }
        let constants = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
        let constants: Vec<_> =
            constants.map(|it| format!("`{}`", it.to_string().trim_matches('"'))).collect();
        if !constants.is_empty() {
            return constants;
        }
        let types =
            schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), |it| it);
        let name = |name: &str| match (name, &self.forms_of_items(schema)[..]) {
            ("object", _) => "table".to_owned(),
            ("array", [item]) if item.chars().all(char::is_alphabetic) => {
                match schema["maxItems"].as_u64() {
                    Some(count) if schema["minItems"] == count => format!("{count} {item}s"),
                    _ => format!("list of {item}s"),
                }
            }
            ("array", _) => "list".to_owned(),
            _ => name.to_owned(),
        };
        types.iter().filter_map(Value::as_str).filter(|it| *it != "null").map(name).collect()
    }

    fn forms_of_items(&self, schema: &Value) -> Vec<String> {
        schema.get("items").map_or(Vec::new(), |items| self.forms(items))
    }

    fn table(&self, name: &str) -> String {
        let definition = if name == "root" { &self.0 } else { &self.definitions()[name] };
        let meaning = |of: &Value| of["description"].as_str().expect(name).to_owned();
        match definition["properties"].as_object() {
            Some(keys) => {
                let row = |(key, value)| {
                    vec![format!("`{key}`"), either(self.forms(value)), meaning(value)]
                };
                table(&["Key", "Type", "Meaning"], keys.iter().map(row))
            }
            None => {
                let row = |value| vec![either(self.forms(value)), meaning(value)];
                table(
                    &["Value", "Meaning"],
                    definition["oneOf"].as_array().expect(name).iter().map(row),
                )
            }
        }
    }
}

/// Each argument and flag of a command, with its help.
fn flags(project: &Project, command: &str) -> Vec<Vec<String>> {
    let entry =
        Regex::new(r"(?m)^ {2,6}((?:-\w, )?[-<\[]\S+(?: [<\[]\S+)?)((?:  .*)?\n(?: {7,}.*\n)*)");
    let help = project.succeed(&format!("{command} -h"));
    let row = |found: Captures| {
        let words = Vec::from_iter(found[2].split_whitespace());
        vec![format!("`{}`", &found[1]), words.join(" ")]
    };
    entry.unwrap().captures_iter(&help).filter(|it| !it[1].ends_with("--help")).map(row).collect()
}

fn flag_table(project: &Project, command: &str) -> String {
    let [mut shared, probe, bench] = ["render", "probe", "bench"].map(|it| flags(project, it));
    shared.retain(|row| row[0].contains("--") && probe.contains(row) && bench.contains(row));
    if command == "shared" {
        return table(&["Flag", "Meaning"], shared);
    }
    let (common, own): (Vec<_>, Vec<_>) =
        flags(project, command).into_iter().partition(|it| shared.contains(it));
    let name =
        |row: &Vec<String>| format!("`{}`", row[0].trim_matches('`').split(' ').next().unwrap());
    let rest = match common.len() {
        0 => String::new(),
        count if count == shared.len() => "\nIt also takes all the shared flags.\n".to_owned(),
        _ => format!(
            "\nOf the shared flags, it takes {}.\n",
            Vec::from_iter(common.iter().map(name)).join(", ")
        ),
    };
    if own.is_empty() { rest } else { table(&["Argument", "Meaning"], own) + &rest }
}

#[test]
fn the_tables_of_keys_and_flags_are_current_and_complete() {
    let project = Project::empty();
    let schemas = ["pipeline", "scene"].map(|language| {
        (
            language,
            Schema(serde_json::from_str(&project.succeed(&format!("schema {language}"))).unwrap()),
        )
    });
    let marked = Regex::new(r"(?s)<!-- (keys|flags): ([\w ]+) -->\n.*?<!-- end -->").unwrap();
    let (mut shown, mut stale) = (BTreeSet::new(), Vec::new());
    for page in Page::all() {
        let text = fs::read_to_string(&page.path).unwrap();
        let current = marked.replace_all(&text, |found: &Captures| {
            shown.insert(found[2].to_owned());
            let table = match found[2].split_once(' ') {
                Some((language, name)) => {
                    schemas.iter().find(|it| it.0 == language).unwrap().1.table(name)
                }
                None => flag_table(&project, &found[2]),
            };
            format!("<!-- {}: {} -->\n\n{}\n\n<!-- end -->", &found[1], &found[2], table.trim())
        });
        if env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&page.path, &*current).unwrap();
        } else if current != text {
            stale.push(page.name());
        }
    }
    assert!(stale.is_empty(), "run `UPDATE_MANUAL=1 scripts/test tables`, for {stale:?}");

    for (language, schema) in &schemas {
        let tables = schema.definitions().iter().filter(|(_, it)| it.get("properties").is_some());
        for name in tables.map(|(name, _)| name.as_str()).chain(["root"]) {
            assert!(shown.contains(&format!("{language} {name}")), "no page has {language} {name}");
        }
    }
}
