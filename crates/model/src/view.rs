//! Views: arrays of cameras that a pipeline asks for and a scene works out.

use crate::{CameraKeys, Staging, Table};

/// Among a plan's views, the index of the one that the pipeline calls `camera`.
pub const MAIN_VIEW: usize = 0;

/// The members that a shader's view struct may have.
///
/// Clip space is WebGPU's, with reversed depth: 1 at the near plane and 0 at the far one. View
/// space is right-handed, and looks down -Z.
pub const VIEW_COLUMNS: &[&str] = &[
    "clip_from_world",
    "world_from_clip",
    "view_from_world",
    "world_from_view",
    "clip_from_view",
    "view_from_clip",
    "unjittered_clip_from_world",
    // Last frame's, unjittered.
    "previous_clip_from_world",
    "origin",
    "previous_origin",
    "forward",
    "near",
    "far",
    // 1 or 0.
    "orthographic",
    // In pixels.
    "size",
    // The pixels that objects are drawn to through it, which may not be as many as `size`.
    "resolution",
    // The shares of that width and height that its picture takes, from the top left.
    "viewport",
    // In pixels of `resolution`, x right and y down: how far the picture is shifted.
    "jitter",
    // In pixels, x right and y down: where the true camera lies from the snapped one.
    "remainder",
    // A pixel's width in metres; for a perspective view, at a distance of one metre.
    "texel_size",
    // For a cascade, the camera depth at which it ends.
    "split",
    // Seconds since the element last moved.
    "age",
    // For a cube with two slots, this slot's share of the fade; otherwise 1.
    "weight",
    // For a light or a capture, the row of that light or object; otherwise -1.
    "subject",
    // The element's index.
    "element",
    // 1, or 0 for a spare element that shows nothing.
    "in_use",
];

#[derive(Clone, Debug, PartialEq)]
pub struct ViewSpec {
    pub name: String,
    /// The pixels that frame its picture.
    pub size: [u32; 2],
    /// The size of the first target that objects are drawn to through it, if any are.
    pub drawn_at: Option<[u32; 2]>,
    /// The camera view that it is placed around, if the passes that read it agree on one.
    pub leader: Option<usize>,
    pub kind: ViewKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ViewKind {
    Camera {
        /// One of the scene's named cameras; the active one if `None`.
        camera: Option<String>,
        /// Moves in whole pixels along its own axes. Only an orthographic camera can.
        snap: bool,
        /// Pixels of `size`, on each side, that lie outside the camera's frame.
        border: u32,
        /// The length of the sub-pixel jitter sequence; 0 for none.
        jitter: u32,
        /// The views of a plan that have any agree on it.
        staging: Staging,
        keys: Box<CameraKeys>,
    },
    /// The first sun that casts shadows, over slices of the camera's frustum.
    Cascades {
        count: u32,
        /// Where shadows end; the camera's far plane if `None`.
        distance: Option<f32>,
        /// Where each ends, unless that is left to the view.
        splits: Vec<f32>,
        /// A cascade that would be larger than all the casters covers just those.
        fit: bool,
        /// Each covers every direction from the eye, so turning changes nothing.
        all_around: bool,
        /// Only the part of each that its slice covers is drawn.
        crop: bool,
    },
    /// One element for each shadow-casting spot light, and six for each point light.
    Lights {
        count: u32,
        /// Only the part of each that the camera can see into is drawn.
        crop: bool,
    },
    /// Six faces for each slot, in the order +X, -X, +Y, -Y, +Z, -Z of a cube texture.
    Cube {
        anchor: Anchor,
        slots: u32,
        fade: f32,
        near: f32,
        far: f32,
        coverage: Coverage,
        /// The faces that one pass draws at once. More than 1 goes with [`Coverage::All`].
        together: u32,
    },
    /// An orthographic picture of each tagged object alone, from the camera's side.
    Captures {
        tag: String,
        count: u32,
        /// The direction snaps to an octahedral grid of this many cells a side; 0 for no snapping.
        grid: u32,
    },
}

/// Where a cube view stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    /// It stays put until the eye is `distance` away, then goes to the point nearest the eye on a
    /// world grid. Along an axis whose spacing is 0, that is where the eye is.
    Follow {
        distance: f32,
        grid: [f32; 3],
    },
    Fixed([f32; 3]),
}

impl Anchor {
    /// At the eye, every frame.
    pub const EYE: Self = Self::Follow { distance: 0.0, grid: [0.0; 3] };
}

/// How much of a cube is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    All,
    /// The faces that the camera can see into.
    SeenFaces,
    /// Of those, only the part that it can see.
    SeenParts,
}

/// A rectangle of a picture, in shares of its size from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub start: [f32; 2],
    pub end: [f32; 2],
}

impl Window {
    /// By two pixels on each side, in a picture of this size.
    pub fn grown(self, size: [u32; 2]) -> Self {
        let moved = |corner: [f32; 2], by: f32| [0, 1].map(|at| corner[at] + by / size[at] as f32);
        Self { start: moved(self.start, -2.0), end: moved(self.end, 2.0) }
    }

    pub fn holds(&self, other: &Self) -> bool {
        (0..2)
            .all(|axis| self.start[axis] <= other.start[axis] && other.end[axis] <= self.end[axis])
    }
}

impl ViewKind {
    /// A camera view with nothing special about it.
    pub fn plain_camera(camera: Option<String>) -> Self {
        Self::Camera {
            camera,
            snap: false,
            border: 0,
            jitter: 0,
            staging: Staging::NONE,
            keys: Box::default(),
        }
    }
}

impl ViewSpec {
    pub fn new(name: impl Into<String>, size: [u32; 2], kind: ViewKind) -> Self {
        Self { name: name.into(), size, drawn_at: None, leader: None, kind }
    }

    pub fn border(&self) -> u32 {
        if let ViewKind::Camera { border, .. } = self.kind { border } else { 0 }
    }

    pub fn camera_keys(&self) -> Option<&CameraKeys> {
        match &self.kind {
            ViewKind::Camera { keys, .. } => Some(keys),
            _ => None,
        }
    }

    /// Whether a pass that draws to targets of this size keeps to its `viewport`.
    pub fn confines(&self, size: [u32; 2]) -> bool {
        self.camera_keys().is_some_and(|keys| keys.viewport.is_some())
            && (size == self.size || Some(size) == self.drawn_at)
    }

    pub fn stages(&self) -> bool {
        matches!(self.kind, ViewKind::Camera { staging, .. } if staging != Staging::NONE)
    }

    pub fn elements(&self) -> u32 {
        match self.kind {
            ViewKind::Camera { .. } => 1,
            ViewKind::Cascades { count, .. }
            | ViewKind::Lights { count, .. }
            | ViewKind::Captures { count, .. } => count,
            ViewKind::Cube { slots, .. } => 6 * slots,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewElement {
    /// Takes a fresh revision whenever its unjittered matrices change.
    pub moved: u64,
    /// Whether anything can see it this frame. Passes skip an element that is not needed.
    pub needed: bool,
    /// It holds the old picture during a fade, so a resting pass draws it only if it is invalid.
    pub fading_out: bool,
    /// Its projection is a mirror image, as a cube face's is, so winding is reversed.
    pub mirrored: bool,
    /// The part that is needed, unless all of it is.
    pub window: Option<Window>,
    /// Nothing is drawn where its product with a point of clip space, divided by w, is negative.
    pub clip_plane: Option<[f32; 4]>,
}

/// A view in one frame.
#[derive(Clone, Debug, Default)]
pub struct ViewFrame {
    pub elements: Vec<ViewElement>,
    /// A row for each element, with all of [`VIEW_COLUMNS`].
    pub table: Table,
}
