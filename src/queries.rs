//! Asking where things are.

use framewright_engine as engine;

use crate::{ObjectId, Renderer, Result, Transform, messages::OrMessages};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: [f32; 3],
    /// Its highest corner.
    pub max: [f32; 3],
}

impl Bounds {
    pub(crate) fn from_engine(engine::Bounds { center, half_size }: engine::Bounds) -> Self {
        Self { min: (center - half_size).into(), max: (center + half_size).into() }
    }

    pub(crate) fn to_engine(self) -> engine::Bounds {
        let halved =
            |sign: f32| [0, 1, 2].map(|axis| (self.max[axis] + sign * self.min[axis]) / 2.0);
        engine::Bounds { center: halved(1.0).into(), half_size: halved(-1.0).into() }
    }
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

impl Hit {
    pub(crate) fn from_engine(
        engine::Hit { object, distance, position, normal, .. }: engine::Hit,
    ) -> Self {
        Self { object: object.map(ObjectId), distance, position, normal }
    }
}

/// Queries. Transforms and bounds follow your changes at once, and leave a pipeline's snapping out.
/// Keyframes and joints stand as in the last frame.
impl Renderer {
    /// An object's place within its parent.
    pub fn transform(&self, object: ObjectId) -> Result<Transform> {
        self.in_world(|world| world.objects.transform(object.0)).map(Transform::from_engine)
    }

    /// An object's place in the world.
    pub fn world_transform(&self, object: ObjectId) -> Result<Transform> {
        self.place_in_world(object, None)
    }

    /// The place in the world of a joint, or any other node, of an object's model.
    pub fn joint_transform(&self, object: ObjectId, joint: &str) -> Result<Transform> {
        self.place_in_world(object, Some(joint))
    }

    fn place_in_world(&self, object: ObjectId, joint: Option<&str>) -> Result<Transform> {
        self.in_world(|world| {
            let space = world.objects.parent(object.0, joint)?;
            Ok(Transform::from_engine(world.objects.world_transform(space)))
        })
    }

    /// A box around an object and its descendants; `None` if they have nothing to draw.
    pub fn bounds(&self, object: ObjectId) -> Result<Option<Bounds>> {
        self.in_world(|world| {
            world.objects.get(object.0)?;
            Ok(world.objects.bounds(&[object.0], None).map(Bounds::from_engine))
        })
    }

    /// The nearest surface along a ray, as the last frame drew it: posed, snapped and turned to the
    /// camera. It meets both sides of a triangle, and knows nothing of clear texels or of `displace`.
    pub fn cast_ray(&self, origin: [f32; 3], direction: [f32; 3]) -> Result<Option<Hit>> {
        Ok(self.engine.cast_ray(origin, direction).or_messages()?.map(Hit::from_engine))
    }
}
