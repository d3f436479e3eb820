//! The camera.

use framewright_engine as engine;

use crate::{Renderer, Result, messages::OrMessages, messages::refusal};

/// A camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: [f32; 3],
    /// The point at the centre of the picture.
    pub look_at: [f32; 3],
    /// The direction that points up in the picture. It need not be square to the line of sight.
    pub up: [f32; 3],
    /// Its lens.
    pub projection: Projection,
    /// The distance to the near plane.
    pub near: f32,
    /// The distance to the far plane.
    pub far: f32,
}

/// A camera's lens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// With this vertical field of view, in degrees.
    Perspective(f32),
    /// Showing this many metres from top to bottom.
    Orthographic(f32),
}

impl Camera {
    /// An upright camera with a 45 degree lens, which sees from 0.1 to 200 metres.
    pub fn new(position: [f32; 3], look_at: [f32; 3]) -> Self {
        let (up, projection) = ([0.0, 1.0, 0.0], Projection::Perspective(45.0));
        Self { position, look_at, up, projection, near: 0.1, far: 200.0 }
    }

    /// Turned anticlockwise around its line of sight, so that the picture turns clockwise.
    #[must_use]
    pub fn rolled(self, degrees: f32) -> Self {
        Self { up: self.to_engine().rolled(degrees).up, ..self }
    }

    fn to_engine(self) -> engine::Camera {
        let Self { position, look_at, up, near, far, .. } = self;
        let projection = match self.projection {
            Projection::Perspective(fov) => engine::Projection::Perspective { fov },
            Projection::Orthographic(height) => engine::Projection::Orthographic { height },
        };
        engine::Camera { position, look_at, up, projection, near, far }
    }

    fn is_possible(&self) -> bool {
        let has_lens = match self.projection {
            Projection::Perspective(fov) => fov > 0.0 && fov < 180.0 && self.near > 0.0,
            Projection::Orthographic(height) => height > 0.0 && height.is_finite(),
        };
        let is_finite = [self.position, self.look_at, self.up, [self.near, self.far, 0.0]]
            .as_flattened()
            .iter()
            .all(|number| number.is_finite());
        has_lens && is_finite && self.near < self.far && self.position != self.look_at
    }
}

/// The camera.
impl Renderer {
    /// The camera in effect.
    pub fn camera(&self) -> Camera {
        let engine::Camera { position, look_at, up, projection, near, far } = self.engine.camera();
        let projection = match projection {
            engine::Projection::Perspective { fov } => Projection::Perspective(fov),
            engine::Projection::Orthographic { height } => Projection::Orthographic(height),
        };
        Camera { position, look_at, up, projection, near, far }
    }

    /// Takes over from the scene's camera.
    pub fn set_camera(&mut self, camera: Camera) -> Result<()> {
        if !camera.is_possible() {
            return Err(refusal(format!(
                "a camera needs finite numbers, a lens, a direction and `near` less than `far`: {camera:?}"
            )));
        }
        self.engine.set_camera(Some(camera.to_engine()));
        Ok(())
    }

    /// Goes back to one of the scene's named cameras, or with `None` to its active one.
    pub fn use_scene_camera(&mut self, name: Option<&str>) -> Result<()> {
        self.engine.use_scene_camera(name).or_messages()
    }
}
