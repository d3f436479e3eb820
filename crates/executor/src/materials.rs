//! The bind groups of a scene's texture sets. Each is made once, and outlives the plan.

use std::sync::Arc;

use framewright_graph::plan::{self, MATERIAL_GROUP, Source};
use framewright_model::{Filter, Sampler, SceneData, Stage, TextureSet, Wrap};

use crate::{Compiled, Gpu, assets::Assets, gpu::Resource};

/// All that decides what one binding of a material's group holds.
#[derive(Clone, PartialEq)]
struct Slot {
    number: u32,
    source: Source,
    stages: Vec<Stage>,
    filterable: bool,
    /// The colour of a texture that a material lacks.
    default: Vec<f32>,
}

/// The groups of all programs that want the same textures.
#[derive(Clone)]
struct Family {
    slots: Vec<Slot>,
    layout: wgpu::BindGroupLayout,
    /// In the order of the scene's texture sets, each with the one that it was made of.
    groups: Arc<Vec<(Arc<TextureSet>, wgpu::BindGroup)>>,
}

#[derive(Default)]
pub struct MaterialGroups {
    families: Vec<Family>,
    /// By pass, then by program; `None` for one with no material textures.
    family_of: Vec<Vec<Option<usize>>>,
}

impl MaterialGroups {
    pub fn new(Compiled { plan, programs, .. }: &Compiled, old: Option<&Self>) -> Self {
        let mut families: Vec<Family> = Vec::new();
        let mut family_of = |(program, on_gpu): (&plan::Program, &crate::pipelines::Program)| {
            let layout = on_gpu.layouts.get(MATERIAL_GROUP as usize)?;
            let slots = slots(plan, program);
            Some(families.iter().position(|it| it.slots == slots).unwrap_or_else(|| {
                let kept = old.and_then(|old| old.families.iter().find(|it| it.slots == slots));
                let groups = kept.map(|it| it.groups.clone()).unwrap_or_default();
                families.push(Family { slots, layout: layout.clone(), groups });
                families.len() - 1
            }))
        };
        let passes = plan.passes.iter().zip(programs);
        let family_of = passes
            .map(|(pass, on_gpu)| pass.programs.iter().zip(on_gpu).map(&mut family_of).collect())
            .collect();
        Self { families, family_of }
    }

    /// Binds the texture sets that the scene has gained, and lets go of those that it has lost.
    pub fn follow(&mut self, gpu: &Gpu, assets: &mut Assets, scene: &SceneData) {
        for Family { slots, layout, groups } in &mut self.families {
            for (index, set) in scene.texture_sets.iter().enumerate() {
                if groups.get(index).is_some_and(|(known, _)| Arc::ptr_eq(known, set)) {
                    continue;
                }
                let fill = |slot: &Slot| Some((slot.number, slot.fill(gpu, assets, set)?));
                let resources: Vec<_> = slots.iter().filter_map(fill).collect();
                let group = (set.clone(), gpu.bind_group("material", layout, &resources));
                let groups = Arc::make_mut(groups);
                match groups.get_mut(index) {
                    Some(old) => *old = group,
                    None => groups.push(group),
                }
            }
            if groups.len() > scene.texture_sets.len() {
                Arc::make_mut(groups).truncate(scene.texture_sets.len());
            }
        }
    }

    pub fn get(&self, pass: usize, program: usize, texture_set: u32) -> Option<&wgpu::BindGroup> {
        Some(&self.families[self.family_of[pass][program]?].groups.get(texture_set as usize)?.1)
    }
}

fn slots(plan: &plan::Plan, program: &plan::Program) -> Vec<Slot> {
    let bindings = program.bindings.iter().filter(|binding| binding.group == MATERIAL_GROUP);
    let slots = bindings.map(|binding| Slot {
        number: binding.number,
        source: binding.source.clone(),
        stages: binding.stages.clone(),
        filterable: binding.filterable,
        default: match &binding.source {
            Source::MaterialTexture(name) => plan.defaults.get(name).cloned().unwrap_or_default(),
            _ => Vec::new(),
        },
    });
    slots.collect()
}

impl Slot {
    fn fill(&self, gpu: &Gpu, assets: &mut Assets, set: &TextureSet) -> Option<Resource> {
        match &self.source {
            Source::MaterialTexture(name) => {
                Some(Resource::View(assets.named(gpu, set, name, &self.default)))
            }
            Source::MaterialSampler(name) => {
                let mut sampler = set
                    .get(name)
                    .map_or(Sampler::new(Filter::Linear, Wrap::Repeat), |it| it.sampler);
                if sampler.anisotropy > 1 && gpu.emulates_anisotropy() {
                    sampler.anisotropy = 1;
                }
                Some(Resource::Sampler(assets.sampler(gpu, &sampler)))
            }
            _ => None,
        }
    }
}
