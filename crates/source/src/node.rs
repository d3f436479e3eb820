//! A TOML tree in which every key and value knows its place.

use std::sync::Arc;

use indexmap::IndexMap;
use toml::de::{DeTable, DeValue};

use crate::{
    Diagnostic, Diagnostics, Located, SourceFile, Span, display_path, files::KINDS_OF_FILE,
    has_extension, slips,
};

/// Later syntax errors mostly follow from the first ones.
const MOST_SYNTAX_ERRORS: usize = 5;

/// Keys in the order written.
pub type Table = IndexMap<Located<String>, Node>;

#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Integer(i64),
    /// Always finite.
    Float(f64),
    String(Arc<str>),
    Array(Arc<Vec<Node>>),
    Table(Arc<Table>),
}

/// A value and its place; a table's place is its header. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

impl Node {
    pub fn parse(file: &Arc<SourceFile>) -> Result<Self, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let (table, errors) = DeTable::parse_recoverable(&file.text);
        if let Some(error) = errors.first().filter(|_| !has_extension(&file.path, "toml")) {
            let message = format!("`{}` is not a TOML file", display_path(&file.path));
            let span = Span::new(file, error.span().unwrap_or_default());
            let error = Diagnostic::error(message).label(&span, error.message());
            return Err(error.hint(KINDS_OF_FILE).into());
        }
        let mut lines_reported = Vec::new();
        for error in errors.iter().take(MOST_SYNTAX_ERRORS) {
            let span = Span::new(file, error.span().unwrap_or_default());
            let (line, _) = span.line_column();
            if !lines_reported.contains(&line) {
                lines_reported.push(line);
                let error = Diagnostic::error(format!("invalid TOML: {}", error.message()));
                let hint = slips::hint_for(&span);
                diagnostics.push(hint.into_iter().fold(error.at(&span), Diagnostic::hint));
            }
        }
        if diagnostics.has_errors() {
            return Err(diagnostics);
        }
        let value = convert_table(table.get_ref(), file, &mut diagnostics);
        if diagnostics.has_errors() {
            Err(diagnostics)
        } else {
            Ok(Self { value, span: Span::new(file, 0..0) })
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        match &self.value {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn as_table_mut(&mut self) -> Option<&mut Table> {
        match &mut self.value {
            Value::Table(table) => Some(Arc::make_mut(table)),
            _ => None,
        }
    }

    pub fn as_array(&self) -> Option<&[Node]> {
        match &self.value {
            Value::Array(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Integer(number) => Some(number as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.as_table()?.get(key)
    }
}

fn convert_table(
    table: &DeTable<'_>,
    file: &Arc<SourceFile>,
    diagnostics: &mut Diagnostics,
) -> Value {
    let entries = table.iter().map(|(key, value)| {
        let key = Located::new(key.get_ref().to_string(), Span::new(file, key.span()));
        (key, convert(value, file, diagnostics))
    });
    Value::Table(Arc::new(entries.collect()))
}

fn convert(
    value: &toml::Spanned<DeValue<'_>>,
    file: &Arc<SourceFile>,
    diagnostics: &mut Diagnostics,
) -> Node {
    let span = Span::new(file, value.span());
    let converted = match value.get_ref() {
        DeValue::Boolean(value) => Ok(Value::Bool(*value)),
        DeValue::String(text) => Ok(Value::String(text.as_ref().into())),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map(Value::Integer)
            .map_err(|_| "this number is too large"),
        DeValue::Float(number) => (number.as_str().parse().ok())
            .filter(|number: &f64| (*number as f32).is_finite())
            .map(Value::Float)
            .ok_or("this number must be finite, and within a 32-bit float's range"),
        DeValue::Datetime(_) => Err("dates and times are not values here; quote it if it is text"),
        DeValue::Array(items) => Ok(Value::Array(Arc::new(
            items.iter().map(|item| convert(item, file, diagnostics)).collect(),
        ))),
        DeValue::Table(table) => Ok(convert_table(table, file, diagnostics)),
    };
    let value = diagnostics.ok(converted.map_err(|why| Diagnostic::error(why).at(&span)));
    Node { value: value.unwrap_or(Value::Bool(false)), span }
}
