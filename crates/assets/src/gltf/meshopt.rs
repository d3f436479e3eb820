//! Buffer views that meshoptimizer compressed.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gltf::json::{Root, buffer::View};
use serde::Deserialize;

use super::{Outcome, buffers::Buffers, fault};

pub(super) const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// Points each compressed view at a new buffer of its plain bytes.
pub(super) fn unpack(root: &mut Root, buffers: &mut Buffers) -> Outcome<()> {
    for index in 0..root.buffer_views.len() {
        let View { extensions, byte_stride, .. } = &root.buffer_views[index];
        let json = EXTENSIONS.iter().find_map(|&name| extensions.as_ref()?.others.get(name));
        let (Some(json), byte_stride) = (json, *byte_stride) else { continue };
        let packed = Packed::deserialize(json).map_err(|why| why.to_string());
        let bytes = packed.and_then(|packed| packed.decode(buffers)).map_err(|why| {
            fault(format!("cannot decode the meshopt data of buffer view {index}: {why}"))
        })?;
        root.buffer_views[index] = View { byte_stride, ..buffers.add(root, &bytes) };
    }
    Ok(())
}

impl Packed {
    fn decode(&self, buffers: &mut Buffers) -> Result<Vec<u8>, String> {
        let (count, stride) = (self.count, self.byte_stride);
        buffers.reserve(count, stride)?;
        let data = buffers.slice(self.buffer, self.byte_offset, self.byte_length);
        let data = data.ok_or("it runs past the end of its buffer")?;
        // The C++ decoders abort on any other counts and strides.
        match (self.mode, stride, count % 3) {
            (Mode::Triangles, 2, 0) => bytes(meshopt::decode_index_buffer::<u16>(data, count)),
            (Mode::Triangles, 4, 0) => bytes(meshopt::decode_index_buffer::<u32>(data, count)),
            (Mode::Indices, 2, _) => bytes(meshopt::decode_index_sequence::<u16>(data, count)),
            (Mode::Indices, 4, _) => bytes(meshopt::decode_index_sequence::<u32>(data, count)),
            (Mode::Attributes, 4..=256, _) if stride.is_multiple_of(4) => {
                let mut words = VERTEX_DECODERS[stride / 4 - 1](data, count).ok_or(DAMAGED)?;
                self.unfilter(&mut words)?;
                Ok(cast_slice(&words).to_vec())
            }
            _ => Err(format!("its mode cannot hold {count} elements of {stride} bytes")),
        }
    }

    fn unfilter(&self, words: &mut [u32]) -> Result<(), String> {
        match (self.filter, self.byte_stride) {
            (Filter::None, _) => {}
            (Filter::Octahedral, 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(words)),
            (Filter::Octahedral, 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(words)),
            (Filter::Quaternion, 8) => meshopt::decode_filter_quat(cast_slice_mut(words)),
            (Filter::Exponential, _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(words)),
            (Filter::Color, 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(words)),
            (Filter::Color, 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(words)),
            (_, stride) => return Err(format!("its filter cannot take a stride of {stride}")),
        }
        Ok(())
    }
}

const DAMAGED: &str = "it is damaged";

fn bytes<T: Pod>(decoded: meshopt::Result<Vec<T>>) -> Result<Vec<u8>, String> {
    Ok(cast_slice(&decoded.map_err(|_| DAMAGED)?).to_vec())
}

/// The crate's safe decoder takes the stride from a type, so there is one for each stride.
#[derive(Clone)]
struct Vertex<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Default for Vertex<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

fn decode_vertices<const WORDS: usize>(data: &[u8], count: usize) -> Option<Vec<u32>> {
    let mut words = Vec::new();
    for vertex in &meshopt::decode_vertex_buffer::<Vertex<WORDS>>(data, count).ok()? {
        words.extend_from_slice(&vertex.0);
    }
    Some(words)
}

macro_rules! decoders {
    ($($words:literal)*) => { [$(decode_vertices::<$words>),*] };
}

type VertexDecoder = fn(&[u8], usize) -> Option<Vec<u32>>;

const VERTEX_DECODERS: [VertexDecoder; 64] = decoders!(
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
);
