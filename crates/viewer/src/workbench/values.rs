//! A pipeline's options and params: what the files say, and what the user has changed.

use std::collections::BTreeMap;

use framewright_engine::{Control, ControlKind, OptionValue, Plan};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Option(OptionValue),
    Param(Vec<f32>),
}

impl Value {
    /// What a running plan has for `control`; nothing if its sub-graph is switched off.
    pub fn in_plan(control: &Control, plan: &Plan) -> Option<Self> {
        let is_named = |name: &String| Control::name_for(name) == control.name;
        match control.kind {
            ControlKind::Option { .. } => {
                let (_, text) = plan.options.iter().find(|(name, _)| is_named(name))?;
                control.option_value(text).map(Self::Option)
            }
            ControlKind::Param { .. } => {
                let (_, param) = plan.params.iter().find(|(name, _)| is_named(name))?;
                Some(Self::Param(param.value.clone()))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    pub control: Control,
    /// What the files say, where that is known.
    pub written: Option<Value>,
    /// Whether the running plan has it.
    pub is_running: bool,
    /// Whether the scene sets it, and so wins over the pipeline's file.
    pub is_scenes: bool,
}

impl Row {
    pub fn new(control: Control, plan: &Plan, is_scenes: bool) -> Self {
        let running = Value::in_plan(&control, plan);
        let written = match &control.kind {
            ControlKind::Option { written, .. } => written.clone().map(Value::Option),
            // Params are changed live, so the plan keeps what was written.
            ControlKind::Param { .. } => running.clone(),
        };
        Self { control, written, is_running: running.is_some(), is_scenes }
    }

    fn takes(&self, value: &Value) -> bool {
        match (value, &self.control.kind, &self.written) {
            (Value::Option(value), ..) => self.control.option_value(&value.to_string()).is_some(),
            (Value::Param(new), _, Some(Value::Param(old))) => new.len() == old.len(),
            (Value::Param(_), kind, _) => matches!(kind, ControlKind::Param { .. }),
        }
    }
}

#[derive(Clone, Debug)]
struct Change {
    value: Value,
    /// It stays in force until the saved file has been loaded.
    is_saved: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Values {
    rows: Vec<Row>,
    changes: BTreeMap<String, Change>,
}

impl Values {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    fn row(&self, name: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.control.name == name)
    }

    pub fn changed(&self, name: &str) -> Option<&Value> {
        self.changes.get(name).map(|change| &change.value)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        if self.row(name).is_some_and(|row| !row.is_scenes && row.written.as_ref() == Some(&value))
        {
            self.reset(name);
        } else {
            self.changes.insert(name.to_owned(), Change { value, is_saved: false });
        }
    }

    pub fn reset(&mut self, name: &str) {
        self.changes.remove(name);
    }

    pub fn reset_all(&mut self) {
        self.changes.clear();
    }

    /// Takes the rows of a new build. A value that has been edited in its file wins over the
    /// change made here, as the later of the two.
    pub fn refresh(&mut self, rows: Vec<Row>) {
        let old = std::mem::replace(&mut self.rows, rows);
        self.changes.retain(|name, change| {
            let [old, new] =
                [&old, &self.rows].map(|rows| rows.iter().find(|row| row.control.name == *name));
            let Some(new) = new.filter(|new| new.takes(&change.value)) else { return false };
            let Some(written) = &new.written else { return !change.is_saved };
            let was_edited =
                old.and_then(|old| old.written.as_ref()).is_some_and(|old| old != written);
            new.is_scenes || !(was_edited || *written == change.value)
        });
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&str, &Value)> {
        let unsaved = self.changes.iter().filter(|(_, change)| !change.is_saved);
        unsaved.map(|(name, change)| (name.as_str(), &change.value))
    }

    pub fn mark_saved(&mut self, name: &str) {
        self.changes.get_mut(name).into_iter().for_each(|change| change.is_saved = true);
    }

    /// All the changes, as `--set` takes them.
    #[cfg(target_family = "wasm")]
    pub fn settings(&self) -> Vec<(String, String)> {
        let text = |value: &Value| match value {
            Value::Option(value) => value.to_string(),
            Value::Param(numbers) => Vec::from_iter(numbers.iter().map(f32::to_string)).join(","),
        };
        self.unsaved().map(|(name, value)| (name.to_owned(), text(value))).collect()
    }

    /// The changed options, as a request takes them.
    pub fn tweaks(&self) -> Vec<(String, String)> {
        let tweak = |(name, change): (&String, &Change)| match &change.value {
            Value::Option(value) => Some((name.clone(), value.to_string())),
            Value::Param(_) => None,
        };
        self.changes.iter().filter_map(tweak).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(value: f32) -> Value {
        Value::Param(vec![value])
    }

    fn row(name: &str, written: f32) -> Row {
        let control = Control {
            name: name.into(),
            kind: ControlKind::Param { is_switch: false, is_hex_color: false, choices: Vec::new() },
            range: None,
            help: String::new(),
            file: Default::default(),
            keys: Vec::new(),
        };
        Row { control, written: Some(number(written)), is_running: true, is_scenes: false }
    }

    fn changed(names: &[&str]) -> Values {
        let mut values = Values::default();
        values.refresh(names.iter().map(|name| row(name, 1.0)).collect());
        names.iter().for_each(|name| values.set(name, number(2.0)));
        values
    }

    #[test]
    fn a_change_outlasts_reloads_until_its_own_line_is_edited_or_removed() {
        let mut values = changed(&["kept", "edited", "removed", "reshaped"]);
        let reshaped = Row { written: Some(Value::Param(vec![1.0; 3])), ..row("reshaped", 1.0) };
        values.refresh(vec![row("kept", 1.0), row("edited", 5.0), reshaped]);
        assert_eq!(Vec::from_iter(values.unsaved()), [("kept", &number(2.0))]);
    }

    #[test]
    fn going_back_to_the_written_value_is_no_change() {
        let mut values = changed(&["a"]);
        values.set("a", number(1.0));
        assert_eq!(values.changed("a"), None);
    }

    #[test]
    fn a_saved_change_holds_until_its_file_is_loaded_and_for_good_against_a_scene() {
        let mut values = changed(&["a", "scenes"]);
        ["a", "scenes"].into_iter().for_each(|name| values.mark_saved(name));
        values.refresh(vec![row("a", 1.0), row("scenes", 1.0)]);
        assert_eq!((values.unsaved().count(), values.changed("a")), (0, Some(&number(2.0))));
        values.refresh(vec![row("a", 2.0), Row { is_scenes: true, ..row("scenes", 2.0) }]);
        assert_eq!([values.changed("a"), values.changed("scenes")], [None, Some(&number(2.0))]);
    }
}
