//! One module a command, each with its `Args` and its `run`.

pub mod bake;
pub mod bench;
pub mod check;
pub mod compare;
pub mod completions;
pub mod debug;
pub mod lsp;
pub mod new;
pub mod pack;
pub mod plan;
pub mod probe;
pub mod render;
pub mod schema;
pub mod stability;
pub mod view;
