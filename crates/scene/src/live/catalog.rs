//! Numbering the distinct materials, classes, texture sets and meshes of a scene. It only grows.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use framewright_assets::{Model, shapes};
use framewright_model::{
    DrawState, MaterialClass, Mesh, Sampler, SceneData, Table, Topology, fresh_revision,
};
use glam::Vec3;
use indexmap::IndexSet;

use super::changes::Changes;
use crate::{MaterialId, material::Material, motion::Moment, sprite::Page};

/// Each texture's name, image revision and sampler.
type TextureSetKey = Vec<(String, u64, Sampler)>;

/// The numbers by which a draw refers to a material.
#[derive(Clone, Copy)]
pub(super) struct MaterialNumbers {
    pub row: u32,
    pub class: u32,
    pub texture_set: u32,
    pub double_sided: bool,
    /// Metres by which its objects' bounds grow.
    pub reach: f32,
}

impl MaterialNumbers {
    pub fn state(&self, topology: Topology) -> DrawState {
        DrawState { class: self.class, double_sided: self.double_sided, mirrored: false, topology }
    }
}

#[derive(Clone, Default)]
pub(super) struct Catalog {
    pub named: HashMap<MaterialId, MaterialNumbers>,
    pub classes: IndexSet<MaterialClass>,
    /// By a model's address and a material's index. Holding the model keeps that address its own.
    of_models: HashMap<(usize, usize), (MaterialNumbers, Arc<Model>)>,
    /// By a page's address, a material's row and whether the tint fades. The description holds
    /// the pages, and so keeps their addresses their own.
    of_sprites: HashMap<(usize, Option<u32>, bool), MaterialNumbers>,
    quad: Option<u32>,
    /// The materials that have keyframes, by row.
    keyed: HashMap<u32, Material>,
    /// The rows of those that have a shader.
    own_shaders: HashSet<u32>,
    pub changes: Changes,
    texture_sets: IndexSet<TextureSetKey>,
    mesh_revisions: IndexSet<u64>,
}

impl Catalog {
    pub fn add_material(&mut self, material: &Material, data: &mut SceneData) -> MaterialNumbers {
        let row = data.materials.rows();
        data.materials.resize(row + 1);
        material.write_row(&mut data.materials, row);
        if !material.keys.is_empty() {
            self.keyed.insert(row as u32, material.clone());
        }
        let textures = material.pbr.textures.iter();
        let key = textures.map(|(name, one)| (name.clone(), one.image.revision, one.sampler));
        let (texture_set, is_new) = self.texture_sets.insert_full(key.collect());
        if is_new {
            data.texture_sets.push(material.pbr.textures.clone());
            data.assets_revision = fresh_revision();
        }
        let class = material.class();
        self.classes.extend(class.blended_twin());
        self.own_shaders.extend(material.shader.is_some().then_some(row as u32));
        MaterialNumbers {
            row: row as u32,
            reach: material.reach.unwrap_or(0.0),
            class: self.classes.insert_full(class).0 as u32,
            texture_set: texture_set as u32,
            double_sided: material.pbr.double_sided,
        }
    }

    pub fn blended_twin(&self, state: DrawState) -> Option<DrawState> {
        let twin = self.classes[state.class as usize].blended_twin()?;
        Some(DrawState { class: self.classes.get_index_of(&twin)? as u32, ..state })
    }

    /// Every object that uses a model shares its materials.
    pub fn model_material(
        &mut self,
        model: &Arc<Model>,
        index: usize,
        data: &mut SceneData,
    ) -> MaterialNumbers {
        let key = (Arc::as_ptr(model).addr(), index);
        if let Some((numbers, _)) = self.of_models.get(&key) {
            return *numbers;
        }
        let material = Material { pbr: model.materials[index].clone(), ..Material::default() };
        let numbers = self.add_material(&material, data);
        self.of_models.insert(key, (numbers, model.clone()));
        numbers
    }

    /// A copy of one of the file's materials, or of the default one, that shows a sheet's page.
    pub fn sprite_material(
        &mut self,
        page: &Arc<Page>,
        base: Option<(usize, &Material)>,
        fades: bool,
        data: &mut SceneData,
    ) -> MaterialNumbers {
        let key = (Arc::as_ptr(page).addr(), base.map(|(row, _)| row as u32), fades);
        if let Some(numbers) = self.of_sprites.get(&key) {
            return *numbers;
        }
        let material = base.map(|(_, material)| material.clone()).unwrap_or_default();
        let numbers = self.add_material(&material.on_sheet(page, fades), data);
        *self.of_sprites.entry(key).or_insert(numbers)
    }

    /// The mesh of every sprite and tile.
    pub fn quad(&mut self, data: &mut SceneData) -> u32 {
        let mesh = self.quad.unwrap_or_else(|| self.mesh(&Arc::new(shapes::quad()), data));
        *self.quad.insert(mesh)
    }

    pub fn mesh(&mut self, mesh: &Arc<Mesh>, data: &mut SceneData) -> u32 {
        let (index, is_new) = self.mesh_revisions.insert_full(mesh.revision);
        if is_new {
            data.meshes.push(mesh.clone());
            data.assets_revision = fresh_revision();
        }
        index as u32
    }

    /// The value outlasts any keyframes on it, and reaches the material's copies on sprites.
    pub fn set_value(&mut self, row: u32, name: &str, value: &[f32], table: &mut Table) {
        let copies = self.of_sprites.iter().filter(|((_, base, _), _)| *base == Some(row));
        for row in copies.map(|(_, numbers)| numbers.row).chain([row]) {
            let shows = self.own_shaders.contains(&row) || name.starts_with("uv_");
            self.changes.set(table, name, row as usize, value, shows);
            if let Some(material) = self.keyed.get_mut(&row) {
                material.keys.keep(|keyed| keyed != name);
                material.params.set(name, value);
            }
        }
    }

    /// Dims what models give off along with their lights, as far as that is in real units too.
    pub fn dim_emission(&self, gain: f32, table: &mut Table) {
        /// Exporters leave a plain glow at about 1, in whatever units they write lights.
        const BRIGHTEST_PLAIN_GLOW: f32 = 16.0;
        for (&(_, index), (numbers, model)) in &self.of_models {
            let glow = Vec3::from(model.materials[index].emissive);
            let gain = gain.max(BRIGHTEST_PLAIN_GLOW / glow.max_element()).min(1.0);
            table.set("emissive", numbers.row as usize, &(glow * gain).to_array());
        }
    }

    pub fn has_own_shader(&self, row: u32) -> bool {
        self.own_shaders.contains(&row)
    }

    pub fn follow_keys(&mut self, now: Moment<'_>, table: &mut Table) {
        for (&row, material) in &mut self.keyed {
            let before =
                (material.pbr.uv_transform, material.pbr.uv_offset, material.params.clone());
            material.keys.clone().apply(now, |name, value| material.set(name, value));
            let has_moved =
                (before.0, before.1) != (material.pbr.uv_transform, material.pbr.uv_offset);
            if has_moved || material.shader.is_some() && before.2 != material.params {
                self.changes.note(row as usize);
            }
            material.write_row(table, row as usize);
        }
    }
}
