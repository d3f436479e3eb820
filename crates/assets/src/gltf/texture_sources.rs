//! Choosing among the images that a texture offers in several formats.

use serde_json::Value;

/// Each with whether this build decodes it. Those that stay compressed on the GPU come first.
const EXTENSIONS: [(&str, bool); 3] = [
    ("KHR_texture_basisu", cfg!(feature = "basis")),
    ("MSFT_texture_dds", cfg!(feature = "dds")),
    ("EXT_texture_webp", cfg!(feature = "webp")),
];

/// Puts an extension's image in place of the PNG or JPEG that is there for other readers.
pub(super) fn choose(root: &mut Value) {
    let textures = root.get_mut("textures").and_then(Value::as_array_mut);
    for texture in textures.into_iter().flatten() {
        let offered = |decodable: bool| {
            let mut names = EXTENSIONS.iter().filter(|(_, is_on)| *is_on == decodable);
            names.find_map(|(name, _)| texture["extensions"][name].get("source"))
        };
        // The last resort fails to decode, with an error that names its feature.
        let chosen = offered(true).or(texture.get("source")).or_else(|| offered(false));
        if let Some(source) = chosen.cloned() {
            texture["source"] = source;
        }
    }
}
