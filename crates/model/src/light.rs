//! The kinds of light.

use schemars::JsonSchema;
use serde::Deserialize;

/// The kind of a light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    /// A directional light, which shines the same way everywhere.
    Sun = 0,
    /// A point light, which shines in all directions.
    Point = 1,
    /// A spot light, which shines in a cone.
    Spot = 2,
}
