//! What each built-in look promises, measured in its targets on a real adapter.

mod hd2d;
mod lab;
mod lit2d;
mod pixel_grid;
mod shadowglass;
mod sprite_world;
mod sprites;
mod texture_files;
mod toon_sky;
