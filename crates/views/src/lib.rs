//! Internal to Framewright: one renderer's sight of a world. Only the `framewright` package offers
//! an API.
//!
//! A [`Stage`] follows a world's logs, and lays the pipeline's staging over it, as tables of rows.
//! [`Views`] places the pipeline's cameras around that, and [`draw_lists`] culls and batches for
//! each. Nothing here writes to the world.

mod cameras;
mod kept;
mod lists;
mod rays;
mod screen;
mod stage;
mod staging;
mod view_camera;

pub use cameras::Views;
pub use kept::Ledgers;
pub use lists::draw_lists;
pub use rays::{Hit, cast_ray, pick};
pub use screen::{Enlargement, Ray, Screen};
pub use stage::{CameraChoice, Stage};
