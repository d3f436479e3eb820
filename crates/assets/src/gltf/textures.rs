//! A glTF file's images. Those in files of their own are loaded apart from all else, so that
//! saving one reads nothing else again.

use std::{borrow::Cow, collections::HashMap, path::PathBuf, sync::Arc};

use framewright_model::{Image, SampledImage};
use framewright_source::{Files, fingerprint};
use indexmap::IndexSet;

use super::{Outcome, fault, file::GltfFile, materials::Untextured};
use crate::{
    images::{Images, Recipe},
    model::Pbr,
    textures::{Source, Textures},
};

/// An index among the file's images, and how that is prepared.
type Wanted = (usize, Recipe);
type Loaded = HashMap<Wanted, Arc<Image>>;

#[derive(Clone, Copy)]
pub(crate) struct Loader<'a> {
    pub files: &'a Files,
    pub images: &'a Images,
    pub textures: &'a Textures,
}

/// The images within a glTF file, and the URIs of the others.
pub(super) struct ModelImages {
    embedded: Loaded,
    linked: Vec<(Wanted, String)>,
    model: PathBuf,
}

impl ModelImages {
    pub fn new(file: &GltfFile<'_>, materials: &[Untextured], loader: Loader<'_>) -> Outcome<Self> {
        let slots = materials.iter().flat_map(|material| &material.slots);
        let (mut linked, mut stored) = (Vec::new(), Vec::new());
        for wanted @ (index, _) in slots.map(|slot| slot.image).collect::<IndexSet<_>>() {
            let source = &file.document.as_json().images[index];
            let view = source.buffer_view.and_then(|view| file.document.views().nth(view.value()));
            let name = format!("image {index}");
            let bytes: Cow<'_, [u8]> = match (view, &source.uri) {
                (Some(view), _) => file.view(&view)?.into(),
                (None, Some(uri)) if uri.starts_with("data:") => super::file::inline(uri)?.into(),
                (None, Some(uri)) => {
                    linked.push((wanted, uri.clone()));
                    continue;
                }
                (None, None) => {
                    return Err(fault(format!(
                        "cannot decode {name}: it has no `uri` or `bufferView`"
                    )));
                }
            };
            stored.push((wanted, name, bytes));
        }
        let stored = stored.iter().map(|(wanted, name, bytes)| {
            (*wanted, Source::Stored { name, bytes, fingerprint: fingerprint(bytes) })
        });
        Ok(Self { embedded: loader.load(stored)?, linked, model: file.path.to_owned() })
    }

    pub fn apply(&self, materials: &[Untextured], loader: Loader<'_>) -> Outcome<Vec<Pbr>> {
        let uris = self.linked.iter().map(|(_, uri)| uri.as_str());
        let paths = super::file::find_images(loader.files, &self.model, uris)?;
        let blobs =
            paths.iter().map(|path| loader.files.bytes(path)).collect::<Outcome<Vec<_>>>()?;
        let names: Vec<_> = self.linked.iter().map(|(_, uri)| format!("`{uri}`")).collect();
        let linked =
            self.linked.iter().zip(&names).zip(&blobs).map(|(((wanted, _), name), blob)| {
                (
                    *wanted,
                    Source::Stored { name, bytes: &blob.bytes, fingerprint: blob.fingerprint },
                )
            });
        let linked = loader.load(linked)?;
        let textured = |Untextured { pbr, slots, .. }: &Untextured| {
            let textures = slots.iter().map(|slot| {
                let image = linked.get(&slot.image).unwrap_or_else(|| &self.embedded[&slot.image]);
                (slot.name.to_owned(), SampledImage { image: image.clone(), sampler: slot.sampler })
            });
            let mut pbr = Pbr { textures: textures.collect(), ..pbr.clone() };
            pbr.split_cutout_texture();
            pbr
        };
        Ok(materials.iter().map(textured).collect())
    }
}

impl Loader<'_> {
    fn load<'a>(&self, sources: impl Iterator<Item = (Wanted, Source<'a>)>) -> Outcome<Loaded> {
        let (wanted, sources): (Vec<_>, Vec<_>) =
            sources.map(|(wanted @ (_, recipe), source)| (wanted, (source, recipe))).unzip();
        let loaded = self.textures.load(self.files, self.images, &sources)?;
        wanted.into_iter().zip(loaded).map(|(wanted, image)| Ok((wanted, image?))).collect()
    }
}
