//! Internal to Framewright: the scene language and its player. Only the `framewright` package
//! offers an API.
//!
//! [`Scenes`] turns files into a [`SceneDescription`], which never changes. A [`Player`] writes
//! descriptions into a world, and moves them by their keyframes, as any host could.

mod definitions;
mod description;
mod language;
mod motion;
mod player;
mod prefab;
mod scenes;

pub use description::SceneDescription;
pub use language::schema;
pub use player::{Original, Player, SceneId};
pub use scenes::Scenes;
