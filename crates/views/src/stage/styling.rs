//! Making an object's rows, and writing its materials and values into them.

use std::sync::Arc;

use framewright_model::{SceneData, Topology};
use framewright_world::{
    Geometry, Params, Values, World,
    sprite::{Quad, Sheet},
};
use glam::Vec4;
use indexmap::IndexSet;

use super::{
    catalog::{Catalog, MaterialKey, MaterialNumbers, Source},
    flipbooks::Flipbooks,
    material_rows::Overrides,
    objects::{Inherited, Objects, Slot},
    rows::{DrawOrder, PartOrder, QuadRow, Rows, Traits},
};

pub(super) struct Stylist<'a> {
    pub world: &'a World,
    pub catalog: &'a mut Catalog,
    pub rows: &'a mut Rows,
    pub flipbooks: &'a mut Flipbooks,
    pub data: &'a mut SceneData,
}

impl Stylist<'_> {
    /// A new material's state is listed at once, so that its first object changes no profile.
    pub fn follow_assets(&mut self, seen: u64) {
        let added = self.catalog.follow(self.world, seen, self.data);
        self.rows.states.extend(added.iter().map(|numbers| numbers.state(Topology::Triangles)));
    }

    pub fn add_parts(&mut self, index: usize, slot: &mut Slot) {
        for part in 0..slot.model.as_ref().map_or(0, |model| model.parts.len() as u32) {
            let order = DrawOrder { object: slot.order, part: PartOrder(part, [0; 2]) };
            slot.rows.push(self.rows.add(index, order, None, &mut self.data.objects));
        }
        self.restyle(index, slot);
    }

    pub fn add_quads(
        &mut self,
        index: usize,
        slot: &Slot,
        quads: impl IntoIterator<Item = (Arc<Sheet>, Quad, PartOrder)>,
    ) -> Vec<u32> {
        let billboard = match &slot.object.geometry {
            Geometry::Sprite(sprite) => f32::from(sprite.billboard as u8),
            _ => 0.0,
        };
        let rows = quads.into_iter().map(|(sheet, quad, part)| {
            let (table, shown) = (&mut self.data.objects, quad.at_rest());
            let (order, uv_rect) =
                (DrawOrder { object: slot.order, part }, quad.uv_rect(&sheet, shown));
            let row = self.rows.add(index, order, Some(QuadRow { sheet, quad, shown }), table);
            table.set("uv_rect", row as usize, &uv_rect);
            table.set("sprite", row as usize, &[1.0]);
            table.set("billboard", row as usize, &[billboard]);
            self.flipbooks.wake(row as usize, slot, self.rows);
            row
        });
        let rows: Vec<u32> = rows.collect();
        self.style_quads(slot, &rows);
        self.write_rows(index, slot, &rows);
        rows
    }

    pub fn remove_rows(&mut self, rows: &[u32]) {
        for &row in rows {
            self.rows.remove(row, &mut self.data.objects);
            self.flipbooks.remove(row as usize);
        }
    }

    pub fn release_materials(&mut self, keys: &[MaterialKey]) {
        keys.iter().for_each(|key| self.catalog.remove_material(key, self.data));
    }

    /// Has a sprite look again at what it shows and plays.
    pub fn wake_sprite(&mut self, slot: &Slot) {
        if let (Geometry::Sprite(sprite), &[row]) = (&slot.object.geometry, &slot.rows[..]) {
            self.rows.quad_mut(row as usize).into_iter().for_each(|it| it.quad = sprite.quad());
            self.flipbooks.wake(row as usize, slot, self.rows);
        }
    }

    pub fn play_sprites(&mut self, time: f64, objects: &Objects) {
        let course =
            |index| self.world.objects.at(index).map_or(glam::Vec3::ZERO, |it| it.1.course);
        let repaged = self.flipbooks.play(time, course, objects, self.rows, &mut self.data.objects);
        for row in repaged {
            if let Some(object) = self.rows.object(row as usize) {
                self.style_quads(&objects.slots[object], &[row]);
            }
        }
    }

    /// Does no more than a change of what it inherits calls for.
    pub fn restyle_from(&mut self, was: &Inherited, index: usize, slot: &mut Slot) {
        let now = &slot.inherited;
        if slot.model.is_some() || (was.is_absent, was.fades) != (now.is_absent, now.fades) {
            self.restyle(index, slot);
        } else {
            self.write_values(index, slot);
        }
    }

    pub fn restyle(&mut self, index: usize, slot: &mut Slot) {
        match slot.model {
            Some(_) => self.style_parts(index, slot),
            None => self.style_quads(slot, &slot.rows),
        }
        self.write_values(index, slot);
    }

    /// A mesh's tint is put into a material of its own, so that it needs nothing of any shader.
    /// So is what its clips move, since each object may be at another place in those.
    fn style_parts(&mut self, index: usize, slot: &mut Slot) {
        let Some(model) = &slot.model else { return };
        let (object, Inherited { tint, fades, .. }) = (&slot.object, slot.inherited);
        let traits = self.rows.traits.insert_full(Traits::of(slot)).0 as u32;
        let meshes = self.catalog.meshes_of(model, self.data);
        let variant = object.variant.as_ref().and_then(|name| model.variant(name).ok());
        let mut own_materials = IndexSet::new();
        for ((part, &mesh), &row) in model.parts.iter().zip(meshes.iter()).zip(&slot.rows) {
            let material = part.material_in(variant);
            let name = &model.material_names[material];
            let replaced = object.part_materials.iter().find(|(own, _)| own == name);
            let named = replaced.map(|(_, id)| *id).or(object.material);
            let named = named.and_then(|id| Some((id, self.world.materials.find(id)?)));
            let (source, pbr) = match named {
                Some((id, named)) => (Source::Named(id), &named.pbr),
                None => (Source::OfModel(model, material), &model.materials[material]),
            };
            let values = object.material_values.iter().find(|(own, _)| own == name);
            let is_own = values.is_some() || tint != Vec4::ONE || !pbr.animated.is_empty();
            let overrides = is_own.then(|| {
                let values = values.map_or(Params::NONE, |(_, values)| values.clone());
                ((index, material), Overrides { tint, values })
            });
            let (key, numbers) =
                self.catalog.material(self.world, (source, None, fades), overrides, self.data);
            own_materials.extend(key.is_owned().then_some(key));
            self.style_row(row, (mesh, part.geometry.mesh.topology), numbers, traits);
        }
        slot.shown_weights.clear();
        let mut unused = std::mem::take(&mut slot.own_materials);
        unused.retain(|key| !own_materials.contains(key));
        slot.own_materials.extend(own_materials);
        self.release_materials(&unused);
    }

    fn style_quads(&mut self, slot: &Slot, rows: &[u32]) {
        let mut traits_with = |more: &[String]| {
            let own = &slot.object.tags;
            let tags = if more.is_empty() {
                own.clone()
            } else {
                own.iter().chain(more).cloned().collect()
            };
            self.rows.traits.insert_full(Traits { tags, ..Traits::of(slot) }).0 as u32
        };
        let traits_by_layer: Vec<u32> = match &slot.object.geometry {
            Geometry::Map(map) => map.layers.iter().map(|layer| traits_with(&layer.tags)).collect(),
            _ => vec![traits_with(&[])],
        };
        let named = slot.object.material.filter(|&id| self.world.materials.find(id).is_some());
        let (source, mesh) =
            (named.map_or(Source::Plain, Source::Named), self.catalog.quad(self.data));
        for &row in rows {
            let Some(QuadRow { sheet, quad, shown }) = self.rows.quad(row as usize) else {
                continue;
            };
            let fades = slot.inherited.fades || quad.tint.w < 1.0;
            let page_of = |frame: u32| sheet.frames[frame as usize].page;
            let mut numbers_of = |page: u32| {
                let wanted = (source, Some(&sheet.pages[page as usize]), fades);
                self.catalog.material(self.world, wanted, None, self.data).1
            };
            // Listed ahead, so that an animation never changes the profile.
            let steps =
                quad.animation.iter().flat_map(|&at| sheet.animations[at as usize].frames());
            let later = steps.map(page_of).filter(|&page| page != page_of(shown.frame));
            let later: Vec<_> =
                later.map(|page| numbers_of(page).state(Topology::Triangles)).collect();
            let numbers = numbers_of(page_of(shown.frame));
            self.rows.states.extend(later);
            let traits = traits_by_layer[self.rows.order[row as usize].part.0 as usize];
            self.style_row(row, (mesh, Topology::Triangles), numbers, traits);
        }
    }

    fn style_row(
        &mut self,
        row: u32,
        mesh: (u32, Topology),
        numbers: MaterialNumbers,
        traits: u32,
    ) {
        self.rows.style(row as usize, mesh, numbers, traits);
        self.data.objects.set("material", row as usize, &[numbers.row as f32]);
    }

    pub fn write_values(&mut self, index: usize, slot: &Slot) {
        self.write_rows(index, slot, &slot.rows);
    }

    fn write_rows(&mut self, index: usize, slot: &Slot, rows: &[u32]) {
        let none = Values::default();
        let values = self.world.objects.at(index).map_or(&none, |(_, entry)| &entry.values);
        let (layer, table) = (values.get("layer").map_or(0.0, |it| it[0]), &mut self.data.objects);
        for row in rows.iter().map(|&row| row as usize) {
            let quad = self.rows.quad(row).map_or(Quad::PLAIN, |it| it.quad);
            // Only a material's own shader can make a pattern of an object's values.
            let shows =
                self.rows.bucket(row).is_some_and(|it| self.catalog.has_own_shader(it.state));
            let (tint, layer) =
                ((slot.inherited.tint * quad.tint).to_array(), [layer + quad.layer]);
            let own = values.iter().filter(|(name, _)| !matches!(*name, "tint" | "layer"));
            let of_layer = match &slot.object.geometry {
                Geometry::Map(map) => {
                    Some(&map.layers[self.rows.order[row].part.0 as usize].values)
                }
                _ => None,
            };
            let own = own.filter(|(name, _)| of_layer.is_none_or(|values| !values.has(name)));
            let own = own.chain(of_layer.into_iter().flat_map(Params::iter));
            let shows = shows && !self.rows.is_new(row);
            for (name, value) in own.chain([("tint", &tint[..]), ("layer", &layer)]) {
                self.rows.changes.set(table, name, row, value, shows);
            }
            table.set("id", row, &[slot.inherited.number as f32]);
        }
    }
}
