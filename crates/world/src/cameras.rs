//! A world's cameras: what a scene says of each, and where that puts it at a given time.

use framewright_model::Bounds;
use framewright_source::Diagnostic;
use glam::{Affine3A, Vec3};

use crate::{
    camera::{Camera, Projection, upright_axes},
    handle::Parent,
};

const DEFAULT_FOV: f32 = 45.0;
const DEFAULT_NEAR: f32 = 0.1;
const DEFAULT_FAR: f32 = 200.0;
/// The picture's height, where no view says what it is.
pub const DEFAULT_PIXELS_HIGH: f32 = 720.0;
/// How far from the XY plane a camera stands if its position has two numbers.
pub const FLAT_DISTANCE: f32 = 100.0;
/// A framing camera looks from the front, a little above and to the right.
const FRAMING_SIDE: Vec3 = Vec3::new(0.35, 0.35, 1.0);
/// Of the picture's width or height, in a close-up.
const FILLED_SHARE: f32 = 0.96;
/// From a corner and 30 degrees above, where the edges of a block step two pixels across for one up.
const CORNER_SIDE: Vec3 = Vec3::new(1.0, 0.816_496_6, 1.0);

#[derive(Clone, Debug, Default)]
pub struct Cameras {
    pub all: Vec<SceneCamera>,
    /// The index of the one that a renderer starts with.
    pub active: usize,
    /// What a camera frames unless it says otherwise.
    pub framed: Option<Bounds>,
    /// With no camera, `framed` fills the picture, as suits a model on its own.
    pub close_up: bool,
}

impl Cameras {
    pub fn find(&self, name: &str) -> Option<&SceneCamera> {
        self.all.iter().find(|camera| camera.name.as_deref() == Some(name))
    }

    /// An error, with a suggestion, unless one has this name.
    pub fn check(&self, name: &str) -> Result<(), Diagnostic> {
        self.find(name).map(drop).ok_or_else(|| {
            Diagnostic::error(format!("the scene has no camera named `{name}`"))
                .suggest(name, self.all.iter().filter_map(|camera| camera.name.as_ref()))
        })
    }
}

/// What was said about the camera. The scene's bounds supply the rest.
#[derive(Clone, Debug, Default)]
pub struct SceneCamera {
    pub name: Option<String>,
    /// In whose space `position` and `look_at` lie.
    pub parent: Option<Parent>,
    pub position: Option<Vec3>,
    pub look_at: Option<Vec3>,
    /// In the world. Without it, its parent's Y axis is up.
    pub up: Option<Vec3>,
    /// In degrees.
    pub roll: f32,
    pub orthographic: bool,
    pub fov: Option<f32>,
    pub height: Option<f32>,
    /// Sets the height from that of the picture, in pixels.
    pub pixels_per_unit: Option<f32>,
    /// It looks along -Z, as a 2D camera does.
    pub flat: bool,
    /// It frames the scene as an isometric game would.
    pub from_corner: bool,
    /// It comes as near as the scene's box allows, in a picture this many times as wide as high.
    pub fills: Option<f32>,
    pub near: Option<f32>,
    pub far: Option<f32>,
    pub orbit: f32,
}

impl SceneCamera {
    /// `space` is its parent's, and `scene` is what it frames unless it says otherwise.
    pub fn at(
        mut self,
        time: f64,
        space: Option<Affine3A>,
        scene: Option<Bounds>,
        pixels_high: f32,
    ) -> Camera {
        if self.flat {
            self.look_at = self.look_at.or(self.position.map(|at| at.with_z(0.0)));
            self.position = self.position.or(self.look_at.map(|at| at.with_z(FLAT_DISTANCE)));
        }
        self.height = self.pixels_per_unit.map(|pixels| pixels_high / pixels).or(self.height);
        let roll = self.roll;
        self.placed(time, space, scene).rolled(roll)
    }

    fn placed(self, time: f64, space: Option<Affine3A>, scene: Option<Bounds>) -> Camera {
        let Some(space) = space else { return self.with_defaults(scene).orbited(self.orbit, time) };
        let local = self.with_defaults(None).orbited(self.orbit, time);
        let [position, look_at] =
            [local.position, local.look_at].map(|at| Some(space.transform_point3(at.into())));
        let looks_along_y = local.axes().y_axis.y.abs() < 1e-6;
        let own_up = if looks_along_y { local.axes().y_axis } else { Vec3::Y };
        let up = self.up.or(Some(space.transform_vector3(own_up)));
        Self { position, look_at, up, ..self }.with_defaults(scene)
    }

    fn with_defaults(&self, scene: Option<Bounds>) -> Camera {
        let center = scene.map_or(Vec3::ZERO, |bounds| bounds.center.into());
        let look_at = self.look_at.unwrap_or(self.position.map_or(center, |_| Vec3::ZERO));
        let radius = scene.map(|bounds| bounds.radius()).filter(|radius| radius.is_normal());
        let radius = radius.unwrap_or(1.0) + center.distance(look_at);
        let fov = self.fov.unwrap_or(DEFAULT_FOV);
        let side = if self.from_corner { CORNER_SIDE } else { FRAMING_SIDE };
        let filling =
            self.fills.zip(scene).map(|(aspect, it)| filling_distance(&it, side, fov, aspect));
        let framing_distance = (filling.filter(|distance| distance.is_normal()))
            .unwrap_or(radius / (fov.to_radians() / 2.0).sin());
        let position = self.position.unwrap_or(look_at + side.normalize() * framing_distance);
        let (near, far) = match self.position {
            Some(_) => (DEFAULT_NEAR, DEFAULT_FAR.max(position.distance(look_at) + radius)),
            None => (framing_distance / 100.0, (framing_distance + radius) * 2.0),
        };
        let far = self.far.unwrap_or(far.max(self.near.unwrap_or(0.0) * 2.0));
        let projection = if self.orthographic {
            Projection::Orthographic { height: self.height.unwrap_or(radius * 2.0) }
        } else {
            Projection::Perspective { fov }
        };
        let near = self.near.unwrap_or(near.min(far / 10.0));
        // Keyframes can bring the two planes together.
        let far = if far > near { far } else { near * 2.0 };
        let up = self.up.unwrap_or(Vec3::Y).into();
        Camera { position: position.into(), look_at: look_at.into(), up, projection, near, far }
    }
}

/// How far from the middle of a box, on `side`, a camera must stand to see all of it.
fn filling_distance(bounds: &Bounds, side: Vec3, fov: f32, aspect: f32) -> f32 {
    let axes = upright_axes(-side.normalize());
    let high = (fov.to_radians() / 2.0).tan() * FILLED_SHARE;
    let outwards = [axes.x_axis / (high * aspect), axes.y_axis / high];
    let planes = outwards.into_iter().flat_map(|out| [axes.z_axis + out, axes.z_axis - out]);
    planes.map(|plane| bounds.half_size.dot(plane.abs().into())).fold(0.0, f32::max)
}
