//! Sizing buffers from the types that shaders give them.

use framewright_model::{Capacities, DataType, DeviceProfile, Layout, Rows};
use framewright_source::{Diagnostic, Diagnostics, Span};

use super::bind::Bound;
use crate::{
    Graph,
    graph::{Resource, ResourceKind},
    plan::{Command, Granularity, ObjectDraw, Storage},
};

/// Enough for the arguments of any indirect command.
const INDIRECT_BYTES: u64 = 16;

/// A shader variable that is wired to a buffer.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub resource: usize,
    pub layout: Layout,
    pub data_type: Option<DataType>,
    pub place: Span,
}

/// What each resource takes.
pub fn storage(
    graph: &Graph,
    passes: &[Bound],
    device: &DeviceProfile,
) -> Result<Vec<Storage>, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let mut declarations = vec![Vec::new(); graph.resources.len()];
    for declaration in passes.iter().flat_map(|pass| &pass.buffer_types) {
        declarations[declaration.resource].push(declaration);
    }
    let sized = graph.resources.iter().zip(&declarations).map(|(resource, declarations)| {
        match resource.kind {
            ResourceKind::Target { shape, .. } => Storage::Texture(shape),
            ResourceKind::Buffer { count, .. } => Storage::Buffer {
                bytes: diagnostics.ok(bytes(resource, count, declarations, device)).unwrap_or(0),
            },
        }
    });
    let sized = sized.collect();
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(sized) }
}

fn bytes(
    buffer: &Resource,
    count: Option<u32>,
    declarations: &[&Declaration],
    device: &DeviceProfile,
) -> Result<u64, Diagnostic> {
    let name = &buffer.name;
    let mut arrays =
        declarations.iter().filter(|declaration| declaration.layout.rows == Rows::Runtime);
    let first = arrays.next();
    let measures =
        |declaration: &Declaration| (declaration.layout.header_bytes, declaration.layout.stride);
    if let Some((first, other)) = first
        .and_then(|first| Some((first, arrays.find(|other| measures(other) != measures(first))?)))
    {
        let describe = |declaration| {
            format!(
                "elements of {1} bytes, from byte {0}",
                measures(declaration).0,
                measures(declaration).1
            )
        };
        return Err(Diagnostic::error(format!(
            "shaders disagree about the type of the buffer `{name}`"
        ))
        .at(&buffer.span)
        .label(&first.place, describe(first))
        .label(&other.place, describe(other))
        .hint("declare the type in one module, and import it in both"));
    }
    let count = match (count, first.filter(|_| buffer.file().is_some())) {
        (None, Some(array)) => Some(rows_in_file(buffer, array)?),
        _ => count,
    };
    let mut bytes = match (first, count) {
        (Some(_), _) => 0,
        // With no shader to say otherwise, it holds words.
        (None, Some(words)) if declarations.is_empty() => INDIRECT_BYTES.max(4 * u64::from(words)),
        _ => INDIRECT_BYTES,
    };
    for Declaration { layout, place, .. } in declarations {
        if layout.rows == Rows::Runtime && count.is_none() {
            return Err(Diagnostic::error(format!("the buffer `{name}` needs a `count`"))
                .at(&buffer.span)
                .label(place, "the length of this array"));
        }
        bytes = bytes.max(layout.bytes(count.unwrap_or(0)));
        if layout.header_bytes > 0 {
            // A struct is padded to its alignment, even with one element in its array.
            bytes = bytes.max(layout.bytes(1).next_multiple_of(16));
        }
    }
    if let Some(file) = buffer.file() {
        let length = file.bytes.len() as u64;
        if declarations.is_empty() {
            bytes = bytes.max(length);
        } else if length > bytes {
            let message = format!(
                "this file has {length} bytes, and the buffer `{name}` has room for {bytes}"
            );
            return Err(Diagnostic::error(message)
                .at(&file.span)
                .label(&declarations[0].place, "its type"));
        }
    }
    // Copies go by words, and an array of half floats may end within one.
    let bytes = bytes.next_multiple_of(4);
    if bytes > device.max_storage_bytes {
        let message = format!(
            "the buffer `{name}` takes {bytes} bytes, and the limit is {}",
            device.max_storage_bytes
        );
        return Err(Diagnostic::error(message).at(&buffer.span));
    }
    Ok(bytes)
}

/// How many elements of a runtime-sized array a buffer's file holds.
pub fn rows_in_file(buffer: &Resource, array: &Declaration) -> Result<u32, Diagnostic> {
    let Some(file) = buffer.file().filter(|_| array.layout.rows == Rows::Runtime) else {
        return Ok(1);
    };
    let (length, Layout { header_bytes, stride, .. }) = (file.bytes.len() as u64, &array.layout);
    let elements = length.saturating_sub(u64::from(*header_bytes));
    if elements > 0 && elements.is_multiple_of(u64::from(*stride)) {
        return Ok(u32::try_from(elements / u64::from(*stride)).unwrap_or(u32::MAX));
    }
    Err(Diagnostic::error(format!("this file's {length} bytes are no whole number of elements"))
        .at(&file.span)
        .label(&array.place, format!("elements of {stride} bytes, from byte {header_bytes}"))
        .hint("lay the file out as WGSL does, where a vec3 in an array takes 16 bytes"))
}

/// The type of a buffer, as the shader that says most about it has it.
pub fn data_type(passes: &[Bound], resource: usize) -> Option<DataType> {
    let all =
        passes.iter().flat_map(|pass| &pass.buffer_types).filter(|it| it.resource == resource);
    let extent = |it: &&Declaration| {
        (it.layout.rows == Rows::Runtime, it.layout.bytes(1), it.layout.members.len())
    };
    all.rev().max_by_key(extent)?.data_type.clone()
}

/// Refuses indirect arguments, or the flags of what is chosen, in a buffer too short to hold them.
pub fn check_arguments(
    graph: &Graph,
    passes: &[Bound],
    storage: &[Storage],
    room: &Capacities,
) -> Result<(), Diagnostic> {
    for (pass, bound) in graph.passes.iter().zip(passes) {
        let arguments = "these indirect arguments";
        let (access, needed, what, count) = match bound.command {
            Command::DrawIndirect { access } => (access, INDIRECT_BYTES, arguments, None),
            Command::DispatchIndirect { access } if pass.has_materials() => (
                access,
                INDIRECT_BYTES * u64::from(room.materials),
                arguments,
                Some("a `vec4<u32>` for each of `scene.materials`"),
            ),
            Command::DispatchIndirect { access } => (access, 12, arguments, None),
            Command::Objects(ObjectDraw { chosen: Some((access, granularity)), .. }) => {
                let (flags, count) = match granularity {
                    Granularity::Objects => (room.objects, "a `u32` for each of `scene.objects`"),
                    Granularity::Parts => (room.parts(), "a `u32` for each of `scene.parts`"),
                };
                (access, 4 * u64::from(flags), "these flags", Some(count))
            }
            _ => continue,
        };
        let access = &bound.accesses[access];
        let bytes = storage[access.resource].bytes();
        if bytes < needed {
            let mut error = Diagnostic::error(format!("{what} take {needed} bytes"))
                .at(&access.span)
                .label(&graph.resources[access.resource].span, format!("this buffer has {bytes}"));
            error.hints.extend(count.map(|count| format!("it needs {count}")));
            return Err(error);
        }
    }
    Ok(())
}
