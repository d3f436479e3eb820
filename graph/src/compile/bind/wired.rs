//! Checking a variable's type against the target or buffer that is wired to it.

use framewright_model::{Dimension, Format, Texel, Variable, VariableKind};
use framewright_source::{Diagnostic, Span};

use super::Binder;
use crate::{
    compile::{access::Access, buffers::Declaration},
    graph::Reference,
    plan::{Source, State, TextureShape},
};

impl Binder<'_> {
    pub(super) fn wired_resource(
        &mut self,
        variable: &Variable<Span>,
        reference: &Reference,
    ) -> Result<Source, Diagnostic> {
        let graph = self.graph;
        let resource = &graph.resources[reference.resource];
        let checked = match (&variable.kind, resource.shape()) {
            (_, Some(shape)) if shape.depth.is_some() && reference.layer.is_some() => {
                Err("a shader sees a 3D target whole, so it takes no `layer`".to_owned())
            }
            (VariableKind::Uniform(layout) | VariableKind::Storage { layout, .. }, None) => {
                self.buffer_types.push(Declaration {
                    resource: reference.resource,
                    layout: layout.clone(),
                    data_type: variable.data_type.clone(),
                    place: variable.place.clone(),
                });
                let state = match variable.kind {
                    VariableKind::Storage { writable: true, .. } => State::StorageWrite,
                    VariableKind::Storage { .. } => State::StorageRead,
                    _ => State::Uniform,
                };
                let limit = self.settings.device.max_uniform_bytes;
                match layout.bytes(1) {
                    bytes if state == State::Uniform && bytes > limit => Err(format!(
                        "a uniform may take {limit} bytes, not {bytes}; use `var<storage>`"
                    )),
                    _ => Ok(Access::level(graph, reference, state)),
                }
            }
            (&VariableKind::Texture { dimension, texel, multisampled }, Some(shape)) => {
                let access = Access::read(graph, reference, State::Sampled);
                check_sampled(shape, texel, multisampled)
                    .and(check_dimension(shape, &access, dimension))
                    .map(|()| access)
            }
            (&VariableKind::StorageTexture { dimension, format, reads, writes }, Some(shape)) => {
                let access = Access::level(
                    graph,
                    reference,
                    if writes { State::StorageWrite } else { State::StorageRead },
                );
                check_storage(shape, format, reads && writes)
                    .and(check_dimension(shape, &access, dimension))
                    .map(|()| Access {
                        keeps: access.keeps && (reads || !self.pass.replaces),
                        ..access
                    })
            }
            (_, Some(_)) => Err("it is a target, which needs a texture variable".to_owned()),
            (_, None) => Err("it is a buffer, which needs a `var<storage>`".to_owned()),
        };
        let access = checked.map_err(|why| {
            let message = format!(
                "`{}` does not suit the shader's `{}`: {why}",
                resource.name, variable.name
            );
            Diagnostic::error(message)
                .at(&reference.span)
                .label(&variable.place, "the variable")
                .label(&resource.span, "the resource")
        })?;
        Ok(Source::Access(self.access(access)))
    }
}

fn check_sampled(shape: &TextureShape, texel: Texel, multisampled: bool) -> Result<(), String> {
    let format = shape.format;
    let scalar = format.info().scalar;
    match texel {
        _ if multisampled && shape.samples == 1 => Err("it is not multisampled".to_owned()),
        _ if !multisampled && shape.samples > 1 => {
            Err("it is multisampled; `resolve` it first, or use a multisampled texture type"
                .to_owned())
        }
        Texel::Depth if format.is_depth() => Ok(()),
        Texel::Color(wanted) if wanted == scalar => Ok(()),
        _ => Err(format!("it is {format}, which is read as a texture of <{scalar}>")),
    }
}

fn check_storage(
    shape: &TextureShape,
    declared: Format,
    reads_and_writes: bool,
) -> Result<(), String> {
    let format = shape.format;
    let info = format.info();
    let stored_as = format.storage_twin().filter(|_| shape.samples == 1);
    if stored_as.is_none() {
        Err(format!(
            "a {}{format} target cannot be a storage texture",
            if shape.samples > 1 { "multisampled " } else { "" }
        ))
    } else if let Some(stored_as) = stored_as.filter(|it| *it != declared) {
        Err(format!("it is {stored_as}, not {declared}"))
    } else if reads_and_writes && info.channels > 1 {
        Err("only r32 formats can be `read_write`; read it through a second variable".to_owned())
    } else {
        Ok(())
    }
}

fn check_dimension(
    shape: &TextureShape,
    access: &Access,
    dimension: Dimension,
) -> Result<(), String> {
    let layers = access.layers.len();
    let is_square = shape.size[0] == shape.size[1];
    match (dimension, shape.depth) {
        (Dimension::D3, Some(_)) | (Dimension::D2Array, None) => Ok(()),
        (Dimension::D3, None) => Err("it is not 3D".to_owned()),
        (_, Some(_)) => Err("it is 3D".to_owned()),
        (Dimension::D2, _) if layers == 1 => Ok(()),
        (Dimension::D2, _) => Err(format!(
            "it has {layers} layers; name one with `layer`, or use an array or cube type"
        )),
        (Dimension::Cube, _) if is_square && layers == 6 => Ok(()),
        (Dimension::CubeArray, _) if is_square && layers.is_multiple_of(6) => Ok(()),
        _ => Err(format!(
            "a cube is six square layers, and this is {layers} of {}x{}",
            shape.size[0], shape.size[1]
        )),
    }
}
