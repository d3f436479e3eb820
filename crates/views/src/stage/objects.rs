//! Where each object is drawn.

use std::sync::Arc;

use framewright_assets::Model;
use framewright_model::{BitSet, Staging, WORD, bits};
use framewright_threads::prelude::*;
use framewright_world::{
    self as world, Camera, Geometry, Handle, Object, ObjectId, Parent,
    sprite::{Billboard, CameraAxes, Quad},
};
use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec4};

use super::{catalog::MaterialKey, rigs::Rigs};
use crate::staging::{JointGrid, PixelGrid, stepped_rotation};

/// What an object's rows show of it, and of its ancestors.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Inherited {
    /// It or an ancestor is hidden.
    pub is_absent: bool,
    /// Its `id` for shaders.
    pub number: u32,
    /// Its own, times that of each group above it.
    pub tint: Vec4,
    /// That is, or will be, less than opaque.
    pub fades: bool,
    /// The same two as its children receive them.
    passed_on: (Vec4, bool),
}

/// The object in one of the world's slots, as it was last seen.
#[derive(Default)]
pub(crate) struct Slot {
    pub world: Affine3A,
    /// That of `object`, unless that is retired.
    pub model: Option<Arc<Model>>,
    pub rig: Option<usize>,
    pub parent: Option<Parent<usize>>,
    pub id: Option<ObjectId>,
    pub object: Arc<Object>,
    /// Its row of the objects table for each part of its model, or each of its quads.
    pub rows: Vec<u32>,
    /// The materials that it alone has.
    pub own_materials: Vec<MaterialKey>,
    /// The weights that its animated materials and visibility were last set by.
    pub shown_weights: Vec<f32>,
    pub order: u64,
    pub inherited: Inherited,
    /// How far snapping has moved it and its ancestors.
    pub snapped_by: Vec3,
    /// For a map with parallax: the point of it that the camera looks at.
    pub focus: Vec2,
}

impl Slot {
    /// From the space of one of its model's nodes, or else its own, into the world's.
    pub fn space(&self, joint: Option<usize>, rigs: &Rigs) -> Affine3A {
        let node = joint.and_then(|joint| match self.rig {
            Some(rig) => rigs.all[rig].pose.nodes.get(joint),
            None => self.object.model()?.nodes.rest_pose.get(joint),
        });
        node.map_or(self.world, |node| self.world * *node)
    }

    /// Those of its pose, if its model can move.
    pub fn weights<'a>(&self, rigs: &'a Rigs) -> Option<&'a [f32]> {
        Some(&rigs.all[self.rig?].pose.weights)
    }

    /// The space in which a layer of its map is drawn.
    #[inline]
    pub fn layer_space(&self, lag: Vec2) -> Affine3A {
        let mut space = self.world;
        if let Geometry::Map(map) = &self.object.geometry
            && let Some(parallax) = map.parallax
        {
            let shift = parallax.shift(lag, self.focus);
            space.translation += space.transform_vector3a(shift.extend(0.0).into());
        }
        space
    }

    /// The space in which one of its quads is drawn.
    #[inline]
    pub fn quad_space(&self, quad: &Quad, camera: &CameraAxes) -> Affine3A {
        match &self.object.geometry {
            Geometry::Sprite(sprite) => sprite.billboard.turn(self.world, camera),
            _ => self.layer_space(quad.lag),
        }
    }

    /// Steps and snaps it, once it has been placed. `inherited` is its parent's snapping.
    fn arrange(&mut self, (rules, grid): Rules, inherited: Vec3A, rigs: &mut Rigs) {
        let keys = self.object.staging();
        if rules.step_rotations {
            self.world = stepped_rotation(self.world, keys.rotation_steps);
        }
        let snaps = rules.snap_objects && keys.snap.unwrap_or(self.parent.is_none());
        let own =
            grid.filter(|_| snaps).map_or(Vec3A::ZERO, |it| it.offset(self.world.translation));
        self.world.translation += own;
        self.snapped_by = (inherited + own).into();
        if let Some(rig) = self.rig {
            rigs.snap_joints(rig, grid.and_then(|grid| JointGrid::new(&grid, self.world.matrix3)));
        }
    }
}

type Rules = (Staging, Option<PixelGrid>);

#[derive(Default)]
pub(crate) struct Objects {
    pub slots: Vec<Slot>,
    /// The objects that have parents, each after its own, and with it.
    pub children: Vec<[u32; 2]>,
    /// The last pose moved them, or their parts.
    pub moved: BitSet,
    /// They follow the clock.
    pub clocked: BitSet,
    /// They have keyframes or a spin, or turn to the camera.
    pub restless: BitSet,
    /// They play a clip, or a host has set their joints.
    pub posed: BitSet,
    /// Their models have lights.
    pub lit: BitSet,
    pub with_animated_properties: BitSet,
    /// They have been changed since the last pose.
    pub stale: BitSet,
    billboards: BitSet,
    parallax_maps: BitSet,
    /// What the billboards are turned to.
    pub camera: CameraAxes,
    /// `children` is out of date.
    pub is_relinked: bool,
    /// Changes whenever an object comes, goes, or gets other rows or another parent.
    pub census: u64,
}

impl Objects {
    pub fn resize(&mut self, count: usize) {
        self.slots.resize_with(count, Slot::default);
        let Self { moved, clocked, lit, stale, billboards, parallax_maps, .. } = self;
        for set in [moved, clocked, lit, stale, billboards, parallax_maps] {
            set.resize(count);
        }
        for set in [&mut self.with_animated_properties, &mut self.restless, &mut self.posed] {
            set.resize(count);
        }
    }

    pub fn find(&self, id: ObjectId) -> Option<&Slot> {
        self.slots.get(id.slot()).filter(|slot| slot.id == Some(id))
    }

    /// Takes over what is now in one of the world's slots.
    pub fn copy(&mut self, index: usize, from: &world::Objects) {
        let slot = &mut self.slots[index];
        let entry = from.at(index);
        slot.id = entry.map(|(id, _)| id);
        slot.order = entry.map_or(0, |(_, entry)| entry.order);
        slot.object = entry.map(|(_, entry)| entry.object.clone()).unwrap_or_default();
        slot.model = slot.object.model().filter(|_| !slot.object.is_retired).cloned();
        slot.parent = slot.object.parent.map(|parent| parent.map(Handle::slot));
        let geometry = &slot.object.geometry;
        let turns = matches!(geometry, Geometry::Sprite(it) if it.billboard != Billboard::None);
        self.billboards.set(index, turns);
        let travels =
            entry.is_some_and(|(_, it)| it.placement.is_keyframed || it.placement.spin != 0.0);
        self.restless.set(index, turns || travels);
        self.posed.set(index, !slot.object.playing.is_at_rest());
        self.parallax_maps
            .set(index, matches!(geometry, Geometry::Map(it) if it.parallax.is_some()));
        self.lit.set(index, slot.model.as_ref().is_some_and(|model| !model.lights.is_empty()));
        let is_animated = slot.model.as_ref().is_some_and(|model| model.has_animated_properties);
        self.with_animated_properties.set(index, is_animated);
        self.stale.set(index, true);
    }

    pub fn list_children(&mut self, from: &world::Objects) {
        let of = |(id, entry): (ObjectId, &world::ObjectEntry)| {
            let parent = id.slot() as u32;
            entry.children.iter().map(|child| [child.slot() as u32, parent]).collect::<Vec<_>>()
        };
        let roots =
            from.iter().filter(|(_, it)| !it.children.is_empty() && it.object.parent.is_none());
        self.children = roots.flat_map(of).collect();
        let mut next = 0;
        while let Some(&[child, _]) = self.children.get(next) {
            self.children.extend(from.at(child as usize).into_iter().flat_map(of));
            next += 1;
        }
    }

    /// Works out what an object's rows show, given that its parent's is known, and returns what
    /// that was before.
    pub fn inherit(&mut self, index: usize, from: &world::Objects) -> Inherited {
        let slot = &self.slots[index];
        let above = slot.parent.map(|parent| self.slots[parent.object].inherited);
        let given = from.at(index).and_then(|(_, entry)| entry.values.get("tint"));
        let own =
            given.map_or(Vec4::ONE, |it| Vec3::from_slice(it).extend(*it.get(3).unwrap_or(&1.0)));
        let received = above.map_or((Vec4::ONE, false), |above| above.passed_on);
        let (tint, fades) = (received.0 * own, received.1 || slot.object.fades || own.w < 1.0);
        let is_group = matches!(slot.object.geometry, Geometry::None);
        let whole = above.filter(|_| slot.object.staging().part_of_parent);
        let inherited = Inherited {
            is_absent: slot.object.is_hidden || above.is_some_and(|above| above.is_absent),
            number: whole.map_or(from.number(index), |whole| whole.number),
            tint,
            fades,
            passed_on: if is_group { (tint, fades) } else { received },
        };
        std::mem::replace(&mut self.slots[index].inherited, inherited)
    }

    /// Finds the transforms of what has been changed or follows the clock, and of its descendants.
    pub fn pose(
        &mut self,
        from: &world::Objects,
        time_passed: bool,
        rules: Rules,
        rigs: &mut Rigs,
    ) {
        self.moved.clone_from(&self.stale);
        if time_passed {
            self.moved.add_all(&self.clocked);
        }
        if self.moved.count() == 0 {
            return;
        }
        let groups = (
            self.slots.par_chunks_mut(WORD),
            &self.moved.words,
            &self.stale.words,
            &mut self.clocked.words,
        );
        let groups = groups.into_par_iter().with_min_len(self.moved.words_a_task());
        groups.enumerate().for_each(|(word, (slots, &moved, &stale, clocked))| {
            *clocked &= !stale;
            for bit in bits(moved) {
                let (slot, Some((_, entry))) = (&mut slots[bit], from.at(word * WORD + bit)) else {
                    continue;
                };
                if stale >> bit & 1 == 1 {
                    let plays = slot.model.is_some() && slot.object.playing.follows_clock();
                    *clocked |= u64::from(plays || entry.placement.spin != 0.0) << bit;
                }
                if slot.parent.is_none() {
                    slot.world = entry.placement.at(from.time);
                }
            }
        });
        self.stale.clear();
        let is_staged = rules.0 != Staging::NONE;
        for index in self.moved.iter().take_while(|_| is_staged) {
            if self.slots[index].parent.is_none() {
                self.slots[index].arrange(rules, Vec3A::ZERO, rigs);
            }
        }
        for [child, parent] in self.children.iter().map(|pair| pair.map(|index| index as usize)) {
            if (self.moved.has(child) || self.moved.has(parent))
                && let Some((_, entry)) = from.at(child)
            {
                let joint = self.slots[child].parent.and_then(|parent| parent.joint);
                let space = self.slots[parent].space(joint, rigs);
                self.slots[child].world = space * entry.placement.at(from.time);
                self.moved.set(child, true);
                if is_staged {
                    let inherited = self.slots[parent].snapped_by.into();
                    self.slots[child].arrange(rules, inherited, rigs);
                }
            }
        }
    }

    /// Counts the billboards as moved if the camera has turned, and maps with parallax if it has
    /// travelled. Their children stay as they are.
    pub fn face(&mut self, camera: &Camera) {
        for index in self.parallax_maps.iter() {
            let slot = &mut self.slots[index];
            let focus = slot.world.inverse().transform_point3(camera.look_at.into()).truncate();
            if focus.is_finite() && std::mem::replace(&mut slot.focus, focus) != focus {
                self.moved.set(index, true);
            }
        }
        let camera = CameraAxes::of(camera);
        if camera.differ_from(&self.camera) {
            self.camera = camera;
            self.moved.add_all(&self.billboards);
        }
    }
}
