//! What a host program hands to a scene, and the checks on it.

mod animation;
mod light;
mod material;
mod mesh;
mod object;

use framewright_model::fresh_revision;
use framewright_source::Diagnostic;

pub(crate) use self::material::material_value;
pub use self::{
    animation::AnimationData,
    light::LightData,
    material::MaterialData,
    mesh::MeshData,
    object::{Geometry, ObjectData, Transform},
};
use crate::motion::MOST_NUMBERS;

macro_rules! handles {
    ($($name:ident $what:literal),*) => {$(
        #[doc = concat!("Stands for one ", $what, " of a scene. It is never used for another.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(u64);

        impl $name {
            pub(crate) fn fresh() -> Self {
                Self(fresh_revision())
            }

            pub(crate) fn stale(self) -> Diagnostic {
                Diagnostic::error(concat!("this ", $what, " is not in the scene"))
                    .hint("it has been removed, or its handle is from another scene")
            }
        }
    )*};
}
handles!(ObjectId "object", LightId "light", MeshId "mesh", MaterialId "material");

fn require(holds: bool, rule: &str) -> Result<(), Diagnostic> {
    if holds { Ok(()) } else { Err(Diagnostic::error(rule)) }
}

pub(crate) fn finite(what: &str, numbers: &[f32]) -> Result<(), Diagnostic> {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(Diagnostic::error(format!("`{what}` must be finite, not {number}"))),
        None => Ok(()),
    }
}

pub(crate) fn check_shader_name(name: &str) -> Result<(), Diagnostic> {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_word && name.chars().next().is_some_and(|first| !first.is_numeric()) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("a shader cannot use the name `{name}`"))
        .hint("use letters, digits and underscores, and start with a letter"))
}

/// Checks a value for a column of one of the scene's tables.
pub(crate) fn check_value(name: &str, value: &[f32]) -> Result<(), Diagnostic> {
    check_shader_name(name)?;
    if !(1..=MOST_NUMBERS).contains(&value.len()) {
        let count = value.len();
        let message = format!("`{name}` must have 1 to {MOST_NUMBERS} numbers, not {count}");
        return Err(Diagnostic::error(message));
    }
    finite(name, value)
}
