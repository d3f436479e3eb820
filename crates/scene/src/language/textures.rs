//! The `textures` tables.

use std::{collections::HashMap, path::PathBuf};

use framewright_model::{ColorSpace, SampledImage, Sampler, TextureSet, Wrap};
use framewright_source::{Folder, ShortOr, Span};
use indexmap::IndexSet;
use rayon::prelude::*;

use super::{
    Loader,
    syntax::{TextureEntry, TextureTable},
};

/// A texture whose file has been found, but not yet decoded.
pub(super) struct Texture {
    name: String,
    image: (PathBuf, ColorSpace),
    pub sampler: Sampler,
    span: Span,
}

impl Loader<'_> {
    pub(super) fn texture(
        &mut self,
        name: String,
        entry: &TextureEntry,
        usual_color: ColorSpace,
    ) -> Option<Texture> {
        let TextureTable { file, color, filter, wrap } = match entry.clone() {
            ShortOr::Short(file) => TextureTable { file, color: None, filter: None, wrap: None },
            ShortOr::Table(table) => table,
        };
        let path = self.diagnostics.ok(self.files.resolve_at(&file, &file.span, Folder::Scenes))?;
        let sampler = Sampler::new(filter.unwrap_or_default(), wrap.unwrap_or(Wrap::Repeat));
        Some(Texture {
            name,
            image: (path, color.unwrap_or(usual_color)),
            sampler,
            span: file.span,
        })
    }

    /// Decodes the images of several sets at once.
    pub(super) fn texture_sets(&mut self, sets: &[Vec<Texture>]) -> Vec<TextureSet> {
        let keys: IndexSet<_> = sets.iter().flatten().map(|one| &one.image).collect();
        let images: HashMap<_, _> = Vec::from_iter(keys)
            .into_par_iter()
            .map(|key| (key, self.assets.images.load(self.files, &key.0, key.1)))
            .collect();
        let mut entry = |texture: &Texture| {
            let image = images[&texture.image].clone().map_err(|error| error.at(&texture.span));
            let image = self.diagnostics.ok(image)?;
            Some((texture.name.clone(), SampledImage { image, sampler: texture.sampler }))
        };
        sets.iter().map(|set| set.iter().filter_map(&mut entry).collect()).collect()
    }
}
