//! Rewrites what glTF allows, or exporters write, but the gltf crate refuses.

use serde_json::{Map, Value, json};

use super::pointers;

/// What the gltf crate gives a texture that has no image.
const NO_SOURCE: u32 = u32::MAX;
const PLAIN_ATTRIBUTES: [&str; 3] = ["POSITION", "NORMAL", "TANGENT"];
const ATTRIBUTE_PREFIXES: [&str; 5] = ["_", "TEXCOORD_", "COLOR_", "JOINTS_", "WEIGHTS_"];

pub(super) fn mend(root: &mut Value) {
    make_whole_numbers_integers(root);
    for scene in tables(root, "scenes") {
        scene.entry("nodes").or_insert(json!([]));
    }
    let is_blank = |it: &mut Map<_, Value>| {
        it.get("source").and_then(Value::as_u64).is_none_or(|at| at as u32 == NO_SOURCE)
    };
    let blank: Vec<bool> = tables(root, "textures").map(is_blank).collect();
    tables(root, "materials").for_each(|material| drop_blank_textures(material, &blank));
    for view in tables(root, "bufferViews") {
        view.retain(|key, value| key != "byteStride" || *value != 0);
    }
    for mesh in tables(root, "meshes") {
        if let Value::Array(primitives) = mesh.entry("primitives").or_insert(json!([])) {
            primitives.retain_mut(keep_known_attributes);
        }
    }
    tables(root, "animations").for_each(set_pointers_aside);
}

/// The gltf crate wants a node in each channel, and drops a target's extensions. So the channels
/// with pointers are listed among the animation's own extensions. Others without a node go.
fn set_pointers_aside(animation: &mut Map<String, Value>) {
    let Some(Value::Array(channels)) = animation.get_mut("channels") else { return };
    let pointing = channels.extract_if(.., |channel| channel["target"]["path"] == "pointer");
    let pointing: Vec<_> = pointing.collect();
    channels.retain(|channel| channel["target"].get("node").is_some());
    animation.insert("extensions".to_owned(), json!({ pointers::EXTENSION: pointing }));
}

fn tables<'a>(root: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Map<String, Value>> {
    let items = root.get_mut(list).and_then(Value::as_array_mut);
    items.into_iter().flatten().filter_map(Value::as_object_mut)
}

/// A texture need not have an image, and then a material goes without it.
fn drop_blank_textures(table: &mut Map<String, Value>, blank: &[bool]) {
    let is_blank = |used: &Value| blank.get(used["index"].as_u64()? as usize).copied();
    table.retain(|key, value| !key.ends_with("Texture") || is_blank(value) != Some(true));
    let inner = table.values_mut().filter_map(Value::as_object_mut);
    inner.for_each(|inner| drop_blank_textures(inner, blank));
}

/// An index or a count may be written as `3.0`.
fn make_whole_numbers_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole_numbers_integers),
        Value::Object(table) => table.values_mut().for_each(make_whole_numbers_integers),
        Value::Number(number) => {
            let whole = number.as_f64().filter(|&it| f64::from(it as u32) == it);
            *number = whole.map_or_else(|| number.clone(), |it| (it as u32).into());
        }
        _ => {}
    }
}

/// Returns whether the primitive has positions; without them, it draws nothing.
fn keep_known_attributes(primitive: &mut Value) -> bool {
    let Some(Value::Object(attributes)) = primitive.get_mut("attributes") else { return true };
    attributes.retain(|name, _| {
        PLAIN_ATTRIBUTES.contains(&name.as_str())
            || ATTRIBUTE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    });
    attributes.contains_key("POSITION")
}
