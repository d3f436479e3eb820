//! Finding the optional features that a shader uses.

use framewright_model::Feature;
use framewright_source::Span;
use naga::{Module, valid::Capabilities};

use crate::{compose::Program, validate};

/// Each with the starts of the words that use it.
const OPTIONAL: [(Feature, Capabilities, &[&str]); 7] = [
    (Feature::F16, Capabilities::SHADER_FLOAT16, &["f16", "vec2h", "vec3h", "vec4h"]),
    (Feature::Subgroups, Capabilities::SUBGROUP, &["subgroup", "num_subgroups", "quadS", "quadB"]),
    (Feature::PrimitiveIndex, Capabilities::PRIMITIVE_INDEX, &["primitive_index"]),
    (Feature::ClipDistances, Capabilities::CLIP_DISTANCES, &["clip_distances"]),
    (Feature::Int64, Capabilities::SHADER_INT64, &["i64", "u64"]),
    (Feature::Int64Atomics, INT64_ATOMICS, &["atomic"]),
    (Feature::Float32Atomics, Capabilities::SHADER_FLOAT32_ATOMIC, &["atomic"]),
];
const INT64_ATOMICS: Capabilities =
    Capabilities::SHADER_INT64_ATOMIC_ALL_OPS.union(Capabilities::SHADER_INT64_ATOMIC_MIN_MAX);

/// What a device with every feature can do.
pub fn all_capabilities() -> Capabilities {
    OPTIONAL.iter().fold(validate::CAPABILITIES, |all, (_, more, _)| all | *more)
}

/// The module must be valid with all of them.
pub fn used(module: &Module, program: &Program, start: &Span) -> Vec<(Feature, Span)> {
    let needed = OPTIONAL.iter().filter(|(_, capabilities, _)| {
        validate::validate(module, all_capabilities() - *capabilities).is_err()
    });
    let placed = needed.map(|(feature, _, words)| {
        let place = program.first_use(|word| words.iter().any(|start| word.starts_with(start)));
        (*feature, place.unwrap_or_else(|| start.clone()))
    });
    placed.collect()
}
