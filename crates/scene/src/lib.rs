//! Internal to Framewright: the scene language, asset import and views. Only the `framewright`
//! package offers an API.
//!
//! [`Assets`] turns files into a [`SceneDescription`], which never changes. A [`Scene`] plays one
//! back as tables and draw lists, and [`Views`] works out the cameras that a pipeline asks for.

pub mod art;
mod assets;
mod bounds;
mod camera;
mod description;
mod environment;
mod hierarchy;
mod host;
mod images;
mod import;
mod language;
mod live;
mod material;
mod model;
mod motion;
mod shapes;
mod sprite;
mod staging;
mod surface;
mod views;

pub use assets::Assets;
pub use camera::{Camera, Projection};
pub use description::SceneDescription;
pub use host::{
    Geometry, LightData, LightId, MaterialData, MaterialId, MeshData, MeshId, ObjectData, ObjectId,
    Transform,
};
pub use language::{LightKind, schema};
pub use live::Scene;
pub use model::Model;
pub use views::Views;
