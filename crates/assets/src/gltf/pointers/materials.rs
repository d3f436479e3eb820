//! Pointers into materials.

use serde_json::Value;

use super::Run;
use crate::{
    gltf::{
        clips::{Aim, Animations},
        materials::{DIFFUSE, Untextured, numbers, path_in, texture_paths},
    },
    model::{AnimatedColumn, Formula, LAYERS, Pbr, known_textures},
};

const TRANSFORM: &str = "/extensions/KHR_texture_transform/";
/// Each path within a run, and its default, in the run's order.
const EMISSIVE_RUN: [(&str, &[f32]); 2] = [
    ("/emissiveFactor", &[0.0; 3]),
    ("/extensions/KHR_materials_emissive_strength/emissiveStrength", &[1.0]),
];
const TRANSFORM_RUN: [(&str, &[f32]); 3] =
    [("offset", &[0.0; 2]), ("rotation", &[0.0]), ("scale", &[1.0; 2])];

impl Animations {
    pub(super) fn aim_at_material(
        &mut self,
        (index, json): (usize, &Value),
        material: &mut Untextured,
        path: &str,
    ) -> Option<Aim> {
        let (columns, rest, (offset, width)) = match path.split_once(TRANSFORM) {
            Some((info, key)) => {
                let (rest, place) =
                    run_of(json, &format!("{info}{TRANSFORM}"), &TRANSFORM_RUN, key)?;
                (transform_columns(material, info)?, rest, place)
            }
            None => match run_of(json, "", &EMISSIVE_RUN, path) {
                Some((rest, place)) => {
                    (vec![("emissive".to_owned(), Formula::Emissive)], rest, place)
                }
                None => {
                    let (name, rest) = plain_column(&material.pbr, path)?;
                    let width = rest.len();
                    (vec![(name, Formula::Plain(width))], rest, (0, width))
                }
            },
        };
        let first = self.place(Run::Material(index, columns[0].0.clone()), &rest);
        let animated = &mut material.pbr.animated;
        animated.retain(|column| column.first != first);
        animated.extend(columns.into_iter().map(|(name, formula)| AnimatedColumn {
            name,
            first,
            formula,
        }));
        Some(Aim::at_weights(first + offset, width))
    }
}

/// A run's numbers at rest, with the offset and the width of one member.
fn run_of(
    json: &Value,
    prefix: &str,
    members: &[(&str, &[f32])],
    wanted: &str,
) -> Option<(Vec<f32>, (usize, usize))> {
    let (mut rest, mut place) = (Vec::new(), None);
    for &(key, default) in members {
        place = place.or((key == wanted).then_some((rest.len(), default.len())));
        rest.extend(numbers(json, &format!("{prefix}{key}"), default).ok()?);
    }
    Some((rest, place?))
}

/// The column that holds what is at a path as it is, and its value at rest.
fn plain_column(pbr: &Pbr, path: &str) -> Option<(String, Vec<f32>)> {
    let is_metallic = !pbr.features.contains(LAYERS[0].name);
    let (name, rest): (_, &[f32]) = match path {
        "/pbrMetallicRoughness/baseColorFactor" if is_metallic => ("color", &pbr.color),
        "/pbrMetallicRoughness/roughnessFactor" => ("roughness", &[pbr.roughness]),
        "/pbrMetallicRoughness/metallicFactor" => ("metallic", &[pbr.metallic]),
        "/alphaCutoff" => ("cutoff", &[pbr.cutoff]),
        "/normalTexture/scale" => ("normal_scale", &[pbr.normal_scale]),
        "/occlusionTexture/strength" => ("occlusion_strength", &[pbr.occlusion_strength]),
        _ if !is_metallic && path.strip_prefix(DIFFUSE) == Some("Factor") => ("color", &pbr.color),
        _ => {
            let value = LAYERS.iter().find_map(|layer| {
                layer.values.iter().find(|value| path_in(layer, value.path) == path)
            })?;
            return Some((value.column(), pbr.values.get(&value.column())?.clone()));
        }
    };
    Some((name.to_owned(), rest.to_vec()))
}

/// The columns that hold the transform of the texture at `info`, which no other may then share.
fn transform_columns(material: &mut Untextured, info: &str) -> Option<Vec<(String, Formula)>> {
    let Untextured { pbr, slots, .. } = material;
    let at = texture_paths(pbr).iter().position(|path| path.as_deref() == Some(info))?;
    let (texture, _) =
        known_textures().nth(at).filter(|it| slots.iter().any(|slot| slot.name == it.0))?;
    if slots.len() == 1 {
        return Some(vec![
            ("uv_transform".to_owned(), Formula::TextureTransform(0, 4)),
            ("uv_offset".to_owned(), Formula::TextureTransform(4, 6)),
        ]);
    }
    if pbr.features.insert("texture_transforms") {
        let (shared, plain) = ([&pbr.uv_transform[..], &pbr.uv_offset].concat(), Pbr::default());
        (pbr.uv_transform, pbr.uv_offset) = (plain.uv_transform, plain.uv_offset);
        pbr.values
            .extend(known_textures().map(|it| (format!("{}_transform", it.0), shared.clone())));
    }
    Some(vec![(format!("{texture}_transform"), Formula::TextureTransform(0, 6))])
}
