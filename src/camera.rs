//! The camera.

use framewright_engine as engine;

use crate::{Renderer, Result, messages::OrMessages, messages::refusal};

/// An upright camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: [f32; 3],
    /// The point at the centre of the picture.
    pub look_at: [f32; 3],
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
    /// A 45 degree lens that sees from 0.1 to 200 metres.
    pub fn new(position: [f32; 3], look_at: [f32; 3]) -> Self {
        Self { position, look_at, projection: Projection::Perspective(45.0), near: 0.1, far: 200.0 }
    }

    fn is_possible(&self) -> bool {
        let has_lens = match self.projection {
            Projection::Perspective(fov) => fov > 0.0 && fov < 180.0 && self.near > 0.0,
            Projection::Orthographic(height) => height > 0.0 && height.is_finite(),
        };
        let is_finite = [self.position, self.look_at, [self.near, self.far, 0.0]]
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
        let engine::Camera { position, look_at, projection, near, far } = self.engine.camera();
        let projection = match projection {
            engine::Projection::Perspective { fov } => Projection::Perspective(fov),
            engine::Projection::Orthographic { height } => Projection::Orthographic(height),
        };
        Camera { position, look_at, projection, near, far }
    }

    /// Takes over from the scene's camera.
    pub fn set_camera(&mut self, camera: Camera) -> Result<()> {
        if !camera.is_possible() {
            return Err(refusal(format!(
                "a camera needs finite numbers, a lens, a direction and `near` less than `far`: {camera:?}"
            )));
        }
        let Camera { position, look_at, near, far, .. } = camera;
        let projection = match camera.projection {
            Projection::Perspective(fov) => engine::Projection::Perspective { fov },
            Projection::Orthographic(height) => engine::Projection::Orthographic { height },
        };
        self.engine.set_camera(Some(engine::Camera { position, look_at, projection, near, far }));
        Ok(())
    }

    /// Goes back to one of the scene's named cameras, or with `None` to its active one.
    pub fn use_scene_camera(&mut self, name: Option<&str>) -> Result<()> {
        self.engine.scene_mut().select_camera(name).or_messages()?;
        self.engine.set_camera(None);
        Ok(())
    }
}
