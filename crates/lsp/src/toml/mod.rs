//! Pipelines and scenes, as far as they can be read while they are being typed.

pub mod expression;
pub mod mentions;
pub mod schema;
pub mod sense;
pub mod words;
