//! Values that may be written in several shapes.

use std::borrow::Cow;

use framewright_source::{Node, Shaped, Value, by_shape, deserialize_by_shape, parse_hex_color};
use glam::{Vec2, Vec3};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de::Error};

use framewright_world::MOST_NUMBERS;

fn numbers(items: &[Node]) -> Option<Vec<f32>> {
    items.iter().map(|item| item.as_number().map(|number| number as f32)).collect()
}

/// A factor for each axis, or one for all.
#[derive(Clone, Copy)]
pub(in crate::language) struct Scale<const AXES: usize>(pub [f32; AXES]);

impl<const AXES: usize> Shaped for Scale<AXES> {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, _: D) -> Result<Self, D::Error> {
        let uniform = node.as_number().map(|factor| [factor as f32; AXES]);
        let factors = uniform.or_else(|| numbers(node.as_array()?)?.try_into().ok());
        let wrong = || D::Error::custom(format!("expected one number, or an array of {AXES}"));
        factors.map(Self).ok_or_else(wrong)
    }
}

impl<'de, const AXES: usize> Deserialize<'de> for Scale<AXES> {
    fn deserialize<D: Deserializer<'de>>(decoder: D) -> Result<Self, D::Error> {
        by_shape(decoder)
    }
}

impl<const AXES: usize> JsonSchema for Scale<AXES> {
    fn schema_name() -> Cow<'static, str> {
        format!("Scale{AXES}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "anyOf": [
                { "type": "number" },
                { "type": "array", "items": { "type": "number" }, "minItems": AXES, "maxItems": AXES }
            ]
        })
    }
}

/// A place or a direction. Two numbers leave Z to its owner.
#[derive(Clone, Copy)]
pub(in crate::language) struct Point(pub [f32; 2], pub Option<f32>);

impl Point {
    pub fn or_z(self, z: f32) -> Vec3 {
        Vec2::from(self.0).extend(self.1.unwrap_or(z))
    }
}

impl Shaped for Point {
    fn from_shape<'de, D: Deserializer<'de>>(_: Node, decoder: D) -> Result<Self, D::Error> {
        match Vec::<f32>::deserialize(decoder)?[..] {
            [x, y] => Ok(Self([x, y], None)),
            [x, y, z] => Ok(Self([x, y], Some(z))),
            _ => Err(D::Error::custom("expected an array of 3 numbers, or of 2 for X and Y")),
        }
    }
}
deserialize_by_shape!(Point);

impl JsonSchema for Point {
    fn schema_name() -> Cow<'static, str> {
        "Point".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 })
    }
}

/// A free-form value for shaders, as the numbers that they get.
#[derive(Clone)]
pub(in crate::language) struct ParamValue(pub Vec<f32>);

impl Shaped for ParamValue {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, _: D) -> Result<Self, D::Error> {
        let values = match &node.value {
            Value::Bool(flag) => Some(vec![f32::from(*flag)]),
            Value::String(text) => parse_hex_color(text).map(Vec::from),
            Value::Array(items) => numbers(items),
            _ => numbers(std::slice::from_ref(&node)),
        };
        let values = values.filter(|values| (1..=MOST_NUMBERS).contains(&values.len()));
        values.map(Self).ok_or_else(|| {
            D::Error::custom(format!(
                "expected a number, `true` or `false`, an array of 1 to {MOST_NUMBERS} numbers, \
                 or \"#rrggbb\""
            ))
        })
    }
}
deserialize_by_shape!(ParamValue);

impl JsonSchema for ParamValue {
    fn schema_name() -> Cow<'static, str> {
        "Param".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A number, a boolean, an array of numbers, or an sRGB colour.",
            "anyOf": [
                { "type": ["number", "boolean"] },
                { "type": "array", "items": { "type": "number" }, "minItems": 1, "maxItems": MOST_NUMBERS },
                { "type": "string", "pattern": "^#?([0-9a-fA-F]{2}){3,4}$" }
            ]
        })
    }
}
