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
mod texture_sources;
mod textures;

use std::path::{Path, PathBuf};

use framewright_source::{Diagnostic, display_path};

pub(crate) use self::textures::Loader;
use self::{
    clips::Animations, file::GltfFile, materials::Untextured, mesh::Source, textures::ModelImages,
};
use crate::model::Model;

type Outcome<T> = Result<T, Diagnostic>;

fn fault(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message)
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ModelRequest {
    pub path: PathBuf,
    /// It will be drawn with a normal map other than its own, so every mesh needs tangents.
    pub all_tangents: bool,
}

/// All that a glTF file and its buffers hold.
pub(crate) struct Imported {
    /// It lacks its materials.
    model: Model,
    materials: Vec<Untextured>,
    images: ModelImages,
    path: PathBuf,
}

impl Imported {
    pub fn new(loader: Loader<'_>, request: &ModelRequest) -> Outcome<Self> {
        let mut imported = import(loader, request).map_err(|error| blame(&request.path, error))?;
        for warning in &mut imported.model.warnings {
            warning.message = format!("in `{}`: {}", display_path(&request.path), warning.message);
        }
        Ok(imported)
    }

    /// Adds the images that have files of their own. Its meshes keep their revisions.
    pub fn textured(&self, loader: Loader<'_>) -> Outcome<Model> {
        let materials = self.images.apply(&self.materials, loader);
        let materials = materials.map_err(|error| blame(&self.path, error))?;
        Ok(Model { materials, ..self.model.clone() })
    }
}

fn blame(path: &Path, error: Diagnostic) -> Diagnostic {
    Diagnostic {
        message: format!("cannot load `{}`: {}", display_path(path), error.message),
        ..error
    }
}

fn import(loader: Loader<'_>, request: &ModelRequest) -> Outcome<Imported> {
    let file = GltfFile::open(loader.files, &request.path)?;
    let nodes = nodes::hierarchy(&file.document)?;
    let shown = nodes::shown(&file.document, &nodes);
    let (skins, animations) = (deform::skins(&file)?, clips::load(&file, &nodes)?);
    let source =
        Source { file: &file, nodes, skins, animations, all_tangents: request.all_tangents };
    let (mut materials, mut warnings) = materials::load(&file.document)?;
    let (images, primitives) =
        rayon::join(|| ModelImages::new(&file, &materials, loader), || source.primitives(&shown));
    let (images, primitives) = (images?, primitives?);
    warnings.extend_from_slice(&file.warnings);
    let parts = source.parts(&shown, &primitives, &mut materials);
    let Source { nodes, mut skins, animations: Animations { clips, weights, .. }, .. } = source;
    if clips.is_empty() {
        deform::bind_at_rest(&mut skins, &nodes);
    }
    let lights = shown.iter().filter_map(|node| nodes::light(&file.document, node)).collect();
    let cameras = nodes::cameras(&file.document, &shown, &nodes, &parts);
    let clips = clips.into();
    let model = Model {
        nodes,
        parts,
        material_names: materials.iter().map(|it| it.name.clone()).collect(),
        skins,
        clips,
        weights,
        lights,
        cameras,
        warnings,
        ..Model::default()
    };
    Ok(Imported { model, materials, images, path: request.path.clone() })
}
