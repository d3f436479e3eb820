//! Between the world and the display's pixels.

use framewright_engine::{self as engine, world::finite};

use crate::{Hit, ObjectId, Renderer, Result, messages::OrMessages};

/// The line of sight through a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// On the near plane.
    pub origin: [f32; 3],
    /// Of unit length.
    pub direction: [f32; 3],
}

/// The screen, as the last frame drew it: with the pipeline's snapping, border and scaling. Pixels
/// are the display's, from its top left corner, so the middle of the first is `[0.5, 0.5]`.
impl Renderer {
    /// What shows at a pixel. It sees through clear texels and back faces that are not drawn, goes
    /// by the order in which sprites are painted, and never waits for the GPU.
    pub fn pick(&self, pixel: [f32; 2]) -> Result<Option<Hit>> {
        Ok(self.engine.pick(pixel).or_messages()?.map(Hit::from_engine))
    }

    /// The ray through a pixel.
    pub fn screen_ray(&self, pixel: [f32; 2]) -> Result<Ray> {
        finite("pixel", &pixel).or_messages()?;
        let engine::Ray { origin, direction, .. } = self.engine.screen().or_messages()?.ray(pixel);
        Ok(Ray { origin, direction })
    }

    /// Where a point lies, on the display or beside it; `None` if it is behind the camera.
    pub fn to_screen(&self, point: [f32; 3]) -> Result<Option<[f32; 2]>> {
        finite("point", &point).or_messages()?;
        Ok(self.engine.screen().or_messages()?.pixel_of(point))
    }

    /// The same for a point `offset` from an object's origin, along the world's axes. It snaps as
    /// the object does, so a label that is drawn there keeps still beside it.
    pub fn object_to_screen(&self, object: ObjectId, offset: [f32; 3]) -> Result<Option<[f32; 2]>> {
        let origin = self.engine.drawn_origin(object.0).or_messages()?;
        self.to_screen(std::array::from_fn(|axis| origin[axis] + offset[axis]))
    }
}
