//! How a pipeline wants the scene arranged for its main camera.

/// Rules that make models behave like sprites. All but the stepping need an orthographic camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Staging {
    pub snap_zoom: bool,
    pub snap_pitch: bool,
    pub snap_objects: bool,
    pub snap_joints: bool,
    pub step_rotations: bool,
    pub step_keys: bool,
    pub order_objects: bool,
    /// Sees an orthographic camera's frame in perspective, which leaves only the stepping.
    pub perspective: bool,
}

impl Staging {
    pub const NONE: Self = Self {
        snap_zoom: false,
        snap_pitch: false,
        snap_objects: false,
        snap_joints: false,
        step_rotations: false,
        step_keys: false,
        order_objects: false,
        perspective: false,
    };

    /// Whether any rule goes by the camera's pixel grid.
    pub fn needs_pixels(self) -> bool {
        let snaps = self.snap_zoom || self.snap_pitch || self.snap_objects || self.snap_joints;
        !self.perspective && (snaps || self.order_objects)
    }
}
