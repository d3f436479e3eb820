//! A scene in motion: its tables at one moment, and its draw lists.

mod catalog;
mod draw;
mod lights;
mod objects;
mod rows;

use std::sync::Arc;

use framewright_model::{
    Capacities, DrawList, DrawRequest, SceneData, SceneProfile, Table, Tick, fresh_revision,
};
use glam::{Affine3A, Vec3};
use rayon::prelude::*;

use self::{catalog::Catalog, lights::Lights, objects::Objects, rows::Rows};
pub(crate) use self::{lights::LIGHT_COLUMNS, rows::OBJECT_COLUMNS};
use crate::{
    Camera, SceneDescription, Views,
    bounds::Bounds,
    description::{Environment, Light},
};

pub(crate) const ENVIRONMENT_COLUMNS: [(&str, usize); 2] = [("ambient", 3), ("background", 3)];

/// With fewer items than this, waking another thread costs more than it saves.
const ITEMS_A_TASK: usize = 2048;

/// A scene that follows a clock.
pub struct Scene {
    description: Arc<SceneDescription>,
    profile: SceneProfile,
    data: SceneData,
    objects: Objects,
    rows: Rows,
    lights: Lights,
    /// The times of the previous pose and the current one, once it has advanced.
    posed_at: Option<[f64; 2]>,
    camera_at_start: Camera,
    camera_override: Option<Camera>,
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
        let mut catalog = Catalog::new(&description.materials);
        let mut objects = Objects::new(&description);
        let (rows, object_table) = Rows::new(&description, &mut objects, &mut catalog);
        let (lights, light_table) = Lights::new(&description.lights, &objects);
        let data = SceneData {
            meshes: catalog.meshes(),
            texture_sets: catalog.texture_sets(),
            assets_revision: fresh_revision(),
            objects: object_table,
            materials: catalog.material_table(),
            lights: light_table,
            sun_count: lights::sun_count(&description.lights),
            environment: environment_table(&description.environment),
        };
        let profile = SceneProfile {
            capacities: capacities(&data, &description.lights),
            classes: catalog.classes(),
            states: rows.states(),
            columns: column_names(&data).into(),
        };
        let bounds = Bounds::union(rows.world_bounds.iter().copied());
        Self {
            camera_at_start: description.camera.settle(bounds),
            camera_override: None,
            posed_at: None,
            description,
            profile,
            data,
            objects,
            rows,
            lights,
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
        if self.posed_at == Some([tick.time; 2]) {
            return;
        }
        let before = self.posed_at.map(|[_, last]| last).unwrap_or_else(|| {
            // A scene that is swapped in by a reload has a last frame that it never saw.
            let before = if tick.index == 0 { tick.time } else { tick.time - tick.delta };
            self.pose(before);
            before
        });
        self.pose(tick.time);
        self.posed_at = Some([before, tick.time]);
    }

    fn pose(&mut self, time: f64) {
        if self.objects.pose(time) {
            self.rows.follow(&self.objects, &mut self.data.objects);
            self.lights.follow(&self.description.lights, &self.objects, &mut self.data.lights);
        }
    }

    /// The override if there is one, or else the scene's own at the time of the last advance.
    pub fn camera(&self) -> Camera {
        let time = self.posed_at.map_or(0.0, |[_, time]| time);
        let own = || self.camera_at_start.orbited(self.description.camera.orbit, time);
        self.camera_override.unwrap_or_else(own)
    }

    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.camera_override = camera;
    }

    /// A list for each request. One for an element that is spare, or does not exist, is empty.
    pub fn draw_lists(&self, requests: &[DrawRequest], views: &Views) -> Vec<DrawList> {
        let list = |request: &DrawRequest| match views.sight(request.view, request.element) {
            Some(sight) => draw::list(self, &request.filter, sight),
            None => DrawList::default(),
        };
        let lists_a_task = (ITEMS_A_TASK * 4).div_ceil(self.rows.world_bounds.len().max(1));
        requests.par_iter().with_min_len(lists_a_task).map(list).collect()
    }

    /// Each light, in the table's order, with its position and direction in the world.
    pub(crate) fn lights(&self) -> impl Iterator<Item = (&Light, Vec3, Vec3)> {
        self.description.lights.iter().map(|light| {
            let (position, direction) = lights::place(light, &self.objects);
            (light, position, direction)
        })
    }

    /// The farthest that anything that casts a shadow reaches along a direction.
    pub(crate) fn caster_reach(&self, direction: Vec3) -> f32 {
        self.rows.caster_reach(direction.into())
    }

    /// The objects that have a tag and something to draw.
    pub(crate) fn subjects(&self, tag: &str) -> impl Iterator<Item = Subject> {
        let objects = self.description.objects.iter().enumerate();
        let tagged = objects.filter(move |(_, object)| object.tags.iter().any(|own| own == tag));
        tagged.filter_map(|(object, _)| {
            let rows = self.objects.slots[object].rows.clone();
            let bounds = self.rows.bounds_within_object(rows.clone())?;
            let world = &self.objects.world[object];
            let center = world.transform_point3a(bounds.center).into();
            Some(Subject { object, first_row: rows.start, center, radius: radius(&bounds, world) })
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

fn environment_table(environment: &Environment) -> Table {
    let mut table = table_with(1, &ENVIRONMENT_COLUMNS);
    table.set("ambient", 0, &environment.ambient);
    table.set("background", 0, &environment.background);
    environment.params.iter().for_each(|(name, value)| table.set(name, 0, value));
    table
}

fn capacities(data: &SceneData, lights: &[Light]) -> Capacities {
    let least = Capacities::default();
    let room = |table: &Table, least: u32| (table.rows() as u32).next_power_of_two().max(least);
    let shadow_views: u32 = lights.iter().map(Light::shadow_views).sum();
    Capacities {
        objects: room(&data.objects, least.objects),
        materials: room(&data.materials, least.materials),
        lights: room(&data.lights, least.lights),
        shadow_views: if shadow_views == 0 { 0 } else { shadow_views.next_power_of_two() },
    }
}

fn column_names(data: &SceneData) -> [(&'static str, Vec<String>); 4] {
    let tables = [
        ("objects", &data.objects),
        ("materials", &data.materials),
        ("lights", &data.lights),
        ("environment", &data.environment),
    ];
    tables.map(|(name, table)| (name, table.names().map(str::to_owned).collect()))
}
