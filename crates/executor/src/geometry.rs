//! Every mesh of a scene in one set of vertex and index buffers.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::offset_of,
    ops::Range,
    sync::{Arc, OnceLock},
};

use framewright_graph::{Plan, plan::VertexInput};
use framewright_model::{Attributes, Deformation, Mesh, Outside, SceneData};
use wgpu::{BufferUsages, VertexFormat, VertexStepMode};

use crate::{Gpu, deform::Deformer, triangle_order::TriangleOrders};

pub const POSITION_SLOT: u32 = 0;
pub const ATTRIBUTES_SLOT: u32 = 1;
pub const INSTANCE_SLOT: u32 = 2;
pub const PREVIOUS_POSITION_SLOT: u32 = 3;
pub const FIRST_CUSTOM_SLOT: u32 = 4;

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
        stream(12, VertexStepMode::Vertex),
    ];
    for (location, input) in inputs {
        let (slot, offset, format) = match input {
            VertexInput::Position => (POSITION_SLOT, 0, VertexFormat::Float32x3),
            VertexInput::PreviousPosition => (PREVIOUS_POSITION_SLOT, 0, VertexFormat::Float32x3),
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
    pub mesh: Arc<Mesh>,
    pub orders: OnceLock<Arc<TriangleOrders>>,
    outside: OnceLock<Outside>,
}

impl MeshRange {
    /// Only blended meshes are asked, so it is worked out on demand.
    pub fn outside(&self) -> Outside {
        *self.outside.get_or_init(|| self.mesh.outside())
    }
}

/// The meshes come first in each vertex buffer, then a posed copy for each deformation.
#[derive(Clone)]
pub struct Geometry {
    revisions: Vec<u64>,
    deformations: Vec<Deformation>,
    pub ranges: Vec<MeshRange>,
    pub posed_base_vertices: Vec<i32>,
    pub indices: wgpu::Buffer,
    pub positions: wgpu::Buffer,
    /// The same buffer as `positions` when nothing is deformed.
    pub previous_positions: wgpu::Buffer,
    pub attributes: wgpu::Buffer,
    /// Only those that a shader of the plan reads.
    pub custom: BTreeMap<String, wgpu::Buffer>,
    pub deformer: Option<Deformer>,
}

impl Geometry {
    pub fn new(gpu: &Gpu, plan: &Plan, scene: &SceneData, old: Option<&Self>) -> Self {
        let (meshes, deformations) = (&scene.meshes, &scene.poses.deformations);
        let programs = plan.passes.iter().flat_map(|pass| &pass.programs);
        let custom: BTreeSet<&String> =
            programs.flat_map(|program| custom_names(&program.vertex_inputs)).collect();
        let revisions: Vec<u64> = meshes.iter().map(|mesh| mesh.revision).collect();
        let is_same = |old: &&Self| {
            (&old.revisions, &old.deformations) == (&revisions, deformations)
                && old.custom.keys().eq(custom.iter().copied())
        };
        if let Some(old) = old.filter(is_same) {
            return old.clone();
        }
        let copies = deformations.iter().map(|deformation| &meshes[deformation.mesh as usize]);
        let (mut vertices, mut indices) = (0, 0);
        let mut base_vertex = |mesh: &Arc<Mesh>| {
            vertices += mesh.positions.len() as u64;
            (vertices - mesh.positions.len() as u64) as i32
        };
        let mut range = |mesh: &Arc<Mesh>| {
            let first = indices;
            indices += mesh.indices.len() as u32;
            let (base_vertex, outside) = (base_vertex(mesh), OnceLock::new());
            MeshRange {
                indices: first..indices,
                base_vertex,
                mesh: mesh.clone(),
                orders: OnceLock::new(),
                outside,
            }
        };
        let ranges = meshes.iter().map(&mut range).collect();
        let posed_base_vertices = copies.clone().map(&mut base_vertex).collect();
        let custom = custom.into_iter().map(|name| {
            let values = |mesh: &Arc<Mesh>| {
                mesh.custom
                    .get(name)
                    .cloned()
                    .unwrap_or_else(|| vec![[0.0; 4]; mesh.positions.len()])
            };
            let each: Vec<_> = meshes.iter().chain(copies.clone()).map(values).collect();
            (name.clone(), joined(gpu, name, BufferUsages::VERTEX, 0, each.iter()))
        });
        let is_posed = !deformations.is_empty();
        let usage = if is_posed {
            BufferUsages::VERTEX | BufferUsages::STORAGE
        } else {
            BufferUsages::VERTEX
        };
        let new_positions = || {
            joined(
                gpu,
                "positions",
                usage,
                12 * vertices,
                meshes.iter().map(|mesh| &mesh.positions),
            )
        };
        let positions = new_positions();
        let mut geometry = Self {
            revisions,
            deformations: deformations.clone(),
            ranges,
            posed_base_vertices,
            indices: joined(
                gpu,
                "indices",
                BufferUsages::INDEX,
                0,
                meshes.iter().map(|mesh| &mesh.indices),
            ),
            previous_positions: if is_posed { new_positions() } else { positions.clone() },
            positions,
            attributes: joined(
                gpu,
                "attributes",
                usage,
                size_of::<Attributes>() as u64 * vertices,
                meshes.iter().map(|mesh| &mesh.attributes),
            ),
            custom: custom.collect(),
            deformer: None,
        };
        geometry.deformer = is_posed.then(|| {
            Deformer::new(gpu, scene, &geometry, old.and_then(|old| old.deformer.as_ref()))
        });
        geometry
    }
}

/// A buffer of at least `least_bytes` that starts with `parts`, end to end.
pub fn joined<'a, T: bytemuck::Pod>(
    gpu: &Gpu,
    label: &str,
    usage: BufferUsages,
    least_bytes: u64,
    parts: impl Iterator<Item = &'a Vec<T>>,
) -> wgpu::Buffer {
    let bytes = parts.map(|part| bytemuck::cast_slice(part)).collect::<Vec<&[u8]>>().concat();
    let buffer = gpu.buffer(label, least_bytes.max(bytes.len() as u64), usage);
    gpu.queue().write_buffer(&buffer, 0, &bytes);
    buffer
}
