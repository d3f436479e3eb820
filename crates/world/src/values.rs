//! Named numbers for shaders, and the checks on what a host gives.

use std::sync::Arc;

use framewright_source::Diagnostic;
use indexmap::IndexMap;

/// A 4x4 matrix is the widest member that a shader's struct can have.
pub const MOST_NUMBERS: usize = 16;

/// Values by column name. Copies share them until one is changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(Option<Arc<IndexMap<String, Vec<f32>>>>);

impl Params {
    pub const NONE: Self = Self(None);

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn get(&self, name: &str) -> Option<&[f32]> {
        Some(self.0.as_ref()?.get(name)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[f32])> {
        self.0.iter().flat_map(|all| all.iter()).map(|(name, value)| (&name[..], &value[..]))
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Returns whether that was a change.
    pub fn set(&mut self, name: &str, value: &[f32]) -> bool {
        let all = Arc::make_mut(self.0.get_or_insert_default());
        match all.get_mut(name) {
            Some(old) if old == value => return false,
            Some(old) => value.clone_into(old),
            None => _ = all.insert(name.to_owned(), value.to_vec()),
        }
        true
    }
}

/// What files and their keyframes give, under what a host holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    pub given: Params,
    pub held: Params,
}

impl Values {
    pub fn of(given: Params) -> Self {
        Self { given, held: Params::NONE }
    }

    pub fn get(&self, name: &str) -> Option<&[f32]> {
        self.held.get(name).or_else(|| self.given.get(name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[f32])> {
        self.given.iter().filter(|(name, _)| !self.held.has(name)).chain(self.held.iter())
    }
}

pub(crate) fn require(holds: bool, rule: &str) -> Result<(), Diagnostic> {
    if holds { Ok(()) } else { Err(Diagnostic::error(rule)) }
}

pub fn finite(what: &str, numbers: &[f32]) -> Result<(), Diagnostic> {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(Diagnostic::error(format!("`{what}` must be finite, not {number}"))),
        None => Ok(()),
    }
}

pub fn check_shader_name(name: &str) -> Result<(), Diagnostic> {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_word && name.chars().next().is_some_and(|first| !first.is_numeric()) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("a shader cannot use the name `{name}`"))
        .hint("use letters, digits and underscores, and start with a letter"))
}

/// Checks a value for a column of one of the tables.
pub(crate) fn check_value(name: &str, value: &[f32]) -> Result<(), Diagnostic> {
    check_shader_name(name)?;
    if !(1..=MOST_NUMBERS).contains(&value.len()) {
        let count = value.len();
        let message = format!("`{name}` must have 1 to {MOST_NUMBERS} numbers, not {count}");
        return Err(Diagnostic::error(message));
    }
    finite(name, value)
}

/// The same for a column that must not be a standard one.
pub(crate) fn check_param(
    name: &str,
    value: &[f32],
    standard: &[(&str, usize)],
) -> Result<(), Diagnostic> {
    if standard.iter().any(|(column, _)| *column == name) {
        let error = Diagnostic::error(format!("`{name}` is a standard column"));
        return Err(error.hint("give the value another name"));
    }
    check_value(name, value)
}
