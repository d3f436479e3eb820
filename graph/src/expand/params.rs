//! The values of params: their defaults, a `use`'s `set`, and the caller's settings.

use std::sync::Arc;

use framewright_source::{Diagnostic, Located, ShortOr, parse_hex_color};

use super::{
    Expander,
    scope::{Scope, lone_text},
};
use crate::{
    plan::{Param, ParamSource},
    syntax::{Name, Numbers},
};

impl Expander<'_> {
    pub(super) fn declare_params(&mut self, scope: &mut Scope<'_>) {
        for (name, declaration) in &scope.file.params {
            let (default, range, choices) = match declaration {
                ShortOr::Short(default) => (default, None, &[][..]),
                ShortOr::Table(table) => (&table.default, table.range, &table.choices[..]),
            };
            let source = self.param(scope, name, default, range, choices);
            let source = self.diagnostics.ok(source).unwrap_or(ParamSource::Fixed(vec![0.0]));
            Arc::make_mut(&mut scope.surroundings)
                .params
                .insert(name.value.clone(), Located::new(source, default.span.clone()));
        }
    }

    fn param(
        &mut self,
        scope: &Scope<'_>,
        name: &Name,
        default: &Numbers,
        range: Option<[f32; 2]>,
        choices: &[String],
    ) -> Result<ParamSource, Diagnostic> {
        let full_name = scope.qualified(name);
        let default = match lone_text(default).filter(|_| !choices.is_empty()) {
            Some(text) => choice(&full_name, text, choices).map_err(|it| it.at(&default.span))?,
            None => scope.floats(default)?,
        };
        let value = match (
            self.settings.take(&full_name),
            scope.call.params.get(name).map(|set| &set.value),
        ) {
            (Some(text), _) if !choices.is_empty() => choice(&full_name, text, choices)?,
            (Some(text), _) => parse_numbers(text, default.len()).ok_or_else(|| {
                let wanted = if default.len() == 1 {
                    "a number".to_owned()
                } else {
                    format!("{} numbers, with commas between", default.len())
                };
                Diagnostic::error(format!("the param `{full_name}` cannot be `{text}`"))
                    .label(&name.span, "declared here")
                    .hint(format!("it takes {wanted}"))
            })?,
            (None, Some(ParamSource::Live(outer))) => return Ok(ParamSource::Live(*outer)),
            (None, Some(ParamSource::Fixed(value))) => value.clone(),
            (None, None) => default,
        };
        Ok(ParamSource::Live(self.graph.params.insert_full(full_name, Param { value, range }).0))
    }
}

/// Reads a param's value as typed on a command line: `2`, `1,0.5,0`, `[1, 0.5, 0]`, `true` or `#ff8800`.
fn parse_numbers(text: &str, length: usize) -> Option<Vec<f32>> {
    if let Some(color) = parse_hex_color(text).filter(|_| matches!(length, 3 | 4)) {
        return Some(color[..length].to_vec());
    }
    let number = |piece: &str| match piece.trim() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        digits => digits.parse().ok().filter(|number: &f32| number.is_finite()),
    };
    let numbers: Vec<f32> =
        text.trim_matches(['[', ']']).split(',').map(number).collect::<Option<_>>()?;
    match (&numbers[..], length) {
        (&[one], _) => Some(vec![one; length]),
        (&[red, green, blue], 4) => Some(vec![red, green, blue, 1.0]),
        _ => (numbers.len() == length).then_some(numbers),
    }
}

/// The value of a param that has named choices.
pub fn choice(
    param: &str,
    text: &str,
    choices: &[impl AsRef<str>],
) -> Result<Vec<f32>, Diagnostic> {
    let index = choices.iter().position(|own| own.as_ref().eq_ignore_ascii_case(text));
    let refusal = || {
        Diagnostic::error(format!("the param `{param}` cannot be `{text}`")).choices(text, choices)
    };
    Ok(vec![index.ok_or_else(refusal)? as f32])
}
