//! Which members of a variable a shader's entry points read.

use framewright_model::{DataType, Variable};
use framewright_source::Span;

use super::{Shader, data::members};

/// Their indices; `None` stands for all.
pub struct Reading(Vec<Option<usize>>);

impl Reading {
    pub(super) fn of(shader: &Shader<'_>, variable: usize) -> Self {
        let all = shader.entries.iter().flat_map(|entry| &entry.members);
        Self(all.filter(|(owner, _)| *owner == variable).map(|(_, member)| *member).collect())
    }

    pub fn has(&self, index: usize) -> bool {
        self.0.iter().any(|member| member.is_none_or(|member| member == index))
    }

    pub fn has_named(&self, variable: &Variable<Span>, name: &str) -> bool {
        let Some(DataType::Struct(members)) = &variable.data_type else { return false };
        members.iter().position(|(own, ..)| own == name).is_some_and(|index| self.has(index))
    }

    /// For each member of a struct that is filled by name.
    pub fn of_rows(&self, variable: &Variable<Span>) -> Vec<bool> {
        (0..members(variable).len()).map(|index| self.has(index)).collect()
    }
}
