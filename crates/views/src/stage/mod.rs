//! A world as one renderer draws it: a row for each mesh, sprite and tile, under the pipeline's
//! staging. Each frame it reads the world's logs, and visits only what they name or what moves.

mod cameras;
mod catalog;
mod cells;
mod changes;
mod flipbooks;
mod lights;
mod maps;
mod material_rows;
mod movers;
mod objects;
mod ordering;
mod overview;
mod profile;
mod properties;
mod rigs;
mod rows;
mod shapes;
mod shared_slots;
mod styling;
mod sync;

use framewright_model::{
    Bounds, DrawFilter, DrawList, ITEMS_A_TASK, SceneData, SceneProfile, Table, ViewSpec,
    fresh_revision,
};
use framewright_world::{
    Camera, ENVIRONMENT_MAP, Environment, LIGHT_COLUMNS, MATERIAL_COLUMNS, OBJECT_COLUMNS,
    ObjectId, VALUES_CHANGED, World,
};
use glam::{Affine3A, Vec3, Vec3A};

pub use self::cameras::CameraChoice;
pub(crate) use self::rows::{Bucket, ROWS_A_SCAN, Rows, SORT_INDEX, Traits, WORLD};
use self::{
    cameras::StagedCameras,
    catalog::Catalog,
    flipbooks::Flipbooks,
    lights::Lights,
    maps::Maps,
    movers::Movers,
    objects::Objects,
    ordering::Ordering,
    profile::ProfileTracker,
    rigs::Rigs,
    rows::{ANCHOR, USUAL_VALUES},
    shapes::ShapeLog,
    styling::Stylist,
    sync::Syncer,
};

pub struct Stage {
    pub(crate) cameras: StagedCameras,
    pub(crate) catalog: Catalog,
    pub(crate) objects: Objects,
    pub(crate) rows: Rows,
    pub(crate) lights: Lights,
    data: SceneData,
    tracker: ProfileTracker,
    rigs: Rigs,
    flipbooks: Flipbooks,
    maps: Maps,
    movers: Movers,
    ordering: Ordering,
    shapes: ShapeLog,
    /// The revision up to which it has read the world's logs.
    seen: u64,
    time: f64,
}

/// An object that a view can show alone.
pub(crate) struct Subject {
    pub object: usize,
    pub first_row: usize,
    /// A sphere around it, whose size does not change as it turns.
    pub center: Vec3,
    pub radius: f32,
}

impl Stage {
    /// The world as it stands, with no pipeline's rules yet.
    pub fn new(world: &World, choice: CameraChoice) -> Self {
        let mut data = SceneData {
            assets_revision: fresh_revision(),
            objects: table_with(&OBJECT_COLUMNS),
            materials: table_with(&MATERIAL_COLUMNS),
            lights: table_with(&LIGHT_COLUMNS),
            ..SceneData::default()
        };
        USUAL_VALUES.iter().for_each(|(name, value)| data.objects.set_usual(name, value));
        data.materials.set_usual(VALUES_CHANGED, &[0.0]);
        let (catalog, objects, rows, lights, tracker, rigs, flipbooks, maps, ordering, shapes) =
            Default::default();
        let mut stage = Self {
            cameras: StagedCameras::new(choice),
            catalog,
            objects,
            rows,
            lights,
            data,
            tracker,
            rigs,
            flipbooks,
            maps,
            movers: Movers::default(),
            ordering,
            shapes,
            seen: 0,
            time: world.objects.time,
        };
        stage.follow(world, &[]);
        stage
    }

    /// Whether the world has changed in a way that only a new stage can follow.
    pub fn is_outdated(&self, world: &World) -> bool {
        world.reordered > self.seen
    }

    /// Takes one step to the world as it now is. What it showed becomes the last frame.
    pub fn follow(&mut self, world: &World, specs: &[ViewSpec]) {
        let seen = std::mem::replace(&mut self.seen, fresh_revision());
        let time = world.objects.time;
        let time_passed = std::mem::replace(&mut self.time, time) != time;
        let Self { cameras, catalog, objects, rows, lights, data, rigs, flipbooks, maps, .. } =
            self;

        let restaged = cameras.follow(world, specs);
        let (staging, grid) = (cameras.main.rules, cameras.grid);
        let stylist = &mut Stylist { world, catalog, rows, flipbooks, data };
        let mut syncer = Syncer { stylist, objects, rigs, maps, movers: &mut self.movers, staging };
        let relit = syncer.follow(seen, restaged);

        rigs.pose(time, time_passed);
        objects.pose(&world.objects, time_passed, (staging, grid), rigs);
        rigs.publish(&mut stylist.data.poses);
        stylist.animate_properties(objects, rigs);
        cameras.carry(objects, rigs);
        objects.face(&cameras.faced(specs));
        maps.stream((cameras, lights), specs, objects, stylist);
        stylist.play_sprites(time, objects);

        rows.follow(objects, rigs, &mut data.objects);
        rows.mark_restyled(&mut data.objects);
        self.shapes.follow(rows, data);
        let axes = grid.filter(|_| staging.order_objects).map(|grid| grid.axes);
        self.ordering.follow(axes, &world.objects, objects, rows, &mut data.objects);
        lights.follow(world, (seen, relit), objects, rigs, &mut data.lights);
        data.sun_count = lights.sun_count();
        if seen == 0 || world.environment.has_changed_since(seen) {
            write_environment(&world.environment, world.recast > seen, data);
        }
        rows.changes.publish(&mut data.objects);
        catalog.changes.publish(&mut data.materials);

        if world.recast > seen {
            self.tracker.measure_anew();
        }
        self.tracker.measure(&cameras.active(specs), objects.census, || {
            Bounds::union(rows.bounds().into_iter().chain(maps.bounds(objects)))
        });
        let profile = &mut self.tracker.profile;
        (profile.is_orthographic, profile.framed) =
            (cameras.is_orthographic(), cameras.framed_metres());
        self.tracker.count(data, lights, catalog, rows, &self.shapes);
    }

    pub fn profile(&self) -> &SceneProfile {
        &self.tracker.profile
    }

    pub fn data(&self) -> &SceneData {
        &self.data
    }

    /// Which camera is active. A change shows in the next step.
    pub fn choice(&self) -> &CameraChoice {
        &self.cameras.choice
    }

    pub fn choose(&mut self, choice: CameraChoice) {
        self.cameras.choice = choice;
    }

    /// The active camera, before any staging.
    pub fn camera(&self, world: &World, specs: &[ViewSpec]) -> Camera {
        let mut cameras = self.cameras.clone();
        cameras.follow(world, specs);
        cameras.active(specs)
    }

    /// Where an object's origin was last drawn, with its snapping.
    pub fn origin_of(&self, id: ObjectId) -> Option<[f32; 3]> {
        Some(self.objects.find(id)?.world.translation.into())
    }

    /// The object that a row draws, and the index of the part of its model.
    pub fn part_in(&self, row: usize) -> Option<(ObjectId, usize)> {
        Some((self.objects.slots[self.rows.object(row)?].id?, self.rows.order[row].part.0 as usize))
    }

    /// Whether so much moved in the last step that its work is worth sharing between threads.
    pub fn is_busy(&self) -> bool {
        self.objects.moved.count() > ITEMS_A_TASK
    }

    /// Finds what moves. Call it before each frame that has lists which ask.
    pub fn sort_movers(&mut self) {
        let revision = self.movers.sort(&self.objects, &self.rows);
        self.data.movers_revision = revision.unwrap_or(self.data.movers_revision);
    }

    /// Whether a row moves, or stands still, as a filter wants.
    #[inline]
    pub(crate) fn moves_as(&self, filter: &DrawFilter, row: usize) -> bool {
        filter.moving.is_none_or(|wanted| self.movers.moves(row, &self.rows) == wanted)
    }

    /// Gives shadow maps to these rows of the lights table.
    pub fn assign_shadow_views(&mut self, lamps: &[usize]) {
        self.lights.assign_shadow_views(lamps, &mut self.data.lights);
    }

    /// Brings the frames of the sprites in these lists up to date. Call it before they are drawn:
    /// in a world of many, those out of sight are left as they were.
    pub fn animate_drawn(&mut self, lists: &[DrawList]) {
        let Self { flipbooks, objects, rows, data, time, .. } = self;
        flipbooks.play_drawn(lists, *time, objects, rows, &mut data.objects);
    }

    /// Whether a sprite's frame may be out of date until a list holds it.
    pub(crate) fn animates_only_drawn(&self) -> bool {
        self.flipbooks.are_many()
    }

    /// Where a row may cast a shadow from. A pass may turn a billboard about its anchor.
    pub(crate) fn caster_bounds(&self, row: usize, is_sprite: bool) -> Bounds {
        let (bounds, table) = (self.rows.world_bounds[row], &self.data.objects);
        let turns = is_sprite && table.get("billboard", row).is_some_and(|kind| kind[0] != 0.0);
        let anchor = turns.then(|| table.get(ANCHOR, row)).flatten().map(Vec3A::from_slice);
        anchor.map_or(bounds, |anchor| {
            let radius = ((bounds.center - anchor).abs() + bounds.half_size).length();
            Bounds::default().moved(anchor).grown(radius)
        })
    }

    pub(crate) fn orders_objects(&self) -> bool {
        self.cameras.main.rules.order_objects && self.cameras.grid.is_some()
    }

    /// The objects that have a tag and something to draw.
    pub(crate) fn subjects(&self, tag: &str) -> impl Iterator<Item = Subject> {
        let slots = self.objects.slots.iter().enumerate().filter(|(_, it)| !it.inherited.is_absent);
        let tagged = slots.filter(|(_, slot)| slot.object.tags.iter().any(|own| own == tag));
        let mut tagged: Vec<_> = tagged.collect();
        tagged.sort_by_key(|(_, slot)| slot.order);
        tagged.into_iter().filter_map(|(object, slot)| {
            let parts = slot.rows.iter().filter_map(|&row| self.rows.part(row, slot, &self.rigs));
            let bounds = Bounds::union(parts.map(|(place, bounds)| bounds.transformed(&place)))?;
            let center = slot.world.transform_point3a(bounds.center).into();
            let (first_row, radius) = (slot.rows[0] as usize, radius(&bounds, &slot.world));
            Some(Subject { object, first_row, center, radius })
        })
    }
}

/// The distance from the centre of a transformed box to its farthest corner.
fn radius(bounds: &Bounds, transform: &Affine3A) -> f32 {
    let corner = |signs: [f32; 3]| transform.matrix3 * (bounds.half_size * Vec3A::from(signs));
    let diagonals = [[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, -1.0]];
    diagonals.into_iter().map(|signs| corner(signs).length()).fold(0.0, f32::max)
}

/// A table that has its standard columns even when it has no rows.
fn table_with(columns: &[(&str, usize)]) -> Table {
    let mut table = Table::default();
    for &(name, width) in columns {
        table.column_mut(name, width);
    }
    table
}

fn write_environment(environment: &Environment, is_another: bool, data: &mut SceneData) {
    if is_another || data.environment.rows() == 0 {
        data.environment = Table::with_rows(1);
        data.environment_textures.clone_from(environment.textures());
    }
    let dimmed_by =
        environment.textures().get(ENVIRONMENT_MAP).map_or(1.0, |it| it.image.dimmed_by);
    for (name, value) in environment.values().iter() {
        match (name, value) {
            ("map_rotation", [degrees]) => data.environment.set(name, 0, &[degrees.to_radians()]),
            ("map_intensity", [scale]) => data.environment.set(name, 0, &[scale * dimmed_by]),
            _ => data.environment.set(name, 0, value),
        }
    }
}
