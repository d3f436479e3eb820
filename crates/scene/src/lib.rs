//! Internal to Framewright: the scene language and views. Only the `framewright`
//! package offers an API.
//!
//! [`Scenes`] turns files into a [`SceneDescription`], which never changes. A [`Scene`] plays one
//! back as tables and draw lists, and [`Views`] works out the cameras that a pipeline asks for.

mod camera;
mod description;
mod environment;
mod host;
mod language;
mod live;
mod material;
mod motion;
mod scenes;
mod sprite;
mod staging;
mod views;

pub use camera::{Camera, Projection};
pub use description::SceneDescription;
pub use host::{
    AnimationData, Geometry, LightData, LightId, MaterialData, MaterialId, MeshData, MeshId,
    ObjectData, ObjectId, Transform,
};
pub use language::schema;
pub use live::{Hit, Scene};
pub use scenes::Scenes;
pub use views::Views;
