//! What the names in one file refer to in other files.

use std::{collections::HashMap, rc::Rc};

use framewright_source::{Diagnostic, Span, display_path};

use super::modules::{ACTIVE_MATERIAL, Modules};
use crate::text::{ActiveCode, Import, Keyword};

/// A declaration in another file.
#[derive(Clone)]
pub struct Item {
    pub module: Rc<ActiveCode>,
    pub name: String,
}

/// The names that a file's imports bring in. One name may be both an item and a module.
#[derive(Default)]
pub struct Scope {
    items: HashMap<String, (Item, Span)>,
    modules: HashMap<String, String>,
}

impl Scope {
    pub fn of(code: &ActiveCode, modules: &mut Modules) -> Result<Self, Diagnostic> {
        let mut scope = Self::default();
        for import in &code.imports {
            match imported_item(import, modules)? {
                Some(item) => scope.add_item(item, import, code)?,
                None => scope.add_module(import)?,
            }
        }
        Ok(scope)
    }

    /// The item that the word at `index` names, if it names one in another file.
    pub fn resolve(
        &self,
        code: &ActiveCode,
        index: usize,
        modules: &mut Modules,
    ) -> Result<Option<Item>, Diagnostic> {
        let word = code.text(index);
        let item = match word.rsplit_once("::") {
            None => self.items.get(word).map(|(item, _)| item.clone()),
            Some((owner, name)) => {
                let (owner, span) = (self.full_name(owner), code.span(index));
                let module = modules.find(&owner, &span)?;
                let module = module.ok_or_else(|| modules.missing(&owner, &span))?;
                Some(Item { module, name: name.to_owned() })
            }
        };
        item.map(|item| item.checked(&code.span(index))).transpose()
    }

    fn full_name(&self, module: &str) -> String {
        let (first, rest) = module.split_at(module.find("::").unwrap_or(module.len()));
        format!("{}{rest}", self.modules.get(first).map_or(first, String::as_str))
    }

    fn add_module(&mut self, import: &Import) -> Result<(), Diagnostic> {
        match self.modules.insert(import.name.clone(), import.path.clone()) {
            Some(earlier) if earlier != import.path => Err(clash(import)),
            _ => Ok(()),
        }
    }

    fn add_item(
        &mut self,
        item: Item,
        import: &Import,
        code: &ActiveCode,
    ) -> Result<(), Diagnostic> {
        if let Some(own) = code.declaration(&import.name).and_then(|own| own.name) {
            return Err(clash(import).label(&code.span(own), "also declared here"));
        }
        if let Some((earlier, span)) = self.items.get(&import.name)
            && (earlier.name != item.name || !Rc::ptr_eq(&earlier.module, &item.module))
        {
            return Err(clash(import).label(span, "also imported here"));
        }
        self.items.insert(import.name.clone(), (item, import.span.clone()));
        Ok(())
    }
}

fn clash(import: &Import) -> Diagnostic {
    Diagnostic::error(format!("`{}` has two meanings in this file", import.name))
        .at(&import.span)
        .hint("import it under another name, with `as`")
}

/// The item that `import` names, or `None` if it names a module.
fn imported_item(import: &Import, modules: &mut Modules) -> Result<Option<Item>, Diagnostic> {
    let Import { path, span, .. } = import;
    let (owner, name) = path.rsplit_once("::").unwrap_or(("", path));
    let module = if owner.is_empty() { None } else { modules.find(owner, span)? };
    let item = module.map(|module| Item { module, name: name.to_owned() });
    if item.as_ref().is_some_and(|item| item.module.declaration(name).is_some()) {
        return Ok(item);
    }
    if modules.find(path, span)?.is_some() {
        return Ok(None);
    }
    match item {
        // Other defs or another material may declare it, so only a use of it is an error.
        Some(item) if owner == ACTIVE_MATERIAL || item.module.source.identifiers.contains(name) => {
            Ok(Some(item))
        }
        Some(item) => Err(item.missing(span)),
        None if owner.is_empty() => Err(modules.missing(path, span)),
        None if owner.starts_with('"') || modules.neighbours(path, span).is_empty() => {
            Err(modules.missing(owner, &import.owner_span))
        }
        None => Err(modules.missing(path, span)),
    }
}

impl Item {
    fn missing(&self, span: &Span) -> Diagnostic {
        let file = display_path(&self.module.source.file.path);
        Diagnostic::error(format!("`{file}` declares no `{}`", self.name))
            .at(span)
            .suggest(&self.name, self.module.declared_names())
    }

    /// Refuses what naga_oil cannot carry from one module to another.
    fn checked(self, span: &Span) -> Result<Self, Diagnostic> {
        let (module, name) = (&self.module, &self.name);
        let declaration = module.declaration(name).ok_or_else(|| self.missing(span))?;
        let at = declaration.name.unwrap_or_default();
        let advice = match declaration.keyword {
            Keyword::Alias => "an `alias` is private to its file; repeat it here".to_owned(),
            Keyword::Override => "an `override` is private to its file; use a `const`".to_owned(),
            _ if !name.is_ascii() || name.contains("__") => {
                "rename it, in ASCII and without `__`".to_owned()
            }
            _ => return Ok(self),
        };
        Err(Diagnostic::error(format!("`{name}` cannot be imported"))
            .at(span)
            .label(&module.span(at), "declared here")
            .hint(advice))
    }
}
