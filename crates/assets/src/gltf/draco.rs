//! Primitives that Draco compressed.

use std::collections::HashMap;

use bytemuck::cast_slice;
use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointAttribute};
use gltf::json::{
    Accessor, Index, Root,
    accessor::{ComponentType, GenericComponentType, Type},
    mesh::{Mode, Primitive},
    validation::Checked,
};
use serde::Deserialize;

use super::{Outcome, buffers::Buffers, extensions::DRACO, fault};
use crate::errors::without_panics;

const MOST_FACES: u64 = 1 << 25;
const MOST_BYTES: u64 = 1 << 30;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer_view: usize,
    /// Draco's id for each of glTF's attributes.
    attributes: HashMap<String, u32>,
}

/// Gives each compressed primitive new accessors, which hold its plain numbers.
pub(super) fn unpack(root: &mut Root, buffers: &mut Buffers) -> Outcome<()> {
    let mut meshes = std::mem::take(&mut root.meshes);
    for (index, mesh) in meshes.iter_mut().enumerate() {
        for primitive in &mut mesh.primitives {
            unpack_primitive(root, buffers, primitive).map_err(|why| {
                fault(format!("cannot decode the Draco data of mesh {index}: {why}"))
            })?;
        }
    }
    root.meshes = meshes;
    Ok(())
}

fn unpack_primitive(
    root: &mut Root,
    buffers: &mut Buffers,
    primitive: &mut Primitive,
) -> Result<(), String> {
    let json = primitive.extensions.as_ref().and_then(|all| all.others.get(DRACO));
    let Some(json) = json else { return Ok(()) };
    let packed = Packed::deserialize(json).map_err(|why| why.to_string())?;
    let data = root.buffer_views.get(packed.buffer_view).and_then(|view| buffers.view(view));
    let mesh = decode(data.ok_or("its buffer view is missing or cut short")?)?;
    for (semantic, index) in &mut primitive.attributes {
        let Checked::Valid(semantic) = semantic else { continue };
        let name = semantic.to_string();
        let Some(&id) = packed.attributes.get(&name) else { continue };
        let attribute =
            mesh.attribute_by_unique_id(id).ok_or_else(|| format!("it lacks {name}"))?;
        let Some(&Accessor { type_: Checked::Valid(shape), normalized, .. }) = root.get(*index)
        else {
            return Err(format!("{name} has no sound accessor"));
        };
        buffers.reserve(mesh.num_points(), shape.multiplicity() * size_of::<f32>())?;
        let mut values = attribute.read_f32s(mesh.num_points(), shape.multiplicity());
        if let Some(one) = largest_value(attribute).filter(|_| normalized) {
            values.iter_mut().for_each(|value| *value = (*value / one).max(-1.0));
        }
        *index = add_accessor(root, buffers, cast_slice(&values), ComponentType::F32, shape);
    }
    buffers.reserve(mesh.num_faces(), size_of::<[u32; 3]>())?;
    let indices: Vec<u32> = mesh.faces().iter().flatten().map(|point| point.0).collect();
    let indices =
        add_accessor(root, buffers, cast_slice(&indices), ComponentType::U32, Type::Scalar);
    (primitive.indices, primitive.mode) = (Some(indices), Checked::Valid(Mode::Triangles));
    Ok(())
}

fn decode(data: &[u8]) -> Result<Mesh, String> {
    let limits =
        DecodeLimits::default().with_max_faces(MOST_FACES).with_max_decoded_bytes(MOST_BYTES);
    without_panics(|| {
        let mut mesh = Mesh::new();
        let mut data = DecoderBuffer::new(data).with_limits(limits);
        MeshDecoder::new().decode(&mut data, &mut mesh).map_err(|why| why.to_string())?;
        Ok(mesh)
    })
}

/// The whole number that stands for 1, where an attribute is normalized.
fn largest_value(attribute: &PointAttribute) -> Option<f32> {
    match attribute.data_type() {
        DataType::Int8 => Some(i8::MAX.into()),
        DataType::Uint8 => Some(u8::MAX.into()),
        DataType::Int16 => Some(i16::MAX.into()),
        DataType::Uint16 => Some(u16::MAX.into()),
        _ => None,
    }
}

fn add_accessor(
    root: &mut Root,
    buffers: &mut Buffers,
    bytes: &[u8],
    kind: ComponentType,
    shape: Type,
) -> Index<Accessor> {
    let view = buffers.add(root, bytes);
    let accessor = Accessor {
        buffer_view: Some(root.push(view)),
        byte_offset: None,
        count: (bytes.len() / kind.size() / shape.multiplicity()).into(),
        component_type: Checked::Valid(GenericComponentType(kind)),
        type_: Checked::Valid(shape),
        normalized: false,
        min: None,
        max: None,
        sparse: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    };
    root.push(accessor)
}
