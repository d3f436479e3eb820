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
    /// The size in pixels of each frame of an image's grid. The default is the whole image.
    pub frame: Option<Located<[u32; 2]>>,
    /// Pixels above and to the left of the grid. The default is 0.
    pub margin: Option<Located<u32>>,
    /// Pixels between the grid's frames. The default is 0.
    pub spacing: Option<Located<u32>>,
    /// The named frames of an atlas, each as x, y, width and height in pixels from the top left.
    /// They are numbered after the grid's frames.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, ShortOr<[u32; 4], RectangleTable>>")]
    pub rectangles: IndexMap<Name, RectangleKey>,
    /// The point of a frame that lies at the sprite's position, as fractions from its top left. The
    /// default is an Aseprite slice's pivot, or else the centre.
    pub pivot: Option<[f32; 2]>,
    /// Pixels to a metre. The default is 16.
    pub pixels_per_unit: Number,
    /// The sampler's filter; a sheet has no mipmaps. The default is `"nearest"`.
    pub filter: Option<Filter>,
    /// A normal map laid out like the sheet, or `"generate"` to derive one from the art. The
    /// default is a flat surface.
    pub normal: Option<ShortOr<Name, Located<NormalTable>>>,
    /// An emissive map laid out like the sheet.
    pub emissive: Option<Name>,
    /// Animations by name, in addition to those from an Aseprite file's tags.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, SpriteAnimationTable>")]
    pub animations: IndexMap<Name, SpriteAnimationTable>,
}

pub(in crate::language) type RectangleKey = ShortOr<[u32; 4], RectangleTable>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct RectangleTable {
    /// The frame's x, y, width and height, in pixels from the image's top left.
    pub at: [u32; 4],
    /// This frame's pivot. The default is the sheet's.
    pub pivot: Option<[f32; 2]>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct NormalTable {
    /// A normal map laid out like the sheet, with red to the right and green up.
    pub file: Option<Name>,
    /// Whether the file's green points down, as for DirectX. The default is false.
    #[serde(default)]
    pub flip_green: bool,
    /// Whether to derive the map from the art, in place of a `file`. The default is false.
    #[serde(default)]
    pub generate: bool,
    /// The width in pixels of a generated map's rounded rim. The default is a quarter of a frame's
    /// shorter side.
    pub bevel: Number,
    /// Multiplies every slope of a generated map. The default is 1.
    pub strength: Number,
    /// Multiplies the slopes that come from the art's brightness. The default is 1.
    pub detail: Number,
    /// Whether a generated map has no rim at a frame's edges. The default is true only for a Tiled
    /// map's tiles.
    pub seamless: Option<bool>,
}

/// Frames are counted from 0, row by row. A side that is left out mirrors the other.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::language) struct SpriteAnimationTable {
    /// The frames in order, whichever way the sprite faces.
    pub frames: FrameList,
    /// The frames when it faces down, towards the viewer.
    pub down: FrameList,
    /// The frames when it faces between down and right.
    pub down_right: FrameList,
    /// The frames when it faces right.
    pub right: FrameList,
    /// The frames when it faces between up and right.
    pub up_right: FrameList,
    /// The frames when it faces up, away from the viewer.
    pub up: FrameList,
    /// The frames when it faces between up and left.
    pub up_left: FrameList,
    /// The frames when it faces left.
    pub left: FrameList,
    /// The frames when it faces between down and left.
    pub down_left: FrameList,
    /// Frames a second. The default is each frame's duration in its Aseprite file, or else 10.
    pub fps: Number,
    /// Whether it repeats, or else stops on its last frame. The default is true.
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
    /// Pixels of a Tiled map to a metre. The default is 16.
    pub pixels_per_unit: Number,
    /// The names of the Tiled layers to use. The default is all of them.
    pub layers: Option<Located<Vec<Name>>>,
    /// Extra tags for the tiles of a Tiled layer, by the layer's name.
    #[schemars(with = "IndexMap<String, OneOrMany<String>>")]
    pub tags: IndexMap<Name, OneOrMany<String>>,
    /// Extra params for the tiles of a Tiled layer, by the layer's name.
    #[schemars(with = "IndexMap<String, ParamTable>")]
    pub params: IndexMap<Name, ParamTable>,
    /// In place of `file`: the sheet whose frames are the tiles of `rows`. It also sets their size.
    pub sheet: Option<Name>,
    /// A letter for each tile, from the top row down. A space or a dot is empty, unless it is in
    /// `legend`.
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
