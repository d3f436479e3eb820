//! The scene language: from files to a checked [`SceneDescription`].

mod budget;
mod camera;
mod checks;
mod copies;
mod curves;
mod environment;
mod expand;
mod gradients;
mod group;
mod include;
mod keys;
mod lights;
mod maps;
mod materials;
mod objects;
mod params;
mod reels;
mod role;
mod sheets;
mod sprites;
mod syntax;
mod textures;
mod values;

use std::{collections::HashMap, path::Path, sync::Arc};

use framewright_assets::{Assets, Model, shapes::Shape};
use framewright_source::{Color, Diagnostics, Files};

use self::{
    curves::Drivers, expand::Expansion, include::GltfScene, sheets::Sheets, syntax::SceneFile,
};
use crate::SceneDescription;

/// The JSON Schema of scene files.
pub fn schema() -> schemars::Schema {
    let settings = schemars::generate::SchemaSettings::draft07();
    settings.into_generator().into_root_schema_for::<SceneFile>()
}

/// Carries on past an error with a stand-in value, so that one run reports all that it can.
struct Loader<'a> {
    assets: &'a Assets,
    files: &'a Files,
    diagnostics: Diagnostics,
    shapes: HashMap<Shape, Arc<Model>>,
    sheets: Sheets,
    drivers: Drivers,
    tiles_and_frames: usize,
}

pub(crate) fn load(
    assets: &Assets,
    files: &Files,
    path: &Path,
) -> Result<SceneDescription, Diagnostics> {
    let (file, gltf_scenes) = include::read(files, path)?;
    let (diagnostics, shapes, sheets) = Default::default();
    let drivers = Drivers::of(&file.environment);
    let mut loader =
        Loader { assets, files, diagnostics, shapes, sheets, drivers, tiles_and_frames: 0 };
    let description = loader.description(&file, &gltf_scenes);
    let Loader { diagnostics, shapes, .. } = loader;
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }
    Ok(SceneDescription { shapes, warnings: diagnostics, ..description })
}

impl Loader<'_> {
    fn description(&mut self, file: &SceneFile, gltf_scenes: &[GltfScene]) -> SceneDescription {
        let materials = self.materials(&file.materials);
        self.declare_sheets(&file.sheets);
        let scene = self.group((&file.objects, &file.lights), file, &materials);
        let prefabs = file.prefabs.values().map(|prefab| (&prefab.objects[..], &prefab.lights[..]));
        let prefabs: Vec<_> = prefabs.map(|tables| self.group(tables, file, &materials)).collect();
        let expansion = self.diagnostics.ok(expand::expand(&scene, &prefabs));
        let Expansion { mut objects, mut lights, .. } = expansion.unwrap_or_default();
        let shapes = objects.iter().enumerate().flat_map(|(at, object)| object.map_shapes(at));
        objects.extend(shapes.collect::<Vec<_>>());

        let mut gltf_cameras = Vec::new();
        for object in gltf_scenes.iter().map(|scene| self.gltf_scene(scene)) {
            gltf_cameras.extend(object.model_cameras(objects.len()));
            objects.push(object);
        }
        lights.extend(objects.iter().enumerate().flat_map(|(at, object)| object.model_lights(at)));
        let needs_studio = lights.is_empty() && !gltf_scenes.is_empty();
        lights.extend(needs_studio.then(lights::studio_sun));

        let (cameras, active_camera) = self.cameras(file, &scene, gltf_cameras);
        let (params, param_keys) = self.pipeline_params(&file.params);
        SceneDescription {
            cameras,
            active_camera,
            environment: self.environment(&file.environment, needs_studio),
            materials: file.materials.keys().cloned().zip(materials).collect(),
            // A cycle has been reported, where it was written.
            parents_first: group::order(&objects).unwrap_or_default(),
            objects,
            lights,
            params,
            param_keys,
            is_lone_model: matches!(gltf_scenes, [(_, None)]),
            ..SceneDescription::default()
        }
    }
}

fn rgb(Color([red, green, blue, _]): Color) -> [f32; 3] {
    [red, green, blue]
}
