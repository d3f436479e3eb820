//! Serde over [`Node`], with located errors, several at once.

use std::{cell::RefCell, fmt, marker::PhantomData};

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use crate::{Diagnostic, Diagnostics, Located, Node, Value};

const MOST_ERRORS: usize = 20;
/// The newtype name by which [`by_shape`] asks our deserializer for the node itself.
const PEEK: &str = "$node";

thread_local! {
    // Serde's data model has no way to hand a visitor anything but plain values.
    static PEEKED: RefCell<Option<Node>> = const { RefCell::new(None) };
}

/// Decodes `node`. Structs should deny unknown fields; enum names match in any letter case.
///
/// Serde stops at the first error, so decoding starts again without each faulty entry.
pub fn decode<T: DeserializeOwned>(node: &Node) -> Result<T, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let mut skipped = Vec::new();
    for _ in 0..MOST_ERRORS {
        let failure = match decode_one(Decoder { node, skipped: &skipped }, PhantomData::<T>) {
            Ok(value) if skipped.is_empty() => return Ok(value),
            Ok(_) => break,
            Err(failure) => failure,
        };
        if !failure.follows_from_another {
            diagnostics.push(*failure.diagnostic);
        }
        match failure.culprit {
            Some(culprit) if culprit != address(node) => skipped.push(culprit),
            _ => break,
        }
    }
    Err(diagnostics)
}

/// A type that looks at its node (is it a table? where is it?) before it decodes.
pub trait Shaped: Sized {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error>;
}

/// The body of `Deserialize::deserialize` for a [`Shaped`] type.
pub fn by_shape<'de, T: Shaped, D: Deserializer<'de>>(decoder: D) -> Result<T, D::Error> {
    struct Peek<T>(PhantomData<T>);
    impl<'de, T: Shaped> Visitor<'de> for Peek<T> {
        type Value = T;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a TOML value")
        }

        fn visit_newtype_struct<D: Deserializer<'de>>(self, decoder: D) -> Result<T, D::Error> {
            let node = PEEKED.take().ok_or_else(|| de::Error::custom("not decoded from TOML"))?;
            T::from_shape(node, decoder)
        }
    }
    decoder.deserialize_newtype_struct(PEEK, Peek(PhantomData))
}

/// Implements `Deserialize` for a type without generics that implements [`Shaped`].
#[macro_export]
macro_rules! deserialize_by_shape {
    ($type:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(decoder: D) -> Result<Self, D::Error> {
                $crate::by_shape(decoder)
            }
        }
    };
}

#[derive(Debug)]
struct Failure {
    diagnostic: Box<Diagnostic>,
    /// The address of the node to leave out of the next attempt.
    culprit: Option<usize>,
    follows_from_another: bool,
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic: Box::new(diagnostic), culprit: None, follows_from_another: false }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.diagnostic.message)
    }
}

impl std::error::Error for Failure {}

impl de::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Diagnostic::error(message.to_string()).into()
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            de::Unexpected::Map => "a table".to_owned(),
            de::Unexpected::Seq => "an array".to_owned(),
            de::Unexpected::Float(number) => format!("the number {number}"),
            de::Unexpected::Signed(number) => format!("the number {number}"),
            other => format!("the {other}"),
        };
        Self::custom(format!("expected {}, found {found}", in_toml_words(expected)))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn de::Expected) -> Self {
        Self::custom(format!("expected {}, found one of length {length}", in_toml_words(expected)))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Diagnostic::error(format!("unknown value `{found}`")).choices(found, known).into()
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        Diagnostic::error(format!("unknown key `{found}`")).suggest(found, known).into()
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("this table needs the key `{key}`"))
    }
}

fn in_toml_words(expected: &dyn de::Expected) -> String {
    let words = expected.to_string();
    match words.as_str() {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number",
        "a boolean" => "`true` or `false`",
        "a sequence" => "an array",
        _ if words == "a map" || words.starts_with("struct ") => "a table",
        _ => return words,
    }
    .to_owned()
}

fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

#[derive(Clone, Copy)]
struct Decoder<'a> {
    node: &'a Node,
    skipped: &'a [usize],
}

impl<'a> Decoder<'a> {
    fn skips(self, node: &Node) -> bool {
        self.skipped.contains(&address(node))
    }

    fn child(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    fn has_skipped_child(self) -> bool {
        match &self.node.value {
            Value::Array(items) => items.iter().any(|item| self.skips(item)),
            Value::Table(table) => table.values().any(|item| self.skips(item)),
            _ => false,
        }
    }
}

/// Decodes one node, and blames it for a failure that nothing inside it took.
fn decode_one<'de, S: DeserializeSeed<'de>>(
    decoder: Decoder<'_>,
    seed: S,
) -> Result<S::Value, Failure> {
    seed.deserialize(decoder).map_err(|failure| match failure.culprit {
        Some(_) => failure,
        None => Failure {
            diagnostic: Box::new(failure.diagnostic.at(&decoder.node.span)),
            culprit: Some(address(decoder.node)),
            follows_from_another: decoder.has_skipped_child(),
        },
    })
}

impl<'de> Deserializer<'de> for Decoder<'_> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        match &self.node.value {
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Integer(number) => visitor.visit_i64(*number),
            // `4.0` serves as a count, just as `4` serves as a float.
            Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                visitor.visit_i64(*number as i64)
            }
            Value::Float(number) => visitor.visit_f64(*number),
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => visitor.visit_seq(Items { parent: self, rest: items.iter() }),
            Value::Table(table) => {
                visitor.visit_map(Entries { parent: self, rest: table.iter(), value: self.node })
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        if name == PEEK {
            PEEKED.set(Some(self.node.clone()));
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        let written = self.node.span.text();
        self.deserialize_any(visitor).map_err(|failure| match self.node.value {
            Value::Table(_) if written.starts_with('[') => {
                failure.diagnostic.hint(format!("write `[{written}]`, once for each")).into()
            }
            _ => failure,
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        match self.node.as_array() {
            Some(items) if items.len() != length => {
                Err(de::Error::invalid_length(items.len(), &visitor))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        match self.node.value {
            Value::Array(_) => Err(de::Error::invalid_type(de::Unexpected::Seq, &visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        let Some(written) = self.node.as_str() else {
            return Err(Diagnostic::error("expected a name in quotes")
                .choices("", variants)
                .into());
        };
        let plain = |name: &str| name.to_lowercase().replace('-', "_");
        let variant = variants.iter().copied().find(|variant| plain(variant) == plain(written));
        visitor.visit_enum(variant.unwrap_or(written).into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct tuple_struct map identifier ignored_any
    }
}

struct Items<'a> {
    parent: Decoder<'a>,
    rest: std::slice::Iter<'a, Node>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Failure> {
        let item = self.rest.find(|item| !self.parent.skips(item));
        item.map(|item| decode_one(self.parent.child(item), seed)).transpose()
    }
}

struct Entries<'a> {
    parent: Decoder<'a>,
    rest: indexmap::map::Iter<'a, Located<String>, Node>,
    value: &'a Node,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Failure> {
        let Some((key, value)) = self.rest.find(|(_, value)| !self.parent.skips(value)) else {
            return Ok(None);
        };
        self.value = value;
        let key = Node { value: Value::String(key.as_str().into()), span: key.span.clone() };
        let decoded = decode_one(Decoder { node: &key, skipped: &[] }, seed);
        decoded.map(Some).map_err(|failure| Failure { culprit: Some(address(value)), ..failure })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Failure> {
        decode_one(self.parent.child(self.value), seed)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::SourceFile;

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "snake_case")]
    enum Kind {
        PointLight,
    }

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Lamp {
        kind: Kind,
        position: Option<Located<[f32; 2]>>,
    }

    fn lamps(text: &str) -> Result<indexmap::IndexMap<String, Lamp>, Diagnostics> {
        decode(&Node::parse(&SourceFile::new("t.toml", text))?)
    }

    #[test]
    fn values_keep_their_place_and_choices_ignore_case() {
        let lamps = lamps("[a]\nkind = 'Point-Light'\nposition = [1, 2.5]").unwrap();
        assert_eq!(lamps["a"].kind, Kind::PointLight);
        let position = lamps["a"].position.as_ref().unwrap();
        assert_eq!((position.value, position.span.line_column()), ([1.0, 2.5], (3, 12)));
    }

    #[test]
    fn single_brackets_for_a_list_of_tables_are_pointed_out() {
        let node =
            Node::parse(&SourceFile::new("t.toml", "[lamps]\nkind = 'point_light'")).unwrap();
        let errors = decode::<indexmap::IndexMap<String, Vec<Lamp>>>(&node).unwrap_err();
        assert!(errors.to_string().contains("write `[[lamps]]`"), "{errors}");
    }

    #[test]
    fn independent_errors_come_together_without_echoes() {
        let errors =
            lamps("[a]\nknid = 'x'\n[b]\nkind = 'sun'\nposition = [1, 2, 3]\n[c]\n").unwrap_err();
        let lines: Vec<_> =
            errors.iter().map(|error| error.labels[0].span.line_column().0).collect();
        assert_eq!(lines, [2, 4, 5, 6], "{errors}");
        assert!(errors.to_string().contains("did you mean `kind`"));
    }
}
