//! The `[materials]` tables.

use framewright_assets::{
    Purpose,
    model::{COLOR_TEXTURE, Pbr, STANDARD_TEXTURES},
};
use framewright_model::Queue;
use framewright_source::Folder;
use indexmap::IndexMap;

use super::{
    Loader,
    checks::{FRACTION, NOT_NEGATIVE},
    keys::Form,
    rgb,
    syntax::MaterialTable,
    textures::Texture,
};
use crate::material::{MATERIAL_COLUMNS, Material, texture_name};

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
    pub(super) fn materials(&mut self, tables: &IndexMap<String, MaterialTable>) -> Vec<Material> {
        let (mut materials, mut textures) = (Vec::new(), Vec::new());
        for table in tables.values() {
            let material = self.material(table);
            textures.push(self.material_textures(table, &material));
            materials.push(material);
        }
        for (material, textures) in materials.iter_mut().zip(self.texture_sets(&textures)) {
            material.pbr.textures = textures;
            if material.purpose_of(COLOR_TEXTURE) != Purpose::Blended {
                material.pbr.split_cutout_texture();
            }
        }
        materials
    }

    fn material_textures(&mut self, table: &MaterialTable, material: &Material) -> Vec<Texture> {
        let mut textures = Vec::new();
        for (key, entry) in &table.textures {
            self.check_shader_name(key);
            let name = texture_name(key);
            let standard = STANDARD_TEXTURES.iter().find(|(standard, _)| *standard == name);
            let color = standard.map(|(_, color)| *color).unwrap_or_default();
            let purpose = material.purpose_of(&name);
            textures.extend(self.texture(name, entry, color, purpose));
        }
        textures
    }

    fn material(&mut self, table: &MaterialTable) -> Material {
        let has_texture = |name: &str| table.textures.keys().any(|key| texture_name(key) == name);
        let plain = Material::showing(has_texture);
        let color = table.color.map_or(plain.pbr.color, |color| color.0);
        let emissive = table.emissive.map_or(plain.pbr.emissive, rgb);
        let strength = self.number("emissive_strength", &table.emissive_strength, NOT_NEGATIVE);
        let roughness = self.number("roughness", &table.roughness, FRACTION);
        let metallic = self.number("metallic", &table.metallic, FRACTION);
        let [u_scale, v_scale] = table.uv_scale.map_or([1.0; 2], |scale| scale.0);
        let shader = table.shader.as_ref().and_then(|name| {
            self.diagnostics.ok(self.files.resolve_at(name, &name.span, Folder::Shaders))
        });
        if table.shader.is_none() {
            self.ignored("reach", &table.reach, "a material without a `shader`");
        }
        let params = self.params(&table.params, &MATERIAL_COLUMNS);
        let keys = self.keys((&table.keys, &table.curves), &KEYS, &params);
        let fades = color[3] < 1.0 || keys.fades("color");
        let pbr = Pbr {
            color,
            roughness: roughness.unwrap_or(plain.pbr.roughness),
            metallic: metallic.unwrap_or(plain.pbr.metallic),
            emissive,
            cutoff: self.number("cutoff", &table.cutoff, FRACTION).unwrap_or(plain.pbr.cutoff),
            unlit: table.unlit,
            uv_transform: [u_scale, 0.0, 0.0, v_scale],
            uv_offset: table.uv_offset.unwrap_or_default(),
            queue: table.queue.unwrap_or(if fades { Queue::Blended } else { plain.pbr.queue }),
            double_sided: table.double_sided,
            ..Pbr::default()
        };
        Material {
            pbr,
            emissive_strength: strength.unwrap_or(plain.emissive_strength),
            shader,
            reach: self.number("reach", &table.reach, NOT_NEGATIVE),
            queue_is_set: table.queue.is_some(),
            cutoff_is_set: table.cutoff.is_some() || keys.moves("cutoff"),
            keys,
            params,
            ..plain
        }
    }
}
