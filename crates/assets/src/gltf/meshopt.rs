//! Buffer views that meshoptimizer compressed.

use gltf::json::{Root, buffer::View};
use meshoptimizer_rs::{Error, Workspace, codec};
use serde::Deserialize;

use super::{Outcome, buffers::Buffers, extensions::MESHOPT, fault};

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
        let json = MESHOPT.iter().find_map(|&name| extensions.as_ref()?.others.get(name));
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
        let (workspace, explain) = (&mut Workspace::default(), |why| self.explain(why));
        let decode = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer,
            Mode::Triangles => codec::decode_index_buffer,
            Mode::Indices => codec::decode_index_sequence,
        };
        let mut bytes = decode(count, stride, data, workspace).map_err(explain)?;
        let unfilter = match (self.mode, self.filter) {
            (Mode::Triangles | Mode::Indices, _) | (_, Filter::None) => return Ok(bytes),
            (_, Filter::Octahedral) => codec::decode_filter_oct,
            (_, Filter::Quaternion) => codec::decode_filter_quat,
            (_, Filter::Exponential) => codec::decode_filter_exp,
            (_, Filter::Color) => codec::decode_filter_color,
        };
        unfilter(&mut bytes, count, stride, workspace).map_err(explain)?;
        Ok(bytes)
    }

    fn explain(&self, why: Error) -> String {
        let Self { count, byte_stride, .. } = self;
        match why {
            Error::InvalidLayout | Error::InvalidTopology => {
                format!("its mode and filter cannot hold {count} elements of {byte_stride} bytes")
            }
            _ => "it is damaged".into(),
        }
    }
}
