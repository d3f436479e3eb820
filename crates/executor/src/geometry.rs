//! Every mesh of a scene in one set of vertex and index buffers.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::offset_of,
    ops::Range,
    sync::Arc,
};

use framewright_graph::{Plan, plan::VertexInput};
use framewright_model::{Attributes, Mesh};
use wgpu::{BufferUsages, VertexFormat, VertexStepMode};

use crate::Gpu;

pub const POSITION_SLOT: u32 = 0;
pub const ATTRIBUTES_SLOT: u32 = 1;
pub const INSTANCE_SLOT: u32 = 2;
pub const FIRST_CUSTOM_SLOT: u32 = 3;

/// A vertex buffer as one program reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stream {
    pub stride: u64,
    pub step: VertexStepMode,
    pub attributes: Vec<wgpu::VertexAttribute>,
}

/// The streams that feed a program, by slot. Each custom attribute has one, in order.
pub fn streams(inputs: &[(u32, VertexInput)]) -> Vec<Stream> {
    let stream =
        |stride: usize, step| Stream { stride: stride as u64, step, attributes: Vec::new() };
    let mut streams = vec![
        stream(12, VertexStepMode::Vertex),
        stream(size_of::<Attributes>(), VertexStepMode::Vertex),
        stream(4, VertexStepMode::Instance),
    ];
    for (location, input) in inputs {
        let (slot, offset, format) = match input {
            VertexInput::Position => (POSITION_SLOT, 0, VertexFormat::Float32x3),
            VertexInput::Normal => {
                (ATTRIBUTES_SLOT, offset_of!(Attributes, normal), VertexFormat::Float32x3)
            }
            VertexInput::Tangent => {
                (ATTRIBUTES_SLOT, offset_of!(Attributes, tangent), VertexFormat::Float32x4)
            }
            VertexInput::Uv => {
                (ATTRIBUTES_SLOT, offset_of!(Attributes, uv), VertexFormat::Float32x2)
            }
            VertexInput::SecondUv => {
                (ATTRIBUTES_SLOT, offset_of!(Attributes, second_uv), VertexFormat::Float32x2)
            }
            VertexInput::Color => {
                (ATTRIBUTES_SLOT, offset_of!(Attributes, color), VertexFormat::Float32x4)
            }
            VertexInput::Object => (INSTANCE_SLOT, 0, VertexFormat::Uint32),
            VertexInput::Custom(_) => {
                streams.push(stream(16, VertexStepMode::Vertex));
                (streams.len() as u32 - 1, 0, VertexFormat::Float32x4)
            }
        };
        streams[slot as usize].attributes.push(wgpu::VertexAttribute {
            format,
            offset: offset as u64,
            shader_location: *location,
        });
    }
    streams
}

pub fn custom_names(inputs: &[(u32, VertexInput)]) -> impl Iterator<Item = &String> {
    inputs.iter().filter_map(
        |(_, input)| if let VertexInput::Custom(name) = input { Some(name) } else { None },
    )
}

#[derive(Clone)]
pub struct MeshRange {
    pub indices: Range<u32>,
    pub base_vertex: i32,
}

#[derive(Clone)]
pub struct Geometry {
    revisions: Vec<u64>,
    pub ranges: Vec<MeshRange>,
    pub indices: wgpu::Buffer,
    pub positions: wgpu::Buffer,
    pub attributes: wgpu::Buffer,
    /// Only those that a shader of the plan reads.
    pub custom: BTreeMap<String, wgpu::Buffer>,
}

impl Geometry {
    pub fn new(gpu: &Gpu, plan: &Plan, meshes: &[Arc<Mesh>], old: Option<&Self>) -> Self {
        let programs = plan.passes.iter().flat_map(|pass| &pass.programs);
        let custom: BTreeSet<&String> =
            programs.flat_map(|program| custom_names(&program.vertex_inputs)).collect();
        let revisions: Vec<u64> = meshes.iter().map(|mesh| mesh.revision).collect();
        if let Some(old) = old.filter(|old| {
            old.revisions == revisions && old.custom.keys().eq(custom.iter().copied())
        }) {
            return old.clone();
        }
        let (mut vertices, mut indices) = (0, 0);
        let mut range = |mesh: &Arc<Mesh>| {
            let range = MeshRange {
                indices: indices..indices + mesh.indices.len() as u32,
                base_vertex: vertices,
            };
            (vertices, indices) = (vertices + mesh.positions.len() as i32, range.indices.end);
            range
        };
        let ranges = meshes.iter().map(&mut range).collect();
        let custom = custom.into_iter().map(|name| {
            let values = |mesh: &Arc<Mesh>| {
                mesh.custom
                    .get(name)
                    .cloned()
                    .unwrap_or_else(|| vec![[0.0; 4]; mesh.positions.len()])
            };
            let each: Vec<_> = meshes.iter().map(values).collect();
            (name.clone(), joined(gpu, name, BufferUsages::VERTEX, each.iter()))
        });
        Self {
            revisions,
            ranges,
            indices: joined(
                gpu,
                "indices",
                BufferUsages::INDEX,
                meshes.iter().map(|mesh| &mesh.indices),
            ),
            positions: joined(
                gpu,
                "positions",
                BufferUsages::VERTEX,
                meshes.iter().map(|mesh| &mesh.positions),
            ),
            attributes: joined(
                gpu,
                "attributes",
                BufferUsages::VERTEX,
                meshes.iter().map(|mesh| &mesh.attributes),
            ),
            custom: custom.collect(),
        }
    }
}

fn joined<'a, T: bytemuck::Pod>(
    gpu: &Gpu,
    label: &str,
    usage: BufferUsages,
    parts: impl Iterator<Item = &'a Vec<T>>,
) -> wgpu::Buffer {
    let bytes = parts.map(|part| bytemuck::cast_slice(part)).collect::<Vec<&[u8]>>().concat();
    let buffer = gpu.buffer(label, bytes.len() as u64, usage);
    gpu.queue().write_buffer(&buffer, 0, &bytes);
    buffer
}
