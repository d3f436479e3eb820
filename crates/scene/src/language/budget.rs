//! Limits on what a scene's copies add up to, since a few lines can ask for any number of them.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use framewright_source::Diagnostic;

use crate::{
    description::{Light, Object, Params},
    motion::Playback,
};

const MOST_OBJECTS: usize = 1 << 18;
const MOST_MESHES: usize = 1 << 20;
const MOST_LIGHTS: usize = 1 << 16;
const MOST_POSED_VERTICES: usize = 1 << 23;
const MOST_PARAM_NUMBERS: usize = 1 << 26;

#[derive(Default)]
pub(super) struct Budget {
    objects: usize,
    meshes: usize,
    lights: usize,
    posed_vertices: usize,
    poses: HashSet<(usize, Option<[u64; 5]>)>,
    /// Each param is a column, which every row pays for.
    param_widths: HashMap<String, usize>,
    row_width: usize,
}

impl Budget {
    pub fn add_object(&mut self, object: &Object) -> Result<(), Diagnostic> {
        self.objects += 1;
        self.add_params(&object.params);
        if let Some(sprites) = &object.sprites {
            self.objects += sprites.shapes.len();
            self.meshes += sprites.quads.len() + sprites.shapes.len();
        }
        if let Some(model) = &object.model {
            self.meshes += model.parts.len();
            self.lights += model.lights.len();
            let pose = (Arc::as_ptr(model).addr(), object.playback.map(Playback::key));
            if !model.clips.is_empty() && self.poses.insert(pose) {
                let posed = model.parts.iter().filter(|part| part.deforms());
                let vertices: usize = posed.map(|part| part.geometry.mesh.positions.len()).sum();
                let joints: usize = model.skins.iter().map(|skin| skin.joints.len()).sum();
                self.posed_vertices += vertices + joints + model.nodes.locals.len();
            }
        }
        self.check()
    }

    pub fn add_light(&mut self, light: &Light) -> Result<(), Diagnostic> {
        self.lights += 1;
        self.add_params(&light.params);
        self.check()
    }

    fn add_params(&mut self, params: &Params) {
        for (name, value) in params.iter() {
            let known = self.param_widths.get(name).copied().unwrap_or(0);
            if value.len() > known {
                self.row_width += value.len() - known;
                self.param_widths.insert(name.to_owned(), value.len());
            }
        }
    }

    fn check(&self) -> Result<(), Diagnostic> {
        let rows = self.meshes.max(self.objects) + self.lights;
        let counts = [
            (self.objects, MOST_OBJECTS, "objects"),
            (self.meshes, MOST_MESHES, "meshes to draw"),
            (self.lights, MOST_LIGHTS, "lights"),
            (self.posed_vertices, MOST_POSED_VERTICES, "vertices and joints to animate"),
            (rows.saturating_mul(self.row_width), MOST_PARAM_NUMBERS, "numbers in its params"),
        ];
        match counts.into_iter().find(|(count, most, _)| count > most) {
            Some((_, most, what)) => {
                Err(Diagnostic::error(format!("the scene has more than {most} {what}"))
                    .hint("ask for fewer copies"))
            }
            None => Ok(()),
        }
    }
}
