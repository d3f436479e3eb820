//! Asking where things are.

use crate::{ObjectId, Renderer, Result, Transform, messages::OrMessages};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: [f32; 3],
    /// Its highest corner.
    pub max: [f32; 3],
}

/// Where a [ray](Renderer::cast_ray) meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it meets, or else the nearest ancestor of that which has a name or which you added.
    pub object: Option<ObjectId>,
    /// Metres from the ray's origin.
    pub distance: f32,
    /// In the world.
    pub position: [f32; 3],
    /// The triangle's, on the ray's side.
    pub normal: [f32; 3],
}

/// Queries. Transforms and bounds follow your changes at once, and leave a pipeline's snapping out.
/// Keyframes and joints stand as in the last frame.
impl Renderer {
    /// An object's place within its parent.
    pub fn transform(&self, object: ObjectId) -> Result<Transform> {
        self.engine.scene().transform(object.0).map(Transform::from_engine).or_messages()
    }

    /// An object's place in the world.
    pub fn world_transform(&self, object: ObjectId) -> Result<Transform> {
        self.engine
            .scene()
            .world_transform(object.0, None)
            .map(Transform::from_engine)
            .or_messages()
    }

    /// The place in the world of a joint, or any other node, of an object's model.
    pub fn joint_transform(&self, object: ObjectId, joint: &str) -> Result<Transform> {
        self.engine
            .scene()
            .world_transform(object.0, Some(joint))
            .map(Transform::from_engine)
            .or_messages()
    }

    /// A box around an object and its descendants; `None` if they have nothing to draw.
    pub fn bounds(&self, object: ObjectId) -> Result<Option<Bounds>> {
        let corners = self.engine.scene().bounds_of(object.0).or_messages()?;
        Ok(corners.map(|[min, max]| Bounds { min, max }))
    }

    /// The nearest surface along a ray, as the last frame drew it: posed, snapped and turned to the
    /// camera. It meets both sides of a triangle, and knows nothing of clear texels or of `displace`.
    pub fn cast_ray(&self, origin: [f32; 3], direction: [f32; 3]) -> Result<Option<Hit>> {
        let hit = self.engine.scene().cast_ray(origin, direction).or_messages()?;
        Ok(hit.map(|it| Hit {
            object: it.object.map(ObjectId),
            distance: it.distance,
            position: it.position,
            normal: it.normal,
        }))
    }
}
