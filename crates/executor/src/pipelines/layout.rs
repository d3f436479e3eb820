//! Bind group layouts.

use framewright_graph::plan::{Binding, Program, Source};
use framewright_model::{Dimension, ProgramForm, Scalar, Stage, Texel, VariableKind};
use framewright_shader::{CLIP_PLANE_BINDING, SCREEN_OUTPUT_BINDING, SCREEN_SIZE_BINDING};
use wgpu::{
    BindGroupLayoutEntry, BindingType, BufferBindingType, SamplerBindingType, ShaderStages,
    StorageTextureAccess, TextureSampleType,
};

use crate::{Gpu, convert};

pub type Groups = Vec<Vec<BindGroupLayoutEntry>>;

pub fn groups(program: &Program) -> Groups {
    let entry =
        |binding, visibility, ty| BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let mut groups = vec![Vec::new()];
    for binding in &program.bindings {
        let stages = binding.stages.iter().map(|stage| match stage {
            Stage::Vertex => ShaderStages::VERTEX,
            Stage::Fragment => ShaderStages::FRAGMENT,
            Stage::Compute => ShaderStages::COMPUTE,
        });
        groups.resize(groups.len().max(binding.group as usize + 1), Vec::new());
        groups[binding.group as usize].push(entry(
            binding.number,
            stages.collect(),
            binding_type(binding),
        ));
    }
    match &program.form {
        ProgramForm::ScreenFragment { .. } => groups[0].push(entry(
            SCREEN_SIZE_BINDING,
            ShaderStages::FRAGMENT,
            buffer(BufferBindingType::Uniform),
        )),
        ProgramForm::ScreenCompute { outputs, .. } => {
            groups[0].push(entry(
                SCREEN_SIZE_BINDING,
                ShaderStages::COMPUTE,
                buffer(BufferBindingType::Uniform),
            ));
            for (number, format) in (SCREEN_OUTPUT_BINDING..).zip(outputs) {
                let (format, view_dimension) = (
                    convert::format(format.storage_twin().unwrap_or(*format)),
                    convert::dimension(Dimension::D2),
                );
                let storage = BindingType::StorageTexture {
                    access: StorageTextureAccess::WriteOnly,
                    format,
                    view_dimension,
                };
                groups[0].push(entry(number, ShaderStages::COMPUTE, storage));
            }
        }
        ProgramForm::Raster { clips: true, .. } => {
            groups[0].push(entry(
                CLIP_PLANE_BINDING,
                ShaderStages::FRAGMENT,
                buffer(BufferBindingType::Uniform),
            ));
        }
        ProgramForm::Raster { .. } | ProgramForm::Compute { .. } => {}
    }
    groups
}

/// wgpu treats layouts with equal entries as one, so these suit a pipeline made earlier.
pub fn create(gpu: &Gpu, groups: &Groups) -> Vec<wgpu::BindGroupLayout> {
    groups
        .iter()
        .map(|entries| {
            gpu.device()
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        })
        .collect()
}

fn buffer(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn binding_type(binding: &Binding) -> BindingType {
    match binding.kind {
        VariableKind::Uniform(_) => BindingType::Buffer {
            ty: BufferBindingType::Uniform,
            has_dynamic_offset: binding.source == Source::MaterialBatch,
            min_binding_size: None,
        },
        VariableKind::Storage { writable, .. } => {
            buffer(BufferBindingType::Storage { read_only: !writable })
        }
        VariableKind::Texture { dimension, texel, multisampled } => {
            let sample_type = match texel {
                Texel::Depth => TextureSampleType::Depth,
                Texel::Color(Scalar::Float) => {
                    TextureSampleType::Float { filterable: binding.filterable }
                }
                Texel::Color(Scalar::Sint) => TextureSampleType::Sint,
                Texel::Color(Scalar::Uint) => TextureSampleType::Uint,
            };
            BindingType::Texture {
                sample_type,
                view_dimension: convert::dimension(dimension),
                multisampled,
            }
        }
        VariableKind::StorageTexture { dimension, format, reads, writes } => {
            let access = match (reads, writes) {
                (true, true) => StorageTextureAccess::ReadWrite,
                (true, false) => StorageTextureAccess::ReadOnly,
                (false, _) => StorageTextureAccess::WriteOnly,
            };
            BindingType::StorageTexture {
                access,
                format: convert::format(format),
                view_dimension: convert::dimension(dimension),
            }
        }
        VariableKind::Sampler { comparison } => BindingType::Sampler(match &binding.source {
            _ if comparison => SamplerBindingType::Comparison,
            Source::Sampler(sampler) if !sampler.filters() => SamplerBindingType::NonFiltering,
            _ => SamplerBindingType::Filtering,
        }),
    }
}
