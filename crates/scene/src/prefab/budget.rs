//! Limits on what a scene's copies add up to, since a few lines can ask for any number of them.

use std::collections::{HashMap, HashSet};

use framewright_source::Diagnostic;
use framewright_world::{Geometry, Params, PoseKey, sprite::MOST_RESIDENT_TILES};

use crate::definitions::{LightDefinition, ObjectDefinition};

const MOST_OBJECTS: usize = 1 << 18;
const MOST_MESHES: usize = 1 << 20;
const MOST_LIGHTS: usize = 1 << 16;
const MOST_POSED_VERTICES: usize = 1 << 23;
const MOST_PARAM_NUMBERS: usize = 1 << 26;
const MOST_NAME_BYTES: usize = 1 << 26;

#[derive(Default)]
pub(super) struct Budget {
    objects: usize,
    meshes: usize,
    lights: usize,
    posed_vertices: usize,
    /// Each copy has a name of its own, which starts with those of all that hold it.
    name_bytes: usize,
    poses: HashSet<PoseKey>,
    /// Each param is a column, which every row pays for.
    param_widths: HashMap<String, usize>,
    row_width: usize,
}

impl Budget {
    pub fn add_object(&mut self, definition: &ObjectDefinition) -> Result<(), Diagnostic> {
        let object = &definition.new.object;
        self.objects += 1 + definition.shapes.len();
        self.name_bytes += definition.name.as_ref().map_or(0, String::len);
        self.add_params(&definition.new.values);
        self.meshes += definition.shapes.len();
        self.meshes += match &object.geometry {
            Geometry::None => 0,
            Geometry::Model(model) => model.parts.len(),
            Geometry::Sprite(_) => 1,
            Geometry::Map(map) => map.tile_count().min(MOST_RESIDENT_TILES),
        };
        if let Some(model) = object.model() {
            self.lights += model.lights.len();
            if !model.clips.is_empty() && self.poses.insert(PoseKey::new(model, &object.playing)) {
                let posed =
                    model.parts.iter().filter(|part| part.deforms() && !part.repeats_last());
                let vertices: usize = posed.map(|part| part.geometry.mesh.positions.len()).sum();
                let joints: usize = model.skins.iter().map(|skin| skin.joints.len()).sum();
                self.posed_vertices += vertices + joints + model.nodes.locals.len();
            }
        }
        self.check()
    }

    pub fn add_light(&mut self, light: &LightDefinition) -> Result<(), Diagnostic> {
        self.lights += 1;
        self.name_bytes += light.name.as_ref().map_or(0, String::len);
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
            (self.name_bytes, MOST_NAME_BYTES, "bytes in its names"),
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
