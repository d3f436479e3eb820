//! Internal to Framewright: the window. Only the `framewright` package offers an API.
//!
//! [`workbench`] holds the state and does the rendering, with no window. [`diagram`] lays out a
//! plan, [`ui`] draws both with egui, and the rest ties them to winit, in a window or in a
//! web page.

#[cfg(target_family = "wasm")]
pub mod canvas;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod diagram;
mod gui;
mod input;
mod keys;
mod screen;
mod session;
mod ui;
mod workbench;

#[cfg(not(target_family = "wasm"))]
pub use desktop::run;
use framewright_engine::{Diagnostic, Diagnostics, Files, Request};
pub use keys::controls_text;
use web_time::Instant;

/// A browser has no disk, and cannot wait for the GPU.
const IN_BROWSER: bool = cfg!(target_family = "wasm");

pub struct Options {
    /// Makes a new snapshot of the project.
    pub files: fn() -> Files,
    /// One for each variant.
    pub requests: Vec<Request>,
    /// The window's first size in pixels. If `None`, it is the first request's size, enlarged by
    /// the desktop's scaling.
    pub size: Option<[u32; 2]>,
    pub adapter: Option<String>,
    /// The scene time at which the clock starts.
    pub start_time: f64,
    /// Of steps and recordings.
    pub fps: f64,
    /// Time stands still from the start, while frames go on.
    pub holds: bool,
    /// Closes the window after this many frames.
    pub frames: Option<u32>,
    /// When the program started.
    pub started: Instant,
}

/// What the window has to tell whoever opened it.
pub enum Notice {
    /// Warnings, or errors that it lives through.
    Diagnostics(Diagnostics),
    /// The first frame or a change to the files is on screen, or the change was refused.
    Loaded { ok: bool, since: Instant },
}

fn cannot<E: std::fmt::Display>(what: &str) -> impl FnOnce(E) -> Diagnostic {
    move |why| Diagnostic::error(format!("cannot {what}: {why}"))
}
