//! The cache of composed shaders.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use framewright_model::{ShaderInterface, ShaderRequest};
use framewright_source::{Diagnostic, Diagnostics, Files, Memo, Span};
use naga::{GlobalVariable, Handle, Module};

use crate::{
    Linkage, Linked, budget,
    compose::{Composers, Program, prints, reachable},
    derivatives, features,
    guard::{guarded, lock},
    invocation,
    link::link,
    reflect,
    text::Sources,
    uniformity, validate,
};

pub type ShaderSet = HashMap<ShaderRequest, Arc<Shader>>;

/// Composes shaders, and remembers them until their files change. It may be shared by threads.
#[derive(Default)]
pub struct Shaders {
    sources: Sources,
    composers: Composers,
    by_request: Memo<ShaderRequest, Result<Arc<Shader>, Diagnostics>>,
    /// Lets requests share a result when their defines leave the same code.
    by_program: Memo<u64, Result<Arc<Shader>, Diagnostics>>,
    skips_uniformity: bool,
}

impl Shaders {
    /// For a renderer, which never reads [`Shader::portability`]: that is left empty.
    pub fn without_uniformity_analysis() -> Self {
        Self { skips_uniformity: true, ..Self::default() }
    }

    pub fn compose(
        &self,
        files: &Files,
        request: &ShaderRequest,
    ) -> Result<Arc<Shader>, Diagnostics> {
        self.by_request.get(files, request, |files| {
            let start = Span::new(&files.text(&request.file)?, 0..0);
            guarded(&start, || {
                let mut program =
                    Program::gather(files, &self.sources, request, &Default::default())?;
                if !program.print_sites.is_empty() {
                    let shapes =
                        prints::shapes(&self.composers.compose(&program)?, &program.print_sites)?;
                    program = Program::gather(files, &self.sources, request, &shapes)?;
                }
                self.by_program.get(files, &program.fingerprint, |_| self.build(&program, &start))
            })
        })
    }

    /// `file` and all that it imports under any defs.
    pub fn files_of(&self, files: &Files, file: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
        reachable(files, &self.sources, file)
    }

    /// Forgets what has gone unused for a few sweeps.
    pub fn sweep(&self) {
        self.sources.sweep();
        self.by_request.sweep();
        self.by_program.sweep();
    }

    fn build(&self, program: &Program, start: &Span) -> Result<Arc<Shader>, Diagnostics> {
        let mut module = self.composers.compose(program)?;
        if !program.print_sites.is_empty() {
            invocation::announce(&mut module);
        }
        if program.is_per_material {
            derivatives::lower(&mut module);
        }
        // Before validation, whose words for what cannot be bound are less helpful.
        let (globals, variables): (Vec<_>, _) =
            reflect::variables(&module, program)?.into_iter().unzip();
        let plain = validate::validate(&module, validate::CAPABILITIES);
        let is_plain = plain.is_ok();
        let info = plain.or_else(|_| validate::validate(&module, features::all_capabilities()));
        let info = info.map_err(|error| {
            let place = self.composers.place_of_fault(program).or_else(|| {
                let scalar = validate::faulty_scalar(&error, &module)?;
                program.first_use(|word| word == scalar)
            });
            let place = place.unwrap_or_else(|| program.place_of(validate::culprit(&error)));
            validate::explain(&error, Some(&module)).at(&place)
        })?;
        budget::check(&module, &info, program)?;
        let interface = Arc::new(ShaderInterface {
            entry_points: reflect::entry_points(&module, program, &globals)?,
            variables,
            identifiers: program.identifiers(),
            displaces: program.displaces,
            print_sites: program.print_sites.clone(),
            features: if is_plain { Vec::new() } else { features::used(&module, program, start) },
        });
        let portability = match self.skips_uniformity {
            true => Diagnostics::default(),
            false => uniformity::warnings(&module, program),
        };
        Ok(Arc::new(Shader {
            module,
            globals,
            interface,
            start: start.clone(),
            portability,
            linked: Mutex::default(),
        }))
    }
}

/// A valid shader with all its entry points, before it has binding numbers.
#[derive(Debug)]
pub struct Shader {
    pub(crate) module: Module,
    /// The module's global for each of the interface's variables.
    pub(crate) globals: Vec<Handle<GlobalVariable>>,
    /// The start of its file, for errors that have no better place.
    pub(crate) start: Span,
    interface: Arc<ShaderInterface<Span>>,
    portability: Diagnostics,
    linked: Mutex<HashMap<Linkage, Arc<Linked>>>,
}

impl Shader {
    pub fn interface(&self) -> &Arc<ShaderInterface<Span>> {
        &self.interface
    }

    /// Warnings of what runs natively, and not in a browser.
    pub fn portability(&self) -> &Diagnostics {
        &self.portability
    }

    /// The module for one GPU pipeline.
    pub fn link(&self, linkage: &Linkage) -> Result<Arc<Linked>, Diagnostics> {
        if let Some(linked) = lock(&self.linked).get(linkage) {
            return Ok(linked.clone());
        }
        let linked = Arc::new(guarded(&self.start, || Ok(link(self, linkage)?))?);
        Ok(lock(&self.linked).entry(linkage.clone()).or_insert(linked).clone())
    }
}
