//! Objects as they are written, with their copies and prefabs, and what those come to.

mod budget;
mod copies;
mod expand;

use framewright_source::{Located, Span};

pub(crate) use self::{
    copies::Copies,
    expand::{expand, expand_prefab},
};
use crate::definitions::{LightDefinition, ObjectDefinition};

/// The objects and lights of a scene or a prefab, with parents counted among them.
#[derive(Debug, Default)]
pub(crate) struct Template {
    pub objects: Vec<ObjectDefinition>,
    /// For each object.
    pub repeats: Vec<Repeats>,
    pub lights: Vec<LightDefinition>,
}

/// What one written object turns into.
#[derive(Debug)]
pub(crate) struct Repeats {
    pub copies: Option<Copies>,
    /// Up to this many seconds are added to each copy's clip.
    pub stagger: f32,
    /// An index among the scene's prefabs.
    pub prefab: Option<Located<usize>>,
    /// What to blame if it is too much.
    pub span: Option<Span>,
}
