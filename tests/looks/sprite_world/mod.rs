//! The lines, shading, hair, selection, water and fog of `sprite_world`.

mod creases;
mod diffuse;
mod drawn_lines;
mod hair;
mod highlights;
mod lamps;
mod line_colors;
mod lines;
mod meshes;
mod overlays;
mod ownership;
mod photo;
mod shadows;
mod shared_effects;
mod stages;
mod studio;
