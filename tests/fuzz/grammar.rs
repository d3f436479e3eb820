//! Changes to a TOML file that follow its language's JSON Schema, and so get past the first checks.

use serde_json::{Map, Value, json};

use crate::random::Random;

const USUAL_NUMBERS: [f64; 12] = [0.0, 1.0, 1.0, 2.0, 3.0, 4.0, 6.0, 16.0, 90.0, -1.0, 0.5, 0.001];
const EXTREME_NUMBERS: [f64; 10] =
    [255.0, 360.0, 8192.0, 65536.0, 2147483648.0, 4294967295.0, 1e-40, 1e-20, 3e38, -3e38];
const DEEPEST_NEW_VALUE: usize = 5;

pub struct Grammar<'a> {
    pub schema: &'a Value,
    pub random: &'a mut Random,
    /// What strings and free keys are drawn from.
    pub words: Vec<String>,
}

impl<'a> Grammar<'a> {
    pub fn mutated(&mut self, file: &Value) -> Value {
        collect_words(file, &mut self.words);
        let mut file = file.clone();
        for _ in 0..=self.random.below(2) {
            self.change(&mut file, self.schema, 0);
        }
        file
    }

    fn change(&mut self, value: &mut Value, schema: &'a Value, depth: usize) {
        let form = self.form(schema, Some(value));
        let goes_deeper = !self.random.one_in(if depth < 2 { 6 } else { 2 });
        match value {
            Value::Object(table) if goes_deeper && !table.is_empty() => {
                let index = self.random.below(table.len());
                let (key, inner) = table.iter_mut().nth(index).unwrap();
                self.change(inner, member(form, key), depth + 1);
            }
            Value::Object(table) if !table.is_empty() && self.random.one_in(5) => {
                let key = table.keys().nth(self.random.below(table.len())).unwrap().clone();
                table.shift_remove(&key);
            }
            Value::Object(table) => self.add_member(table, form, 0),
            Value::Array(items) if !items.is_empty() && !self.random.one_in(6) => {
                let index = self.random.below(items.len());
                match self.random.below(8) {
                    0 => _ = items.remove(index),
                    1 => items.push(items[index].clone()),
                    _ => self.change(&mut items[index], &form["items"], depth),
                }
            }
            _ => *value = self.fresh(schema, 0),
        }
    }

    fn add_member(&mut self, table: &mut Map<String, Value>, form: &'a Value, depth: usize) {
        let key = match form["properties"].as_object().filter(|keys| !keys.is_empty()) {
            Some(keys) => keys.keys().nth(self.random.below(keys.len())).unwrap().clone(),
            None => self.random.pick(&self.words).clone(),
        };
        // A free key may take a copy of its neighbour, which is likelier to make sense.
        let copy = table.values().next_back().filter(|_| form["properties"].is_null()).cloned();
        let copy = copy.filter(|_| self.random.one_in(2));
        let value = copy.unwrap_or_else(|| self.fresh(member(form, &key), depth + 1));
        table.insert(key, value);
    }

    fn fresh(&mut self, schema: &'a Value, depth: usize) -> Value {
        let form = self.form(schema, None);
        if let Some(word) = form.get("const") {
            return word.clone();
        }
        if let Some(words) = form["enum"].as_array() {
            return self.random.pick(words).clone();
        }
        let kinds = kinds(form);
        let kinds = if kinds.is_empty() { vec!["number", "string", "boolean"] } else { kinds };
        match *self.random.pick(&kinds) {
            "boolean" => json!(self.random.one_in(2)),
            "string" => json!(self.random.pick(&self.words)),
            "array" if depth < DEEPEST_NEW_VALUE => {
                let least = form["minItems"].as_u64().unwrap_or(0) as usize;
                let most = form["maxItems"].as_u64().map_or(least + 3, |most| most as usize);
                let length = least + self.random.below(most.min(least + 3) - least + 1);
                (0..length).map(|_| self.fresh(&form["items"], depth + 1)).collect()
            }
            "object" if depth < DEEPEST_NEW_VALUE => {
                let required = form["required"].as_array().into_iter().flatten();
                let mut table: Map<String, Value> = (required.filter_map(Value::as_str))
                    .map(|key| (key.to_owned(), self.fresh(member(form, key), depth + 1)))
                    .collect();
                for _ in 0..self.random.below(3) {
                    self.add_member(&mut table, form, depth);
                }
                table.into()
            }
            _ if self.random.one_in(4) => number(*self.random.pick(&EXTREME_NUMBERS)),
            _ => number(*self.random.pick(&USUAL_NUMBERS)),
        }
    }

    /// Follows references and picks among alternatives, by preference one that `like` has.
    fn form(&mut self, schema: &'a Value, like: Option<&Value>) -> &'a Value {
        let mut forms = Vec::new();
        self.collect_forms(schema, &mut forms);
        let kind = like.map(|like| if like.is_object() { "object" } else { "array" });
        let is_alike = |form: &&Value| kind.is_some_and(|kind| kinds(form).contains(&kind));
        let alike: Vec<&Value> = forms.iter().copied().filter(is_alike).collect();
        let forms = if alike.is_empty() { forms } else { alike };
        forms[self.random.below(forms.len())]
    }

    fn collect_forms(&self, schema: &'a Value, forms: &mut Vec<&'a Value>) {
        let choices =
            ["anyOf", "oneOf", "allOf"].into_iter().find_map(|key| schema[key].as_array());
        match (schema["$ref"].as_str(), choices) {
            (Some(path), _) => self.collect_forms(self.schema.pointer(&path[1..]).unwrap(), forms),
            (_, Some(choices)) => choices.iter().for_each(|one| self.collect_forms(one, forms)),
            _ => forms.extend((schema["type"] != "null").then_some(schema)),
        }
    }
}

fn kinds(form: &Value) -> Vec<&str> {
    let listed = form["type"].as_array().into_iter().flatten().chain([&form["type"]]);
    listed.filter_map(Value::as_str).filter(|kind| *kind != "null").collect()
}

fn member<'a>(form: &'a Value, key: &str) -> &'a Value {
    form["properties"].get(key).unwrap_or(&form["additionalProperties"])
}

fn number(number: f64) -> Value {
    if number as i64 as f64 == number { json!(number as i64) } else { json!(number) }
}

fn collect_words(value: &Value, words: &mut Vec<String>) {
    match value {
        Value::String(text) => words.push(text.clone()),
        Value::Array(items) => items.iter().for_each(|item| collect_words(item, words)),
        Value::Object(table) => table.iter().for_each(|(key, inner)| {
            words.extend(inner.is_object().then(|| key.clone()));
            collect_words(inner, words);
        }),
        _ => {}
    }
}

/// JSON's strings, numbers and booleans are TOML's too.
pub fn to_toml(file: &Value) -> String {
    fn entries(table: &Map<String, Value>) -> Vec<String> {
        table.iter().map(|(key, value)| format!("{} = {}", json!(key), inline(value))).collect()
    }
    fn inline(value: &Value) -> String {
        match value {
            Value::Object(table) => format!("{{ {} }}", entries(table).join(", ")),
            Value::Array(items) => {
                format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
            }
            plain => plain.to_string(),
        }
    }
    entries(file.as_object().unwrap()).join("\n")
}
