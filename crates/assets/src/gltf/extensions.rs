//! Which of glTF's extensions are honoured, and what to tell the user about the others.

use framewright_source::Diagnostic;
use gltf::json::Root;

use super::Outcome;
use crate::{features::needs, model::LAYERS};

pub(super) const DRACO: &str = "KHR_draco_mesh_compression";
pub(super) const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

const HONOURED: &[&str] = &[
    DRACO,
    MESHOPT[0],
    MESHOPT[1],
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "MSFT_texture_dds",
];
/// It gives a texture an image in another format, beside or in place of a PNG or a JPEG.
const AVIF: &str = "EXT_texture_avif";
/// The picture is right without these.
const HARMLESS: [&str; 2] = ["KHR_xmp", "KHR_xmp_json_ld"];

/// Refuses a file that cannot be shown without an extension that we lack, and warns of any
/// others that are left out.
pub(super) fn check(root: &Root) -> Outcome<Vec<Diagnostic>> {
    let mut named = root.extensions_used.iter().chain(&root.extensions_required);
    if let Some(feature) = named.find_map(|name| missing_feature(name)) {
        return Err(Diagnostic::error(needs(feature)));
    }
    let lacks_images = root.textures.iter().any(|it| it.source.value() >= root.images.len());
    let (formats, others): (Vec<_>, Vec<_>) =
        lacking(&root.extensions_used).partition(|name| *name == AVIF);
    let mut needed: Vec<_> = lacking(&root.extensions_required).collect();
    if needed.is_empty() && lacks_images {
        needed = formats;
    }
    if !needed.is_empty() {
        let error = Diagnostic::error(format!("it requires `{}`", needed.join("`, `")));
        return Err(needed.into_iter().map(way_out).fold(error, Diagnostic::hint));
    }
    let ignored = others.into_iter().filter(|name| !HARMLESS.contains(name));
    let warn = |name| Diagnostic::warning(format!("`{name}` is ignored")).hint(way_out(name));
    Ok(ignored.map(warn).collect())
}

fn missing_feature(extension: &str) -> Option<&'static str> {
    match extension {
        DRACO if !cfg!(feature = "draco") => Some("draco"),
        _ if MESHOPT.contains(&extension) && !cfg!(feature = "meshopt") => Some("meshopt"),
        _ => None,
    }
}

fn lacking(names: &[String]) -> impl Iterator<Item = &str> {
    let is_layer = |name: &str| LAYERS.iter().any(|layer| layer.extension == name);
    names.iter().map(String::as_str).filter(move |name| !HONOURED.contains(name) && !is_layer(name))
}

fn way_out(name: &str) -> String {
    match name {
        AVIF => "convert its textures with \
                 `npx @gltf-transform/cli png in.glb out.glb --formats \"*\"`"
            .to_owned(),
        _ => format!("export it again without `{name}`"),
    }
}
