//! The `[materials]` tables.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use framewright_model::{ColorSpace, Image, Queue, SampledImage, Sampler, TextureSet, Wrap};
use framewright_source::{Diagnostic, Folder, ShortOr, Span};
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::{
    Loader,
    checks::{FRACTION, NOT_NEGATIVE},
    rgb,
    syntax::{MaterialTable, Name, TextureEntry, TextureTable},
};
use crate::material::{MATERIAL_COLUMNS, Material, STANDARD_TEXTURES, texture_name};

type ImageKey = (PathBuf, ColorSpace);
type DecodedImages<'a> = HashMap<&'a ImageKey, Result<Arc<Image>, Diagnostic>>;

/// A texture whose file has been found, but not yet decoded.
struct Texture {
    name: String,
    image: ImageKey,
    sampler: Sampler,
    span: Span,
}

impl Loader<'_> {
    pub(super) fn materials(&mut self, tables: &IndexMap<String, MaterialTable>) -> Vec<Material> {
        let mut find = |table: &MaterialTable| -> Vec<Texture> {
            table.textures.iter().filter_map(|(key, entry)| self.texture(key, entry)).collect()
        };
        let textures: Vec<Vec<Texture>> = tables.values().map(&mut find).collect();
        let keys: IndexSet<&ImageKey> = textures.iter().flatten().map(|one| &one.image).collect();
        let images: DecodedImages<'_> = Vec::from_iter(keys)
            .into_par_iter()
            .map(|key| (key, self.assets.images.load(self.files, &key.0, key.1)))
            .collect();
        let build = |(table, textures): (_, &Vec<Texture>)| {
            let set = self.texture_set(textures, &images);
            self.material(table, set)
        };
        tables.values().zip(&textures).map(build).collect()
    }

    fn texture(&mut self, key: &Name, entry: &TextureEntry) -> Option<Texture> {
        self.check_shader_name(key);
        let TextureTable { file, color, filter, wrap } = match entry.clone() {
            ShortOr::Short(file) => TextureTable { file, color: None, filter: None, wrap: None },
            ShortOr::Table(table) => table,
        };
        let name = texture_name(key);
        let standard = STANDARD_TEXTURES.iter().find(|(standard, _)| *standard == name);
        let color = color.or(standard.map(|(_, color)| *color)).unwrap_or_default();
        let path = self.diagnostics.ok(self.files.resolve_at(&file, &file.span, Folder::Scenes))?;
        let sampler = Sampler::new(filter.unwrap_or_default(), wrap.unwrap_or(Wrap::Repeat));
        Some(Texture { name, image: (path, color), sampler, span: file.span })
    }

    fn texture_set(&mut self, textures: &[Texture], images: &DecodedImages<'_>) -> TextureSet {
        let entry = |texture: &Texture| {
            let image = images[&texture.image].clone().map_err(|error| error.at(&texture.span));
            let image = self.diagnostics.ok(image)?;
            Some((texture.name.clone(), SampledImage { image, sampler: texture.sampler }))
        };
        textures.iter().filter_map(entry).collect()
    }

    fn material(&mut self, table: &MaterialTable, textures: TextureSet) -> Material {
        let plain = Material::showing(textures);
        let color = table.color.map_or(plain.color, |color| color.0);
        let emissive = table.emissive.map_or(plain.emissive, rgb);
        let strength = self.number("emissive_strength", &table.emissive_strength, NOT_NEGATIVE);
        let roughness = self.number("roughness", &table.roughness, FRACTION);
        let metallic = self.number("metallic", &table.metallic, FRACTION);
        let [u_scale, v_scale] = table.uv_scale.map_or([1.0; 2], |scale| scale.0);
        let shader = table.shader.as_ref().and_then(|name| {
            self.diagnostics.ok(self.files.resolve_at(name, &name.span, Folder::Shaders))
        });
        Material {
            color,
            roughness: roughness.unwrap_or(plain.roughness),
            metallic: metallic.unwrap_or(plain.metallic),
            emissive,
            emissive_strength: strength.unwrap_or(plain.emissive_strength),
            cutoff: self.number("cutoff", &table.cutoff, FRACTION).unwrap_or(plain.cutoff),
            unlit: table.unlit,
            uv_transform: [u_scale, 0.0, 0.0, v_scale],
            uv_offset: table.uv_offset.unwrap_or_default(),
            queue: table.queue.unwrap_or(if color[3] < 1.0 { Queue::Blended } else { plain.queue }),
            double_sided: table.double_sided,
            shader,
            params: self.params(&table.params, &MATERIAL_COLUMNS),
            ..plain
        }
    }
}
