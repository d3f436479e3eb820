//! Internal to Framewright: the language server. Only the `framewright` package offers an API.
//!
//! Diagnostics come from the analysis that `check` uses, on a thread of their own. All else works
//! on outlines of the files that survive any syntax error: `toml` and `wgsl` read those, and say
//! which `symbol` each word mentions.

mod checker;
mod complete;
mod hover;
mod jobs;
mod navigate;
mod places;
mod project;
mod server;
mod source;
mod symbol;
mod toml;
mod wgsl;
mod workspace;

pub use server::serve;
