//! The keys of sheets, sprites and tile maps.

use std::borrow::Cow;

use framewright_model::Filter;
use framewright_source::{Located, Node, OneOrMany, Shaped, ShortOr, deserialize_by_shape};
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de::Error};

use super::{Name, Number, ParamTable};
use framewright_world::sprite::{Facing, HEADINGS, heading_named};

pub(in crate::language) type FrameList = Option<Located<Vec<FrameKey>>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct SheetTable {
    /// An image, an `.aseprite` or `.ase` file, or the `.json` that Aseprite exports.
    pub file: Name,
    /// The size in pixels of each frame of an image's grid; the whole image if unsaid.
    pub frame: Option<Located<[u32; 2]>>,
    /// Pixels above and to the left of the grid.
    pub margin: Option<Located<u32>>,
    /// Pixels between the grid's frames.
    pub spacing: Option<Located<u32>>,
    /// Named rectangles of the image: x and y from its top left, width and height, in pixels.
    /// They are numbered after the frames of its grid.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, ShortOr<[u32; 4], RectangleTable>>")]
    pub rectangles: IndexMap<Name, RectangleKey>,
    /// The point that stands at a sprite's position, as a share of a frame from its top left.
    /// If unsaid, the pivot of an Aseprite slice, or else the centre.
    pub pivot: Option<[f32; 2]>,
    /// Pixels to a metre; 16 if unsaid.
    pub pixels_per_unit: Number,
    /// Nearest if unsaid.
    pub filter: Option<Filter>,
    /// A normal map laid out like the sheet, or "generate" to make one from the art.
    pub normal: Option<ShortOr<Name, Located<NormalTable>>>,
    /// The light that it gives off, laid out like the sheet.
    pub emissive: Option<Name>,
    /// Animations by name. They are added to those of an Aseprite file's tags.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, SpriteAnimationTable>")]
    pub animations: IndexMap<Name, SpriteAnimationTable>,
}

pub(in crate::language) type RectangleKey = ShortOr<[u32; 4], RectangleTable>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct RectangleTable {
    /// X and y from the image's top left, width and height, in pixels.
    pub at: [u32; 4],
    /// In place of the sheet's.
    pub pivot: Option<[f32; 2]>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct NormalTable {
    /// A normal map laid out like the sheet.
    pub file: Option<Name>,
    /// Whether its green points down the image, as for DirectX.
    #[serde(default)]
    pub flip_green: bool,
    /// Whether to make one from the art, in place of a file.
    #[serde(default)]
    pub generate: bool,
    /// How many pixels in from the outline a generated map slopes.
    pub bevel: Number,
    /// Multiplies a generated map's slopes.
    pub strength: Number,
    /// How far the art's brighter pixels stand out of a generated map.
    pub detail: Number,
    /// Whether a generated map stays level at a frame's edges; true for a Tiled map's tiles.
    pub seamless: Option<bool>,
}

/// Frames are counted from 0, row by row. A side that is left out mirrors the other.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct SpriteAnimationTable {
    /// The frames, whichever way the sprite faces.
    pub frames: FrameList,
    /// The frames when it faces the viewer.
    pub down: FrameList,
    /// The frames when it faces between down and right.
    pub down_right: FrameList,
    /// The frames when it faces right.
    pub right: FrameList,
    /// The frames when it faces between up and right.
    pub up_right: FrameList,
    /// The frames when it faces away.
    pub up: FrameList,
    /// The frames when it faces between up and left.
    pub up_left: FrameList,
    /// The frames when it faces left.
    pub left: FrameList,
    /// The frames when it faces between down and left.
    pub down_left: FrameList,
    /// Frames a second. If unsaid, each lasts as long as its file says, or a tenth of a second.
    pub fps: Number,
    /// Whether it repeats; true if unsaid.
    #[serde(rename = "loop")]
    pub looped: Option<bool>,
}

impl SpriteAnimationTable {
    /// In the order of [`HEADINGS`].
    pub fn directions(&self) -> [&FrameList; 8] {
        let Self { down, down_right, right, up_right, up, up_left, left, down_left, .. } = self;
        [down, down_right, right, up_right, up, up_left, left, down_left]
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::language) struct MapTable {
    /// A Tiled map.
    pub file: Option<Name>,
    /// Pixels of a Tiled map to a metre; 16 if unsaid.
    pub pixels_per_unit: Number,
    /// The names of the Tiled map's layers to take; all if unsaid.
    pub layers: Option<Located<Vec<Name>>>,
    /// For a Tiled layer's name, tags that its tiles have besides the map's.
    #[schemars(with = "IndexMap<String, OneOrMany<String>>")]
    pub tags: IndexMap<Name, OneOrMany<String>>,
    /// For a Tiled layer's name, params that its tiles have besides the map's.
    #[schemars(with = "IndexMap<String, ParamTable>")]
    pub params: IndexMap<Name, ParamTable>,
    /// The sheet whose frames are the tiles of `rows`.
    pub sheet: Option<Name>,
    /// A letter for each tile, from the top. Spaces and dots are empty, unless in `legend`.
    pub rows: Option<Vec<Name>>,
    /// For each letter, a frame's number or name, or an animation's name.
    #[schemars(with = "IndexMap<String, FrameKey>")]
    pub legend: IndexMap<Name, Located<FrameKey>>,
}

/// A frame's number, or a name.
#[derive(Clone, JsonSchema)]
#[schemars(untagged)]
pub(in crate::language) enum FrameKey {
    Number(u32),
    Name(String),
}

impl Shaped for FrameKey {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error> {
        match node.as_str() {
            Some(name) => Ok(Self::Name(name.to_owned())),
            None => u32::deserialize(decoder).map(Self::Number),
        }
    }
}
deserialize_by_shape!(FrameKey);

/// The axes along which a sprite is mirrored, about its pivot.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::language) enum Flip {
    None,
    X,
    Y,
    Xy,
}

pub(in crate::language) struct FacingKey(pub Facing);

impl Shaped for FacingKey {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error> {
        let Some(word) = node.as_str() else {
            return f32::deserialize(decoder).map(Facing::Degrees).map(Self);
        };
        if word.eq_ignore_ascii_case("movement") {
            return Ok(Self(Facing::Movement));
        }
        heading_named(word).map(Facing::Degrees).map(Self).ok_or_else(|| {
            let headings = HEADINGS.join(", ");
            D::Error::custom(format!("expected degrees, \"movement\", or one of {headings}"))
        })
    }
}
deserialize_by_shape!(FacingKey);

impl JsonSchema for FacingKey {
    fn schema_name() -> Cow<'static, str> {
        "Facing".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let words: Vec<&str> = HEADINGS.into_iter().chain(["movement"]).collect();
        json_schema!({ "anyOf": [{ "type": "number" }, { "enum": words }] })
    }
}
