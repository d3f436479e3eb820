//! Running `sprite_world` on renderers that are used again, so that its shaders compile once.

use std::{
    fs,
    ops::{Deref, DerefMut},
    sync::Mutex,
};

use crate::lab::{Lab, Setup};

static SPARE: Mutex<Vec<Lab>> = Mutex::new(Vec::new());

/// A scene, the files beside it, and settings.
#[derive(Clone)]
pub struct Take {
    setup: Setup,
    files: Vec<(&'static str, Vec<u8>)>,
}

impl Take {
    pub fn of(scene: &str) -> Self {
        Self { setup: Setup::new("sprite_world"), files: Vec::new() }.file("scene.toml", scene)
    }

    pub fn file(mut self, name: &'static str, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((name, content.into()));
        self
    }

    pub fn size(self, width: u32, height: u32) -> Self {
        Self { setup: self.setup.size(width, height), ..self }
    }

    pub fn set(self, settings: &str) -> Self {
        Self { setup: self.setup.set(settings), ..self }
    }

    pub fn keep(self, versions: &str) -> Self {
        Self { setup: self.setup.keep(versions), ..self }
    }

    /// Renders the frame at time zero.
    #[track_caller]
    pub fn start(&self) -> Lent {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in &self.files {
            fs::write(folder.path().join(name), content).unwrap();
        }
        let scene = folder.path().join("scene.toml");
        let setup = self.setup.clone().scene_file(scene.to_str().unwrap());
        let spare = SPARE.lock().unwrap().pop();
        let Some(mut lab) = spare else { return Lent(Some(setup.start())) };
        lab.renderer.set_camera(None);
        if let Err(errors) = lab.renderer.reconfigure(|request| *request = setup.request) {
            panic!("{errors}");
        }
        lab.frame(0.0);
        Lent(Some(lab))
    }
}

/// A renderer that goes back among the spare ones.
pub struct Lent(Option<Lab>);

impl Lent {
    /// For a test that edits the scene, since such edits outlast a reload.
    pub fn keep(mut self) -> Lab {
        self.0.take().unwrap()
    }
}

impl Deref for Lent {
    type Target = Lab;

    fn deref(&self) -> &Lab {
        self.0.as_ref().unwrap()
    }
}

impl DerefMut for Lent {
    fn deref_mut(&mut self) -> &mut Lab {
        self.0.as_mut().unwrap()
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        SPARE.lock().unwrap().extend(self.0.take());
    }
}
