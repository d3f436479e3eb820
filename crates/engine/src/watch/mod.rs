//! Building again when a file that was read changes, or when asked to. With the feature `watch`, a
//! thread follows the disk. Without it, and in a browser, the host says when to look.

#[cfg(all(feature = "watch", not(target_family = "wasm")))]
mod folders;
mod rebuilder;
#[cfg_attr(all(feature = "watch", not(target_family = "wasm")), path = "thread.rs")]
#[cfg_attr(not(all(feature = "watch", not(target_family = "wasm"))), path = "in_place.rs")]
mod runner;

use std::path::PathBuf;

use framewright_analysis::LoadedScene;
use framewright_scene::SceneId;
use framewright_source::{Diagnostics, Files};
use web_time::Instant;

pub use self::{rebuilder::Rebuilder, runner::Watch};
use crate::{Request, build::Build};

/// A scene that a host has loaded, and the state of the files that it came from.
#[derive(Clone)]
pub struct AddedScene {
    pub id: SceneId,
    pub path: PathBuf,
    pub files: Files,
}

pub enum News {
    Rebuilt(Box<Rebuilt>),
    /// The files of an added scene have changed.
    Reread {
        id: SceneId,
        result: Result<LoadedScene, Diagnostics>,
        noticed: Instant,
    },
}

pub struct Rebuilt {
    pub result: Result<Build, Diagnostics>,
    /// If the result is an error, what could be built of the request from the last good files.
    pub fallback: Option<Build>,
    pub noticed: Instant,
    /// Whether a file changed, and not only the request.
    pub edited: bool,
    /// The [`Running::asked`] that it answers.
    pub asked: u64,
}

/// What the renderer is running, which the next build has to suit.
#[derive(Clone)]
pub struct Running {
    pub request: Request,
    pub scene: LoadedScene,
    /// How many requests have been handed to the background. `request` is the last of them.
    pub asked: u64,
    pub added: Vec<AddedScene>,
}
