//! End-to-end tests, which use the `framewright` binary as a user does. Those that need a GPU fail
//! without one; `scripts/test` installs a software one.

mod built_ins;
mod cases;
mod commands;
mod compare;
mod effects;
#[cfg(target_os = "linux")]
mod examples;
mod faults;
mod library;
mod motion;
mod present;
mod sequences;
mod support;
#[cfg(target_os = "linux")]
mod view;
mod watch;
