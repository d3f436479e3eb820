//! Lights.

use framewright_assets::model::ModelLight;
use framewright_model::{LightKind, fresh_revision};
use framewright_source::Diagnostic;
use glam::Vec3;

use crate::{
    handle::{Arena, Handle, LightId, Log, ObjectId, Parent},
    values::{Params, Values, check_param, finite, require},
};

pub const LIGHT_COLUMNS: [(&str, usize); 10] = [
    ("kind", 1),
    ("position", 3),
    ("direction", 3),
    ("color", 3),
    ("intensity", 1),
    ("radiance", 3),
    ("range", 1),
    ("cone", 2),
    ("shadows", 1),
    ("shadow_view", 1),
];

/// Where a light's range ends if none is given.
const FAINTEST_LIGHT: f32 = 0.01;
const SHORTEST_RANGE: f32 = 0.01;
/// Metres. A model's light without a range falls off by the inverse square alone.
const ENDLESS_RANGE: f32 = 1e6;

/// Its fields mean what the keys of a scene file's light do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub kind: LightKind,
    pub position: [f32; 3],
    /// The way that a sun's or spot's light travels.
    pub direction: [f32; 3],
    /// Linear.
    pub color: [f32; 3],
    /// A sun's irradiance, or another light's at one metre.
    pub intensity: f32,
    /// Where it ends; if `None`, where its irradiance would fall to 0.01.
    pub range: Option<f32>,
    /// Degrees from a spot's axis at which it starts to dim.
    pub inner_angle: f32,
    /// Degrees from a spot's axis at which it ends.
    pub outer_angle: f32,
    pub shadows: bool,
}

/// A white point light at the origin.
impl Default for Light {
    fn default() -> Self {
        Self {
            kind: LightKind::Point,
            position: [0.0; 3],
            direction: [0.0, -1.0, 0.0],
            color: [1.0; 3],
            intensity: 1.0,
            range: None,
            inner_angle: 0.0,
            outer_angle: 45.0,
            shadows: false,
        }
    }
}

impl Light {
    /// In the space of its node.
    pub fn of_model(light: &ModelLight, gain: f32) -> Self {
        let plain = Self::default();
        let cone = light.cone.map(|cone| cone.map(f32::to_degrees));
        let [inner_angle, outer_angle] = cone.unwrap_or([plain.inner_angle, plain.outer_angle]);
        Self {
            kind: light.kind,
            direction: [0.0, 0.0, -1.0],
            color: light.color,
            intensity: light.intensity * gain,
            range: light.range.or(Some(ENDLESS_RANGE)),
            inner_angle,
            outer_angle,
            shadows: light.kind == LightKind::Sun,
            ..plain
        }
    }

    pub fn reach(&self) -> f32 {
        let fades_out = || (self.intensity / FAINTEST_LIGHT).sqrt().max(SHORTEST_RANGE);
        self.range.unwrap_or_else(fades_out)
    }

    /// Its intensity in its brightest channel.
    pub fn strength(&self) -> f32 {
        self.intensity * Vec3::from(self.color).max_element()
    }

    pub fn is_shadowing_sun(&self) -> bool {
        self.kind == LightKind::Sun && self.shadows
    }

    /// How many elements of a lights view it takes.
    pub fn shadow_views(&self) -> u32 {
        match (self.shadows, self.kind) {
            (true, LightKind::Point) => 6,
            (true, LightKind::Spot) => 1,
            _ => 0,
        }
    }

    /// With a direction of unit length.
    fn checked(self) -> Result<Self, Diagnostic> {
        finite("position", &self.position)?;
        finite("direction", &self.direction)?;
        finite("color", &self.color)?;
        finite("intensity", &[self.intensity])?;
        finite("range", self.range.as_slice())?;
        finite("inner_angle", &[self.inner_angle])?;
        finite("outer_angle", &[self.outer_angle])?;
        require(self.intensity >= 0.0, "`intensity` must be 0 or more")?;
        require(self.range.is_none_or(|range| range > 0.0), "`range` must be more than 0")?;
        let is_aimed = self.kind == LightKind::Point || self.direction != [0.0; 3];
        require(is_aimed, "`direction` cannot be zero")?;
        if self.kind == LightKind::Spot {
            let opens = self.outer_angle > 0.0 && self.outer_angle <= 90.0;
            require(opens, "`outer_angle` must be more than 0 degrees, and at most 90")?;
            let is_within = (0.0..=self.outer_angle).contains(&self.inner_angle);
            require(is_within, "`inner_angle` must be from 0 to `outer_angle`")?;
        }
        let direction = Vec3::from(self.direction).as_dvec3().try_normalize();
        Ok(Self { direction: direction.map_or(Vec3::NEG_Y, |it| it.as_vec3()).into(), ..self })
    }
}

#[derive(Clone, Debug)]
pub struct LightEntry {
    pub light: Light,
    /// In whose space its position and direction lie.
    pub parent: Option<Parent>,
    pub values: Values,
    /// Lights of one kind are listed from the least of these.
    pub order: u64,
    is_held: bool,
    holds_parent: bool,
    held_joint: Option<String>,
    is_retired: bool,
}

#[derive(Clone, Default)]
pub struct Lights {
    /// Its log is of what comes, goes or gets another parent.
    arena: Arena<LightId, LightEntry>,
    changed: Log,
    revalued: Log,
}

impl Lights {
    pub fn add(&mut self, light: Light) -> Result<LightId, Diagnostic> {
        Ok(self.define(light.checked()?, None, Params::NONE))
    }

    /// Adds a light that is known to be sound.
    pub fn define(&mut self, light: Light, parent: Option<Parent>, values: Params) -> LightId {
        let (values, order) = (Values::of(values), fresh_revision());
        let (is_held, holds_parent, held_joint, is_retired) = Default::default();
        let entry = LightEntry {
            light,
            parent,
            values,
            order,
            is_held,
            holds_parent,
            held_joint,
            is_retired,
        };
        self.arena.insert(entry)
    }

    /// Replaces all that is not held, unless the light has been removed.
    pub fn redefine(&mut self, id: LightId, light: Light, parent: Option<Parent>, values: Params) {
        let Some(entry) = self.arena.get_mut(id) else { return };
        entry.light = if entry.is_held { entry.light } else { light };
        entry.parent = if entry.holds_parent { entry.parent } else { parent };
        (entry.values.given, entry.is_retired) = (values, false);
        self.arena.log.note(id.slot());
    }

    /// Puts it out and refuses its handle, but keeps what is held until it is defined again.
    pub fn retire(&mut self, id: LightId) {
        self.arena.get_mut(id).into_iter().for_each(|entry| entry.is_retired = true);
        self.arena.log.note(id.slot());
    }

    /// Lists these before all others.
    pub(crate) fn put_first(&mut self, first: &[LightId]) {
        for (order, &id) in (0..).zip(first) {
            self.arena.get_mut(id).into_iter().for_each(|entry| entry.order = order);
        }
    }

    pub fn get(&self, id: LightId) -> Result<&LightEntry, Diagnostic> {
        self.arena.get(id).filter(|entry| !entry.is_retired).ok_or_else(LightId::stale)
    }

    fn get_mut(&mut self, id: LightId) -> Result<&mut LightEntry, Diagnostic> {
        self.arena.get_mut(id).filter(|entry| !entry.is_retired).ok_or_else(LightId::stale)
    }

    pub fn set(&mut self, id: LightId, light: Light) -> Result<(), Diagnostic> {
        let (light, entry) = (light.checked()?, self.get_mut(id)?);
        (entry.light, entry.is_held) = (light, true);
        self.changed.note(id.slot());
        Ok(())
    }

    pub fn set_value(&mut self, id: LightId, name: &str, value: &[f32]) -> Result<(), Diagnostic> {
        check_param(name, value, &LIGHT_COLUMNS)?;
        self.get_mut(id)?.values.held.set(name, value);
        self.revalued.note(id.slot());
        Ok(())
    }

    pub(crate) fn set_parent(
        &mut self,
        id: LightId,
        to: Option<Parent>,
        joint: Option<String>,
    ) -> Result<(), Diagnostic> {
        let entry = self.get_mut(id)?;
        (entry.parent, entry.holds_parent, entry.held_joint) = (to, true, joint);
        self.arena.log.note(id.slot());
        Ok(())
    }

    pub(crate) fn find_joints(&mut self, find: impl Fn(ObjectId, &str) -> Option<usize>) {
        let found = self.arena.iter().filter_map(|(id, entry)| {
            let object = entry.parent?.object;
            Some((id, Parent { object, joint: find(object, entry.held_joint.as_ref()?) }))
        });
        for (id, parent) in found.collect::<Vec<_>>() {
            self.arena.get_mut(id).into_iter().for_each(|entry| entry.parent = Some(parent));
            self.arena.log.note(id.slot());
        }
    }

    pub fn drive(&mut self, id: LightId, light: Light) {
        if let Some(entry) = self.arena.get_mut(id).filter(|it| !it.is_held && it.light != light) {
            entry.light = light;
            self.changed.note(id.slot());
        }
    }

    pub fn drive_value(&mut self, id: LightId, name: &str, value: &[f32]) {
        if self.arena.get_mut(id).is_some_and(|entry| entry.values.given.set(name, value)) {
            self.revalued.note(id.slot());
        }
    }

    pub fn remove(&mut self, id: LightId) -> Result<(), Diagnostic> {
        self.get(id)?;
        self.discard(id);
        Ok(())
    }

    /// Removes it if it is there, retired or not.
    pub fn discard(&mut self, id: LightId) {
        self.arena.remove(id);
    }

    pub(crate) fn remove_orphans(&mut self, is_gone: impl Fn(Parent) -> bool) {
        let orphans = self.arena.iter().filter(|(_, entry)| entry.parent.is_some_and(&is_gone));
        orphans.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.discard(id));
    }

    pub fn iter(&self) -> impl Iterator<Item = (LightId, &LightEntry)> {
        self.arena.iter().filter(|(_, entry)| !entry.is_retired)
    }

    /// Whether any has come, gone or got another parent.
    pub fn is_relisted_since(&self, revision: u64) -> bool {
        self.arena.log.since(revision).next().is_some()
    }

    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = (LightId, &LightEntry)> {
        self.changed.since(revision).filter_map(|slot| self.arena.at(slot))
    }

    pub fn revalued_since(&self, revision: u64) -> impl Iterator<Item = (LightId, &LightEntry)> {
        self.revalued.since(revision).filter_map(|slot| self.arena.at(slot))
    }
}
