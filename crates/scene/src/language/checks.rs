//! Checks that several tables share.

use framewright_source::{Diagnostic, Located};
use framewright_world::{Params, check_shader_name};

use super::{
    Loader,
    syntax::{Name, Number, ParamTable},
};

/// The numbers that a key takes: in words, and as a test.
#[derive(Clone, Copy)]
pub(super) struct Allowed(pub &'static str, pub fn(f32) -> bool);

pub(super) const ANY: Allowed = Allowed("a number", |_| true);
pub(super) const POSITIVE: Allowed = Allowed("more than 0", |number| number > 0.0);
pub(super) const NOT_NEGATIVE: Allowed = Allowed("0 or more", |number| number >= 0.0);
pub(super) const FRACTION: Allowed = Allowed("from 0 to 1", |number| (0.0..=1.0).contains(&number));

impl Loader<'_> {
    pub(super) fn number(&mut self, key: &str, number: &Number, allowed: Allowed) -> Option<f32> {
        let (number, Allowed(words, test)) = (number.as_ref()?, allowed);
        if test(number.value) {
            return Some(number.value);
        }
        self.diagnostics
            .push(Diagnostic::error(format!("`{key}` must be {words}")).at(&number.span));
        None
    }

    pub(super) fn unknown(
        &mut self,
        what: &str,
        name: &Name,
        known: impl Iterator<Item = impl AsRef<str>>,
    ) -> Option<usize> {
        let error = Diagnostic::error(format!("there is no {what} named `{name}`")).at(&name.span);
        if self.has_room_for_errors() {
            self.diagnostics.push(error.suggest(name, known));
        }
        None
    }

    /// A suggestion searches every name, which is too slow to do for each of thousands of objects.
    pub(super) fn has_room_for_errors(&self) -> bool {
        const ENOUGH: usize = 20;
        !self.diagnostics.has_errors() || self.diagnostics.iter().count() < ENOUGH
    }

    /// Warns if a key that means nothing to `owner` was written.
    pub(super) fn ignored<T>(&mut self, key: &str, value: &Option<Located<T>>, owner: &str) {
        if let Some(value) = value {
            let warning = Diagnostic::warning(format!("`{key}` has no effect on {owner}"));
            self.diagnostics.push(warning.at(&value.span));
        }
    }

    pub(super) fn params(&mut self, table: &ParamTable, standard: &[(&str, usize)]) -> Params {
        for name in table.keys() {
            self.check_shader_name(name);
            if standard.iter().any(|(column, _)| *column == name.value) {
                let error = Diagnostic::error(format!("`{name}` is a standard column"));
                let hint = "give the param another name, or set the key outside `params`";
                self.diagnostics.push(error.at(&name.span).hint(hint));
            }
        }
        let mut params = Params::default();
        table.iter().for_each(|(name, value)| _ = params.set(name, &value.0));
        params
    }

    pub(super) fn check_shader_name(&mut self, name: &Name) {
        self.diagnostics.ok(check_shader_name(name).map_err(|error| error.at(&name.span)));
    }
}
