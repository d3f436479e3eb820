//! What an expression can ask of the scene.

use framewright_model::{Queue, SceneProfile, WRITTEN_BACKGROUND};

use crate::expression::Value;

/// For a scene that has no perspective camera.
const DEFAULT_FOV: f32 = 45.0;

pub const SCENE_FACTS: [&str; 13] = [
    "objects",
    "parts",
    "triangles",
    "materials",
    "lights",
    "shadow_views",
    "far",
    "size",
    "framed",
    "fov",
    "orthographic",
    "has_background",
    "has_clear_background",
];

/// The value of `scene.NAME`.
pub(super) fn fact(scene: &SceneProfile, name: &str) -> Option<Value> {
    let room = scene.capacities;
    let number: f64 = match name {
        "objects" => room.objects.into(),
        "parts" => room.parts().into(),
        "triangles" => room.triangles.into(),
        "materials" => room.materials.into(),
        "lights" => room.lights.into(),
        "shadow_views" => room.shadow_views.into(),
        "far" => room.far.into(),
        "size" => room.size.into(),
        "framed" => scene.framed.into(),
        "fov" => scene.fov.unwrap_or(DEFAULT_FOV).into(),
        "orthographic" => return Some(Value::Bool(scene.is_orthographic)),
        _ => return has(scene, name.strip_prefix("has_")?).map(Value::Bool),
    };
    Some(Value::Number(number))
}

fn has(scene: &SceneProfile, what: &str) -> Option<bool> {
    Some(match what.split_once('_').unwrap_or((what, "")) {
        ("background", "") => scene.has_column("environment", WRITTEN_BACKGROUND),
        ("clear", "background") => scene.has_clear_background(),
        ("environment", _) => scene.environment_textures.contains_key(what),
        ("param", name) => scene.has_column("environment", name),
        ("material", "blended") => scene.classes.iter().any(|class| class.queue == Queue::Blended),
        ("material", name) => scene.classes.iter().any(|class| class.features.contains(&name)),
        ("object", rest) => {
            let name = rest.strip_prefix("param_")?;
            scene.has_column("objects", name) || scene.has_column("materials", name)
        }
        _ => return None,
    })
}
