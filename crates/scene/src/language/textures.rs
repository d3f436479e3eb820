//! The `textures` tables.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use framewright_assets::{Purpose, Recipe, model::Interpolation};
use framewright_model::{
    ColorSpace, Filter, Image, MOST_ANISOTROPY, SampledImage, Sampler, TextureSet, Wrap,
};
use framewright_source::{Diagnostic, Located, ShortOr, Span};
use indexmap::IndexMap;

use super::{
    Loader,
    checks::Allowed,
    gradients,
    syntax::{TextureEntry, TextureTable},
};

const ANISOTROPY: Allowed = Allowed("a whole number from 1 to 16", |samples| {
    samples.fract() == 0.0 && (1.0..=f32::from(MOST_ANISOTROPY)).contains(&samples)
});

enum Source {
    /// Found, but not yet decoded.
    File((PathBuf, Recipe), Span),
    Baked(Arc<Image>),
}

pub(super) struct Texture {
    name: String,
    source: Source,
    pub sampler: Sampler,
}

impl Loader<'_> {
    pub(super) fn texture(
        &mut self,
        name: String,
        entry: &TextureEntry,
        usual_color: ColorSpace,
        purpose: Purpose,
    ) -> Option<Texture> {
        let table = match entry.clone() {
            ShortOr::Short(file) => {
                let span = file.span.clone();
                Located::new(TextureTable { file: Some(file), ..TextureTable::default() }, span)
            }
            ShortOr::Table(table) => table,
        };
        let (source, filter, wrap) = match (&table.file, &table.gradient) {
            (Some(file), None) => {
                self.ignored("at", &table.at, "a texture from a file");
                self.ignored("interpolation", &table.interpolation, "a texture from a file");
                let color = table.color.unwrap_or(usual_color);
                // Mips would put colours that the artist never used into pixel art.
                let mips = table.mips.unwrap_or(table.filter != Some(Filter::Nearest));
                let key = (self.art_file(file)?, Recipe { color, mips, purpose });
                (Source::File(key, file.span.clone()), Filter::Linear, Wrap::Repeat)
            }
            (None, Some(stops)) => {
                let interpolation = table.interpolation.as_deref().copied().unwrap_or_default();
                let image = gradients::bake(stops, table.at.as_ref(), interpolation);
                let steps = interpolation == Interpolation::Step;
                let filter = if steps { Filter::Nearest } else { Filter::Linear };
                (Source::Baked(Arc::new(self.diagnostics.ok(image)?)), filter, Wrap::Clamp)
            }
            _ => {
                let error = Diagnostic::error("a texture needs a `file` or a `gradient`, not both");
                self.diagnostics.push(error.at(&table.span));
                return None;
            }
        };
        let sampler = Sampler::new(table.filter.unwrap_or(filter), table.wrap.unwrap_or(wrap));
        let has_mips = matches!(source, Source::File((_, Recipe { mips: true, .. }), _));
        let sampler = if has_mips && sampler.filters() {
            let stated = self.number("anisotropy", &table.anisotropy, ANISOTROPY);
            stated.map_or(sampler.anisotropic(), |it| Sampler { anisotropy: it as u16, ..sampler })
        } else {
            self.ignored("anisotropy", &table.anisotropy, "a texture without filtered mips");
            sampler
        };
        Some(Texture { name, source, sampler })
    }

    /// Decodes the images of several sets at once.
    pub(super) fn texture_sets(&mut self, sets: &[Vec<Texture>]) -> Vec<TextureSet> {
        let wanted = sets.iter().flatten().filter_map(|one| match &one.source {
            Source::File(key, span) => Some((key, span)),
            Source::Baked(_) => None,
        });
        let wanted: IndexMap<_, _> = wanted.collect();
        let loaded = self.assets.load_textures(self.files, &Vec::from_iter(wanted.keys().copied()));
        let blame = |error| wanted.values().last().copied().into_iter().fold(error, Diagnostic::at);
        let loaded = self.diagnostics.ok(loaded.map_err(blame)).unwrap_or_default();
        let images: HashMap<_, _> = wanted.keys().copied().zip(loaded).collect();
        let mut entry = |texture: &Texture| {
            let image = match &texture.source {
                Source::File(key, span) => images.get(key)?.clone().map_err(|error| error.at(span)),
                Source::Baked(image) => Ok(image.clone()),
            };
            let image = self.diagnostics.ok(image)?;
            Some((texture.name.clone(), SampledImage { image, sampler: texture.sampler }))
        };
        sets.iter().map(|set| set.iter().filter_map(&mut entry).collect()).collect()
    }
}
