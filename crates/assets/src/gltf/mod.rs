//! Importing glTF files as models.

mod accessor;
mod buffers;
mod clips;
mod deform;
#[cfg(feature = "draco")]
mod draco;
mod extensions;
mod file;
mod instances;
mod materials;
mod mend;
mod mesh;
#[cfg(feature = "meshopt")]
mod meshopt;
mod nodes;
mod parts;
mod pointers;
mod texture_sources;
mod textures;
mod variants;
mod visibility;

use std::path::{Path, PathBuf};

use framewright_source::{Diagnostic, display_path};

pub(crate) use self::textures::Loader;
use self::{
    clips::Animations, file::GltfFile, materials::Untextured, mesh::Source, textures::ModelImages,
    visibility::Visibility,
};
use crate::{
    errors::cannot_load,
    model::{Model, ModelRequest},
};

type Outcome<T> = Result<T, Diagnostic>;

fn fault(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message)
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
    Diagnostic { message: cannot_load(path, &error.message).message, ..error }
}

fn import(loader: Loader<'_>, request: &ModelRequest) -> Outcome<Imported> {
    let file = GltfFile::open(loader.files, &request.path)?;
    let nodes = nodes::hierarchy(&file.document)?;
    let shown = nodes::shown(&file.document, &nodes);
    let (mut materials, mut warnings) = materials::load(&file.document)?;
    let (skins, animations) = (deform::skins(&file)?, clips::load(&file, &nodes, &mut materials)?);
    warnings.extend(animations.warnings());
    let visibility = Visibility::new(&file.document, &nodes, &animations.runs);
    let mut drawn = shown.clone();
    drawn.retain(|node| !visibility.is_always_hidden[node.index()]);
    let instances = instances::load(&file, &drawn)?;
    let source =
        Source { file: &file, nodes, skins, animations, all_tangents: request.all_tangents };
    let (images, primitives) = framewright_threads::join(
        || ModelImages::new(&file, &materials, loader),
        || source.primitives(&drawn),
    );
    let (images, primitives) = (images?, primitives?);
    warnings.extend_from_slice(&file.warnings);
    let parts = source.parts(&drawn, &primitives, &instances, &visibility, &mut materials);
    let Source { nodes, mut skins, animations: Animations { clips, weights, runs, .. }, .. } =
        source;
    if clips.is_empty() {
        deform::bind_at_rest(&mut skins, &nodes);
    }
    let lights = drawn
        .iter()
        .filter_map(|node| nodes::light(&file.document, node.index(), &runs, &visibility))
        .collect();
    let cameras = nodes::cameras(&file.document, &shown, &nodes, &parts, &runs);
    let clips = clips.into();
    let model = Model {
        nodes,
        parts,
        material_names: materials.iter().map(|it| it.name.clone()).collect(),
        skins,
        clips,
        weights,
        has_animated_properties: !runs.is_empty(),
        switches: visibility.switches,
        variants: variants::names(&file.document),
        lights,
        cameras,
        warnings,
        ..Model::default()
    };
    Ok(Imported { model, materials, images, path: request.path.clone() })
}
