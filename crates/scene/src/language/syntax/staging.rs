//! How an object is ordered among the others.

use schemars::JsonSchema;
use serde::Deserialize;

use super::values::Scale;

/// A box along the world's axes, in metres, whatever the object's rotation and scale.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct SortBoxTable {
    /// The box's size in metres: one number, or one for each axis.
    pub size: Scale<3>,
    /// The box's centre, relative to the object's position. The default is `[0, 0, 0]`.
    #[serde(default)]
    pub center: [f32; 3],
}

/// Where an object comes in the sort order.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::language) enum SortPlace {
    /// Sorted by its box.
    Box,
    /// In front of all objects that are sorted by their boxes.
    Last,
}
