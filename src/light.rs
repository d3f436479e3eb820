//! Lights.

use framewright_engine::{self as engine, world};

use crate::{LightId, ObjectId, Renderer, Result};

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightKind {
    /// From one direction, everywhere.
    Sun,
    /// From a point, all round.
    Point,
    /// From a point, in a cone.
    Spot,
}

/// A light, in the scene language's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Where a point or spot light is.
    pub position: [f32; 3],
    /// The way that a sun's or a spot's light travels.
    pub direction: [f32; 3],
    /// Linear RGB.
    pub color: [f32; 3],
    /// A sun of pi shows a matte surface that faces it in its base colour.
    pub intensity: f32,
    /// Where it ends; with `None`, where it has grown faint.
    pub range: Option<f32>,
    /// The half-angle within which a spot is at full strength.
    pub inner_angle: f32,
    /// The half-angle at which a spot ends.
    pub outer_angle: f32,
    /// Whether it casts shadows.
    pub shadows: bool,
}

impl Light {
    /// A white point light without shadows.
    pub fn point(position: [f32; 3], intensity: f32) -> Self {
        Self {
            kind: LightKind::Point,
            position,
            direction: [0.0, -1.0, 0.0],
            color: [1.0; 3],
            intensity,
            range: None,
            inner_angle: 0.0,
            outer_angle: 45.0,
            shadows: false,
        }
    }

    /// A white spot light without shadows.
    pub fn spot(position: [f32; 3], direction: [f32; 3], intensity: f32) -> Self {
        Self { kind: LightKind::Spot, direction, ..Self::point(position, intensity) }
    }

    /// A white sun with shadows.
    pub fn sun(direction: [f32; 3], intensity: f32) -> Self {
        Self { kind: LightKind::Sun, direction, shadows: true, ..Self::point([0.0; 3], intensity) }
    }

    fn to_engine(self) -> world::Light {
        let Self {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        } = self;
        let kind = match kind {
            LightKind::Sun => engine::LightKind::Sun,
            LightKind::Point => engine::LightKind::Point,
            LightKind::Spot => engine::LightKind::Spot,
        };
        world::Light {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        }
    }

    fn from_engine(light: world::Light) -> Self {
        let world::Light {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        } = light;
        let kind = match kind {
            engine::LightKind::Sun => LightKind::Sun,
            engine::LightKind::Point => LightKind::Point,
            engine::LightKind::Spot => LightKind::Spot,
        };
        Self {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        }
    }
}

/// Lights.
impl Renderer {
    /// Adds a light.
    pub fn add_light(&mut self, light: Light) -> Result<LightId> {
        self.in_world(|world| world.lights.add(light.to_engine())).map(LightId)
    }

    /// A light as it is, within its parent if it has one; `None` once it is removed.
    pub fn light(&self, light: LightId) -> Option<Light> {
        self.in_world(|world| Ok(world.lights.get(light.0)?.light)).ok().map(Light::from_engine)
    }

    /// Moves or changes a light.
    pub fn set_light(&mut self, light: LightId, to: Light) -> Result<()> {
        self.in_world(|world| world.lights.set(light.0, to.to_engine()))
    }

    /// Sets one of a light's params, which shaders read from `lights` by name.
    pub fn set_light_value(&mut self, light: LightId, name: &str, value: &[f32]) -> Result<()> {
        self.in_world(|world| world.lights.set_value(light.0, name, value))
    }

    /// Attaches a light to an object, or with `None` sets it free. Its position and direction stay
    /// as they are, within the new parent.
    pub fn set_light_parent(&mut self, light: LightId, parent: Option<ObjectId>) -> Result<()> {
        self.in_world(|world| {
            let parent = parent.map(|it| world.objects.parent(it.0, None)).transpose()?;
            world.set_light_parent(light.0, parent)
        })
    }

    /// Attaches a light to a joint, or any other node, of an object's model.
    pub fn attach_light_to_joint(
        &mut self,
        light: LightId,
        parent: ObjectId,
        joint: &str,
    ) -> Result<()> {
        self.in_world(|world| {
            world.set_light_parent(light.0, Some(world.objects.parent(parent.0, Some(joint))?))
        })
    }

    /// Removes a light.
    pub fn remove_light(&mut self, light: LightId) -> Result<()> {
        self.in_world(|world| world.lights.remove(light.0))
    }
}
