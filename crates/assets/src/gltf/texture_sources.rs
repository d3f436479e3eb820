//! Choosing among the images that a texture offers in several formats.

use serde_json::Value;

/// Those that stay compressed on the GPU come first.
const EXTENSIONS: [&str; 3] = ["KHR_texture_basisu", "MSFT_texture_dds", "EXT_texture_webp"];

/// Puts an extension's image in place of the PNG or JPEG that is there for other readers.
pub(super) fn choose(root: &mut Value) {
    let textures = root.get_mut("textures").and_then(Value::as_array_mut);
    for texture in textures.into_iter().flatten() {
        let offered = EXTENSIONS.iter().find_map(|name| texture["extensions"][name].get("source"));
        if let Some(source) = offered.cloned() {
            texture["source"] = source;
        }
    }
}
