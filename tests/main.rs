//! End-to-end tests, which use the `framewright` binary as a user does. Those that need a GPU fail
//! without one; `scripts/test` installs a software one.

mod bake;
mod built_ins;
mod cases;
mod changes;
mod clear_background;
mod commands;
mod compare;
mod debug;
mod defaults;
mod effects;
#[cfg(target_os = "linux")]
mod examples;
mod faults;
mod fuzz;
mod game;
mod golden;
#[allow(dead_code, reason = "the scene crate's tests use the rest")]
#[path = "../crates/scene/tests/scene/harness.rs"]
mod harness;
mod indirect_light;
mod language_server;
mod layers;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod materials;
mod motion;
mod names;
mod offline;
mod open_frame;
#[cfg(unix)]
mod overwrites;
mod pack;
mod path_tracer;
mod portability;
mod present;
mod projects;
mod random;
#[cfg(target_os = "linux")]
mod refusals;
mod schemas;
mod sequences;
#[cfg(target_os = "linux")]
mod soak;
mod support;
mod typing;
#[cfg(target_os = "linux")]
mod view;
mod warnings;
mod watch;
