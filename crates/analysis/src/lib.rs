//! Internal to Framewright: all that can be known of a project without a GPU. Renderers, `check`
//! and the language server share it. Only the `framewright` package offers an API.

mod agreement;
mod analyzer;
mod check;
mod controls;
mod kind;
mod loaded_scene;
mod request;
mod uses;

pub use agreement::check_agreement;
pub use analyzer::{Analyzer, on_build_threads};
pub use check::{check, plan};
pub use controls::{controls, with_tweaks_settled};
pub use kind::{kind, kind_by_keys};
pub use loaded_scene::{LoadedScene, profile_of};
pub use request::Request;
pub use uses::{files_used, pack};
