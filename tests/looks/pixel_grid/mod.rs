//! Snapping, ordering and stepped motion, as `sprite_world` shows them.

mod battlefield;
mod camera;
mod joints;
mod motion;
mod objects;
mod order;
mod puppet;
mod stage;
mod take;
