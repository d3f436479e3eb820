//! Numbering the distinct materials, classes, texture sets and meshes of a scene.

use std::sync::Arc;

use framewright_model::{MaterialClass, Mesh, Sampler, Table, TextureSet};
use indexmap::{IndexMap, IndexSet};

use super::table_with;
use crate::material::{MATERIAL_COLUMNS, Material};

/// Each texture's name, image revision and sampler.
type TextureSetKey<'a> = Vec<(&'a str, u64, Sampler)>;

/// The numbers by which a draw refers to a material.
#[derive(Clone, Copy)]
pub(super) struct MaterialNumbers {
    pub row: u32,
    pub class: u32,
    pub texture_set: u32,
}

#[derive(Default)]
pub(super) struct Catalog<'a> {
    /// By address: every object that uses a model shares its materials.
    materials: IndexMap<*const Material, (&'a Material, MaterialNumbers)>,
    classes: IndexSet<MaterialClass>,
    texture_sets: IndexMap<TextureSetKey<'a>, &'a TextureSet>,
    meshes: IndexMap<u64, &'a Arc<Mesh>>,
}

impl<'a> Catalog<'a> {
    /// The scene file's materials take the first rows, in the order written, used or not.
    pub fn new(named: &'a [Material]) -> Self {
        let mut catalog = Self::default();
        for material in named {
            catalog.material(material);
        }
        catalog
    }

    pub fn material(&mut self, material: &'a Material) -> MaterialNumbers {
        let row = self.materials.len() as u32;
        let entry = self.materials.entry(material).or_insert_with(|| {
            let textures = material.textures.iter();
            let key = textures.map(|(name, one)| (name.as_str(), one.image.revision, one.sampler));
            let texture_set = self.texture_sets.insert_full(key.collect(), &material.textures).0;
            let class = self.classes.insert_full(material.class()).0;
            (
                material,
                MaterialNumbers { row, class: class as u32, texture_set: texture_set as u32 },
            )
        });
        entry.1
    }

    pub fn mesh(&mut self, mesh: &'a Arc<Mesh>) -> u32 {
        self.meshes.insert_full(mesh.revision, mesh).0 as u32
    }

    pub fn meshes(&self) -> Vec<Arc<Mesh>> {
        self.meshes.values().copied().cloned().collect()
    }

    pub fn texture_sets(&self) -> Vec<TextureSet> {
        self.texture_sets.values().copied().cloned().collect()
    }

    pub fn classes(&self) -> Vec<MaterialClass> {
        self.classes.iter().cloned().collect()
    }

    pub fn material_table(&self) -> Table {
        let mut table = table_with(self.materials.len(), &MATERIAL_COLUMNS);
        for (row, (material, _)) in self.materials.values().enumerate() {
            material.write_row(&mut table, row);
        }
        table
    }
}
