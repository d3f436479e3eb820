//! First-person pixel art that holds still, the plain `lowres`, and the score that tells them apart.

mod anchors;
mod cost;
mod cubes;
mod figures;
mod impostors;
mod lenses;
mod light;
mod lowres;
mod score;
mod stage;
mod tracing;
mod valley;
