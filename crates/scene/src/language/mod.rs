//! The scene language: from files to a checked [`SceneDescription`].

mod camera;
mod checks;
mod include;
mod lights;
mod materials;
mod objects;
mod syntax;
mod values;

use std::path::Path;

use framewright_source::{Color, Diagnostics, Files};

pub use self::syntax::LightKind;
use self::syntax::{EnvironmentTable, SceneFile};
use crate::{
    Assets, SceneDescription,
    camera::CameraRig,
    description::Parent,
    environment::{ENVIRONMENT_COLUMNS, Environment},
};

/// The ambient light and background of a glTF file that has no lights.
const STUDIO_AMBIENT: [f32; 3] = [0.25, 0.26, 0.28];
const STUDIO_BACKGROUND: [f32; 3] = [0.03, 0.035, 0.045];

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
}

pub(crate) fn load(
    assets: &Assets,
    files: &Files,
    path: &Path,
) -> Result<SceneDescription, Diagnostics> {
    let (file, gltf_scenes) = include::read(files, path)?;
    let mut loader = Loader { assets, files, diagnostics: Diagnostics::default() };
    let materials = loader.materials(&file.materials);
    let names = loader.object_names(&file.objects);
    let mut objects = loader.objects(&file, &names, &materials);
    objects.extend(gltf_scenes.iter().map(|scene| loader.gltf_scene(scene)));
    let parents_first = loader.order(&file.objects, &objects);

    let mut lights = loader.lights(&file.lights, &names, &objects);
    let needs_studio = lights.is_empty() && !gltf_scenes.is_empty();
    lights.extend(needs_studio.then(lights::studio_sun));
    let environment = loader.environment(&file.environment, needs_studio);

    let mut cameras = Vec::from_iter(file.camera.as_ref().map(|table| loader.camera(table)));
    for (object, scene) in objects.iter().enumerate().skip(file.objects.len()) {
        for (node, rig) in scene.model.iter().flat_map(|model| &model.cameras) {
            let parent = Some(Parent { object, joint: Some(*node) });
            cameras.push(CameraRig { parent, ..rig.clone() });
        }
    }
    let warnings = loader.diagnostics;
    if warnings.has_errors() {
        return Err(warnings);
    }
    Ok(SceneDescription {
        cameras,
        environment,
        materials: file.materials.into_keys().zip(materials).collect(),
        objects,
        parents_first,
        lights,
        warnings,
        ..SceneDescription::default()
    })
}

impl Loader<'_> {
    fn environment(&mut self, table: &EnvironmentTable, in_studio: bool) -> Environment {
        let unsaid = |studio| if in_studio { studio } else { [0.0; 3] };
        Environment {
            ambient: table.ambient.map_or(unsaid(STUDIO_AMBIENT), rgb),
            background: table.background.map_or(unsaid(STUDIO_BACKGROUND), rgb),
            params: self.params(&table.params, &ENVIRONMENT_COLUMNS),
            ..Environment::default()
        }
    }
}

fn rgb(Color([red, green, blue, _]): Color) -> [f32; 3] {
    [red, green, blue]
}
