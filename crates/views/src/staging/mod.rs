//! Making models behave like sprites, where a pipeline asks: they keep to the pixel grid, turn and
//! move in steps, and overlap whole.

mod grid;
mod joints;
mod order;
mod steps;

pub(crate) use self::{
    grid::{PixelGrid, in_perspective},
    joints::{JointGrid, steady_rotations},
    order::{SortBox, StillOrder},
    steps::stepped_rotation,
};
