//! Catching a variant's overrides that miss, and so would silently add something instead.

use framewright_source::{Diagnostic, Diagnostics, Node, Table, nearest};

use crate::syntax::Name;

#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub warnings: Diagnostics,
    /// Passes added without `before` or `after`.
    pub appended: Vec<Name>,
    /// How many files it extends in all.
    pub bases: usize,
}

fn table(file: &Node, key: &str) -> Table {
    file.get(key).and_then(Node::as_table).cloned().unwrap_or_default()
}

impl Notes {
    pub fn review(&mut self, base: &Node, variant: &Node) -> Result<(), Diagnostics> {
        let mut errors = Diagnostics::default();
        let passes = table(base, "passes");
        for (name, pass) in
            table(variant, "passes").iter().filter(|(name, _)| !passes.contains_key(*name))
        {
            let has = |keys: &[&str]| keys.iter().any(|key| pass.get(key).is_some());
            if !has(&["shader", "use", "external"]) {
                let error = Diagnostic::error(format!("there is no pass `{name}` to override"))
                    .at(&name.span);
                errors.push(
                    error
                        .suggest(name, passes.keys())
                        .hint("a new pass needs a `shader` or a `use`"),
                );
            } else if !has(&["before", "after"]) && variant.get("output").is_none() {
                self.appended.push(name.clone());
            }
        }
        for (key, other_key) in [("options", "params"), ("params", "options")] {
            let (own, other) = (table(base, key), table(base, other_key));
            let known: Vec<&Name> = own.keys().collect();
            for (name, value) in
                table(variant, key).iter().filter(|(name, _)| !own.contains_key(*name))
            {
                let owner = name.split('.').next().unwrap_or_default();
                let is_path = owner != name.as_str()
                    || (value.as_table().is_some() && value.get("default").is_none());
                if is_path && passes.get(owner).is_some_and(|pass| pass.get("use").is_some()) {
                    let error =
                        Diagnostic::error(format!("the {key} of `{owner}` are set on its pass"))
                            .at(&name.span);
                    errors.push(error.hint(format!("write them under [passes.{owner}.set]")));
                } else if other.contains_key(name) {
                    errors.push(
                        Diagnostic::error(format!("`{name}` belongs under [{other_key}]"))
                            .at(&name.span),
                    );
                } else if let Some(near) =
                    nearest(name, &known).filter(|near| !variant_sets(variant, key, near))
                {
                    let warning = Diagnostic::warning(format!(
                        "this adds `{name}`, and leaves `{near}` as it was"
                    ))
                    .at(&name.span);
                    self.warnings
                        .push(warning.hint(format!("if both are meant, set `{near}` here too")));
                }
            }
        }
        if errors.has_errors() { Err(errors) } else { Ok(()) }
    }
}

fn variant_sets(variant: &Node, key: &str, name: &str) -> bool {
    variant.get(key).is_some_and(|table| table.get(name).is_some())
}
