//! How vertex buffers feed a program's inputs.

use std::mem::offset_of;

use framewright_graph::plan::VertexInput;
use framewright_model::Attributes;
use wgpu::{VertexFormat, VertexStepMode};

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
