//! Views.

use framewright_source::{OneOrMany, ShortOr};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Expr, Name, Numbers, Size};

/// An array of cameras, called elements. Element i draws to layer i.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ViewTable {
    /// How the view's cameras are placed. The default is `camera`.
    pub kind: ViewKindName,
    /// The size of the view's frame, as a target's name or a width and height. The default is the
    /// first target that it draws to, or the output for the main camera and for a view with a
    /// `border`.
    pub size: Option<Size>,
    /// Camera: the name of one of the scene's cameras. The default is the active one.
    pub camera: Option<Name>,
    /// Camera: moves an orthographic camera in whole pixels. The default is false.
    pub snap: Option<Expr>,
    /// Camera: the number of pixels on each side that lie outside the camera's frame. The default
    /// is 0.
    pub border: Option<Expr>,
    /// Camera: the length of a sequence of sub-pixel offsets. The default is 0, for no jitter.
    pub jitter: Option<Expr>,
    /// Camera: the view matrix, as 16 numbers by column or a param's name. The default is the scene
    /// camera's.
    pub view_from_world: Option<Numbers>,
    /// Camera: the projection matrix, as 16 numbers by column or a param's name. The default is the
    /// scene camera's.
    pub clip_from_view: Option<Numbers>,
    /// Camera: a plane to reflect the camera in, as a normal and a distance along it, or a param's
    /// name.
    pub mirror: Option<Numbers>,
    /// Camera: a plane behind which nothing is drawn, or a param's name. The default is the
    /// `mirror` plane.
    pub clip_plane: Option<Numbers>,
    /// Camera: the fraction of the width and height that is drawn to, as one or two numbers or a
    /// param's name. The default is 1.
    pub viewport: Option<Numbers>,
    /// Staging: adjusts the zoom so that a one-metre block is a whole number of pixels wide. The
    /// default is false.
    pub snap_zoom: Option<Expr>,
    /// Staging: adjusts the pitch so that the top of a one-metre block is a whole number of pixels
    /// tall. The default is false.
    pub snap_pitch: Option<Expr>,
    /// Staging: moves objects in whole pixels. The default is false.
    pub snap_objects: Option<Expr>,
    /// Staging: moves the joints of animated models in whole pixels. The default is false.
    pub snap_joints: Option<Expr>,
    /// Staging: turns objects only by their `rotation_steps`. The default is false.
    pub step_rotations: Option<Expr>,
    /// Staging: plays animation clips in steps, at each object's `key_rate`. The default is false.
    pub step_keys: Option<Expr>,
    /// Staging: fills each object's `sort_index`, `sort_slice` and `sort_plane`, so that a shader
    /// can make objects overlap whole. The default is false.
    pub order_objects: Option<Expr>,
    /// Staging: shows an orthographic camera's frame through a 30-degree perspective lens. The
    /// default is false.
    pub perspective: Option<Expr>,
    /// Cascades, lights and captures: the number of elements. The default is 4 for cascades (or the
    /// number of `splits`), `scene.shadow_views` for lights, and 1 for captures.
    pub count: Option<Expr>,
    /// Cascades: the distance at which shadows end. The default is the camera's far plane.
    pub distance: Option<Expr>,
    /// Cascades: the distance at which each cascade ends, in increasing order.
    pub splits: Option<Numbers>,
    /// Cascades: shrinks a cascade that would be larger than all the shadow casters to cover just
    /// those. The default is false.
    pub fit: Option<Expr>,
    /// Cascades: centres each cascade on the camera, so that turning does not move it. The default
    /// is false.
    pub all_around: Option<Expr>,
    /// Cube: where the cube's centre is, as a position or a rule for following the camera. The
    /// default is `"eye"`, the camera's position.
    pub anchor: Option<framewright_source::Located<ShortOr<OneOrMany<Expr>, AnchorTable>>>,
    /// Cube: with 2, the last capture is kept while the next fades in. The default is 1.
    pub slots: Option<Expr>,
    /// Cube: the seconds that a fade between slots takes. The default is 0.5.
    pub fade: Option<Expr>,
    /// Cube: the distance to the near plane. The default is 0.1.
    pub near: Option<Expr>,
    /// Cube: the distance to the far plane. The default is 1000.
    pub far: Option<Expr>,
    /// Cube: also draws the faces that the camera cannot see. The default is false.
    pub all_faces: Option<Expr>,
    /// Cascades, lights and cube: draws only the part of each element that affects what the camera
    /// sees. The default is false.
    pub crop: Option<Expr>,
    /// Cube: draws 6, 3 or 2 faces in one pass, as the device allows. The default is false.
    pub multiview: Option<Expr>,
    /// Captures: the tag of the objects to capture. It is required.
    pub tag: Option<Name>,
    /// Captures: snaps the direction to an octahedral grid with this many cells a side. The default
    /// is 0, for no snapping.
    pub grid: Option<Expr>,
}

/// How a view's cameras are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ViewKindName {
    /// One element, which is the scene's camera.
    #[default]
    Camera,
    /// The shadow cascades of the sun, each covering a slice of the camera's frustum.
    Cascades,
    /// One element for each shadow-casting spot light, and six for each such point light.
    Lights,
    /// The six faces of a cube map, for each slot.
    Cube,
    /// One element for each tagged object, which shows it alone, orthographically, from the
    /// camera's side.
    Captures,
}

/// How a cube's centre follows the camera. It needs a `distance` or a `grid`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnchorTable {
    /// The anchor stays in place until the camera is this many metres away. The default is 0.
    pub distance: Option<Expr>,
    /// The anchor then lands this many metres past the camera, which must be less than `distance`.
    /// The default is 0.
    pub ahead: Option<Expr>,
    /// The anchor snaps to a world grid with this spacing, given as one number or three. The
    /// default is 0, which leaves an axis free.
    pub grid: Option<framewright_source::Located<OneOrMany<Expr>>>,
}
