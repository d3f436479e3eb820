//! Importing glTF files as models.

mod accessor;
mod buffers;
mod clips;
mod deform;
mod draco;
mod extensions;
mod file;
mod materials;
mod mend;
mod mesh;
mod meshopt;
mod nodes;
mod parts;

use framewright_source::{Diagnostic, Files, display_path};

use self::{clips::Animations, file::GltfFile, mesh::Source};
use crate::{assets::ModelRequest, images::Images, model::Model};

type Outcome<T> = Result<T, Diagnostic>;

fn fault(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message)
}

pub(crate) fn load(files: &Files, images: &Images, request: &ModelRequest) -> Outcome<Model> {
    let name = display_path(&request.path);
    let mut model = import(files, images, request).map_err(|error| Diagnostic {
        message: format!("cannot load `{name}`: {}", error.message),
        ..error
    })?;
    for warning in &mut model.warnings {
        warning.message = format!("in `{name}`: {}", warning.message);
    }
    Ok(model)
}

fn import(files: &Files, images: &Images, request: &ModelRequest) -> Outcome<Model> {
    let file = GltfFile::open(files, &request.path)?;
    let nodes = nodes::hierarchy(&file.document)?;
    let shown = nodes::shown(&file.document, &nodes);
    let (skins, animations) = (deform::skins(&file)?, clips::load(&file, &nodes)?);
    let source =
        Source { file: &file, nodes, skins, animations, all_tangents: request.all_tangents };
    let (materials, primitives) =
        rayon::join(|| materials::load(&file, images), || source.primitives(&shown));
    let ((mut materials, mut warnings), primitives) = (materials?, primitives?);
    warnings.extend_from_slice(&file.warnings);
    let parts = source.parts(&shown, &primitives, &mut materials);
    let Source { nodes, skins, animations: Animations { clips, weights, .. }, .. } = source;
    let lights = shown.iter().filter_map(|node| nodes::light(&file.document, node)).collect();
    let cameras = nodes::cameras(&file.document, &shown, &nodes, &parts);
    Ok(Model { nodes, parts, materials, skins, clips, weights, lights, cameras, warnings })
}
