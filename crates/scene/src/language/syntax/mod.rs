//! The keys of a scene file. Their comments become the JSON Schema's descriptions.

mod motion;
mod sprites;
mod staging;
mod values;

use framewright_assets::{model::Interpolation, shapes::Shape};
use framewright_model::{ColorSpace, Filter, LightKind, Queue, Wrap};
use framewright_source::{Color, Located, Node, OneOrMany, ShortOr};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) use self::{
    motion::{
        AnimationTable, CurveTable, Curves, GridTable, KeyTable, PrefabTable, ScatterTable,
        TrackTable,
    },
    sprites::{Flip, FrameKey, MapTable, NormalTable, SheetTable, SpriteAnimationTable},
    staging::{SortBoxTable, SortPlace},
    values::ParamValue,
};
use self::{
    sprites::FacingKey,
    values::{Point, Scale},
};
use framewright_world::sprite::Billboard;

pub(super) type Name = Located<String>;
pub(super) type Number = Option<Located<f32>>;
pub(super) type Vector = Option<Located<Point>>;
pub(super) type ParamTable = IndexMap<Name, ParamValue>;
pub(super) type TextureEntry = ShortOr<Name, Located<TextureTable>>;

/// A Framewright scene. Space is right-handed, with Y up, in metres.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Framewright scene")]
pub(super) struct SceneFile {
    /// The version of the scene language. The default, and the only one, is 1.
    pub version: Option<u32>,
    /// Scenes to read first, in order. Later files override their tables key by key, and add to
    /// their objects and lights.
    pub include: OneOrMany<Name>,
    /// The active camera, or the name of one of `cameras`. The default is the first camera, or else
    /// one that frames the scene.
    pub camera: Option<ShortOr<Name, CameraTable>>,
    /// Cameras by name, for a pipeline's views or a host program to select.
    pub cameras: IndexMap<String, CameraTable>,
    /// The background, and the light that comes from all around.
    pub environment: EnvironmentTable,
    /// Materials by name, for objects to use.
    pub materials: IndexMap<String, MaterialTable>,
    /// Sprite sheets by name, for sprites and tile maps to use.
    pub sheets: IndexMap<String, SheetTable>,
    /// Shapes, models, sprites, tile maps and groups.
    pub objects: Vec<Located<ObjectTable>>,
    /// Suns, point lights and spot lights.
    pub lights: Vec<LightTable>,
    /// Reusable sets of objects and lights, by name.
    pub prefabs: IndexMap<String, PrefabTable>,
    /// Values for the pipeline's params, by their full names. Its `keys` and `curves` animate them.
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    pub params: IndexMap<String, Node>,
}

/// A camera's projection.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum ProjectionKind {
    /// Distant things are smaller; see `fov`.
    Perspective,
    /// Size does not depend on distance; see `height`.
    Orthographic,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CameraTable {
    /// Where the camera is. The default is far enough away to see everything.
    pub position: Vector,
    /// The point at the centre of the image. The default is the origin, or the scene's centre if
    /// there is no `position`.
    pub look_at: Vector,
    /// The world direction that points up in the image. The default is the parent's Y axis, or the
    /// world's.
    pub up: Vector,
    /// Degrees by which the camera then turns anticlockwise around its view direction. The default
    /// is 0.
    pub roll: Option<f32>,
    /// The kind of projection. The default is `"perspective"`.
    pub projection: Option<ProjectionKind>,
    /// A perspective camera's vertical field of view, in degrees. The default is 45.
    pub fov: Number,
    /// The height of an orthographic camera's view, in metres. The default is the scene's size.
    pub height: Number,
    /// Pixels of each view's image to a metre, in place of `height`. It makes the camera
    /// orthographic.
    pub pixels_per_unit: Number,
    /// The distance to the near plane, which may be 0 or less for an orthographic camera. The
    /// default is 0.1.
    pub near: Number,
    /// The distance to the far plane. The default is 200, or more if the scene needs it.
    pub far: Number,
    /// Degrees a second around the vertical through `look_at`, anticlockwise from above. The
    /// default is 0.
    pub orbit: Option<f32>,
    /// The name of an object to move with. `position` and `look_at` are then in its space.
    pub parent: Option<Name>,
    /// The name of a node of the parent's model to move with.
    pub joint: Option<Name>,
    /// Keyframes, by the name of the key that they animate.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key that they drive.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EnvironmentTable {
    /// Light from all directions, which multiplies the base colour. The default is black, or grey
    /// with the studio.
    pub ambient: Option<Color>,
    /// The colour where nothing is drawn; an alpha under 1 makes it transparent. The default is
    /// black, or dark grey with the studio.
    pub background: Option<Color>,
    /// An environment map: an equirectangular image, such as a Radiance (`.hdr`) or EXR file, or a
    /// KTX2 or DDS cube map.
    pub map: Option<Name>,
    /// Lights the scene with a grey room and soft boxes in place of `ambient`, unless there is a
    /// `map`. The default is false, except for a glTF file used as a scene.
    pub studio: Option<bool>,
    /// Multiplies the map or the studio. The default is 1.
    pub map_intensity: Number,
    /// Degrees by which the map or the studio is turned around the vertical. The default is 0.
    pub map_rotation: Option<f32>,
    /// Textures by name, written like a material's. Shaders see each as `environment_NAME`.
    #[schemars(with = "IndexMap<String, TextureEntry>")]
    pub textures: IndexMap<Name, TextureEntry>,
    /// Values of your own, which shaders read as members of `environment`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they animate.
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they drive.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}

impl EnvironmentTable {
    pub fn is_empty(&self) -> bool {
        let Self { ambient, background, map, studio, textures, params, keys, curves, .. } = self;
        let tables = textures.len() + params.len() + keys.len() + curves.len();
        ambient.is_none()
            && background.is_none()
            && map.is_none()
            && studio.is_none()
            && tables == 0
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MaterialTable {
    /// The base colour, whose alpha is the opacity. The default is white.
    pub color: Option<Color>,
    /// From 0 (polished) to 1 (matte). The default is 0.5, or 1 with a `metallic_roughness`
    /// texture.
    pub roughness: Number,
    /// From 0 (non-metal) to 1 (bare metal). The default is 0, or 1 with a `metallic_roughness`
    /// texture.
    pub metallic: Number,
    /// The light that the surface emits. The default is black, or white with an `emissive` texture.
    pub emissive: Option<Color>,
    /// Multiplies `emissive`. The default is 1.
    pub emissive_strength: Number,
    /// How the surface covers what is behind it. The default is `"blended"` if the alpha of `color`
    /// is ever under 1, and otherwise `"opaque"`.
    pub queue: Option<Queue>,
    /// The coverage under which a cutout is discarded. The default is 0.5.
    pub cutoff: Number,
    /// Whether back faces are drawn too. The default is false.
    pub double_sided: Option<bool>,
    /// Whether it shows its base colour regardless of lighting. The default is false.
    pub unlit: Option<bool>,
    /// A WGSL file that replaces any of the functions `displace`, `coverage`, `surface` and
    /// `layers`.
    pub shader: Option<Name>,
    /// The furthest that the shader's `displace` moves a vertex, in metres. Without it, displaced
    /// objects are never culled.
    pub reach: Number,
    /// Multiplies texture coordinates: one number, or one for each axis. The default is 1.
    pub uv_scale: Option<Scale<2>>,
    /// Is added to texture coordinates after `uv_scale`. The default is `[0, 0]`.
    pub uv_offset: Option<[f32; 2]>,
    /// Textures by name: `color`, `metallic_roughness`, `normal`, `occlusion`, `emissive` or any
    /// other. Shaders see each as `NAME_texture`.
    #[schemars(with = "IndexMap<String, TextureEntry>")]
    pub textures: IndexMap<Name, TextureEntry>,
    /// Values of glTF's material layers, such as `clearcoat`, `sheen_color` and `transmission`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub layers: ParamTable,
    /// Values of your own, which shaders read as members of `materials`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they animate.
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they drive.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TextureTable {
    /// An image file: PNG, JPEG, WebP, KTX2, DDS, Radiance (`.hdr`), EXR or Aseprite.
    pub file: Option<Name>,
    /// Colours, or numbers for greys, to bake into a 256 x 1 texture in place of a `file`.
    pub gradient: Option<Located<Vec<Located<ParamValue>>>>,
    /// Where each of the gradient's colours lies, from 0 to 1. The default is an even spread, or
    /// bands of equal width for steps.
    pub at: Option<Located<Vec<f32>>>,
    /// How the gradient gets from one colour to the next. The default is `"linear"`.
    pub interpolation: Option<Located<Interpolation>>,
    /// The file's colour space. The default is `"linear"` for the standard and layer textures that
    /// contain data, such as `normal`, and otherwise `"srgb"`.
    pub color: Option<ColorSpace>,
    /// The sampler's filter. The default is `"linear"`, or `"nearest"` for a gradient of steps.
    pub filter: Option<Filter>,
    /// Whether a file gets mipmaps. The default is true, unless `filter` is `"nearest"`.
    pub mips: Option<bool>,
    /// The sampler's address mode. The default is `"repeat"`, or `"clamp"` for a gradient.
    pub wrap: Option<Wrap>,
    /// The most samples of anisotropic filtering, from 1 to 16, which needs mipmaps and a linear
    /// filter. The default is 16.
    pub anisotropy: Number,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ObjectTable {
    /// A unique name, by which its children and host programs refer to it.
    pub name: Option<Name>,
    /// The name of an object to move with, which may come later in the file.
    pub parent: Option<Name>,
    /// The name of a node of the parent's model to move with.
    pub joint: Option<Name>,
    /// A built-in mesh to draw.
    pub shape: Option<Shape>,
    /// A `.gltf` or `.glb` file to draw.
    pub model: Option<Name>,
    /// A sprite to draw: a sheet's name, or a file to use as a sheet with the default settings.
    pub sprite: Option<Name>,
    /// A tile map to draw: a Tiled file, or rows of letters. Its top left corner is at the object's
    /// position.
    pub map: Option<Located<ShortOr<Name, MapTable>>>,
    /// The corners of a flat shape to draw in the XY plane.
    pub polygon: Option<Located<Vec<[f32; 2]>>>,
    /// The frame that a sprite shows while no animation plays, by number or by name. The default is
    /// 0.
    pub frame: Option<Located<FrameKey>>,
    /// Mirrors a sprite about its pivot. The default is `"none"`.
    pub flip: Option<Located<Flip>>,
    /// Turns a sprite to face the camera. The default is `"none"`.
    pub billboard: Option<Located<Billboard>>,
    /// Selects among the directions of a sprite's animation: a direction's name, degrees, or
    /// `"movement"`. The default is `"down"`.
    pub facing: Option<Located<FacingKey>>,
    /// Multiplies its colour and opacity; a group's or a prefab's applies to all its descendants.
    /// The default is white.
    pub tint: Option<Located<Color>>,
    /// Its sorting layer: passes that sort by layers draw higher ones later. The default is 0.
    pub layer: Option<f32>,
    /// If false, it is drawn only in shadow views and by passes that name one of its tags. The
    /// default is true.
    pub visible: Option<bool>,
    /// The clip of its model, or the animation of its sheet, to play. The default is the rest pose,
    /// or a sprite's `frame`.
    pub animation: Option<ShortOr<Name, AnimationTable>>,
    /// The name of a prefab, whose objects and lights become its children.
    pub prefab: Option<Name>,
    /// Repeats the object on a grid.
    pub grid: Option<Located<GridTable>>,
    /// Repeats the object at random positions.
    pub scatter: Option<Located<ScatterTable>>,
    /// The name of a material, which replaces all of a model's own. The default is the model's own,
    /// or else the default material.
    pub material: Option<Name>,
    /// Overrides for its model's materials, by their names. Whatever a table leaves out is kept.
    #[schemars(with = "IndexMap<String, MaterialTable>")]
    pub materials: IndexMap<Name, MaterialTable>,
    /// The name of one of its model's material variants. The default is its usual materials.
    pub variant: Option<Name>,
    /// Nodes of its model that are not drawn, along with their descendants.
    pub hide: OneOrMany<Name>,
    /// Its position relative to its parent. The default is `[0, 0, 0]`.
    pub position: Option<Point>,
    /// Degrees around X, Y and Z, applied in the order Z, X, Y. The default is `[0, 0, 0]`.
    pub rotation: Option<[f32; 3]>,
    /// One factor, or one for each axis; a negative one mirrors. The default is 1.
    pub scale: Option<Scale<3>>,
    /// Degrees a second around its own Y axis. The default is 0.
    pub spin: Option<f32>,
    /// Names by which passes and views select objects.
    pub tags: OneOrMany<String>,
    /// Whether it casts shadows, by being drawn in cascade and light views. The default is true.
    pub shadows: Option<bool>,
    /// Whether it moves in whole pixels under the pipeline's `snap_objects`; false exempts its
    /// joints too. The default is true, unless it has a `parent`.
    pub snap: Option<bool>,
    /// Joints, such as feet, that snap on their own and not with their parents, under the
    /// pipeline's `snap_joints`.
    #[serde(default)]
    pub planted_joints: Vec<Name>,
    /// Poses in a full turn under the pipeline's `step_rotations`: one count for Y, or three for X,
    /// Y and Z. The default is 0, which turns smoothly.
    pub rotation_steps: Option<Located<OneOrMany<u32>>>,
    /// Poses a second of its clip under the pipeline's `step_keys`; 0 steps at the clip's own
    /// keyframes. The default is 12.
    pub key_rate: Number,
    /// The box by which it is sorted under the pipeline's `order_objects`. The default is its
    /// bounds as posed.
    pub sort_box: Option<Located<SortBoxTable>>,
    /// Under the pipeline's `order_objects`, `"last"` puts it in front of all objects that are
    /// sorted by their boxes. The default is `"box"`.
    pub sort: Option<SortPlace>,
    /// Whether it shares its parent's `id` and place in the sort order. The default is false.
    pub part_of_parent: Option<bool>,
    /// Values of your own, which shaders read as members of `objects`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they animate.
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they drive.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}

impl ObjectTable {
    pub fn stagger(&self) -> f32 {
        match &self.animation {
            Some(ShortOr::Table(AnimationTable { stagger: Some(seconds), .. })) => seconds.value,
            _ => 0.0,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LightTable {
    /// The type of light. It is required.
    pub kind: LightKind,
    /// A unique name, by which host programs refer to it.
    pub name: Option<Name>,
    /// The name of an object to move with. `position` and `direction` are then in its space.
    pub parent: Option<Name>,
    /// The name of a node of the parent's model to move with.
    pub joint: Option<Name>,
    /// Where a point or spot light is. The default is `[0, 0, 0]`.
    pub position: Vector,
    /// The direction in which a sun's or a spot's light travels. The default is `[0, -1, 0]`.
    pub direction: Vector,
    /// The light's colour. The default is white.
    pub color: Option<Color>,
    /// A sun's irradiance, or that of another light at one metre. The default is 1.
    pub intensity: Number,
    /// The distance at which a point or spot light ends. The default is the distance d at which
    /// `intensity / d²` falls to 0.01.
    pub range: Number,
    /// Degrees from a spot's axis at which it starts to dim. The default is 0.
    pub inner_angle: Number,
    /// Degrees from a spot's axis at which it ends, at most 90. The default is 45.
    pub outer_angle: Number,
    /// Whether it casts shadows; of several suns that set it, only the first does. The default is
    /// false.
    pub shadows: Option<Located<bool>>,
    /// Values of your own, which shaders read as members of `lights`.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they animate.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they drive.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}
