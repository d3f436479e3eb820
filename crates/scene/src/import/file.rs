//! Opening a glTF file: its document, its buffers and the files that it names.

use std::{borrow::Cow, path::Path, sync::Arc};

use base64::Engine;
use framewright_source::{Diagnostic, Files, Folder};
use gltf::{Document, Glb, json};
use percent_encoding::percent_decode_str;
use rayon::prelude::*;

use super::{Outcome, fault};

pub(super) const EXTENSIONS: [&str; 5] = [
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
const GLB_HEADER_BYTES: u32 = 12;

pub(super) struct GltfFile<'a> {
    pub document: Document,
    buffers: Vec<Arc<[u8]>>,
    files: &'a Files,
    path: &'a Path,
}

impl<'a> GltfFile<'a> {
    pub fn open(files: &'a Files, path: &'a Path) -> Outcome<Self> {
        let blob = files.bytes(path)?;
        let Glb { json, bin, .. } = split(&blob.bytes)?;
        let document = parse(&json)?;
        let mut file = Self { document, buffers: Vec::new(), files, path };
        let packed: Option<Arc<[u8]>> = bin.map(Arc::from);
        let load = |buffer: &json::Buffer| match (&buffer.uri, &packed) {
            (Some(uri), _) => file.fetch(uri),
            (None, Some(packed)) => Ok(packed.clone()),
            (None, None) => Err(fault("a buffer has no `uri`")),
        };
        let buffers: Vec<_> = file.document.as_json().buffers.par_iter().map(load).collect();
        file.buffers = buffers.into_iter().collect::<Outcome<_>>()?;
        Ok(file)
    }

    /// The bytes of a data URI, or of a file beside this one.
    pub fn fetch(&self, uri: &str) -> Outcome<Arc<[u8]>> {
        if let Some(inline) = uri.strip_prefix("data:") {
            let (_, text) =
                inline.split_once(";base64,").ok_or_else(|| fault("a data URI is not base64"))?;
            let bytes = base64::engine::general_purpose::STANDARD.decode(text);
            return bytes.map(Arc::from).map_err(|why| fault(format!("in a data URI: {why}")));
        }
        let name = percent_decode_str(uri).decode_utf8();
        let name = name.map_err(|_| fault(format!("the name `{uri}` is not UTF-8")))?;
        let path = self.files.resolve(&name, Some(self.path), Folder::Scenes)?;
        Ok(self.files.bytes(&path)?.bytes)
    }

    pub fn view(&self, view: &gltf::buffer::View<'_>) -> Outcome<&[u8]> {
        let from_start = self.buffers[view.buffer().index()].get(view.offset()..);
        from_start.and_then(|bytes| bytes.get(..view.length())).ok_or_else(|| {
            fault(format!("buffer view {} runs past the end of its buffer", view.index()))
        })
    }
}

/// A `.gltf` file is taken as a `.glb` file's JSON chunk.
fn split(bytes: &[u8]) -> Outcome<Glb<'_>> {
    if !bytes.starts_with(b"glTF") {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = Cow::from(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
        return Ok(Glb { header, json, bin: None });
    }
    // The gltf crate subtracts the header from the stated length without looking.
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    if length.is_none_or(|length| length < GLB_HEADER_BYTES) {
        return Err(fault("it is shorter than a GLB header"));
    }
    Glb::from_slice(bytes).map_err(|why| fault(why.to_string()))
}

fn parse(text: &[u8]) -> Outcome<Document> {
    let mut root: json::Root =
        serde_json::from_slice(text).map_err(|why| fault(format!("it is not glTF 2.0: {why}")))?;
    let required = std::mem::take(&mut root.extensions_required);
    let lacking: Vec<_> =
        required.into_iter().filter(|name| !EXTENSIONS.contains(&name.as_str())).collect();
    if !lacking.is_empty() {
        return Err(Diagnostic::error(format!("it requires `{}`", lacking.join("`, `")))
            .hint(format!("export it with no extensions but {}", EXTENSIONS.join(", "))));
    }
    // The gltf crate's validation looks up the accessor of positions before it checks the index.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    if let Some(missing) = accessors.find(|index| index.value() >= root.accessors.len()) {
        return Err(fault(format!("a mesh uses accessor {missing}, which does not exist")));
    }
    Document::from_json(root).map_err(|why| fault(why.to_string()))
}
