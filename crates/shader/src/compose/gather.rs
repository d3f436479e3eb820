//! Follows a request's imports.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use framewright_model::{Define, PER_MATERIAL, PrintSite, ShaderRequest, WATCHED};
use framewright_source::{Diagnostic, Files, Span, display_path, fingerprint};
use indexmap::IndexMap;

use super::{
    Program,
    modules::{ACTIVE_MATERIAL, Modules},
    prints::{Call, Shapes},
    scope::Scope,
    unit::{Reference, Role, Unit, roles},
};
use crate::text::{ActiveCode, Defs, Keyword, Sources, Value};

pub const MOST_MODULES: usize = 256;
/// naga_oil visits a module once for each chain of imports that leads to it.
const MOST_IMPORT_CHAINS: usize = 50_000;

impl Program {
    pub fn gather(
        files: &Files,
        sources: &Sources,
        request: &ShaderRequest,
        shapes: &Shapes,
    ) -> Result<Self, Diagnostic> {
        let mut defs = defs(files, sources, request)?;
        let displaces = defs.contains_key("MATERIAL_DISPLACE");
        let is_per_material = request.defines.contains_key(PER_MATERIAL);
        let code = Rc::new(ActiveCode::of_root(sources.get(files, &request.file)?, &mut defs)?);
        let modules = Modules::new(files, sources, request, defs);
        let shapes = request.defines.contains_key(WATCHED).then_some(shapes);
        let mut walk = Walk {
            modules,
            shapes,
            print_sites: Vec::new(),
            done: IndexMap::new(),
            trail: Vec::new(),
        };
        let root = walk.unit(&code)?;
        let imports: Vec<Rc<Unit>> = walk.done.into_values().collect();
        let sources = walk.modules.reachable_from(&code.source);

        let units = imports.iter().map(Rc::as_ref).chain([&root]).map(Unit::fingerprint);
        let all: Vec<u64> = units.chain(sources.iter().map(|source| source.fingerprint)).collect();
        let fingerprint = fingerprint(&(all, displaces, is_per_material));
        Ok(Self {
            root,
            imports,
            sources,
            displaces,
            is_per_material,
            print_sites: walk.print_sites,
            fingerprint,
        })
    }
}

/// The paths of `file` and of all that it imports under any defs.
pub fn reachable(
    files: &Files,
    sources: &Sources,
    file: &Path,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let request = ShaderRequest::plain(file.to_owned());
    let found = Modules::new(files, sources, &request, Defs::default())
        .reachable_from(&sources.get(files, file)?);
    let paths = found.iter().map(|source| source.file.path.clone());
    Ok(paths.filter(|path| path != Path::new(ACTIVE_MATERIAL)).collect())
}

/// The request's defines, `MATERIAL_NAME` for each function of its material, and
/// `MATERIAL_DECLARES_NAME` for each variable.
fn defs(files: &Files, sources: &Sources, request: &ShaderRequest) -> Result<Defs, Diagnostic> {
    let value = |define: &Define| match *define {
        Define::Bool(value) => Value::Bool(value),
        Define::Int(value) => Value::Int(value.into()),
    };
    let mut defs: Defs =
        request.defines.iter().map(|(name, define)| (name.clone(), value(define))).collect();
    if let Some(path) = &request.material {
        let material = ActiveCode::of_module(sources.get(files, path)?, &defs)?;
        for found in &material.declarations {
            let (prefix, name) = match (found.keyword, found.name) {
                (Keyword::Fn, Some(name)) => ("MATERIAL", name),
                (Keyword::Var, Some(name)) => ("MATERIAL_DECLARES", name),
                _ => continue,
            };
            let def = format!("{prefix}_{}", material.text(name).to_uppercase());
            defs.insert(def, Value::Bool(true));
        }
    }
    Ok(defs)
}

struct Walk<'a> {
    modules: Modules<'a>,
    /// `None` unless prints are watched.
    shapes: Option<&'a Shapes>,
    print_sites: Vec<PrintSite<Span>>,
    /// By their source's fingerprint.
    done: IndexMap<u64, Rc<Unit>>,
    /// The uses that led from the root to the file in hand.
    trail: Vec<Span>,
}

impl Walk<'_> {
    fn unit(&mut self, code: &Rc<ActiveCode>) -> Result<Unit, Diagnostic> {
        let scope = Scope::of(code, &mut self.modules)?;
        let roles = roles(code);
        let (mut references, mut calls, mut left_out) = (HashMap::new(), HashMap::new(), 0..0);
        for index in (0..roles.len()).filter(|index| roles[*index] == Role::Name) {
            if left_out.contains(&index) {
                continue;
            }
            let Some(item) = scope.resolve(code, index, &mut self.modules)? else { continue };
            match (Call::at(code, index, &item)?, self.shapes) {
                (Some(call), None) => {
                    left_out = call.tokens.clone();
                    calls.insert(index, (call.tokens, Vec::new()));
                    continue;
                }
                (Some(call), Some(shapes)) => {
                    self.print_sites.extend(call.sites(code, shapes));
                    calls.insert(index, (call.tokens.clone(), call.pieces(shapes)));
                }
                (None, _) => {}
            }
            let unit = self.import(&item.module, code.span(index))?;
            references.insert(index, Reference { unit, item: item.name });
        }
        let unit = Unit::write(code.clone(), &roles, &references, &calls)?;
        if unit.import_chains > MOST_IMPORT_CHAINS {
            return Err(Diagnostic::error("this file's imports are too tangled to compose")
                .at(&code.span(0))
                .hint("merge some of the modules, or have them import fewer of each other"));
        }
        Ok(unit)
    }

    fn import(&mut self, code: &Rc<ActiveCode>, used_at: Span) -> Result<Rc<Unit>, Diagnostic> {
        if let Some(unit) = self.done.get(&code.source.fingerprint) {
            return Ok(unit.clone());
        }
        if self.done.len() + self.trail.len() >= MOST_MODULES {
            let message = format!("a shader may import at most {MOST_MODULES} files");
            return Err(Diagnostic::error(message).at(&used_at));
        }
        self.trail.push(used_at);
        if let Some(start) = self.trail.iter().position(|at| at.path() == code.source.file.path) {
            return Err(cycle(&self.trail[start..]));
        }
        let unit = Rc::new(self.unit(code)?);
        self.trail.pop();
        self.done.insert(code.source.fingerprint, unit.clone());
        Ok(unit)
    }
}

fn cycle(uses: &[Span]) -> Diagnostic {
    let files: Vec<String> =
        uses.iter().chain(uses.first()).map(|at| display_path(at.path())).collect();
    let error = Diagnostic::error(format!("imports form a cycle: {}", files.join(" -> ")))
        .hint("move what these files share into a file of its own");
    uses.iter().rev().fold(error, |error, at| error.label(at, "this is imported"))
}
