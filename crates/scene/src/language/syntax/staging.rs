//! How an object is ordered among the others.

use schemars::JsonSchema;
use serde::Deserialize;

use super::values::Scale;

/// A box along the world's axes, in metres, whatever the object's rotation and scale.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct SortBoxTable {
    /// One number, or one for each axis.
    pub size: Scale<3>,
    /// Its middle, from the object's position.
    #[serde(default)]
    pub center: [f32; 3],
}

/// Where an object comes in the order.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::language) enum SortPlace {
    /// Where its box puts it.
    Box,
    /// In front of all others, as a puddle is.
    Last,
}
