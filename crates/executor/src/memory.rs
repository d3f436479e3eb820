//! The textures and buffers of a plan.

use framewright_graph::{
    Plan,
    plan::{
        Allocation, Barrier, Life, Load, Origin, Region, State, Storage, TextureShape, Transfer,
    },
};
use framewright_model::Dimension;
use wgpu::{BufferUsages, TextureUsages};

use crate::{Gpu, convert};

#[derive(Clone, PartialEq)]
enum Object {
    Texture(wgpu::Texture),
    Buffer(wgpu::Buffer),
}

/// Which way round the twins of every history stand: 0 or 1.
pub type Parity = usize;

pub struct Memory {
    allocations: Vec<Allocation>,
    objects: Vec<Object>,
    /// By allocation: its file, if it is ever cleared to that.
    files: Vec<Option<wgpu::Buffer>>,
    /// Whether every history was carried over from the plan before.
    pub kept_history: bool,
}

impl Memory {
    /// Takes over what fits of `old`, and the contents of its history at the given parity.
    pub fn new(gpu: &Gpu, plan: &Plan, old: Option<(&Self, Parity)>) -> Self {
        let mut allocations = plan.allocations.clone();
        // Presenting may copy the output, and the next plan may copy history.
        allocations[plan.outputs[0].region.allocation].states.insert(State::CopySource);
        for allocation in allocations.iter_mut().filter(|allocation| allocation.is_history()) {
            allocation.states.extend([State::CopySource, State::CopyDestination]);
        }
        let mut spare: Vec<_> =
            old.iter().flat_map(|(old, _)| old.allocations.iter().zip(&old.objects)).collect();
        let mut object = |wanted: &Allocation| {
            let fits = |(old, _): &(&Allocation, _)| {
                (old.storage, &old.states, &old.life)
                    == (wanted.storage, &wanted.states, &Life::Frame)
            };
            let found = spare.iter().position(fits).filter(|_| wanted.life == Life::Frame);
            found.map_or_else(|| create(gpu, wanted), |found| spare.swap_remove(found).1.clone())
        };
        let objects = allocations.iter().map(&mut object).collect();
        let mut memory =
            Self { allocations, objects, files: Vec::new(), kept_history: old.is_some() };
        memory.files =
            (0..memory.allocations.len()).map(|index| memory.upload_file(gpu, index)).collect();
        memory.start_history(gpu, plan, old);
        memory
    }

    /// Returns the buffer that it went to, unless that is the allocation's own.
    fn upload_file(&self, gpu: &Gpu, index: usize) -> Option<wgpu::Buffer> {
        let Allocation { file, life, storage, .. } = &self.allocations[index];
        let mut bytes = file.as_ref()?.bytes.to_vec();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        let source = (*life != Life::Constant)
            .then(|| gpu.buffer("file", storage.bytes(), BufferUsages::COPY_SRC));
        gpu.queue().write_buffer(source.as_ref().unwrap_or(self.buffer(index, 0)), 0, &bytes);
        source
    }

    fn start_history(&mut self, gpu: &Gpu, plan: &Plan, old: Option<(&Self, Parity)>) {
        let mut encoder = gpu.encoder("history");
        for (index, allocation) in self.allocations.iter().enumerate() {
            let Life::History { is_last_frame, twin, .. } = allocation.life else { continue };
            let last = if is_last_frame { index } else { twin };
            let restarts = plan.restarts.iter().any(|it| it.allocation == last && it.on_reload);
            let last = &self.allocations[last];
            let file = |it: &Allocation| it.file.as_ref().map(|file| file.fingerprint);
            let is_same = |other: &Allocation| {
                matches!(other.life, Life::History { is_last_frame: true, .. })
                    && (&other.holds, other.storage, file(other))
                        == (&last.holds, last.storage, file(last))
            };
            // The twin has the frame before the last, which drawing the last one again needs.
            let carried = old.and_then(|(old, parity)| {
                let parity = if is_last_frame { parity } else { 1 - parity };
                Some(old.object(old.allocations.iter().position(is_same)?, parity))
            });
            self.kept_history &= carried.is_some();
            match carried.filter(|_| !restarts) {
                Some(source) => {
                    self.cells(index).for_each(|cell| self.copy(&mut encoder, source, &cell, 0))
                }
                None => self.restart(&mut encoder, index, 0),
            }
        }
        gpu.queue().submit([encoder.finish()]);
    }

    /// Clears one of a history's twins.
    pub fn restart(&self, encoder: &mut wgpu::CommandEncoder, allocation: usize, parity: Parity) {
        if let Life::History { clear, .. } = self.allocations[allocation].life {
            self.cells(allocation).for_each(|cell| self.clear(encoder, clear, &cell, parity));
        }
    }

    fn cells(&self, allocation: usize) -> impl Iterator<Item = Region> + use<> {
        let (mips, layers) =
            self.allocations[allocation].texture().map_or((1, 1), |it| (it.mips, it.layers));
        (0..mips).flat_map(move |mip| {
            (0..layers).map(move |layer| Region {
                allocation,
                mips: mip..mip + 1,
                layers: layer..layer + 1,
            })
        })
    }

    /// How many ways round bind groups and attachments have to be made.
    pub fn parities(&self) -> usize {
        1 + usize::from(self.allocations.iter().any(Allocation::is_history))
    }

    fn object(&self, allocation: usize, parity: Parity) -> &Object {
        match self.allocations[allocation].life {
            Life::History { twin, .. } if parity == 1 => &self.objects[twin],
            _ => &self.objects[allocation],
        }
    }

    pub fn shape(&self, allocation: usize) -> &TextureShape {
        self.allocations[allocation].texture().expect("the compiler uses only targets as textures")
    }

    pub fn texture(&self, allocation: usize, parity: Parity) -> &wgpu::Texture {
        let Object::Texture(texture) = self.object(allocation, parity) else {
            unreachable!("the compiler uses only targets as textures")
        };
        texture
    }

    pub fn buffer(&self, allocation: usize, parity: Parity) -> &wgpu::Buffer {
        let Object::Buffer(buffer) = self.object(allocation, parity) else {
            unreachable!("the compiler uses no target as a buffer")
        };
        buffer
    }

    /// A view for one `usage`. An sRGB target is stored to through its twin format.
    pub fn view(
        &self,
        region: &Region,
        parity: Parity,
        dimension: Dimension,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let format = self.shape(region.allocation).format;
        let depth_only = format.has_stencil() && usage == TextureUsages::TEXTURE_BINDING;
        self.texture(region.allocation, parity).create_view(&wgpu::TextureViewDescriptor {
            label: None,
            format: (usage != TextureUsages::STORAGE_BINDING && !depth_only)
                .then(|| convert::format(format)),
            dimension: Some(convert::dimension(dimension)),
            usage: Some(usage),
            aspect: if depth_only {
                wgpu::TextureAspect::DepthOnly
            } else {
                wgpu::TextureAspect::All
            },
            base_mip_level: region.mips.start,
            mip_level_count: Some(region.mips.len() as u32),
            base_array_layer: region.layers.start,
            array_layer_count: Some(region.layers.len() as u32),
        })
    }

    /// A view of the layer of `region` that one element draws to.
    pub fn layer_view(
        &self,
        region: &Region,
        element: u32,
        parity: Parity,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let layer = region.layers.start + element;
        let dimension = if self.shape(region.allocation).depth.is_some() {
            Dimension::D3
        } else {
            Dimension::D2
        };
        self.view(&Region { layers: layer..layer + 1, ..region.clone() }, parity, dimension, usage)
    }

    pub fn transfer(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        transfer: &Transfer,
        parity: Parity,
    ) {
        match transfer.origin {
            Origin::Clear(value) => self.clear(encoder, value, &transfer.to, parity),
            Origin::Copy(source) => {
                self.copy(encoder, self.object(source, parity), &transfer.to, parity)
            }
        }
    }

    fn copy(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        source: &Object,
        cell: &Region,
        parity: Parity,
    ) {
        match source {
            Object::Buffer(source) => encoder.copy_buffer_to_buffer(
                source,
                0,
                self.buffer(cell.allocation, parity),
                0,
                None,
            ),
            Object::Texture(source) => {
                let origin = wgpu::Origin3d { x: 0, y: 0, z: cell.layers.start };
                let part = |texture| wgpu::TexelCopyTextureInfo {
                    texture,
                    mip_level: cell.mips.start,
                    origin,
                    aspect: wgpu::TextureAspect::All,
                };
                let [width, height, depth_or_array_layers] =
                    self.shape(cell.allocation).extent(cell.mips.start);
                let extent = wgpu::Extent3d { width, height, depth_or_array_layers };
                encoder.copy_texture_to_texture(
                    part(source),
                    part(self.texture(cell.allocation, parity)),
                    extent,
                );
            }
        }
    }

    fn clear(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        value: [f64; 4],
        cell: &Region,
        parity: Parity,
    ) {
        let Some(shape) = self.allocations[cell.allocation].texture() else {
            let buffer = self.buffer(cell.allocation, parity);
            return match &self.files[cell.allocation] {
                Some(file) => encoder.copy_buffer_to_buffer(file, 0, buffer, 0, None),
                None => encoder.clear_buffer(buffer, 0, None),
            };
        };
        let (view, load) = (
            &self.layer_view(cell, 0, parity, TextureUsages::RENDER_ATTACHMENT),
            Load::Clear(value),
        );
        for slice in 0..shape.extent(cell.mips.start)[2] {
            let (depth_slice, ops) =
                (shape.depth.map(|_| slice), convert::color_operations(load, true));
            let color = [Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice,
                resolve_target: None,
                ops,
            })];
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("clear"),
                color_attachments: if shape.format.is_depth() { &[] } else { &color },
                depth_stencil_attachment: shape
                    .format
                    .is_depth()
                    .then(|| convert::depth_attachment(view, shape, Some(load), true)),
                ..Default::default()
            });
        }
    }

    /// Hands wgpu a batch's transitions to sampling. It makes the others itself as the pass
    /// begins; announcing a write early would only add a barrier.
    pub fn transition(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        barriers: &[Barrier],
        parity: Parity,
    ) {
        let is_attached = |region: &Region| {
            barriers.iter().any(|other| {
                other.to == State::DepthRead && other.region.allocation == region.allocation
            })
        };
        let sampled = barriers
            .iter()
            .filter(|barrier| barrier.to == State::Sampled && !is_attached(&barrier.region));
        let textures = sampled.clone().map(|Barrier { region, .. }| wgpu::TextureTransition {
            texture: self.texture(region.allocation, parity),
            selector: Some(wgpu::wgt::TextureSelector {
                mips: region.mips.clone(),
                layers: region.layers.clone(),
            }),
            state: wgpu::TextureUses::RESOURCE,
        });
        // Announcing costs the host about as much as a pass does, and one alone is no batch.
        if sampled.count() > 1 {
            encoder.transition_resources(std::iter::empty(), textures);
        }
    }
}

fn create(gpu: &Gpu, allocation: &Allocation) -> Object {
    let label = allocation.holds.join(", ");
    let usages = allocation.states.iter().map(|state| match state {
        State::Sampled => (TextureUsages::TEXTURE_BINDING, BufferUsages::empty()),
        State::Uniform => (TextureUsages::empty(), BufferUsages::UNIFORM),
        State::Indirect => (TextureUsages::empty(), BufferUsages::INDIRECT),
        State::StorageRead | State::StorageWrite => {
            (TextureUsages::STORAGE_BINDING, BufferUsages::STORAGE)
        }
        State::ColorTarget | State::DepthRead | State::DepthWrite => {
            (TextureUsages::RENDER_ATTACHMENT, BufferUsages::empty())
        }
        State::CopySource => (TextureUsages::COPY_SRC, BufferUsages::COPY_SRC),
        State::CopyDestination => (TextureUsages::COPY_DST, BufferUsages::COPY_DST),
    });
    let (mut usage, buffer_usage): (Vec<_>, Vec<_>) = usages.unzip();
    let shape = match allocation.storage {
        Storage::Buffer { bytes } => {
            return Object::Buffer(gpu.buffer(&label, bytes, buffer_usage.into_iter().collect()));
        }
        Storage::Texture(shape) => shape,
    };
    usage.extend((shape.samples > 1).then_some(TextureUsages::RENDER_ATTACHMENT));
    let usage: TextureUsages = usage.into_iter().collect();
    let stored_as = shape
        .format
        .storage_twin()
        .filter(|_| usage.contains(TextureUsages::STORAGE_BINDING))
        .unwrap_or(shape.format);
    let viewed_as = [convert::format(shape.format)];
    Object::Texture(gpu.texture(&wgpu::TextureDescriptor {
        label: Some(&label),
        size: wgpu::Extent3d {
            width: shape.size[0],
            height: shape.size[1],
            depth_or_array_layers: shape.depth.unwrap_or(shape.layers),
        },
        mip_level_count: shape.mips,
        sample_count: shape.samples,
        dimension: if shape.depth.is_some() {
            wgpu::TextureDimension::D3
        } else {
            wgpu::TextureDimension::D2
        },
        format: convert::format(stored_as),
        usage,
        view_formats: if stored_as == shape.format { &[] } else { &viewed_as },
    }))
}
