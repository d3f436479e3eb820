//! Sizing buffers from the types that shaders give them.

use framewright_model::{DeviceProfile, Layout, Rows};
use framewright_source::{Diagnostic, Diagnostics, Span};

use super::bind::Bound;
use crate::{
    Graph,
    graph::{Resource, ResourceKind},
    plan::Storage,
};

/// Enough for the arguments of any indirect command.
const INDIRECT_BYTES: u64 = 16;

/// A shader variable that is wired to a buffer.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub resource: usize,
    pub layout: Layout,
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
            ResourceKind::Buffer { count } => Storage::Buffer {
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
    let mut bytes = if first.is_some() { 0 } else { INDIRECT_BYTES };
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
    if bytes > device.max_storage_bytes {
        let message = format!(
            "the buffer `{name}` takes {bytes} bytes, and the limit is {}",
            device.max_storage_bytes
        );
        return Err(Diagnostic::error(message).at(&buffer.span));
    }
    Ok(bytes)
}

/// Refuses indirect arguments in a buffer too short to hold them.
pub fn check_arguments(
    graph: &Graph,
    passes: &[Bound],
    storage: &[Storage],
) -> Result<(), Diagnostic> {
    for pass in passes {
        let (access, needed) = match pass.command {
            crate::plan::Command::DrawIndirect { access } => {
                (&pass.accesses[access], INDIRECT_BYTES)
            }
            crate::plan::Command::DispatchIndirect { access } => (&pass.accesses[access], 12),
            _ => continue,
        };
        let bytes = storage[access.resource].bytes();
        if bytes < needed {
            let error = Diagnostic::error(format!("these indirect arguments take {needed} bytes"))
                .at(&access.span);
            return Err(error.label(
                &graph.resources[access.resource].span,
                format!("this buffer has {bytes}"),
            ));
        }
    }
    Ok(())
}
