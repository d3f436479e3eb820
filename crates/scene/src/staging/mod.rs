//! Making models behave like sprites, where a pipeline asks: they keep to the pixel grid, turn and
//! move in steps, and overlap whole.

mod grid;
mod joints;
mod order;
mod steps;

use framewright_model::Bounds;
use glam::UVec3;

pub(crate) use self::{
    grid::{PixelGrid, in_perspective},
    joints::{JointGrid, steady_rotations},
    order::{SortBox, StillOrder},
    steps::stepped_rotation,
};

/// Poses a second, for an object that does not say.
pub(crate) const USUAL_KEY_RATE: f32 = 12.0;

/// What an object says about how it is staged.
#[derive(Debug, PartialEq)]
pub(crate) struct Role {
    /// If unsaid, only an object without a parent snaps.
    pub snap: Option<bool>,
    /// Nodes of its model that do not take on their parents' snapping.
    pub planted_joints: Vec<usize>,
    /// Poses in a full turn around X, Y and Z; 0 turns smoothly.
    pub rotation_steps: UVec3,
    pub key_rate: Option<f32>,
    /// Around its position.
    pub sort_box: Option<Bounds>,
    pub sorts_last: bool,
    pub part_of_parent: bool,
}

/// The role of an object that says nothing.
pub(crate) static PLAIN_ROLE: Role = Role {
    snap: None,
    planted_joints: Vec::new(),
    rotation_steps: UVec3::ZERO,
    key_rate: None,
    sort_box: None,
    sorts_last: false,
    part_of_parent: false,
};
