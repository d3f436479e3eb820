//! Names that a pass gives and its shader never mentions.

use std::path::Path;

use framewright_source::{Diagnostic, Diagnostics, display_path, is_built_in, nearest};

use super::{Binder, Interface, data};
use crate::syntax::Name;

impl Binder<'_> {
    /// Wiring that `#ifdef` leaves unused is dropped, but a name that the shader never mentions
    /// is a mistake.
    pub(super) fn refuse_stray_names(&mut self, interfaces: &[&Interface]) {
        let Some(shader) = &self.pass.shader else { return };
        let storage_writes =
            self.pass.writes.iter().filter(|(name, to)| !self.is_attachment(name, to, interfaces));
        let wired = self
            .pass
            .reads
            .iter()
            .map(|(name, _)| name)
            .chain(storage_writes.map(|(name, _)| name));
        let variables = interfaces[0].variables.iter();
        let variable_names: Vec<&String> =
            variables.clone().map(|variable| &variable.name).collect();
        let members: Vec<&String> = variables
            .filter(|variable| variable.name == "params")
            .flat_map(data::members)
            .map(|member| &member.name)
            .collect();
        let names = wired
            .map(|name| (name, "variable", &variable_names))
            .chain(self.pass.params.keys().map(|name| (name, "param", &members)));
        let mut strays = Diagnostics::default();
        for (name, what, known) in names.filter(|(name, ..)| {
            !interfaces.iter().any(|interface| interface.identifiers.contains(name.as_str()))
                && !is_inherited(name, shader)
        }) {
            let error =
                Diagnostic::error(format!("`{}` has no {what} `{name}`", display_path(shader)));
            // A material's own shader may be the one that uses it.
            let error =
                if self.pass.has_materials() { Diagnostic::warning(error.message) } else { error };
            strays.push(error.at(&name.span).suggest(name, known));
        }
        self.found.extend(strays);
    }

    pub(super) fn warn_of_stray_defines(&mut self, interfaces: &[&Interface]) {
        let pass = self.pass;
        let Some(shader) = &pass.shader else { return };
        let is_known = |name: &str| interfaces.iter().any(|it| it.identifiers.contains(name));
        for name in
            pass.defines.keys().filter(|name| !is_known(name) && !is_inherited(name, shader))
        {
            let words: Vec<&String> = interfaces.iter().flat_map(|it| &it.identifiers).collect();
            let near = nearest(name, &words);
            // The material shader that tests it may be in another scene.
            if near.is_some() || !pass.has_materials() {
                let message = format!("`{}` never uses the def `{name}`", display_path(shader));
                let mut warning = Diagnostic::warning(message).at(&name.span);
                warning.hints.extend(near.map(|near| format!("did you mean `{near}`?")));
                self.found.push(warning);
            }
        }
    }
}

/// A user's own shader need not take all that a built-in pass offers, which grows from release to release.
fn is_inherited(name: &Name, shader: &Path) -> bool {
    is_built_in(name.span.path()) && !is_built_in(shader)
}
