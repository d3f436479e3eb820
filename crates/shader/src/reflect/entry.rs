//! Entry points, with their inputs and outputs.

use std::collections::BTreeSet;

use framewright_model::{EntryPoint, Stage, Varying};
use framewright_source::{Diagnostic, Span};
use naga::{
    Binding, BuiltIn, Function, GlobalVariable, Handle, Module, ShaderStage, Type, TypeInner,
    common::wgsl::TryToWgsl,
};

use super::{
    scalar,
    usage::{Origin, Usage},
};
use crate::compose::{Program, plain_names};

/// An argument, a result or a member of either, with its `@location` or `@builtin`.
#[derive(Clone)]
pub struct Port {
    /// A plain result has none.
    pub name: Option<String>,
    pub ty: Handle<Type>,
    pub binding: Binding,
    /// The struct that it is a member of, and its index there.
    pub member_of: Option<(Handle<Type>, u32)>,
}

/// The ports of each argument.
pub fn inputs(module: &Module, function: &Function) -> Vec<Vec<Port>> {
    function.arguments.iter().map(|it| ports(module, &it.name, it.ty, &it.binding)).collect()
}

pub fn outputs(module: &Module, function: &Function) -> Vec<Port> {
    function.result.iter().flat_map(|it| ports(module, &None, it.ty, &it.binding)).collect()
}

fn ports(
    module: &Module,
    name: &Option<String>,
    ty: Handle<Type>,
    binding: &Option<Binding>,
) -> Vec<Port> {
    let port = |name: &Option<String>, ty, binding: &Option<Binding>, member_of| {
        Some(Port { name: name.clone(), ty, binding: binding.clone()?, member_of })
    };
    match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => (members.iter().zip(0..))
            .filter_map(|(it, index)| port(&it.name, it.ty, &it.binding, Some((ty, index))))
            .collect(),
        _ => port(name, ty, binding, None).into_iter().collect(),
    }
}

/// `globals` are the interface's variables. The module must be valid.
pub fn entry_points(
    module: &Module,
    program: &Program,
    globals: &[Handle<GlobalVariable>],
) -> Result<Vec<EntryPoint<Span>>, Diagnostic> {
    let reflector = Reflector { module, program, globals, callees: Usage::of_functions(module) };
    module.entry_points.iter().map(|entry| reflector.entry_point(entry)).collect()
}

struct Reflector<'a> {
    module: &'a Module,
    program: &'a Program,
    globals: &'a [Handle<GlobalVariable>],
    callees: Vec<Usage>,
}

impl Reflector<'_> {
    fn entry_point(&self, entry: &naga::EntryPoint) -> Result<EntryPoint<Span>, Diagnostic> {
        let place = self.program.place_of(&entry.name);
        let usage = Usage::of(&entry.function, &self.callees);
        let inputs = inputs(self.module, &entry.function).concat();
        let outputs = outputs(self.module, &entry.function);
        let varyings = |ports: &[Port]| -> Vec<_> {
            ports.iter().filter_map(|port| self.varying(port, &entry.name)).collect()
        };
        Ok(EntryPoint {
            name: entry.name.clone(),
            stage: stage(entry).map_err(|error| error.at(&place))?,
            place,
            workgroup_size: entry.workgroup_size,
            workgroup_bytes: (usage
                .globals
                .iter()
                .map(|global| &self.module.global_variables[*global]))
            .filter(|global| global.space == naga::AddressSpace::WorkGroup)
            .map(|global| self.module.types[global.ty].inner.size(self.module.to_ctx()))
            .fold(0, u32::saturating_add),
            inputs: varyings(&inputs),
            outputs: varyings(&outputs),
            uses: usage
                .globals
                .iter()
                .filter_map(|it| self.variable(Origin::Global(*it)))
                .collect(),
            members: self.members(&usage),
            samples: self.samples(&usage, false),
            implicit_samples: self.samples(&usage, true),
            discards: usage.discards,
            writes_depth: built_ins(&outputs).any(|built_in| built_in == BuiltIn::FragDepth),
            needs_raster: (entry.stage == ShaderStage::Fragment)
                .then(|| needs_raster(&usage, &inputs, &outputs))
                .flatten(),
        })
    }

    fn variable(&self, origin: Origin) -> Option<usize> {
        self.globals.iter().position(|global| Origin::Global(*global) == origin)
    }

    fn members(&self, usage: &Usage) -> Vec<(usize, Option<usize>)> {
        let picked = usage.members.iter().filter_map(|&(global, index)| {
            let ty = &self.module.types[self.module.global_variables[global].ty];
            let member = index.filter(|_| matches!(ty.inner, TypeInner::Struct { .. }));
            Some((self.variable(Origin::Global(global))?, member.map(|it| it as usize)))
        });
        picked.collect()
    }

    fn samples(&self, usage: &Usage, only_implicit: bool) -> Vec<(usize, usize)> {
        let chosen = usage.samples.iter().filter(|sample| sample.implicit || !only_implicit);
        let pairs: BTreeSet<_> = chosen
            .filter_map(|sample| self.variable(sample.texture).zip(self.variable(sample.sampler)))
            .collect();
        pairs.into_iter().collect()
    }

    fn varying(&self, port: &Port, entry: &str) -> Option<Varying<Span>> {
        let Binding::Location { location, interpolation, sampling, .. } = port.binding else {
            return None;
        };
        let (size, element) = self.module.types[port.ty].inner.vector_size_and_scalar()?;
        // Half floats pass between stages, and into targets, as floats do.
        let scalar = scalar(naga::Scalar { width: 4, ..element })?;
        let components = size.map_or(1, |size| size as u32);
        let owner = port.member_of.and_then(|(ty, _)| self.module.types[ty].name.as_deref());
        let (name, place) = match &port.name {
            Some(name) => (name.as_str(), self.program.place_within(owner.unwrap_or(entry), name)),
            None => (entry, self.program.place_of(entry)),
        };
        let sampling =
            sampling.filter(|it| !matches!(it, naga::Sampling::Center | naga::Sampling::First));
        let interpolation = format!("{interpolation:?} {sampling:?}");
        Some(Varying {
            name: plain_names(name),
            place,
            location,
            interpolation,
            scalar,
            components,
        })
    }
}

fn stage(entry: &naga::EntryPoint) -> Result<Stage, Diagnostic> {
    match entry.stage {
        ShaderStage::Vertex => Ok(Stage::Vertex),
        ShaderStage::Fragment => Ok(Stage::Fragment),
        ShaderStage::Compute => Ok(Stage::Compute),
        _ => Err(Diagnostic::error("only vertex, fragment and compute shaders are supported")),
    }
}

fn built_ins(ports: &[Port]) -> impl Iterator<Item = BuiltIn> {
    ports.iter().filter_map(|port| port.binding.to_built_in())
}

fn needs_raster(usage: &Usage, inputs: &[Port], outputs: &[Port]) -> Option<String> {
    if usage.takes_derivatives {
        return Some("it takes derivatives".to_owned());
    }
    let built_in = built_ins(inputs)
        .chain(built_ins(outputs))
        .find(|built_in| !matches!(built_in, BuiltIn::Position { .. } | BuiltIn::FragDepth))?;
    Some(format!("it uses `@builtin({})`", built_in.try_to_wgsl().unwrap_or("...")))
}
