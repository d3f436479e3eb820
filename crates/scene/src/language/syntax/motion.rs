//! The keys that move things and repeat them.

use framewright_assets::model::Interpolation;
use framewright_source::{Located, ShortOr};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{ParamValue, Scale};
use super::{LightTable, Name, Number, ObjectTable};

pub(in crate::language) type KeyTable = IndexMap<Name, TrackTable>;
pub(in crate::language) type Curves = IndexMap<Name, CurveTable>;

/// Keyframes on one value.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct TrackTable {
    /// Seconds, each later than the one before.
    pub times: Located<Vec<f32>>,
    /// One for each time, written as the value itself is.
    pub values: Located<Vec<Located<ParamValue>>>,
    /// Linear if unsaid.
    #[serde(default)]
    pub interpolation: Interpolation,
    /// Whether the clock goes back to zero at the last time; false if unsaid.
    #[serde(default, rename = "loop")]
    pub looped: bool,
}

/// A value that follows a param of the environment.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct CurveTable {
    /// The name of the param, which is one number.
    pub over: Name,
    /// Values of that param, each more than the one before.
    pub at: Located<Vec<f32>>,
    /// One for each of `at`: written as the value itself is, or a further curve.
    pub values: Located<Vec<ShortOr<Located<ParamValue>, CurveTable>>>,
    /// Linear if unsaid.
    #[serde(default)]
    pub interpolation: Interpolation,
    /// The curve repeats after this much, and its last key leads on to its first.
    pub period: Number,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct AnimationTable {
    /// The name of one of the model's clips, or of the sheet's animations.
    pub clip: Name,
    /// 1 if unsaid. A negative one plays backwards.
    pub speed: Option<f64>,
    /// Seconds into the clip at time zero.
    pub offset: Option<f64>,
    /// Up to this many seconds more, at random, for each copy in a grid or a scatter.
    pub stagger: Number,
    /// Whether it repeats; true if unsaid.
    #[serde(rename = "loop")]
    pub looped: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::language) struct PrefabTable {
    /// Their names and parents are the prefab's own.
    pub objects: Vec<Located<ObjectTable>>,
    /// Its lights.
    pub lights: Vec<LightTable>,
}

/// Copies in rows, centred on the object's position.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct GridTable {
    /// How many along X, Y and Z.
    pub count: [u32; 3],
    /// From one to the next: one number, or one for each axis; 1 if unsaid.
    pub spacing: Option<Scale<3>>,
}

/// Copies at random places in a box, centred on the object's position.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct ScatterTable {
    /// How many.
    pub count: u32,
    /// The box's size along X, Y and Z.
    pub size: [f32; 3],
    /// Another number gives other places; 0 if unsaid.
    #[serde(default)]
    pub seed: u32,
    /// Each is turned around the vertical, within a range this many degrees wide; 0 if unsaid.
    #[serde(default)]
    pub turn: f32,
    /// The least and the greatest factor on the object's scale; `[1, 1]` if unsaid.
    pub scale: Option<[f32; 2]>,
}
