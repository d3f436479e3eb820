//! What an object says about how a pipeline stages it.

use framewright_model::Bounds;
use framewright_source::Diagnostic;
use glam::UVec3;

use crate::values::require;

#[derive(Clone, Debug, PartialEq)]
pub struct StagingKeys {
    /// By default, only an object without a parent snaps.
    pub snap: Option<bool>,
    /// Nodes of its model that do not take on their parents' snapping.
    pub planted_joints: Vec<String>,
    /// Poses in a full turn around X, Y and Z; 0 turns smoothly.
    pub rotation_steps: UVec3,
    /// Poses a second; at 0 it holds the clip's own keys.
    pub key_rate: f32,
    /// Around its position.
    pub sort_box: Option<Bounds>,
    pub sorts_last: bool,
    pub part_of_parent: bool,
}

impl StagingKeys {
    /// Those of an object that says nothing.
    #[inline]
    pub fn plain() -> &'static Self {
        static PLAIN: StagingKeys = StagingKeys {
            snap: None,
            planted_joints: Vec::new(),
            rotation_steps: UVec3::ZERO,
            key_rate: 12.0,
            sort_box: None,
            sorts_last: false,
            part_of_parent: false,
        };
        &PLAIN
    }

    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        require((0.0..f32::INFINITY).contains(&self.key_rate), "`key_rate` must be 0 or more")?;
        let is_a_box = |it: Bounds| {
            it.center.is_finite() && it.half_size.is_finite() && it.half_size.min_element() >= 0.0
        };
        require(self.sort_box.is_none_or(is_a_box), "`sort_box` must be finite, and not inside out")
    }
}
