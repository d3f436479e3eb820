//! `KHR_materials_variants`: named sets of materials for a model's primitives.

use gltf::{Document, Material, Primitive};
use serde_json::Value;

use super::{Outcome, fault};

const EXTENSION: &str = "KHR_materials_variants";

fn list<'a>(table: Option<&'a Value>, key: &str) -> &'a [Value] {
    table.and_then(|table| table[key].as_array()).map_or(&[], Vec::as_slice)
}

/// One that has no name goes by its index.
pub(super) fn names(document: &Document) -> Vec<String> {
    let variants = list(document.extension_value(EXTENSION), "variants").iter().enumerate();
    variants
        .map(|(at, it)| it["name"].as_str().map_or_else(|| at.to_string(), str::to_owned))
        .collect()
}

/// Each variant that gives a primitive another material, and that material.
pub(super) fn mappings<'a>(
    document: &'a Document,
    primitive: &Primitive<'_>,
) -> Outcome<Vec<(usize, Material<'a>)>> {
    let count = list(document.extension_value(EXTENSION), "variants").len();
    let mut all = Vec::new();
    for mapping in list(primitive.extension_value(EXTENSION), "mappings") {
        let index = &mapping["material"];
        let material = index.as_u64().and_then(|at| document.materials().nth(at as usize));
        let material = material
            .ok_or_else(|| fault(format!("a variant's material {index} does not exist")))?;
        for index in list(Some(mapping), "variants") {
            let variant = index.as_u64().map(|at| at as usize).filter(|&at| at < count);
            let variant =
                variant.ok_or_else(|| fault(format!("variant {index} does not exist")))?;
            all.push((variant, material.clone()));
        }
    }
    Ok(all)
}
