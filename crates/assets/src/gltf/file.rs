//! Opening a glTF file: its document, its buffers and the files that it names.

use std::{
    borrow::Cow,
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use base64::Engine;
use framewright_source::{Diagnostic, Expected, Files, display_path, tidy_path};
use framewright_threads::prelude::*;
use gltf::{
    Document, Glb,
    json::{
        self,
        validation::{self, Validate},
    },
};
use percent_encoding::percent_decode_str;

use super::{Outcome, buffers::Buffers, extensions, fault, mend::mend, texture_sources};

const GLB_HEADER_BYTES: u32 = 12;
const MOST_FAULTS_LISTED: usize = 5;
const BUFFER: Expected = Expected { what: "a buffer", extensions: &["bin", "glbin", "glbuf"] };

pub(super) struct GltfFile<'a> {
    pub document: Document,
    pub warnings: Vec<Diagnostic>,
    buffers: Buffers,
    pub path: &'a Path,
}

impl<'a> GltfFile<'a> {
    pub fn open(files: &'a Files, path: &'a Path) -> Outcome<Self> {
        let blob = files.bytes(path)?;
        let Glb { json, bin, .. } = split(&blob.bytes)?;
        let mut root = parse(&json)?;
        let warnings = extensions::check(&root)?;
        root.extensions_required.clear();
        let packed: Option<Arc<[u8]>> = bin.map(Arc::from);
        let load = |buffer: &json::Buffer| match (&buffer.uri, &packed) {
            // It stands in for compressed views, which are about to get buffers of their own.
            _ if is_fallback(buffer) => Ok(Arc::default()),
            (Some(uri), _) => fetch_buffer(files, path, uri).and_then(|it| whole(buffer, uri, it)),
            (None, Some(packed)) => Ok(packed.clone()),
            (None, None) => Ok(Arc::default()),
        };
        let contents: Vec<_> = root.buffers.par_iter().map(load).collect();
        let mut buffers = Buffers::new(contents.into_iter().collect::<Outcome<_>>()?);
        #[cfg(feature = "meshopt")]
        super::meshopt::unpack(&mut root, &mut buffers)?;
        #[cfg(feature = "draco")]
        super::draco::unpack(&mut root, &mut buffers)?;
        Ok(Self { document: validate(root)?, warnings, buffers, path })
    }

    pub fn view(&self, view: &gltf::buffer::View<'_>) -> Outcome<&[u8]> {
        self.buffers.slice(view.buffer().index(), view.offset(), view.length()).ok_or_else(|| {
            fault(format!("buffer view {} runs past the end of its buffer", view.index()))
        })
    }
}

fn fetch_buffer(files: &Files, from: &Path, uri: &str) -> Outcome<Arc<[u8]>> {
    match uri.starts_with("data:") {
        true => inline(uri).map(Arc::from),
        false => Ok(files.bytes(&find(files, from, uri, BUFFER)?)?.bytes),
    }
}

/// The bytes of a data URI.
pub(super) fn inline(uri: &str) -> Outcome<Vec<u8>> {
    let (_, text) = uri.split_once(";base64,").ok_or_else(|| fault("a data URI is not base64"))?;
    let bytes = base64::engine::general_purpose::STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    bytes.map_err(|why| fault(format!("in a data URI: {why}")))
}

fn find(files: &Files, from: &Path, uri: &str, expected: Expected) -> Outcome<PathBuf> {
    let name = percent_decode_str(uri).decode_utf8();
    let name = name.map_err(|_| fault(format!("the name `{uri}` is not UTF-8")))?;
    // Exporters forget to escape a name.
    let unescaped = |lost| files.companion(from, uri, expected).map_err(|_| lost);
    files.companion(from, &name, expected).or_else(unescaped)
}

/// Two images from folders that are not on this machine cannot both be one file beside the model.
pub(super) fn find_images<'a>(
    files: &Files,
    from: &Path,
    uris: impl Iterator<Item = &'a str>,
) -> Outcome<Vec<PathBuf>> {
    let spelling = |uri: &str| {
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        tidy_path(&from.with_file_name(name.to_lowercase()))
    };
    let (mut claims, mut paths) = (HashMap::new(), Vec::new());
    for uri in uris {
        let path = find(files, from, uri, Expected::IMAGE)?;
        if let Some(other) =
            claims.insert(path.clone(), uri).filter(|it| spelling(it) != spelling(uri))
        {
            let path = display_path(&path);
            return Err(fault(format!("cannot find both `{other}` and `{uri}`"))
                .hint(format!("only one of them can be `{path}`")));
        }
        paths.push(path);
    }
    Ok(paths)
}

/// Exporters may count up to three bytes of padding that they do not write.
fn whole(buffer: &json::Buffer, uri: &str, bytes: Arc<[u8]>) -> Outcome<Arc<[u8]>> {
    let (found, stated) = (bytes.len(), buffer.byte_length.0);
    if found.next_multiple_of(4) as u64 >= stated {
        return Ok(bytes);
    }
    let name = if uri.starts_with("data:") { "a data URI".to_owned() } else { format!("`{uri}`") };
    Err(fault(format!("{name} is cut off: it has {found} of {stated} bytes")))
}

fn is_fallback(buffer: &json::Buffer) -> bool {
    let meshopt = |name| buffer.extensions.as_ref()?.others.get(name);
    extensions::MESHOPT.into_iter().filter_map(meshopt).any(|json| json["fallback"] == true)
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

fn parse(text: &[u8]) -> Outcome<json::Root> {
    let refusal = |why: String| {
        fault(format!("it is not glTF 2.0: {why}"))
            .hint("a model is a .gltf or .glb file; Blender converts OBJ, FBX and others")
    };
    let mut root = serde_json::from_slice(text).map_err(|why| refusal(why.to_string()))?;
    texture_sources::choose(&mut root);
    mend(&mut root);
    serde_json::from_value(root).map_err(|why| {
        // Only the text knows on which line that is.
        let placed = serde_json::from_slice::<json::Root>(text).err().map(|it| it.to_string());
        let why = why.to_string();
        refusal(placed.filter(|placed| placed.starts_with(&why)).unwrap_or(why))
    })
}

fn validate(root: json::Root) -> Outcome<Document> {
    // The gltf crate's validation looks up the accessor of positions before it checks the index.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    if let Some(missing) = accessors.find(|index| index.value() >= root.accessors.len()) {
        return Err(fault(format!("a mesh uses accessor {missing}, which does not exist")));
    }
    let mut faults = Vec::new();
    root.validate(&root, json::Path::new, &mut |place, error| {
        let place = place().0;
        // An accessor without a view holds zeros, and bounds are worked out from the positions.
        let is_spare = place.ends_with(".min")
            || place.ends_with(".max")
            || (place.ends_with("].bufferView") || place.ends_with("].source"))
                && error == validation::Error::Missing;
        if !is_spare && faults.len() < MOST_FAULTS_LISTED {
            faults.push(format!("{place}: {}", error.to_string().to_lowercase()));
        }
    });
    match faults.is_empty() {
        true => Ok(Document::from_json_without_validation(root)),
        false => Err(fault(format!("it is not valid glTF: {}", faults.join("; ")))),
    }
}
