//! What the languages' JSON Schemas say of a key.

use std::sync::LazyLock;

use framewright_source::Folder;
use serde_json::Value;

static SCHEMAS: LazyLock<[Value; 2]> = LazyLock::new(|| {
    [framewright_graph::schema(), framewright_scene::schema()].map(|it| it.to_value())
});

/// All the forms that the value at some keys may take.
pub struct Forms {
    root: &'static Value,
    all: Vec<&'static Value>,
}

impl Forms {
    pub fn at(language: Folder, keys: &[String]) -> Self {
        let root = &SCHEMAS[usize::from(language == Folder::Scenes)];
        keys.iter().fold(Self::of(root, [root]), |forms, key| forms.under(key))
    }

    /// With every alternative, and the items of every array.
    fn of(root: &'static Value, schemas: impl IntoIterator<Item = &'static Value>) -> Self {
        let (mut all, mut next): (Vec<_>, _) = (schemas.into_iter().collect(), 0);
        while let Some(&schema) = all.get(next) {
            next += 1;
            let referred = schema["$ref"].as_str().and_then(|to| root.pointer(&to[1..]));
            let lists =
                ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array());
            for inner in lists.flatten().chain(referred).chain(schema.get("items")) {
                if !all.iter().any(|known| std::ptr::eq(*known, inner)) {
                    all.push(inner);
                }
            }
        }
        Self { root, all }
    }

    pub fn under(&self, key: &str) -> Self {
        let named: Vec<_> =
            self.all.iter().filter_map(|form| form["properties"].get(key)).collect();
        let free = self.all.iter().filter_map(|form| form.get("additionalProperties"));
        Self::of(self.root, named.iter().copied().chain(free.filter(|_| named.is_empty())))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        let tables = self.all.iter().filter_map(|form| form["properties"].as_object());
        tables.flat_map(|table| table.keys().map(String::as_str))
    }

    pub fn description(&self) -> Option<&'static str> {
        self.all.first()?["description"].as_str()
    }

    /// The strings that it may be, each with what is said of it.
    pub fn choices(&self) -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
        self.all.iter().flat_map(|&form| {
            let listed = form["enum"].as_array().into_iter().flatten().map(|it| (it, None));
            let choices =
                listed.chain(form.get("const").map(|it| (it, form["description"].as_str())));
            choices.filter_map(|(choice, meaning)| Some((choice.as_str()?, meaning)))
        })
    }

    pub fn takes_boolean(&self) -> bool {
        self.all.iter().any(|form| takes(form, "boolean"))
    }

    pub fn takes_expression(&self) -> bool {
        self.all.iter().any(|form| takes(form, "number") && takes(form, "string"))
    }
}

fn takes(form: &Value, kind: &str) -> bool {
    form["type"] == kind
        || form["type"].as_array().is_some_and(|kinds| kinds.iter().any(|it| it == kind))
}
