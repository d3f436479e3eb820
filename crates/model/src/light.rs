//! The kinds of light.

use schemars::JsonSchema;
use serde::Deserialize;

/// The way a light spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    /// In one direction, everywhere.
    Sun = 0,
    /// From a point, in all directions.
    Point = 1,
    /// From a point, in a cone.
    Spot = 2,
}
