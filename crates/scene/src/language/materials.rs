//! The `[materials]` tables, and an object's changes to its model's materials.

use framewright_assets::{
    Model, Purpose,
    model::{COLOR_TEXTURE, LAYER_PREFIX, LAYERS, LayerValue, Pbr, STANDARD_TEXTURES},
};
use framewright_model::{Queue, TextureSet};
use framewright_source::{Folder, Located};
use framewright_world::{MATERIAL_COLUMNS, Material, Values, texture_name};
use indexmap::IndexMap;

use super::{
    Loader,
    checks::{ANY, FRACTION, NOT_NEGATIVE},
    keys::Form,
    rgb,
    syntax::{MaterialTable, Name},
    textures::Texture,
};
use crate::definitions::MaterialDefinition;

const KEYS: [(&str, Form); 8] = [
    ("color", Form::Rgba),
    ("roughness", Form::Number(FRACTION)),
    ("metallic", Form::Number(FRACTION)),
    ("emissive", Form::Rgb),
    ("emissive_strength", Form::Number(NOT_NEGATIVE)),
    ("cutoff", Form::Number(FRACTION)),
    ("uv_scale", Form::Scale(2)),
    ("uv_offset", Form::Numbers(2)),
];

impl Loader<'_> {
    pub(super) fn declare_materials(&mut self, tables: &IndexMap<String, MaterialTable>) {
        let (mut definitions, mut textures) = (Vec::new(), Vec::new());
        for (name, table) in tables {
            let plain = Material::showing(|name| table.has_texture(name));
            let definition = self.material(table, plain);
            textures.push(self.material_textures(table, &definition));
            definitions.push(MaterialDefinition { name: Some(name.clone()), ..definition });
        }
        let textured = definitions.into_iter().zip(self.texture_sets(&textures));
        self.materials = textured.map(|(definition, it)| with_textures(definition, it)).collect();
    }

    /// Adds a changed copy of a model's material, or of the one that replaces all of those.
    pub(super) fn changed_material(
        &mut self,
        model: &Model,
        replacement: Option<usize>,
        name: &Name,
        table: &MaterialTable,
    ) -> Option<usize> {
        let own =
            self.diagnostics.ok(model.material(name).map_err(|error| error.at(&name.span)))?;
        let mut inherited =
            replacement.map(|it| self.materials[it].tracks.clone()).unwrap_or_default();
        inherited.retain(|key| !table.gives(key));
        let replacement = replacement.map(|index| self.materials[index].material.clone());
        let mut base = replacement.unwrap_or_else(|| Material::of_model(&model.materials[own]));
        base.is_metered &= table.emissive.is_none();
        base.pbr.join_cutout_texture();
        if table.has_texture("emissive_texture") && base.pbr.emissive == [0.0; 3] {
            base.pbr.emissive = [1.0; 3];
        }
        let mut definition = self.material(table, base);
        definition.tracks = definition.tracks.over(&inherited);
        // What the table sets or moves is no longer the clips' to move.
        definition.material.pbr.animated.retain(|column| {
            let key = if column.name == "uv_transform" { "uv_scale" } else { &column.name };
            !table.gives(key) && !definition.tracks.moves(key)
        });
        let textures = self.material_textures(table, &definition);
        let textures = self.texture_sets(&[textures]).swap_remove(0);
        self.materials.push(with_textures(definition, textures));
        Some(self.materials.len() - 1)
    }

    fn material_textures(
        &mut self,
        table: &MaterialTable,
        material: &MaterialDefinition,
    ) -> Vec<Texture> {
        let mut textures = Vec::new();
        for (key, entry) in &table.textures {
            self.check_shader_name(key);
            let name = texture_name(key);
            let layers =
                LAYERS.iter().filter(|it| material.material.pbr.features.contains(it.name));
            let of_layers =
                layers.flat_map(|it| it.textures).map(|&(name, _, color)| (name, color));
            let known = STANDARD_TEXTURES.into_iter().chain(of_layers).find(|it| it.0 == name);
            let color = known.map(|(_, color)| color).unwrap_or_default();
            let purpose = material.purpose_of(&name);
            textures.extend(self.texture(name, entry, color, purpose));
        }
        textures
    }

    fn add_layers(&mut self, table: &MaterialTable, material: &mut Material) {
        for (key, given) in &table.layers {
            let Some((layer, value)) = LayerValue::find(key) else {
                let known = LAYERS.iter().flat_map(|layer| layer.values).map(|value| value.key);
                self.unknown("value of a layer", key, known);
                continue;
            };
            let form = match value.default {
                [_] if key.ends_with("radians") => Form::Number(ANY),
                [_] => Form::Number(NOT_NEGATIVE),
                _ => Form::Rgb,
            };
            let given = form.convert(key, &Located::new(given.clone(), key.span.clone()));
            if let Some(given) = self.diagnostics.ok(given) {
                material.values.given.set(&value.column(), &given);
                material.pbr.add_layer(layer);
            }
        }
        material.take_up_values();
    }

    /// What the table leaves out is as in `plain`.
    fn material(&mut self, table: &MaterialTable, mut plain: Material) -> MaterialDefinition {
        self.add_layers(table, &mut plain);
        let color = table.color.map_or(plain.pbr.color, |color| color.0);
        let emissive = table.emissive.map_or(plain.pbr.emissive, rgb);
        let strength = self.number("emissive_strength", &table.emissive_strength, NOT_NEGATIVE);
        let roughness = self.number("roughness", &table.roughness, FRACTION);
        let metallic = self.number("metallic", &table.metallic, FRACTION);
        let uv_transform = table.uv_scale.map(|scale| [scale.0[0], 0.0, 0.0, scale.0[1]]);
        let shader = table.shader.as_ref().and_then(|name| {
            self.diagnostics.ok(self.files.resolve_at(name, &name.span, Folder::Shaders))
        });
        if table.shader.is_none() && plain.shader.is_none() {
            self.ignored("reach", &table.reach, "a material without a `shader`");
        }
        let mut params = plain.values.given.clone();
        self.params(&table.params, &MATERIAL_COLUMNS)
            .iter()
            .for_each(|(key, it)| _ = params.set(key, it));
        let tracks = self.tracks((&table.keys, &table.curves), &KEYS, &params);
        let fades = table.color.is_some() && color[3] < 1.0 || tracks.fades("color");
        let mut pbr = Pbr {
            color,
            roughness: roughness.unwrap_or(plain.pbr.roughness),
            metallic: metallic.unwrap_or(plain.pbr.metallic),
            emissive,
            cutoff: self.number("cutoff", &table.cutoff, FRACTION).unwrap_or(plain.pbr.cutoff),
            unlit: table.unlit.unwrap_or(plain.pbr.unlit),
            uv_transform: uv_transform.unwrap_or(plain.pbr.uv_transform),
            uv_offset: table.uv_offset.unwrap_or(plain.pbr.uv_offset),
            queue: table.queue.unwrap_or(if fades { Queue::Blended } else { plain.pbr.queue }),
            double_sided: table.double_sided.unwrap_or(plain.pbr.double_sided),
            ..plain.pbr
        };
        pbr.queue_if_glass();
        let material = Material {
            pbr,
            emissive_strength: strength.unwrap_or(plain.emissive_strength),
            shader: shader.or(plain.shader),
            reach: self.number("reach", &table.reach, NOT_NEGATIVE).or(plain.reach),
            queue_is_set: table.queue.is_some(),
            cutoff_is_set: table.cutoff.is_some() || tracks.moves("cutoff"),
            values: Values::of(params),
            ..plain
        };
        MaterialDefinition { name: None, material, tracks }
    }
}

impl MaterialTable {
    /// Whether it has a value for what a track of this name moves.
    fn gives(&self, key: &str) -> bool {
        match key {
            "color" => self.color.is_some(),
            "roughness" => self.roughness.is_some(),
            "metallic" => self.metallic.is_some(),
            "emissive" => self.emissive.is_some(),
            "emissive_strength" => self.emissive_strength.is_some(),
            "cutoff" => self.cutoff.is_some(),
            "uv_scale" => self.uv_scale.is_some(),
            "uv_offset" => self.uv_offset.is_some(),
            param => {
                let is_layers = |own: &Name| param.strip_prefix(LAYER_PREFIX) == Some(own);
                self.params.keys().any(|own| own.as_str() == param)
                    || self.layers.keys().any(is_layers)
            }
        }
    }

    pub(super) fn has_texture(&self, name: &str) -> bool {
        self.textures.keys().any(|key| texture_name(key) == name)
    }
}

fn with_textures(mut definition: MaterialDefinition, textures: TextureSet) -> MaterialDefinition {
    definition.material.pbr.textures.extend(textures);
    if definition.purpose_of(COLOR_TEXTURE) != Purpose::Blended {
        definition.material.pbr.split_cutout_texture();
    }
    definition
}
