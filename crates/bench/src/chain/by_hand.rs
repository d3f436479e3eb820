//! The chain on plain wgpu: two textures, and everything made beforehand.

use std::collections::VecDeque;

use framewright_engine::{Gpu, ScreenMode, wgpu};

use super::PASSES;
use crate::{Result, timing::Frames};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// For the first pass, and for the others.
enum Pipelines {
    Fragment([wgpu::RenderPipeline; 2]),
    Compute([wgpu::ComputePipeline; 2]),
}

pub struct ByHand {
    gpu: Gpu,
    size: [u32; 2],
    pipelines: Pipelines,
    views: [wgpu::TextureView; 2],
    /// For the first pass, and then for each pass that writes one of the two views.
    groups: [wgpu::BindGroup; 3],
    in_flight: VecDeque<wgpu::SubmissionIndex>,
}

impl ByHand {
    pub fn new(gpu: &Gpu, size: [u32; 2], mode: ScreenMode) -> Self {
        let device = gpu.device();
        let text = concat!(include_str!("chain.wgsl"), include_str!("by_hand.wgsl"));
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(text.into()),
        });
        let (pipelines, usage) = match mode {
            ScreenMode::Fragment => (
                Pipelines::Fragment(["start", "next"].map(|entry| raster(device, module, entry))),
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            ),
            ScreenMode::Compute => (
                Pipelines::Compute(
                    ["compute_start", "compute_next"].map(|entry| compute(device, module, entry)),
                ),
                wgpu::TextureUsages::STORAGE_BINDING,
            ),
        };
        let views = [(); 2].map(|()| target(device, size, usage));
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let groups = [(0, 0), (1, 0), (1, 1)].map(|(pipeline, written): (usize, usize)| {
            let source = wgpu::BindingResource::TextureView(&views[1 - written]);
            let read = [(0, source), (1, wgpu::BindingResource::Sampler(&sampler))];
            let result = [(2, wgpu::BindingResource::TextureView(&views[written]))];
            let (layout, resources) = match (&pipelines, pipeline) {
                // The first fragment shader binds nothing, so its group is never used.
                (Pipelines::Fragment([_, next]), _) => {
                    (next.get_bind_group_layout(0), read.to_vec())
                }
                (Pipelines::Compute([start, _]), 0) => {
                    (start.get_bind_group_layout(0), result.to_vec())
                }
                (Pipelines::Compute([_, next]), _) => {
                    (next.get_bind_group_layout(0), [&read[..], &result].concat())
                }
            };
            let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
            let entries: Vec<_> = resources.into_iter().map(entry).collect();
            let descriptor =
                wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
            device.create_bind_group(&descriptor)
        });
        Self { gpu: gpu.clone(), size, pipelines, views, groups, in_flight: VecDeque::new() }
    }

    fn draw(&self, encoder: &mut wgpu::CommandEncoder, pipelines: &[wgpu::RenderPipeline; 2]) {
        for index in 0..PASSES {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &self.views[index % 2],
                    depth_slice: None,
                    resolve_target: None,
                    // As the graph does on a desktop card, where a clear is not free.
                    ops: wgpu::Operations { load: wgpu::LoadOp::Load, ..Default::default() },
                })],
                ..Default::default()
            });
            pass.set_pipeline(&pipelines[index.min(1)]);
            if index > 0 {
                pass.set_bind_group(0, &self.groups[1 + index % 2], &[]);
            }
            pass.draw(0..3, 0..1);
        }
    }

    fn dispatch(&self, encoder: &mut wgpu::CommandEncoder, pipelines: &[wgpu::ComputePipeline; 2]) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for index in 0..PASSES {
            pass.set_pipeline(&pipelines[index.min(1)]);
            pass.set_bind_group(0, &self.groups[if index == 0 { 0 } else { 1 + index % 2 }], &[]);
            pass.dispatch_workgroups(self.size[0].div_ceil(8), self.size[1].div_ceil(8), 1);
        }
    }
}

impl Frames for ByHand {
    fn submit(&mut self, _: f64) -> Result<()> {
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        match &self.pipelines {
            Pipelines::Fragment(pipelines) => self.draw(&mut encoder, pipelines),
            Pipelines::Compute(pipelines) => self.dispatch(&mut encoder, pipelines),
        }
        self.in_flight.push_front(self.gpu.queue().submit([encoder.finish()]));
        Ok(())
    }

    fn throttle(&mut self) {
        if self.in_flight.len() > 2 {
            let submission_index = self.in_flight.pop_back();
            _ = self.gpu.device().poll(wgpu::PollType::Wait { submission_index, timeout: None });
        }
    }
}

fn target(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

fn raster(device: &wgpu::Device, module: &wgpu::ShaderModule, entry: &str) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("cover"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn compute(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    entry: &str,
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module,
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    })
}
