//! All that goes into one GPU pipeline, as a key to cache it by.

use std::borrow::Cow;

use framewright_graph::{
    Plan,
    plan::{Command, Pass, Program},
    syntax::Cull,
};
use framewright_model::{CameraKeys, DrawState, SceneProfile, Topology, ViewKind};
use framewright_shader::{Linked, without_invariance};

use super::{Pipeline, layout};
use crate::{Gpu, convert, geometry};

/// The part of a render pipeline that varies within a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raster {
    cull: Cull,
    clockwise: bool,
    topology: Topology,
}

impl Raster {
    /// `state` is an object's, or `None` for vertices that a shader makes.
    pub fn of(pass: &Pass, state: Option<DrawState>, view_is_mirrored: bool) -> Self {
        let Some(state) = state else {
            // The screen's triangle winds clockwise.
            let clockwise = view_is_mirrored || matches!(pass.command, Command::Screen { .. });
            return Self {
                cull: pass.cull.unwrap_or(Cull::None),
                clockwise,
                topology: pass.topology,
            };
        };
        let cull = pass.cull.unwrap_or(if state.double_sided { Cull::None } else { Cull::Back });
        Self {
            cull,
            clockwise: state.mirrored != view_is_mirrored,
            topology: state.topology.max(pass.topology),
        }
    }

    /// If it draws both sides of triangles: one for their back faces, and one for their front.
    pub fn by_side(self) -> Option<[Self; 2]> {
        (self.cull == Cull::None && self.topology == Topology::Triangles)
            .then(|| [Cull::Front, Cull::Back].map(|cull| Self { cull, ..self }))
    }

    pub(super) fn needed(
        plan: &Plan,
        pass: &Pass,
        program: &Program,
        scene: &SceneProfile,
    ) -> Vec<Self> {
        let is_mirrored = matches!(plan.views[pass.view].kind, ViewKind::Cube { .. });
        let may_be_either = matches!(plan.views[pass.view].kind, ViewKind::Lights { .. })
            || plan.views[pass.view].camera_keys().is_some_and(CameraKeys::may_reverse_winding);
        let states: Vec<Option<DrawState>> = match pass.command {
            Command::Objects(_) => scene
                .states
                .iter()
                .filter(|state| Some(state.class) == program.class)
                .map(|state| Some(*state))
                .collect(),
            _ => vec![None],
        };
        let mirrorings =
            [false, true].into_iter().filter(|mirrored| may_be_either || *mirrored == is_mirrored);
        let whole = mirrorings
            .flat_map(|mirrored| states.iter().map(move |state| Self::of(pass, *state, mirrored)));
        let sides = |raster: Self| raster.by_side().filter(|_| program.is_see_through);
        whole.flat_map(|raster| sides(raster).into_iter().flatten().chain([raster])).collect()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    shader: u64,
    groups: layout::Groups,
    /// `None` for a compute pipeline.
    render: Option<Render>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Render {
    streams: Vec<geometry::Stream>,
    primitive: wgpu::PrimitiveState,
    depth_stencil: Option<wgpu::DepthStencilState>,
    targets: Vec<Option<wgpu::ColorTargetState>>,
    samples: u32,
    together: u32,
}

impl PipelineKey {
    pub fn new(
        plan: &Plan,
        pass: &Pass,
        program: &Program,
        shader: u64,
        groups: layout::Groups,
        raster: Raster,
    ) -> Self {
        let attachments = &pass.attachments;
        let format = |access| plan.format_of(pass, access);
        let targets = attachments.colors.iter().map(|color| {
            let format = convert::format(format(color.access)?);
            Some(wgpu::ColorTargetState {
                format,
                blend: color.blend.map(convert::blend),
                write_mask: wgpu::ColorWrites::ALL,
            })
        });
        let primitive = wgpu::PrimitiveState {
            topology: convert::topology(raster.topology),
            front_face: if raster.clockwise { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: match raster.cull {
                Cull::Back => Some(wgpu::Face::Back),
                Cull::Front => Some(wgpu::Face::Front),
                Cull::None => None,
            },
            unclipped_depth: attachments.depth.is_some_and(|(_, state)| state.clamp),
            ..Default::default()
        };
        let render = (!pass.command.is_compute()).then(|| Render {
            streams: geometry::streams(&program.vertex_inputs),
            primitive,
            depth_stencil: attachments.depth.and_then(|(access, state)| {
                Some(convert::depth_stencil(format(access)?, &state, raster.topology))
            }),
            targets: targets.collect(),
            samples: attachments.samples,
            together: pass.together,
        });
        Self { shader, groups, render }
    }

    pub fn make(&self, gpu: &Gpu, name: &str, linked: &Linked) -> Pipeline {
        gpu.created().pipelines += 1;
        let (device, label) = (gpu.device(), Some(name));
        let create = |module| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
        };
        let on_directx = device.adapter_info().backend == wgpu::Backend::Dx12;
        let relaxed = || create(without_invariance(&linked.module));
        let module = &if on_directx && linked.vertex.is_none() {
            relaxed()
        } else {
            create(linked.module.clone())
        };
        let groups = layout::create(gpu, &self.groups);
        let bind_group_layouts: &Vec<_> = &groups.iter().map(Some).collect();
        let layout = &device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            immediate_size: 0,
        });
        let Some(render) = &self.render else {
            return Pipeline::Compute(device.create_compute_pipeline(
                &wgpu::ComputePipelineDescriptor {
                    label,
                    layout: Some(layout),
                    module,
                    entry_point: linked.compute.as_deref(),
                    compilation_options: Default::default(),
                    cache: None,
                },
            ));
        };
        let buffers = render.streams.iter().map(|stream| {
            let layout = wgpu::VertexBufferLayout {
                array_stride: stream.stride,
                step_mode: stream.step,
                attributes: &stream.attributes,
            };
            (!stream.attributes.is_empty()).then_some(layout)
        });
        let buffers: &Vec<_> = &buffers.collect();
        let for_fragment = (on_directx && linked.fragment.is_some()).then(relaxed);
        let fragment = linked.fragment.as_deref().map(|entry| wgpu::FragmentState {
            module: for_fragment.as_ref().unwrap_or(module),
            entry_point: Some(entry),
            compilation_options: Default::default(),
            targets: &render.targets,
        });
        Pipeline::Render(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: linked.vertex.as_deref(),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: render.primitive,
            depth_stencil: render.depth_stencil.clone(),
            multisample: wgpu::MultisampleState { count: render.samples, ..Default::default() },
            fragment,
            multiview_mask: convert::view_mask(render.together),
            cache: None,
        }))
    }
}
