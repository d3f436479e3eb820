//! Checking a pass against its shader, and binding each variable by name.

mod attachments;
mod data;
mod entries;
mod limits;
mod lower;
mod reading;
mod strays;
mod variables;
mod wired;

use framewright_model::{EntryPoint, ProgramForm, ScreenMode, ShaderInterface};
use framewright_source::{Diagnostic, Diagnostics, Span};

use super::{
    Interfaces, Settings,
    access::Access,
    buffers::{self, Declaration},
};
use crate::{
    Graph,
    graph::{Pass, Wired, Work},
    permutation::Permutation,
    plan::{Attachments, Command, ObjectDraw, Program, Rest, State},
};

type Interface = ShaderInterface<Span>;

/// A pass that agrees with its shader.
pub struct Bound {
    pub command: Command,
    pub programs: Vec<Program>,
    pub accesses: Vec<Access>,
    pub attachments: Attachments,
    pub elements: u32,
    pub rest: Option<Rest>,
    pub buffer_types: Vec<Declaration>,
}

/// One composition of the pass's shader, with the entry points that run.
struct Shader<'a> {
    permutation: Permutation,
    interface: &'a Interface,
    form: ProgramForm,
    entries: Vec<&'a EntryPoint<Span>>,
}

struct Binder<'a> {
    graph: &'a Graph,
    pass: &'a Pass,
    settings: &'a Settings<'a>,
    accesses: Vec<Access>,
    buffer_types: Vec<Declaration>,
    found: Diagnostics,
}

pub fn bind(
    graph: &Graph,
    pass: &Pass,
    interfaces: &Interfaces,
    settings: &Settings<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Bound> {
    let permutations = pass.permutations(graph, settings.scene).into_iter();
    let permutations = permutations.map(|permutation| {
        interfaces.get(&permutation.request).map(|interface| (permutation, &**interface))
    });
    let permutations = permutations.collect::<Option<Vec<_>>>()?;
    let mut binder = Binder {
        graph,
        pass,
        settings,
        accesses: Vec::new(),
        buffer_types: Vec::new(),
        found: Diagnostics::default(),
    };
    let bound = binder.bind(permutations);
    let bound = binder.found.ok(bound).filter(|_| !binder.found.has_errors());
    diagnostics.extend(binder.found);
    bound
}

impl<'a> Binder<'a> {
    fn bind(
        &mut self,
        permutations: Vec<(Permutation, &'a Interface)>,
    ) -> Result<Bound, Diagnostic> {
        let interfaces: Vec<&Interface> =
            permutations.iter().map(|(_, interface)| *interface).collect();
        let elements = if self.pass.work.is_compute() {
            1
        } else {
            self.graph.views[self.pass.view].elements()
        };
        interfaces.iter().try_for_each(|interface| self.check_features(interface))?;
        let attachments = self.attachments(&interfaces, elements)?;
        let shaders = permutations.into_iter().map(|(permutation, interface)| {
            self.choose_entries(permutation, interface, &attachments)
        });
        let shaders: Vec<Shader<'_>> = shaders.collect::<Result<_, _>>()?;
        self.refuse_stray_names(&interfaces);
        self.warn_of_stray_defines(&interfaces);
        let mut programs = Vec::new();
        for shader in &shaders {
            let checked = self.check_outputs(shader, &attachments);
            self.found.ok(checked);
            programs.push(self.program(shader)?);
        }
        let command = self.command(&shaders, &mut programs, &attachments)?;
        let (accesses, buffer_types) =
            (std::mem::take(&mut self.accesses), std::mem::take(&mut self.buffer_types));
        let rest = self.pass.rest;
        Ok(Bound { command, programs, accesses, attachments, elements, rest, buffer_types })
    }

    fn command(
        &mut self,
        shaders: &[Shader<'_>],
        programs: &mut [Program],
        attachments: &Attachments,
    ) -> Result<Command, Diagnostic> {
        Ok(match &self.pass.work {
            Work::Screen => {
                self.let_screen_pass_replace(&shaders[0], attachments);
                let stays_raster = self.why_raster(&shaders[0], &programs[0], attachments);
                if stays_raster.is_some()
                    || self.settings.device.screen_mode == ScreenMode::Fragment
                {
                    return Ok(Command::Screen { stays_raster });
                }
                self.lower(&mut programs[0], attachments);
                Command::ScreenCompute
            }
            Work::Objects(ObjectDraw { filter, chosen, pulls }) => {
                let chosen = chosen.as_ref().map(|(flags, granularity)| {
                    (self.access(Access::read(self.graph, flags, State::StorageRead)), *granularity)
                });
                Command::Objects(ObjectDraw { filter: filter.clone(), chosen, pulls: *pulls })
            }
            Work::Vertices { vertices, instances } => {
                Command::Vertices { vertices: *vertices, instances: *instances }
            }
            Work::DrawIndirect(buffer) => Command::DrawIndirect {
                access: self.access(Access::read(self.graph, buffer, State::Indirect)),
            },
            Work::DispatchIndirect(buffer) => Command::DispatchIndirect {
                access: self.access(Access::read(self.graph, buffer, State::Indirect)),
            },
            Work::Workgroups(counts) => self.dispatch(counts.value, &counts.span)?,
            Work::Invocations(extent) => self.cover(extent.value, &shaders[0], &extent.span)?,
            Work::OverFile(buffer) => {
                let declared = self.buffer_types.iter().find(|it| it.resource == buffer.resource);
                let declared = declared.ok_or_else(|| {
                    Diagnostic::error(
                        "the shader does not use this buffer, so its elements have no size",
                    )
                    .at(&buffer.span)
                    .hint("give the buffer a `count`")
                })?;
                let rows = buffers::rows_in_file(&self.graph.resources[buffer.resource], declared)?;
                self.cover([declared.layout.row_count(rows), 1, 1], &shaders[0], &buffer.span)?
            }
            Work::External => {
                let mut reads = Vec::new();
                for (name, wired) in &self.pass.reads {
                    let Wired::Resource(reference) = wired else { continue };
                    let is_target = self.graph.resources[reference.resource].shape().is_some();
                    let state = if is_target { State::Sampled } else { State::StorageRead };
                    reads.push((
                        name.value.clone(),
                        self.access(Access::read(self.graph, reference, state)),
                    ));
                }
                Command::External { reads }
            }
        })
    }

    fn cover(
        &self,
        extent: [u32; 3],
        shader: &Shader<'_>,
        span: &Span,
    ) -> Result<Command, Diagnostic> {
        let group = shader.entries[0].workgroup_size;
        self.dispatch(std::array::from_fn(|axis| extent[axis].div_ceil(group[axis].max(1))), span)
    }

    /// The index of an access, which the permutations of a shader share.
    fn access(&mut self, access: Access) -> usize {
        self.accesses.iter().position(|known| *known == access).unwrap_or_else(|| {
            self.accesses.push(access);
            self.accesses.len() - 1
        })
    }
}
