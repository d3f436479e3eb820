//! The scene language: from files to a checked [`SceneDescription`].

mod animations;
mod camera;
mod checks;
mod curves;
mod environment;
mod gradients;
mod group;
mod include;
mod keys;
mod lights;
mod maps;
mod materials;
mod objects;
mod params;
mod sheets;
mod sprites;
mod staging;
mod syntax;
mod textures;

use std::{path::Path, sync::Arc};

use framewright_assets::Assets;
use framewright_source::{Color, Diagnostics, Files};

use self::{curves::Drivers, include::GltfScene, sheets::Sheets, syntax::SceneFile};
use crate::{
    definitions::{Blueprint, MaterialDefinition},
    description::SceneDescription,
    prefab::expand,
};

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
    /// The file's own first, in its order.
    materials: Vec<MaterialDefinition>,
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
    let (diagnostics, materials, sheets) = Default::default();
    let drivers = Drivers::of(&file.environment);
    let mut loader =
        Loader { assets, files, diagnostics, materials, sheets, drivers, tiles_and_frames: 0 };
    let description = loader.description(&file, &gltf_scenes);
    let Loader { diagnostics, materials, .. } = loader;
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }
    Ok(SceneDescription { materials, warnings: diagnostics, ..description })
}

impl Loader<'_> {
    fn description(&mut self, file: &SceneFile, gltf_scenes: &[GltfScene]) -> SceneDescription {
        self.declare_materials(&file.materials);
        self.declare_sheets(&file.sheets);
        let scene = self.group((&file.objects, &file.lights), file);
        let prefabs = file.prefabs.iter().map(|(name, prefab)| {
            (name.clone(), self.group((&prefab.objects, &prefab.lights), file).template)
        });
        let prefabs = prefabs.collect();
        let expanded = self.diagnostics.ok(expand(&scene.template, &prefabs));
        let (mut objects, mut lights) = expanded.unwrap_or_default();

        let mut gltf_cameras = Vec::new();
        for object in gltf_scenes.iter().map(|scene| self.gltf_scene(scene)) {
            gltf_cameras.extend(camera::of_model(&object, objects.len()));
            objects.push(object);
        }
        let mut models = objects.iter().filter_map(|it| it.new.object.model());
        let is_dark = lights.is_empty() && models.all(|model| model.lights.is_empty());
        let needs_studio = is_dark && !gltf_scenes.is_empty();
        lights.extend(needs_studio.then(lights::studio_sun));

        let (cameras, active_camera) = self.cameras(file, &scene, gltf_cameras);
        let (params, param_tracks) = self.pipeline_params(&file.params);
        let is_lone_model = matches!(gltf_scenes, [(_, None)]);
        let environment = self.environment(&file.environment, (needs_studio, is_lone_model));
        let is_given = needs_studio || is_lone_model;
        SceneDescription {
            contents: Arc::new(Blueprint::new(objects, lights)),
            prefabs,
            cameras,
            active_camera,
            environment: (is_given || !file.environment.is_empty()).then_some(environment),
            has_studio_sun: needs_studio,
            has_studio_environment: is_given && file.environment.is_empty(),
            params,
            param_tracks,
            is_lone_model,
            ..SceneDescription::default()
        }
    }
}

fn rgb(Color([red, green, blue, _]): Color) -> [f32; 3] {
    [red, green, blue]
}
