//! Internal to Framewright: shader composition, reflection and lowering. Only the `framewright`
//! package offers an API.
//!
//! `text` reads one file, `compose` joins a file and its imports into a naga module, `reflect`
//! describes that module, and `link` cuts it down to what one GPU pipeline runs.

mod budget;
mod builder;
mod compose;
mod derivatives;
mod features;
mod guard;
mod invocation;
mod link;
mod reflect;
mod shaders;
mod text;
mod uniformity;
mod validate;

pub use compose::module_file;
pub use link::{
    CLIP_PLANE_BINDING, Linkage, Linked, PerView, SCREEN_OUTPUT_BINDING, SCREEN_SIZE_BINDING,
    SCREEN_WORKGROUP, Slot, without_invariance,
};
pub use shaders::{Shader, ShaderSet, Shaders};
pub use text::{Token, TokenKind, token_lines};
