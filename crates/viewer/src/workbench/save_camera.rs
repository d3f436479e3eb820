//! Writing the camera into the scene.

use std::{
    io,
    path::{Path, PathBuf},
};

use framewright_engine::{
    Camera, Diagnostic, Files, Projection, check_writable, display_path, has_extension, is_on_disk,
};

use super::{
    rewrite::{Edit, short},
    save::{edit, write_new},
};

/// In a new file, so that it leaves the scene's own as it is.
const NAME: &str = "saved";

/// Returns the scene's file. That is a new one, which includes the old, unless the old is the
/// user's own TOML and its camera `is_fixed`: one that moves would not stay where it was saved.
pub fn save_camera(
    files: &Files,
    project: &Path,
    scene: &Path,
    camera: &Camera,
    is_fixed: bool,
) -> Result<PathBuf, Diagnostic> {
    let failed = |why: io::Error| {
        Diagnostic::error(format!("cannot save the camera for `{}`: {why}", display_path(scene)))
    };
    let point = |at: [f32; 3]| at.iter().map(short).collect::<toml_edit::Value>();
    let mut values = vec![("position", point(camera.position)), ("look_at", point(camera.look_at))];
    values.extend([("near", short(&camera.near)), ("far", short(&camera.far))]);
    let is_editable = is_fixed && has_extension(scene, "toml") && is_on_disk(scene);
    let says = |key: &str| {
        files.text(scene).is_ok_and(|it| {
            it.text
                .parse::<toml_edit::DocumentMut>()
                .is_ok_and(|it| it.get("camera").is_some_and(|it| it.get(key).is_some()))
        })
    };
    match camera.projection {
        Projection::Perspective { .. } if is_editable => {}
        Projection::Perspective { fov } => values.push(("fov", short(&fov))),
        Projection::Orthographic { .. } if is_editable && says("pixels_per_unit") => {}
        Projection::Orthographic { height } => {
            values.extend([("projection", "orthographic".into()), ("height", short(&height))]);
        }
    }
    let edits = |table: &[&str], values: Vec<(&str, toml_edit::Value)>| -> Vec<Edit> {
        let keys = |key: &str| table.iter().chain([&key]).map(|it| (*it).to_owned()).collect();
        values.into_iter().map(|(key, value)| Edit { keys: keys(key), value }).collect()
    };
    if is_editable {
        check_writable(scene)?;
        return edit(files, scene, &edits(&["camera"], values))
            .map(|()| scene.to_owned())
            .map_err(failed);
    }
    values.extend((camera.up != [0.0, 1.0, 0.0]).then(|| ("up", point(camera.up))));
    let head = |base: toml_edit::Value| format!("include = [{base}]\ncamera = \"{NAME}\"\n");
    write_new(files, (project, "scenes"), scene, head, &edits(&["cameras", NAME], values))
        .map_err(failed)
}
