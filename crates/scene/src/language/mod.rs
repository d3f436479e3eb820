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

pub(crate) use self::syntax::LightKind;
use self::syntax::{EnvironmentTable, SceneFile};
use crate::{Assets, SceneDescription, description::Environment, live::ENVIRONMENT_COLUMNS};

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

    let mut gltf_objects = objects[file.objects.len()..].iter();
    let gltf_camera = || gltf_objects.find_map(|object| object.model.as_ref()?.camera);
    let camera = file.camera.map(|table| loader.camera(&table)).or_else(gltf_camera);
    let (camera, warnings) = (camera.unwrap_or_default(), loader.diagnostics);
    if warnings.has_errors() {
        return Err(warnings);
    }
    Ok(SceneDescription {
        camera,
        environment,
        materials,
        objects,
        parents_first,
        lights,
        warnings,
    })
}

impl Loader<'_> {
    fn environment(&mut self, table: &EnvironmentTable, in_studio: bool) -> Environment {
        let unsaid = |studio| if in_studio { studio } else { [0.0; 3] };
        Environment {
            ambient: table.ambient.map_or(unsaid(STUDIO_AMBIENT), rgb),
            background: table.background.map_or(unsaid(STUDIO_BACKGROUND), rgb),
            params: self.params(&table.params, &ENVIRONMENT_COLUMNS),
        }
    }
}

fn rgb(Color([red, green, blue, _]): Color) -> [f32; 3] {
    [red, green, blue]
}
