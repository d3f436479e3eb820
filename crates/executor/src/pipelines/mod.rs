//! Making a plan's GPU pipelines in parallel, and keeping those that a reload leaves unchanged.

mod key;
mod layout;

use std::{
    collections::{HashMap, HashSet},
    num::NonZeroU32,
    sync::Arc,
    task::Poll,
};

use framewright_graph::{Diagnostic, Diagnostics, Plan, plan};
use framewright_model::SceneProfile;
use framewright_shader::{Linkage, Linked, PerView, ShaderSet, Slot};
use framewright_threads::prelude::*;

use self::key::PipelineKey;
pub use self::key::Raster;
use crate::{Gpu, verdict::Verdict};

#[derive(Clone)]
pub enum Pipeline {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

/// With its verdict, if that was not known when it was made.
type Made = (Pipeline, Option<Verdict>);

/// A program of the plan, on the GPU.
pub struct Program {
    /// The pass's group, then the material's if it has one.
    pub layouts: Vec<wgpu::BindGroupLayout>,
    /// One for each raster state that the scene needs.
    pipelines: Vec<(Raster, Made)>,
}

impl Program {
    /// Whether the device has accepted its pipelines.
    pub(crate) fn verdicts(&self) -> impl Iterator<Item = Poll<Result<(), Diagnostic>>> {
        self.pipelines.iter().flat_map(|(_, (_, verdict))| verdict).map(Verdict::poll)
    }

    pub fn render(&self, raster: Raster) -> Option<&wgpu::RenderPipeline> {
        match self.pipelines.iter().find(|(known, _)| *known == raster) {
            Some((_, (Pipeline::Render(pipeline), _))) => Some(pipeline),
            _ => None,
        }
    }

    pub fn compute(&self) -> Option<&wgpu::ComputePipeline> {
        match self.pipelines.first() {
            Some((_, (Pipeline::Compute(pipeline), _))) => Some(pipeline),
            _ => None,
        }
    }
}

/// The pipelines of the last two plans built, so that undoing an edit is quick too.
#[derive(Default)]
pub struct Pipelines {
    current: HashMap<PipelineKey, Made>,
    earlier: HashMap<PipelineKey, Made>,
}

struct Job<'a> {
    pass: &'a plan::Pass,
    linked: Arc<Linked>,
    groups: layout::Groups,
    keys: Vec<(Raster, PipelineKey)>,
}

impl Pipelines {
    /// The programs of each pass.
    pub fn build(
        &mut self,
        gpu: &Gpu,
        plan: &Plan,
        shaders: &ShaderSet,
        scene: &SceneProfile,
    ) -> Result<Vec<Vec<Program>>, Diagnostics> {
        let programs = plan
            .passes
            .par_iter()
            .flat_map(|pass| pass.programs.par_iter().map(move |program| (pass, program)));
        let jobs = all(programs
            .map(|(pass, program)| job(plan, pass, program, shaders, scene))
            .collect())?;

        let mut seen = HashSet::new();
        let wanted = jobs.iter().flat_map(|job| job.keys.iter().map(move |(_, key)| (job, key)));
        let wanted: Vec<_> = wanted.filter(|(_, key)| seen.insert(*key)).collect();
        let made = wanted.into_par_iter().map(|(job, key)| {
            let known = self.current.get(key).or_else(|| self.earlier.get(key)).cloned();
            let make = || {
                gpu.judged(&format!("building `{}`", job.pass.name), || {
                    key.make(gpu, &job.pass.name, &job.linked)
                })
            };
            let pipeline = known
                .map_or_else(make, Ok)
                .map_err(|error: Diagnostic| error.at(&job.pass.span))?;
            Ok((key.clone(), pipeline))
        });
        let made: HashMap<PipelineKey, Made> = all(made.collect())?.into_iter().collect();
        self.earlier = std::mem::replace(&mut self.current, made);

        let mut programs = jobs.iter().map(|job| Program {
            layouts: layout::create(gpu, &job.groups),
            pipelines: job
                .keys
                .iter()
                .map(|(raster, key)| (*raster, self.current[key].clone()))
                .collect(),
        });
        Ok(plan
            .passes
            .iter()
            .map(|pass| programs.by_ref().take(pass.programs.len()).collect())
            .collect())
    }
}

fn all<T>(results: Vec<Result<T, Diagnostics>>) -> Result<Vec<T>, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let values = results.into_iter().filter_map(|result| diagnostics.ok(result)).collect();
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(values) }
}

/// In a pass that draws several elements at once, `view` stands for a row of each.
fn per_view(pass: &plan::Pass, binding: &plan::Binding) -> Option<PerView> {
    let layout = binding.kind.layout()?;
    let varies = pass.together > 1 && binding.source == plan::Source::CurrentElement;
    Some(PerView {
        views: NonZeroU32::new(pass.together).filter(|_| varies)?,
        stride: layout.stride,
    })
}

fn job<'a>(
    plan: &Plan,
    pass: &'a plan::Pass,
    program: &plan::Program,
    shaders: &ShaderSet,
    scene: &SceneProfile,
) -> Result<Job<'a>, Diagnostics> {
    let slots = program.bindings.iter().map(|binding| Slot {
        variable: binding.variable,
        group: binding.group,
        binding: binding.number,
        per_view: per_view(pass, binding),
    });
    let linked = shaders[&program.request]
        .link(&Linkage { form: program.form.clone(), slots: slots.collect() })?;
    let groups = layout::groups(program);
    let key = |raster| {
        (raster, PipelineKey::new(plan, pass, program, linked.fingerprint, groups.clone(), raster))
    };
    let keys = Raster::needed(plan, pass, program, scene).into_iter().map(key).collect();
    Ok(Job { pass, linked, groups, keys })
}
