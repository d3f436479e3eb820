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

/// Keyframes for one value.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct TrackTable {
    /// The keyframes' times in seconds, each later than the one before.
    pub times: Located<Vec<f32>>,
    /// One value for each time, in the same form as the key that is animated.
    pub values: Located<Vec<Located<ParamValue>>>,
    /// How the value gets from one keyframe to the next. The default is `"linear"`.
    #[serde(default)]
    pub interpolation: Interpolation,
    /// Whether the track's time goes back to zero at the last keyframe. The default is false.
    #[serde(default, rename = "loop")]
    pub looped: bool,
}

/// A value that follows a param of the environment.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct CurveTable {
    /// The name of the environment's param to follow, which must be one number. It may have
    /// keyframes, but no curve.
    pub over: Name,
    /// Values of that param, each greater than the one before.
    pub at: Located<Vec<f32>>,
    /// One value for each of `at`, in the same form as the key that is driven, or a nested curve.
    pub values: Located<Vec<ShortOr<Located<ParamValue>, CurveTable>>>,
    /// How the value gets from one point to the next. The default is `"linear"`.
    #[serde(default)]
    pub interpolation: Interpolation,
    /// Makes the curve repeat at this interval, with its last point leading on to its first.
    /// Without it, the curve is constant beyond its ends.
    pub period: Number,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct AnimationTable {
    /// The name of one of the model's clips, or of the sheet's animations.
    pub clip: Name,
    /// The playback rate: a negative one plays backwards, and 0 freezes a pose. The default is 1.
    pub speed: Option<f64>,
    /// Seconds into the clip at time zero. The default is 0.
    pub offset: Option<f64>,
    /// Adds a random offset of up to this many seconds to each copy in a grid or a scatter. The
    /// default is 0.
    pub stagger: Number,
    /// Whether it repeats, or else stops on its last pose. The default is true for a model, and the
    /// sheet's setting for a sprite.
    #[serde(rename = "loop")]
    pub looped: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::language) struct PrefabTable {
    /// The prefab's objects. Their `name` and `parent` keys are local to it.
    pub objects: Vec<Located<ObjectTable>>,
    /// The prefab's lights.
    pub lights: Vec<LightTable>,
}

/// Copies on a grid, centred on the object's position.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct GridTable {
    /// The number of copies along X, Y and Z.
    pub count: [u32; 3],
    /// The distance between neighbours: one number, or one for each axis. The default is 1.
    pub spacing: Option<Scale<3>>,
}

/// Copies at random positions in a box, centred on the object's position.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct ScatterTable {
    /// The number of copies. Raising it leaves the existing ones in place.
    pub count: u32,
    /// The size along X, Y and Z of the box that they fill.
    pub size: [f32; 3],
    /// The random seed, which gives the same positions on every machine. The default is 0.
    #[serde(default)]
    pub seed: u32,
    /// The width in degrees of the range of random rotations around the vertical. The default is 0.
    #[serde(default)]
    pub turn: f32,
    /// The least and the greatest random factor on the object's `scale`. The default is `[1, 1]`.
    pub scale: Option<[f32; 2]>,
}
