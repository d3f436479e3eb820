//! Views.

use framewright_source::{OneOrMany, ShortOr};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Expr, Name, Numbers, Size};

/// An array of cameras. Element i draws to layer i.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ViewTable {
    /// What the cameras are; `camera` if unsaid.
    pub kind: ViewKindName,
    /// The target that it draws to, or `[width, height]`. If unsaid, the first target that it
    /// draws to; for the main camera, the output.
    pub size: Option<Size>,
    /// Camera: one of the scene's named cameras; the active one if unsaid.
    pub camera: Option<Name>,
    /// Camera: moves an orthographic camera in whole pixels.
    pub snap: Option<Expr>,
    /// Camera: pixels on each side that lie outside the camera's frame.
    pub border: Option<Expr>,
    /// Camera: the length of a sequence of sub-pixel shifts; 0 for none.
    pub jitter: Option<Expr>,
    /// Camera: where it stands, as 16 numbers by column, or a param's name.
    pub view_from_world: Option<Numbers>,
    /// Camera: its projection, as 16 numbers by column, or a param's name.
    pub clip_from_view: Option<Numbers>,
    /// Camera: a plane to reflect it in, as a normal and a distance, or a param's name.
    pub mirror: Option<Numbers>,
    /// Camera: a plane behind which nothing is drawn; the mirror's if unsaid.
    pub clip_plane: Option<Numbers>,
    /// Camera: the shares of its targets' width and height that it draws to, or a param's name.
    pub viewport: Option<Numbers>,
    /// Main camera: makes one unit a whole number of pixels wide.
    pub snap_zoom: Option<Expr>,
    /// Main camera: makes the top of a unit block a whole number of pixels tall.
    pub snap_pitch: Option<Expr>,
    /// Main camera: moves objects in whole pixels.
    pub snap_objects: Option<Expr>,
    /// Main camera: moves the joints of models in whole pixels.
    pub snap_joints: Option<Expr>,
    /// Main camera: turns objects only by their `rotation_steps`.
    pub step_rotations: Option<Expr>,
    /// Main camera: plays clips in steps, at each object's `key_rate`.
    pub step_keys: Option<Expr>,
    /// Main camera: orders objects by their sort boxes, so that they can overlap whole.
    pub order_objects: Option<Expr>,
    /// Main camera: shows an orthographic camera's frame in perspective.
    pub perspective: Option<Expr>,
    /// Cascades, lights and captures: the number of elements.
    pub count: Option<Expr>,
    /// Cascades: where shadows end; the camera's far plane if unsaid.
    pub distance: Option<Expr>,
    /// Cascades: the distance at which each ends.
    pub splits: Option<Numbers>,
    /// Cascades: one that would be larger than all the shadow casters covers just those.
    pub fit: Option<Expr>,
    /// Cascades: each covers every direction from the eye, so turning changes nothing.
    pub all_around: Option<Expr>,
    /// Cube: `"eye"`, a position, or a rule for following the eye.
    pub anchor: Option<framewright_source::Located<ShortOr<OneOrMany<Expr>, AnchorTable>>>,
    /// Cube: 2 keeps the last capture while the next fades in.
    pub slots: Option<Expr>,
    /// Cube: the seconds that a fade takes.
    pub fade: Option<Expr>,
    /// Cube: the near plane.
    pub near: Option<Expr>,
    /// Cube: the far plane.
    pub far: Option<Expr>,
    /// Cube: draws every face, not only those that the camera can see.
    pub all_faces: Option<Expr>,
    /// Cube, cascades and lights: draws only the part of each element that the camera can see.
    pub crop: Option<Expr>,
    /// Cube: draws all six faces in one pass, from one list of objects, where the device can.
    pub multiview: Option<Expr>,
    /// Captures: the tag of the objects to capture.
    pub tag: Option<Name>,
    /// Captures: snaps the direction to an octahedral grid of this many cells a side.
    pub grid: Option<Expr>,
}

/// What a view's cameras are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ViewKindName {
    /// The scene's camera.
    #[default]
    Camera,
    /// The sun, over slices of the camera's frustum.
    Cascades,
    /// One for each shadow-casting spot light, and six for each point light.
    Lights,
    /// The six faces of a cube.
    Cube,
    /// One for each tagged object, which it shows alone.
    Captures,
}

/// How a cube follows the eye.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnchorTable {
    /// It stays put until the eye is this far away.
    pub distance: Option<Expr>,
    /// It then lands this far past the eye, the way that the eye went. Less than `distance`.
    pub ahead: Option<Expr>,
    /// It stands on the nearest point of a world grid with this spacing: one number or three.
    pub grid: Option<framewright_source::Located<OneOrMany<Expr>>>,
}
