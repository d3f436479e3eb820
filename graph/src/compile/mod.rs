//! From a graph and its shaders' interfaces to a plan, one stage a file.

mod access;
mod barriers;
mod bind;
mod budget;
mod buffers;
mod keep;
mod multiview;
mod order;
mod place;
mod restarts;
mod share;
mod version;
mod views;

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use framewright_model::{DeviceProfile, SceneProfile, ShaderInterface, ShaderRequest};
use framewright_source::{Diagnostic, Diagnostics, Span};

use self::{access::Access, bind::Bound};
use crate::{
    Graph, Plan, VersionName,
    graph::{Moment, Reference},
    plan::{self, Output},
};

/// A shader that failed to compose is left out; its passes are then not checked.
pub type Interfaces = HashMap<ShaderRequest, Arc<ShaderInterface<Span>>>;

pub struct Settings<'a> {
    pub device: &'a DeviceProfile,
    pub scene: &'a SceneProfile,
    /// Versions to keep as extra outputs.
    pub keep: &'a [VersionName],
    pub reuse_textures: bool,
}

/// Gives a plan unless `diagnostics` holds an error, from an earlier stage or from this one.
pub fn compile(
    graph: &Graph,
    interfaces: &Interfaces,
    settings: &Settings<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Plan> {
    let bound: Vec<_> = graph
        .passes
        .iter()
        .map(|pass| bind::bind(graph, pass, interfaces, settings, diagnostics))
        .collect();
    let mut bound: Vec<Bound> =
        bound.into_iter().collect::<Option<_>>().filter(|_| !diagnostics.has_errors())?;
    diagnostics.ok(budget::check_cells(graph, &bound))?;
    let outputs = diagnostics.ok(outputs(graph, settings.keep))?;
    let versions = diagnostics.ok(version::resolve(graph, &bound, &outputs))?;
    keep::apply(graph, &mut bound, &versions);
    let order = diagnostics.ok(order::live_in_order(graph, &bound, &versions))?;
    let storage = diagnostics.ok(buffers::storage(graph, &bound, settings.device))?;
    diagnostics.ok(buffers::check_arguments(
        graph,
        &bound,
        &storage,
        &settings.scene.capacities,
    ))?;
    let placed = diagnostics.ok(place::place(graph, &bound, &versions, &order, &outputs))?;
    let shared = share::share(graph, &placed.instances, &storage, settings.reuse_textures);
    diagnostics.ok(budget::check_memory(graph, &shared.memory, &placed.instances, &storage))?;
    let data_types: Vec<_> =
        outputs.iter().map(|it| buffers::data_type(&bound, it.resource)).collect();
    let makers = restarts::makers(graph, &bound, &versions, diagnostics);
    let mut plan = assemble(graph, bound, &order, placed, shared, settings);
    plan.outputs.iter_mut().zip(data_types).for_each(|(output, it)| output.data_type = it);
    restarts::complete(&mut plan, graph, &order, &makers);
    views::complete(&mut plan, graph, &order, diagnostics);
    let displacing = interfaces.iter().filter(|(_, interface)| interface.displaces);
    plan.displacing.extend(displacing.filter_map(|(request, _)| request.material.clone()));
    multiview::join_elements(&mut plan);
    barriers::schedule(&mut plan);
    warn_of_idle_additions(graph, &plan, diagnostics);
    Some(plan)
}

/// Reads, after the last pass, of the output and of each version to keep.
fn outputs(graph: &Graph, keep: &[VersionName]) -> Result<Vec<Access>, Diagnostics> {
    let output = graph.output.iter().cloned();
    let output = output.map(|output| Ok(Reference { mip: Some(0), layer: Some(0), ..output }));
    let references = output.chain(keep.iter().map(|wanted| kept(graph, wanted)));
    let read = |reference: Reference| {
        let is_target = graph.resources[reference.resource].shape().is_some();
        let state = if is_target { plan::State::Sampled } else { plan::State::CopySource };
        Access::read(graph, &reference, state)
    };
    references.map(|reference| Ok(read(reference?))).collect()
}

fn kept(graph: &Graph, wanted: &VersionName) -> Result<Reference, Diagnostic> {
    let VersionName { resource: name, after, mip, layer } = wanted;
    let resource = graph.resources.iter().position(|it| it.name == *name).ok_or_else(|| {
        Diagnostic::error(format!("the pipeline has no target `{name}`"))
            .suggest(name, graph.resources.iter().map(|it| &it.name))
    })?;
    let ((mips, layers), span) =
        (graph.resources[resource].grid(), &graph.resources[resource].span);
    for (key, at, count) in [("mip", *mip, mips), ("layer", *layer, layers)] {
        if at >= count {
            let (mip, layer) = (mips - 1, layers - 1);
            return Err(Diagnostic::error(format!("`{name}` has no `{key}={at}`"))
                .at(span)
                .hint(format!("its last mip and layer are `mip={mip},layer={layer}`")));
        }
    }
    let moment = after.clone().map_or(Moment::Nearest, Moment::After);
    Ok(Reference { resource, mip: Some(*mip), layer: Some(*layer), moment, span: span.clone() })
}

fn assemble(
    graph: &Graph,
    bound: Vec<Bound>,
    order: &[usize],
    placed: place::Placed,
    shared: share::Shared,
    settings: &Settings<'_>,
) -> Plan {
    let mut bound: Vec<Option<Bound>> = bound.into_iter().map(Some).collect();
    let mut passes = Vec::new();
    for (&index, mut step) in order.iter().zip(placed.steps) {
        let (pass, Some(bound)) = (&graph.passes[index], bound[index].take()) else { continue };
        step.accesses.iter_mut().for_each(|access| shared.relocate(&mut access.region));
        passes.push(plan::Pass {
            name: pass.name.clone(),
            span: pass.span.clone(),
            command: bound.command,
            programs: bound.programs,
            accesses: step.accesses,
            attachments: bound.attachments,
            cull: pass.cull,
            topology: pass.topology,
            is_per_material: !pass.per_material.is_empty(),
            view: pass.view,
            elements: bound.elements,
            together: 1,
            rest: bound.rest,
            prepare: shared.relocated(step.prepare),
            barriers: Vec::new(),
        });
    }
    let names = placed
        .ending
        .accesses
        .first()
        .map(|output| VersionName::last(&output.resource))
        .into_iter()
        .chain(settings.keep.iter().cloned());
    let outputs = names.zip(placed.ending.accesses).map(|(version, mut access)| {
        shared.relocate(&mut access.region);
        Output { version, region: access.region, state: access.state, data_type: None }
    });
    Plan {
        views: graph.views.clone(),
        displacing: BTreeSet::new(),
        passes,
        outputs: outputs.collect(),
        finish: shared.relocated(placed.ending.prepare),
        final_barriers: Vec::new(),
        culled: graph
            .passes
            .iter()
            .zip(&bound)
            .filter(|(_, left)| left.is_some())
            .map(|(pass, _)| pass.name.clone())
            .collect(),
        allocations: shared.allocations,
        memory: shared.memory,
        present: graph.present,
        images: graph.images.clone(),
        options: graph.options.clone(),
        params: graph.params.clone(),
        whole_pipelines: graph.whole_pipelines.clone(),
        defaults: graph.defaults.clone(),
        capacities: settings.scene.capacities,
        features: graph.features,
        restarts: Vec::new(),
        scene: graph.scene.clone(),
    }
}

/// A variant's new pass goes last, where the output no longer depends on what it writes.
fn warn_of_idle_additions(graph: &Graph, plan: &Plan, diagnostics: &mut Diagnostics) {
    for name in &graph.appended {
        let passes =
            graph.groups.get(name.as_str()).map_or(&[][..], |group| &graph.passes[group.clone()]);
        if !passes.is_empty() && passes.iter().all(|pass| plan.culled.contains(&pass.name)) {
            let warning =
                Diagnostic::warning(format!("`{name}` is culled: nothing reads what it writes"))
                    .at(&name.span);
            diagnostics.push(
                warning.hint("a new pass goes last unless it says `before` or `after` another"),
            );
        }
    }
}
