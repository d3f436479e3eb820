//! A scene in motion: its tables at one moment, and its draw lists.

mod animation;
mod api;
mod cameras;
mod catalog;
mod cells;
mod changes;
mod copies;
mod draw;
mod edits;
mod hierarchy;
mod layers;
mod lights;
mod marks;
mod metering;
mod objects;
mod ordering;
mod players;
mod profile;
mod queries;
mod rigs;
mod rows;
mod spawn;
mod stage;

use std::{collections::HashSet, sync::Arc};

use framewright_model::{
    Bounds, DrawList, DrawRequest, MaterialClass, SceneData, SceneProfile, Table, Tick,
    fresh_revision,
};
use glam::{Affine3A, Vec3};
use rayon::prelude::*;

pub use self::queries::Hit;
use self::{
    catalog::Catalog,
    edits::Edits,
    lights::Lights,
    objects::Objects,
    ordering::Ordering,
    players::Players,
    rigs::Rigs,
    rows::{Rows, USUAL_VALUES},
    stage::Stage,
};
pub(crate) use self::{lights::LIGHT_COLUMNS, rows::OBJECT_COLUMNS};
use crate::{
    LightId, MaterialId, ObjectId, SceneDescription, Views,
    description::Light,
    material::{MATERIAL_COLUMNS, VALUES_CHANGED},
    motion::Moment,
};

/// With fewer items than this, waking another thread costs more than it saves.
const ITEMS_A_TASK: usize = 2048;
/// The same for work that only looks at each row's bounds.
const ROWS_A_SCAN: usize = 2 * ITEMS_A_TASK;

/// A scene that follows a clock, and that a host can change.
#[derive(Clone, Default)]
pub struct Scene {
    description: Arc<SceneDescription>,
    edits: Edits,
    profile: SceneProfile,
    data: SceneData,
    catalog: Catalog,
    objects: Objects,
    rows: Rows,
    rigs: Rigs,
    lights: Lights,
    players: Players,
    stage: Stage,
    ordering: Ordering,
    /// The objects whose params have keyframes.
    keyed_objects: Vec<usize>,
    /// The slots that no longer hold the object that the files put there.
    gone: HashSet<usize>,
    /// For each camera, the space of its parent.
    camera_spaces: Vec<Option<Affine3A>>,
    /// Around what the files hold at time zero, for a camera to frame.
    first_bounds: Option<Bounds>,
    /// The height of the active camera's picture.
    pixels_high: Option<u32>,
    /// The camera that billboards turn to, unless that is the active one.
    faced: Option<String>,
    /// The census of objects when the scene was last measured across.
    measured: Option<u64>,
    time: f64,
    has_advanced: bool,
}

/// An object that a view can show alone.
pub(crate) struct Subject {
    pub object: usize,
    pub first_row: usize,
    /// A sphere around it, whose size does not change as it turns.
    pub center: Vec3,
    pub radius: f32,
}

impl Scene {
    /// The scene at time zero.
    pub fn new(description: Arc<SceneDescription>) -> Self {
        Self::with_edits(description, Edits::default())
    }

    /// This scene with other files. It keeps all that the host added, and the handles of and
    /// changes to the things that have names.
    pub fn reloaded(&self, description: Arc<SceneDescription>) -> Self {
        Self { pixels_high: self.pixels_high, ..Self::with_edits(description, self.edits.clone()) }
    }

    fn with_edits(description: Arc<SceneDescription>, mut edits: Edits) -> Self {
        let mut data = SceneData {
            assets_revision: fresh_revision(),
            environment_textures: description.environment.textures.clone(),
            params: description.params.iter().map(|(name, it)| (name.into(), it.into())).collect(),
            objects: table_with(0, &OBJECT_COLUMNS),
            materials: table_with(0, &MATERIAL_COLUMNS),
            lights: table_with(0, &LIGHT_COLUMNS),
            environment: description.environment.table(),
            ..SceneData::default()
        };
        USUAL_VALUES.iter().for_each(|(name, value)| data.objects.set_usual(name, value));
        data.materials.set_usual(VALUES_CHANGED, &[0.0]);
        let camera_spaces = vec![None; description.cameras.len()];
        let mut scene = Self { data, camera_spaces, description, ..Self::default() };
        scene.populate(&mut edits);
        scene.pose(0.0);
        scene.first_bounds = scene.rows.bounds();
        scene.meter_lights();
        scene.replay(&edits);
        scene.edits = edits;
        scene.rows.forget_the_past();
        scene.pose(0.0);
        scene
    }

    /// Adds what the files hold. Objects take the slots of their own indices.
    fn populate(&mut self, edits: &mut Edits) {
        let description = self.description.clone();
        let mut materials = Vec::new();
        for (name, material) in &description.materials {
            let id = *edits.material_names.entry(name.clone()).or_insert_with(MaterialId::fresh);
            self.name_material(id, material);
            materials.push(id);
        }
        for object in &description.objects {
            let names = &mut edits.object_names;
            let id =
                object.name.clone().map(|name| *names.entry(name).or_insert_with(ObjectId::fresh));
            self.spawn(object.clone(), id, object.material.map(|index| materials[index]));
        }
        let with_parent =
            |&index: &usize| Some([index as u32, description.objects[index].parent?.object as u32]);
        self.objects.children = description.parents_first.iter().filter_map(with_parent).collect();
        self.share_ids();
        for light in &description.lights {
            let names = &mut edits.light_names;
            let id =
                light.name.clone().map(|name| *names.entry(name).or_insert_with(LightId::fresh));
            self.lights.insert(id.unwrap_or_else(LightId::fresh), light.clone());
        }
    }

    pub fn profile(&self) -> &SceneProfile {
        &self.profile
    }

    pub fn data(&self) -> &SceneData {
        &self.data
    }

    /// Moves everything to `tick.time`. A column in which nothing moves keeps its revision.
    pub fn advance(&mut self, tick: Tick) {
        if !std::mem::replace(&mut self.has_advanced, true) {
            // A scene that is swapped in by a reload has a last frame that it never saw.
            self.rows.forget_the_past();
            self.pose(if tick.index == 0 { tick.time } else { tick.time - tick.delta });
            self.publish_changes();
        }
        self.pose(tick.time);
        if self.lights.awaits_metering() {
            self.meter_lights();
            self.pose(tick.time);
        }
        self.publish_changes();
    }

    fn publish_changes(&mut self) {
        self.rows.changes.publish(&mut self.data.objects);
        self.catalog.changes.publish(&mut self.data.materials);
    }

    fn pose(&mut self, time: f64) {
        let time_passed = std::mem::replace(&mut self.time, time) != time;
        let now = Moment { time, held: &self.edits.environment.clone() };
        self.update_grid();
        self.rigs.pose(time, time_passed);
        self.objects.pose(now, time_passed, &self.stage, &mut self.rigs);
        self.rigs.publish(&mut self.data.poses);
        self.carry_cameras();
        self.objects.face(&self.named_camera(self.faced.as_deref()).camera);
        self.play_sprites();
        self.rows.follow(&self.objects, &self.rigs, &mut self.data.objects);
        let axes = self.stage.grid.filter(|_| self.stage.rules.order_objects).map(|grid| grid.axes);
        self.ordering.follow(axes, &self.objects, &self.rows, &mut self.data.objects);
        self.lights.follow(now, &self.objects, &self.rigs, &mut self.data.lights);
        self.follow_keys(now);
        self.update_profile();
    }

    fn follow_keys(&mut self, now: Moment<'_>) {
        let SceneData { objects, materials, environment, params, .. } = &mut self.data;
        for slot in self.keyed_objects.iter().map(|&index| &self.objects.slots[index]) {
            slot.object.value_keys.apply(now, |name, value| {
                spawn::write_value(slot, name, value, &self.catalog, &mut self.rows, objects);
            });
        }
        self.catalog.follow_keys(now, materials);
        self.description.environment.follow_keys(now, environment);
        self.description.param_keys.apply(now, |name, value| {
            params.insert(name.to_owned(), value.to_vec());
        });
    }

    /// Whether so much moved in the last advance that its work is worth sharing between threads.
    pub fn is_busy(&self) -> bool {
        self.objects.moved.count() > ITEMS_A_TASK
    }

    /// A list for each request. One for an element that is spare, or does not exist, is empty.
    pub fn draw_lists(&self, requests: &[DrawRequest], views: &Views) -> Vec<DrawList> {
        let list = |request: &DrawRequest| match views.sight(request.view, request.element) {
            Some(sight) => draw::list(self, request, sight, views),
            None => DrawList::default(),
        };
        // Ordering a bucket costs far more than culling a row.
        let work = self.rows.world_bounds.len() + 32 * self.rows.buckets.len();
        let lists_a_task = (ITEMS_A_TASK * 4).div_ceil(work.max(1));
        requests.par_iter().with_min_len(lists_a_task).map(list).collect()
    }

    /// Each light, in the table's order, with its position and direction in the world.
    pub(crate) fn lights(&self) -> impl Iterator<Item = (&Light, Vec3, Vec3)> {
        self.lights.iter()
    }

    /// The most that `measure` gives for the bounds of anything that casts a shadow.
    pub(crate) fn most_of_casters(&self, measure: impl Fn(&Bounds) -> f32 + Sync) -> f32 {
        self.rows.most_of_casters(measure)
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = &MaterialClass> {
        self.catalog.classes.iter()
    }

    /// Around all that it draws, but for what is displaced by an unknown distance.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.rows.bounds()
    }

    /// Gives the lamps the shadow maps that the views have chosen for them.
    pub fn assign_shadow_views(&mut self, views: &Views) {
        self.lights.assign_shadow_views(views.shadowed_lamps(), &mut self.data.lights);
    }

    /// The objects that have a tag and something to draw.
    pub(crate) fn subjects(&self, tag: &str) -> impl Iterator<Item = Subject> {
        let slots = self.objects.slots.iter().enumerate();
        let tagged = slots
            .filter(|(_, slot)| !slot.is_absent)
            .filter(move |(_, slot)| slot.object.tags.iter().any(|own| own == tag));
        tagged.filter_map(|(object, slot)| {
            let parts = (0..slot.rows.len()).filter_map(|part| slot.part(part, &self.rigs));
            let bounds = Bounds::union(parts.map(|(place, bounds)| bounds.transformed(&place)))?;
            let center = slot.world.transform_point3a(bounds.center).into();
            let (first_row, radius) = (slot.rows[0] as usize, radius(&bounds, &slot.world));
            Some(Subject { object, first_row, center, radius })
        })
    }
}

/// The distance from the centre of a transformed box to its farthest corner.
fn radius(bounds: &Bounds, transform: &Affine3A) -> f32 {
    let corner =
        |signs: [f32; 3]| transform.matrix3 * (bounds.half_size * glam::Vec3A::from(signs));
    let diagonals = [[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, -1.0]];
    diagonals.into_iter().map(|signs| corner(signs).length()).fold(0.0, f32::max)
}

/// A table that has its standard columns even when it has no rows.
fn table_with(rows: usize, columns: &[(&str, usize)]) -> Table {
    let mut table = Table::with_rows(rows);
    for &(name, width) in columns {
        table.column_mut(name, width);
    }
    table
}
