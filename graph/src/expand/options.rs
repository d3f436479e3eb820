//! The values of options: their defaults, a `use`'s `set`, and the caller's settings.

use std::collections::HashSet;

use framewright_source::{Diagnostic, Diagnostics, ShortOr, decode};
use indexmap::IndexMap;

use super::Call;
use crate::{
    Control, Document,
    expression::Value,
    syntax::{Expr, Name, OptionTable, Options},
};

/// A `set` can repeat an option inside another, so each `use` could multiply its length.
const LONGEST_STRING: usize = 4096;

pub struct Chosen {
    pub value: Value,
    pub choices: Vec<Value>,
}

/// The caller's settings, and the names that have been offered for them.
pub struct Settings<'a> {
    given: &'a [(String, String)],
    offered: HashSet<String>,
    /// Prefixes of sub-graphs that are switched off, whose settings cannot be checked.
    dormant: Vec<String>,
}

impl<'a> Settings<'a> {
    pub fn new(given: &'a [(String, String)]) -> Self {
        Self { given, offered: HashSet::new(), dormant: Vec::new() }
    }

    /// The last value given for `name`.
    pub fn take(&mut self, name: &str) -> Option<&'a str> {
        // One setting serves every turn of a repeated sub-graph: `blur.radius` for `blur[2].radius`.
        let unindexed = Control::name_for(name);
        let found = self.given.iter().rfind(|(given, _)| given == name || *given == unindexed);
        self.offered.extend([name.to_owned(), unindexed]);
        found.map(|(_, value)| value.trim())
    }

    pub fn ignore_under(&mut self, pass: &str) {
        self.dormant.push(format!("{pass}."));
    }

    pub fn report_unused(&self, diagnostics: &mut Diagnostics) {
        let mut offered: Vec<&String> = self.offered.iter().collect();
        offered.sort();
        for (name, _) in self.given {
            if !self.offered.contains(name)
                && !self.dormant.iter().any(|prefix| name.starts_with(prefix))
            {
                diagnostics.push(
                    Diagnostic::error(format!("the pipeline has no option or param `{name}`"))
                        .suggest(name, &offered),
                );
            }
        }
    }
}

pub fn declared(document: &Document) -> Result<IndexMap<Name, OptionTable>, Diagnostics> {
    let options: Options =
        document.root.get("options").map(decode).transpose()?.unwrap_or_default();
    let whole = |option: ShortOr<Expr, OptionTable>| match option {
        ShortOr::Short(default) => OptionTable { default, choices: Vec::new(), range: None },
        ShortOr::Table(table) => table,
    };
    Ok(options.into_iter().map(|(name, option)| (name, whole(option))).collect())
}

pub fn resolve(
    document: &Document,
    call: &Call,
    settings: &mut Settings<'_>,
) -> Result<IndexMap<String, Chosen>, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let mut chosen = IndexMap::new();
    for (name, option) in declared(document)? {
        let full_name = format!("{}{name}", call.prefix);
        let (wanted, written_at) = match (settings.take(&full_name), call.options.get(&name)) {
            (Some(text), _) => (as_typed(text, &option.default.written), None),
            (None, Some(set)) => (set.value.clone(), Some(&set.span)),
            (None, None) => (option.default.written.clone(), Some(&option.default.span)),
        };
        if matches!(&wanted, Value::Text(text) if text.len() > LONGEST_STRING) {
            let message = format!("the option `{full_name}` is longer than {LONGEST_STRING} bytes");
            return Err(Diagnostic::error(message).at(written_at.unwrap_or(&name.span)).into());
        }
        let refusal = || {
            let error = Diagnostic::error(format!("the option `{full_name}` cannot be `{wanted}`"));
            written_at.into_iter().fold(error, Diagnostic::at).label(&name.span, "declared here")
        };
        if let Some(value) = diagnostics.ok(admit(&wanted, &option, refusal)) {
            let choices = option.choices.into_iter().map(|choice| choice.written).collect();
            chosen.insert(name.value, Chosen { value, choices });
        }
    }
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(chosen) }
}

pub fn as_typed(text: &str, default: &Value) -> Value {
    let parsed = match default {
        Value::Bool(_) => match text.to_lowercase().as_str() {
            "true" | "on" | "1" => Some(Value::Bool(true)),
            "false" | "off" | "0" => Some(Value::Bool(false)),
            _ => None,
        },
        Value::Number(_) => {
            text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number)
        }
        Value::Text(_) => None,
    };
    parsed.unwrap_or_else(|| Value::Text(text.to_owned()))
}

/// Checks a value against its declaration, and gives it the spelling of its choice.
fn admit(
    wanted: &Value,
    option: &OptionTable,
    refusal: impl Fn() -> Diagnostic,
) -> Result<Value, Diagnostic> {
    if !option.choices.is_empty() {
        let (text, choices) =
            (wanted.to_string(), option.choices.iter().map(|choice| &choice.written));
        let found = choices.clone().find(|choice| choice.to_string().eq_ignore_ascii_case(&text));
        return found
            .cloned()
            .ok_or_else(|| refusal().choices(&text, choices.map(Value::to_string)));
    }
    match (wanted, &option.default.written, option.range) {
        (_, Value::Bool(_), _) if !matches!(wanted, Value::Bool(_)) => {
            Err(refusal().hint("it takes `true` or `false`"))
        }
        (_, default, _) if wanted.kind() != default.kind() => {
            Err(refusal().hint(format!("it takes {}", default.kind())))
        }
        (Value::Number(number), _, Some([low, high])) if !(low..=high).contains(number) => {
            Err(refusal().hint(format!("it runs from {low} to {high}")))
        }
        _ => Ok(wanted.clone()),
    }
}
