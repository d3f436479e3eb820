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
    /// The version of the scene language: 1.
    pub version: Option<u32>,
    /// Scenes to read first. Later tables override theirs by key; objects and lights are added.
    pub include: OneOrMany<Name>,
    /// The active camera, or the name of one. What is left out is chosen to frame the scene.
    pub camera: Option<ShortOr<Name, CameraTable>>,
    /// Cameras, by the names that views and host programs call them.
    pub cameras: IndexMap<String, CameraTable>,
    /// What surrounds the scene.
    pub environment: EnvironmentTable,
    /// Materials, by the names that objects call them.
    pub materials: IndexMap<String, MaterialTable>,
    /// Sprite sheets, by the names that objects and maps call them.
    pub sheets: IndexMap<String, SheetTable>,
    /// Shapes, models, sprites, maps and groups.
    pub objects: Vec<ObjectTable>,
    /// Suns, point lights and spot lights.
    pub lights: Vec<LightTable>,
    /// Sets of objects and lights, by the names that objects call them.
    pub prefabs: IndexMap<String, PrefabTable>,
    /// Values for the pipeline's params, by their full names, and under `keys` and `curves` what moves them.
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    pub params: IndexMap<String, Node>,
}

/// How a camera flattens the scene.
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
    /// Where it stands; with two numbers, it looks along -Z at that point. If unsaid, far enough away to see everything.
    pub position: Vector,
    /// The point in the middle of the picture: the origin, or without a `position` the scene's centre.
    pub look_at: Vector,
    /// The direction in the world that points up in the picture. The default is its parent's Y axis, or the world's.
    pub up: Vector,
    /// Degrees by which it then turns anticlockwise around its line of sight.
    pub roll: Option<f32>,
    /// Perspective if unsaid.
    pub projection: Option<ProjectionKind>,
    /// A perspective camera's vertical field of view, in degrees; 45 if unsaid.
    pub fov: Number,
    /// The height of an orthographic camera's picture, in metres; the scene's if unsaid.
    pub height: Number,
    /// Pixels of an orthographic camera's picture to a metre, in place of `height`.
    pub pixels_per_unit: Number,
    /// The distance to the nearest thing drawn.
    pub near: Number,
    /// The distance to the farthest thing drawn.
    pub far: Number,
    /// Degrees a second around the vertical through `look_at`.
    pub orbit: Option<f32>,
    /// The name of the object that it moves with.
    pub parent: Option<Name>,
    /// The name of a node of the parent's model, to move with that.
    pub joint: Option<Name>,
    /// Keyframes, by the name of the key or param that they move.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they move.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EnvironmentTable {
    /// Light from all sides, which multiplies the base colour; black if unsaid.
    pub ambient: Option<Color>,
    /// The colour where nothing is drawn; black if unsaid. An alpha under 1 makes it clear.
    pub background: Option<Color>,
    /// An equirectangular Radiance (.hdr) or EXR file. Shaders see `environment_map`.
    pub map: Option<Name>,
    /// Soft lights all around, in place of a map and of `ambient`. If unsaid, a glTF file that stands for a scene has them.
    pub studio: Option<bool>,
    /// Multiplies the map, or the studio; 1 if unsaid.
    pub map_intensity: Number,
    /// Degrees by which the map is turned around the vertical.
    pub map_rotation: Option<f32>,
    /// Images by name. Shaders see `environment_NAME`.
    #[schemars(with = "IndexMap<String, TextureEntry>")]
    pub textures: IndexMap<Name, TextureEntry>,
    /// Further members for a shader's `environment`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they move.
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they move.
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
    /// The base colour; white if unsaid. Its alpha is the opacity.
    pub color: Option<Color>,
    /// From 0 (polished) to 1 (matte); 0.5 if unsaid, or 1 with a `metallic_roughness` texture.
    pub roughness: Number,
    /// From 0 to 1 (bare metal); 0 if unsaid, or 1 with a `metallic_roughness` texture.
    pub metallic: Number,
    /// The light that it gives off; black if unsaid, or white with an `emissive` texture.
    pub emissive: Option<Color>,
    /// Multiplies `emissive`; 1 if unsaid.
    pub emissive_strength: Number,
    /// How it covers what is behind it. If unsaid: blended when its alpha is under 1, else opaque.
    pub queue: Option<Queue>,
    /// The coverage under which a cutout is not drawn; 0.5 if unsaid.
    pub cutoff: Number,
    /// Whether back faces are drawn too.
    pub double_sided: Option<bool>,
    /// Whether it shows its base colour whatever the light.
    pub unlit: Option<bool>,
    /// A WGSL file that replaces the `displace`, `coverage` or `surface` function.
    pub shader: Option<Name>,
    /// The most metres that its shader's `displace` moves a vertex. Without it, such objects are never culled.
    pub reach: Number,
    /// Multiplies texture coordinates: one number, or one for each axis.
    pub uv_scale: Option<Scale<2>>,
    /// Is added to texture coordinates, after `uv_scale`.
    pub uv_offset: Option<[f32; 2]>,
    /// Images by name: `color`, `metallic_roughness`, `normal`, `occlusion`, `emissive` or any
    /// other. Shaders see `NAME_texture`.
    #[schemars(with = "IndexMap<String, TextureEntry>")]
    pub textures: IndexMap<Name, TextureEntry>,
    /// Values of further layers, such as `clearcoat`, `sheen_color`, `transmission` and `ior`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub layers: ParamTable,
    /// Further members for a shader's `materials`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they move.
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they move.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TextureTable {
    /// A PNG, JPEG, Radiance (.hdr) or EXR file.
    pub file: Option<Name>,
    /// Colours or numbers to bake into a 256 x 1 texture, in place of a file.
    pub gradient: Option<Located<Vec<Located<ParamValue>>>>,
    /// Where each of the gradient's colours lies, from 0 to 1; evenly spread if unsaid.
    pub at: Option<Located<Vec<f32>>>,
    /// How the gradient gets from one colour to the next; linear if unsaid.
    pub interpolation: Option<Located<Interpolation>>,
    /// If unsaid: linear for `normal`, `metallic_roughness` and `occlusion`, else sRGB.
    pub color: Option<ColorSpace>,
    /// Linear if unsaid, but nearest for a gradient of steps.
    pub filter: Option<Filter>,
    /// Whether a file gets mipmaps. If unsaid, it does unless `filter` is nearest.
    pub mips: Option<bool>,
    /// Repeat if unsaid, but clamp for a gradient.
    pub wrap: Option<Wrap>,
    /// The most samples taken along a slanting surface, from 1 to 16, which is the default.
    pub anisotropy: Number,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ObjectTable {
    /// What its children, and host programs, call it.
    pub name: Option<Name>,
    /// The name of the object that it moves with.
    pub parent: Option<Name>,
    /// The name of a node of the parent's model, to move with that.
    pub joint: Option<Name>,
    /// A built-in mesh. With nothing to draw, an object is a group for its children.
    pub shape: Option<Shape>,
    /// A `.gltf` or `.glb` file.
    pub model: Option<Name>,
    /// A sheet's name, or a file that could be a sheet's. It lies in the XY plane, facing +Z.
    pub sprite: Option<Name>,
    /// A Tiled map, or rows of letters. Its top left corner is the object's position.
    pub map: Option<Located<ShortOr<Name, MapTable>>>,
    /// The corners of a flat shape in the XY plane.
    pub polygon: Option<Located<Vec<[f32; 2]>>>,
    /// The frame that a sprite shows while it plays nothing, by its number or its name; 0 if unsaid.
    pub frame: Option<Located<FrameKey>>,
    /// Mirrors a sprite about its pivot.
    pub flip: Option<Located<Flip>>,
    /// Turns a sprite to the camera.
    pub billboard: Option<Located<Billboard>>,
    /// Picks among the directions of a sprite's animation; down if unsaid.
    pub facing: Option<Located<FacingKey>>,
    /// Multiplies its colour and opacity. A group's multiplies those of all its descendants.
    pub tint: Option<Located<Color>>,
    /// Passes that sort by layers draw the higher ones later; 0 if unsaid.
    pub layer: Option<f32>,
    /// If false, only shadow views and passes that name one of its tags draw it.
    pub visible: Option<bool>,
    /// The clip of its model, or the animation of its sheet, to play. If unsaid, it is at rest.
    pub animation: Option<ShortOr<Name, AnimationTable>>,
    /// The name of a prefab, whose objects and lights become its children.
    pub prefab: Option<Name>,
    /// Repeats it in rows.
    pub grid: Option<Located<GridTable>>,
    /// Repeats it at random places.
    pub scatter: Option<Located<ScatterTable>>,
    /// The name of a material, which replaces all of a model's own.
    pub material: Option<Name>,
    /// Changes to its model's materials, by their names. What a table leaves out stays as it is.
    #[schemars(with = "IndexMap<String, MaterialTable>")]
    pub materials: IndexMap<Name, MaterialTable>,
    /// The name of one of its model's material variants.
    pub variant: Option<Name>,
    /// Nodes of its model that are not drawn, with their descendants.
    pub hide: OneOrMany<Name>,
    /// Its place within its parent.
    pub position: Option<Point>,
    /// Degrees around X, Y and Z. It rolls around Z, then pitches around X, then turns around Y.
    pub rotation: Option<[f32; 3]>,
    /// One number, or one for each axis. A negative one mirrors.
    pub scale: Option<Scale<3>>,
    /// Degrees a second around its own Y axis.
    pub spin: Option<f32>,
    /// Names by which passes and views pick objects.
    pub tags: OneOrMany<String>,
    /// Whether it casts shadows; true if unsaid.
    pub shadows: Option<bool>,
    /// Whether it keeps to the pixel grid, where the pipeline snaps objects; if unsaid, true
    /// unless it has a parent.
    pub snap: Option<bool>,
    /// Joints of its model that do not move with their parents' snapping, such as feet.
    #[serde(default)]
    pub planted_joints: Vec<Name>,
    /// Poses in a full turn, where the pipeline steps rotations: around Y, or around X, Y and Z.
    /// 0 turns smoothly.
    pub rotation_steps: Option<Located<OneOrMany<u32>>>,
    /// Poses a second of its clip, where the pipeline steps keys; 12 if unsaid. 0 holds the
    /// clip's own keys.
    pub key_rate: Number,
    /// The box by which it is ordered, where the pipeline orders objects; its bounds if unsaid.
    pub sort_box: Option<Located<SortBoxTable>>,
    /// Where it comes in the order.
    pub sort: Option<SortPlace>,
    /// Whether it shares its parent's `id` and place in the order.
    pub part_of_parent: Option<bool>,
    /// Further members for a shader's `objects`.
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they move.
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they move.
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
    /// The way it spreads.
    pub kind: LightKind,
    /// What a host program calls it.
    pub name: Option<Name>,
    /// The name of the object that it moves with.
    pub parent: Option<Name>,
    /// The name of a node of the parent's model, to move with that.
    pub joint: Option<Name>,
    /// Where a point or spot light is.
    pub position: Vector,
    /// The way that a sun's or spot's light travels; straight down if unsaid.
    pub direction: Vector,
    /// White if unsaid.
    pub color: Option<Color>,
    /// A sun's irradiance, or that of another light at one metre; 1 if unsaid.
    pub intensity: Number,
    /// Where a point or spot light ends. If unsaid, where its irradiance would fall to 0.01.
    pub range: Number,
    /// Degrees from a spot's axis at which it starts to dim; 0 if unsaid.
    pub inner_angle: Number,
    /// Degrees from a spot's axis at which it ends; 45 if unsaid.
    pub outer_angle: Number,
    /// Whether it casts shadows; false if unsaid. Only one sun can.
    pub shadows: Option<Located<bool>>,
    /// Further members for a shader's `lights`.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, ParamValue>")]
    pub params: ParamTable,
    /// Keyframes, by the name of the key or param that they move.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, TrackTable>")]
    pub keys: KeyTable,
    /// Curves over the environment's params, by the name of the key or param that they move.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, CurveTable>")]
    pub curves: Curves,
}
