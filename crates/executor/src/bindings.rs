//! Every bind group and attachment view that a plan's frames will use.

use std::collections::HashMap;

use framewright_graph::plan::{self, Binding, Command, PASS_GROUP, Pass, Source, State};
use framewright_model::{Dimension, PrintLog, ProgramForm, SceneData, VariableKind};
use framewright_shader::{CLIP_PLANE_BINDING, SCREEN_OUTPUT_BINDING, SCREEN_SIZE_BINDING};
use wgpu::{BufferUsages, TextureUsages};

use crate::{
    Compiled, Gpu,
    assets::Assets,
    data::{Block, Data, DataLayout},
    geometry::Geometry,
    gpu::Resource,
    memory::{Memory, Parity},
};

/// How far apart the numbers of the batches of materials lie, in bytes.
pub const BATCH_STRIDE: u32 = 256;

pub struct PassBindings {
    /// By parity, then by element.
    pub elements: Vec<Vec<ElementBindings>>,
    pub clip_plane: Option<wgpu::Buffer>,
    pub print_log: Option<wgpu::Buffer>,
}

pub struct ElementBindings {
    /// By program.
    pub groups: Vec<wgpu::BindGroup>,
    /// By access: the attachments, and the textures that an external pass reads.
    pub views: Vec<Option<wgpu::TextureView>>,
}

pub struct Binder<'a> {
    pub gpu: &'a Gpu,
    pub compiled: &'a Compiled,
    pub memory: &'a Memory,
    pub assets: &'a mut Assets,
    pub scene: &'a SceneData,
    pub geometry: &'a Geometry,
}

/// The data blocks of a pass, by element, program and binding number.
type Blocks = HashMap<(u32, usize, u32), Block>;

/// The buffers that a pass gets without wiring.
#[derive(Clone, Copy)]
struct Provided<'a> {
    data: &'a Data,
    blocks: &'a Blocks,
    clip_plane: &'a Option<wgpu::Buffer>,
    print_log: &'a Option<wgpu::Buffer>,
    batch_numbers: &'a Option<wgpu::Buffer>,
}

impl Binder<'_> {
    pub fn bind(&mut self, old: Option<&Data>) -> (Data, Vec<PassBindings>) {
        let plan = &self.compiled.plan;
        let mut layout = DataLayout::new(self.gpu, old);
        let blocks: Vec<Blocks> =
            plan.passes.iter().map(|pass| blocks(&mut layout, plan, pass)).collect();
        let data = layout.finish();
        let (mut passes, parities) = (Vec::new(), self.memory.parities());
        let batch_numbers = plan.binds(|source| *source == Source::MaterialBatch).then(|| {
            let numbers = (0..plan.capacities.materials).map(|it| [it; BATCH_STRIDE as usize / 4]);
            self.gpu.filled_buffer(
                "batch numbers",
                BufferUsages::UNIFORM,
                &numbers.collect::<Vec<_>>(),
            )
        });
        for (index, pass) in plan.passes.iter().enumerate() {
            let clips = pass
                .programs
                .iter()
                .any(|it| matches!(it.form, ProgramForm::Raster { clips: true, .. }));
            let clip_plane =
                clips.then(|| self.gpu.buffer("clip plane", 16, BufferUsages::UNIFORM));
            let print_log = pass.bindings().any(|it| it.source == Source::PrintLog).then(|| {
                self.gpu.buffer(
                    "print log",
                    size_of::<PrintLog>() as u64,
                    BufferUsages::STORAGE | BufferUsages::COPY_SRC,
                )
            });
            let provided = Provided {
                print_log: &print_log,
                data: &data,
                blocks: &blocks[index],
                clip_plane: &clip_plane,
                batch_numbers: &batch_numbers,
            };
            let mut at = |parity| {
                (0..pass.elements)
                    .map(|element| self.element(index, element, parity, provided))
                    .collect()
            };
            let elements = (0..parities).map(&mut at).collect();
            passes.push(PassBindings { elements, clip_plane, print_log });
        }
        (data, passes)
    }

    fn element(
        &mut self,
        index: usize,
        element: u32,
        parity: Parity,
        Provided { data, blocks, clip_plane, print_log, batch_numbers }: Provided<'_>,
    ) -> ElementBindings {
        let (compiled, memory) = (self.compiled, self.memory);
        let pass = &compiled.plan.passes[index];
        let layer = |access: usize, usage| {
            memory.layer_view(&pass.accesses[access].region, element, parity, usage)
        };
        let mut groups = Vec::new();
        for (number, program) in pass.programs.iter().enumerate() {
            let block = |binding: u32| {
                blocks
                    .get(&(element, number, binding))
                    .map(|block| (binding, data.resource(*block)))
            };
            let bindings = program.bindings.iter().filter(|binding| binding.group == PASS_GROUP);
            let mut resources: Vec<_> = bindings
                .filter_map(|binding| match binding.source {
                    Source::MaterialBatch => batch_numbers.clone().map(|buffer| {
                        (
                            binding.number,
                            Resource::Buffer { buffer, offset: 0, size: wgpu::BufferSize::new(4) },
                        )
                    }),
                    Source::PrintLog => {
                        print_log.as_ref().map(|it| (binding.number, Resource::whole(it)))
                    }
                    _ => block(binding.number).or_else(|| self.wired(pass, binding, parity)),
                })
                .collect();
            resources.extend(block(SCREEN_SIZE_BINDING));
            resources.extend(clip_plane.iter().map(|it| (CLIP_PLANE_BINDING, Resource::whole(it))));
            if pass.command == Command::ScreenCompute {
                let outputs = pass.attachments.colors.iter().map(|color| {
                    Resource::View(layer(color.access, TextureUsages::STORAGE_BINDING))
                });
                resources.extend((SCREEN_OUTPUT_BINDING..).zip(outputs));
            }
            groups.push(self.gpu.bind_group(
                &pass.name,
                &compiled.programs[index][number].layouts[PASS_GROUP as usize],
                &resources,
            ));
        }
        let views = pass.accesses.iter().enumerate().map(|(access, used)| match used.state {
            State::ColorTarget | State::DepthWrite | State::DepthRead if pass.together > 1 => {
                let first = used.region.layers.start + element - element % pass.together;
                let layers =
                    plan::Region { layers: first..first + pass.together, ..used.region.clone() };
                Some(memory.view(
                    &layers,
                    parity,
                    Dimension::D2Array,
                    TextureUsages::RENDER_ATTACHMENT,
                ))
            }
            State::ColorTarget | State::DepthWrite | State::DepthRead => {
                Some(layer(access, TextureUsages::RENDER_ATTACHMENT))
            }
            State::Sampled if pass.programs.is_empty() => {
                let dimension = match memory.shape(used.region.allocation).depth {
                    Some(_) => Dimension::D3,
                    None if used.region.layers.len() > 1 => Dimension::D2Array,
                    None => Dimension::D2,
                };
                Some(memory.view(&used.region, parity, dimension, TextureUsages::TEXTURE_BINDING))
            }
            _ => None,
        });
        ElementBindings { groups, views: views.collect() }
    }

    fn wired(&mut self, pass: &Pass, binding: &Binding, parity: Parity) -> Option<(u32, Resource)> {
        let resource = match (&binding.source, &binding.kind) {
            (Source::Access(access), kind) => {
                let region = &pass.accesses[*access].region;
                match *kind {
                    VariableKind::Texture { dimension, .. } => Resource::View(self.memory.view(
                        region,
                        parity,
                        dimension,
                        TextureUsages::TEXTURE_BINDING,
                    )),
                    VariableKind::StorageTexture { dimension, .. } => Resource::View(
                        self.memory.view(region, parity, dimension, TextureUsages::STORAGE_BINDING),
                    ),
                    VariableKind::Uniform(ref layout) => {
                        let size = wgpu::BufferSize::new(layout.bytes(1));
                        Resource::Buffer {
                            buffer: self.memory.buffer(region.allocation, parity).clone(),
                            offset: 0,
                            size,
                        }
                    }
                    _ => Resource::whole(self.memory.buffer(region.allocation, parity)),
                }
            }
            (Source::Image(image), VariableKind::Texture { dimension, .. }) => {
                Resource::View(self.assets.image_as(
                    self.gpu,
                    &self.compiled.images[*image],
                    *dimension,
                    self.compiled.plan.images[*image].mips,
                ))
            }
            (Source::EnvironmentTexture(name), _) => {
                let default = self.compiled.plan.defaults.get(name).map_or(&[][..], Vec::as_slice);
                Resource::View(self.assets.named(
                    self.gpu,
                    &self.scene.environment_textures,
                    name,
                    default,
                ))
            }
            (Source::Sampler(sampler), _) => {
                Resource::Sampler(self.assets.sampler(self.gpu, sampler))
            }
            (Source::Geometry { .. }, _) => Resource::whole(self.geometry.buffer()?),
            _ => return None,
        };
        Some((binding.number, resource))
    }
}

fn blocks(layout: &mut DataLayout<'_>, plan: &plan::Plan, pass: &Pass) -> Blocks {
    let [width, height] = pass.attachments.size.map(|side| (side as f32).to_bits());
    let size = matches!(pass.command, Command::Screen { .. } | Command::ScreenCompute)
        .then(|| layout.constant(&[width, height, 0, 0]));
    let mut blocks = Blocks::new();
    for element in 0..pass.elements {
        for (number, program) in pass.programs.iter().enumerate() {
            blocks.extend(size.map(|size| ((element, number, SCREEN_SIZE_BINDING), size)));
            for binding in &program.bindings {
                let block = layout.block(plan, pass, element, &binding.kind, &binding.source);
                blocks.extend(block.map(|block| ((element, number, binding.number), block)));
            }
        }
    }
    blocks
}
