//! Values that may be expressions, and parts of a file that are decoded later.

use std::{borrow::Cow, marker::PhantomData};

use framewright_source::{Node, OneOrMany, Shaped, Span, deserialize_by_shape};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de::Error};

use crate::expression::Value;

/// A boolean, a number, or a string that holds an expression.
#[derive(Clone, Debug)]
pub struct Expr {
    pub written: Value,
    pub span: Span,
}

/// One number or several, each of which may be an expression; or a colour as `"#rrggbb"`.
pub type Numbers = framewright_source::Located<OneOrMany<Expr>>;

impl Shaped for Expr {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, _: D) -> Result<Self, D::Error> {
        let written = match &node.value {
            framewright_source::Value::Bool(value) => Value::Bool(*value),
            framewright_source::Value::String(text) => Value::Text(text.to_string()),
            _ => Value::Number(node.as_number().ok_or_else(|| {
                D::Error::custom("expected one value here: a number, a boolean or a string")
            })?),
        };
        Ok(Self { written, span: node.span })
    }
}
deserialize_by_shape!(Expr);

impl JsonSchema for Expr {
    fn schema_name() -> Cow<'static, str> {
        "Expression".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A value, or an expression in a string, such as \"levels - 1\".",
            "type": ["number", "boolean", "string"]
        })
    }
}

/// A `T` that is decoded once its loop variables have been put into its strings.
#[derive(Debug)]
pub struct Template<T>(pub Node, PhantomData<T>);

impl<'de, T> Deserialize<'de> for Template<T> {
    fn deserialize<D: Deserializer<'de>>(decoder: D) -> Result<Self, D::Error> {
        Ok(Self(Node::deserialize(decoder)?, PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Template<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}
