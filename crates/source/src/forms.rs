//! Shapes of value that both languages use.

use std::{
    borrow::{Borrow, Cow},
    hash::{Hash, Hasher},
    ops::Deref,
};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de::DeserializeOwned, de::Error};

use crate::{Diagnostic, Node, Shaped, Span, by_shape, deserialize_by_shape};

/// The newest version of the two languages.
const FORMAT_VERSION: f64 = 1.0;

/// Refuses a file from a later release before its unknown keys cause a heap of errors.
pub fn check_version(file: &Node) -> Result<(), Diagnostic> {
    match file.get("version") {
        Some(version) if version.as_number() != Some(FORMAT_VERSION) => {
            Err(Diagnostic::error(format!("this release reads `version = {FORMAT_VERSION}`"))
                .at(&version.span)
                .hint("a file of a later version needs a newer Framewright"))
        }
        _ => Ok(()),
    }
}

/// A value with the place where it was written. It compares and hashes as the value alone.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Located<T> {
    pub fn new(value: T, span: Span) -> Self {
        Self { value, span }
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Located<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Located<T> {}

impl<T: Hash> Hash for Located<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl Borrow<str> for Located<String> {
    fn borrow(&self) -> &str {
        &self.value
    }
}

impl AsRef<str> for Located<String> {
    fn as_ref(&self) -> &str {
        &self.value
    }
}

impl<T: std::fmt::Display> std::fmt::Display for Located<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.value.fmt(out)
    }
}

impl<T: DeserializeOwned> Shaped for Located<T> {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error> {
        Ok(Self::new(T::deserialize(decoder)?, node.span))
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(decoder: D) -> Result<Self, D::Error> {
        by_shape(decoder)
    }
}

impl<T: JsonSchema> JsonSchema for Located<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// A value in its short form, or a table of keys.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum ShortOr<S, T> {
    Short(S),
    Table(T),
}

impl<S: DeserializeOwned, T: DeserializeOwned> Shaped for ShortOr<S, T> {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error> {
        match node.as_table() {
            Some(_) => T::deserialize(decoder).map(Self::Table),
            None => S::deserialize(decoder).map(Self::Short),
        }
    }
}

impl<'de, S: DeserializeOwned, T: DeserializeOwned> Deserialize<'de> for ShortOr<S, T> {
    fn deserialize<D: Deserializer<'de>>(decoder: D) -> Result<Self, D::Error> {
        by_shape(decoder)
    }
}

/// One value, or a list of values.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}

impl<T: DeserializeOwned> Shaped for OneOrMany<T> {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error> {
        match node.as_array() {
            Some(_) => Vec::deserialize(decoder).map(Self::Many),
            None => T::deserialize(decoder).map(Self::One),
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(decoder: D) -> Result<Self, D::Error> {
        by_shape(decoder)
    }
}

impl Shaped for Node {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, _: D) -> Result<Self, D::Error> {
        Ok(node)
    }
}
deserialize_by_shape!(Node);

/// Linear RGBA, written as three or four linear numbers or as sRGB `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f32; 4]);

/// Reads sRGB `rrggbb` or `rrggbbaa`, with or without `#`, as linear RGBA. The short forms `#rgb`
/// and `#rgba` need their `#`, which sets them apart from numbers and words.
pub fn parse_hex_color(text: &str) -> Option<[f32; 4]> {
    let digits = match text.strip_prefix('#') {
        Some(short) if short.len() <= 4 => short.chars().flat_map(|digit| [digit; 2]).collect(),
        digits => digits.unwrap_or(text).to_owned(),
    };
    if !matches!(digits.len(), 6 | 8) || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let packed = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?;
    Some(linear_from_srgb(packed.to_be_bytes()))
}

/// Four bytes of an sRGB colour and its opacity, as linear numbers.
pub fn linear_from_srgb(bytes: [u8; 4]) -> [f32; 4] {
    let [red, green, blue, alpha] = bytes.map(|byte| f32::from(byte) / 255.0);
    [decode_srgb(red), decode_srgb(green), decode_srgb(blue), alpha]
}

pub fn decode_srgb(code: f32) -> f32 {
    if code <= 0.04045 { code / 12.92 } else { ((code + 0.055) / 1.055).powf(2.4) }
}

impl Shaped for Color {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error> {
        let color = match (node.as_str(), node.as_array()) {
            (Some(text), _) => parse_hex_color(text),
            (_, Some(_)) => match Vec::<f32>::deserialize(decoder)?[..] {
                [red, green, blue] => Some([red, green, blue, 1.0]),
                [red, green, blue, alpha] => Some([red, green, blue, alpha]),
                _ => None,
            },
            _ => None,
        };
        color.map(Self).ok_or_else(|| {
            D::Error::custom("expected a colour: three or four numbers, or \"#rrggbb\"")
        })
    }
}
deserialize_by_shape!(Color);

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Three or four linear numbers, or sRGB as \"#rrggbb\" or \"#rrggbbaa\".",
            "anyOf": [
                { "type": "array", "items": { "type": "number" }, "minItems": 3, "maxItems": 4 },
                { "type": "string", "pattern": "^(#?([0-9a-fA-F]{2}){3,4}|#[0-9a-fA-F]{3,4})$" }
            ]
        })
    }
}
