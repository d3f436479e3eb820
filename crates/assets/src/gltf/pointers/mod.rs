//! `KHR_animation_pointer`: finding what a channel moves, and giving that places among the model's
//! weights.

mod materials;

use std::collections::HashMap;

use gltf::{Document, json::animation::Property};

use super::{
    clips::{Aim, Animations},
    materials::Untextured,
    nodes, visibility,
};

pub(super) const EXTENSION: &str = "KHR_animation_pointer";

/// Numbers that lie together among the weights, since they are read together. Each has the index
/// of what it belongs to in the file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Run {
    Visibility(usize),
    Light(usize),
    Camera(usize),
    /// With the name of a column.
    Material(usize, String),
}

/// Where each starts.
pub(super) type Runs = HashMap<Run, usize>;

/// The index that follows `list` in a pointer, and all after that.
fn item_of<'a>(pointer: &'a str, list: &str) -> Option<(usize, &'a str)> {
    let rest = pointer.strip_prefix(list)?;
    let (index, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    Some((index.parse().ok()?, path))
}

impl Animations {
    /// `None` unless it names something that is there, and that clips can move.
    pub(super) fn follow_pointer(
        &mut self,
        document: &Document,
        materials: &mut [Untextured],
        pointer: &str,
    ) -> Option<Aim> {
        if let Some((index, path)) = item_of(pointer, "/nodes/") {
            self.aim_within_node(document, index, path)
        } else if let Some((index, path)) = item_of(pointer, "/materials/") {
            let source = document.materials().nth(index)?;
            let json = super::materials::json_of(document, &source);
            self.aim_at_material((index, &json), &mut materials[index], path)
        } else if let Some((index, path)) = item_of(pointer, "/cameras/") {
            self.aim_at_camera(document, index, path)
        } else {
            let (index, path) = item_of(pointer, "/extensions/KHR_lights_punctual/lights/")?;
            self.aim_at_light(document, index, path)
        }
    }

    /// Where a run starts. A new one is given its numbers at rest.
    fn place(&mut self, run: Run, rest: &[f32]) -> usize {
        *self.runs.entry(run).or_insert_with(|| {
            self.weights.extend(rest);
            self.weights.len() - rest.len()
        })
    }

    fn aim_within_node(&mut self, document: &Document, index: usize, path: &str) -> Option<Aim> {
        let node = document.nodes().nth(index)?;
        match path {
            "/translation" => self.aim_at_node(&node, Property::Translation),
            "/rotation" => self.aim_at_node(&node, Property::Rotation),
            "/scale" => self.aim_at_node(&node, Property::Scale),
            "/weights" => self.aim_at_node(&node, Property::MorphTargetWeights),
            "/extensions/KHR_node_visibility/visible" => {
                let rest = [visibility::is_visible(&node).into()];
                let first = self.place(Run::Visibility(index), &rest);
                Some(Aim { is_boolean: true, ..Aim::at_weights(first, 1) })
            }
            _ => {
                let (morph, "") = item_of(path, "/weights/")? else { return None };
                Some(Aim::at_weights(self.weights_of(&node).nth(morph)?, 1))
            }
        }
    }

    fn aim_at_light(&mut self, document: &Document, index: usize, path: &str) -> Option<Aim> {
        let light = nodes::punctual_light(document, index)?;
        let (offset, width) = match path {
            "/color" => (0, 3),
            "/intensity" => (3, 1),
            "/range" => (4, 1),
            "/spot/innerConeAngle" if light.cone.is_some() => (5, 1),
            "/spot/outerConeAngle" if light.cone.is_some() => (6, 1),
            _ => return None,
        };
        let ([red, green, blue], [inner, outer]) = (light.color, light.cone.unwrap_or_default());
        let rest = [red, green, blue, light.intensity, light.range.unwrap_or(0.0), inner, outer];
        Some(Aim::at_weights(self.place(Run::Light(index), &rest) + offset, width))
    }

    fn aim_at_camera(&mut self, document: &Document, index: usize, path: &str) -> Option<Aim> {
        let (is_orthographic, rest) = nodes::lens(document.as_json().cameras.get(index)?)?;
        let paths = match is_orthographic {
            true => ["/orthographic/ymag", "/orthographic/znear", "/orthographic/zfar"],
            false => ["/perspective/yfov", "/perspective/znear", "/perspective/zfar"],
        };
        let offset = paths.iter().position(|own| *own == path)?;
        Some(Aim::at_weights(self.place(Run::Camera(index), &rest) + offset, 1))
    }
}
