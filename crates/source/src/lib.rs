//! Internal to Framewright: file access that records what was read, spans, diagnostics and
//! located TOML. Only the `framewright` package offers an API.

mod archive;
mod companion;
mod decode;
mod diagnostic;
mod files;
mod forms;
mod links;
mod listing;
mod memo;
mod names;
mod node;
mod slips;
mod span;
mod store;
mod trail;
mod write;

pub use archive::{ARCHIVE_ENTRY, Packing, archive_around, is_built_in, is_on_disk};
pub use companion::Expected;
pub use decode::{Shaped, by_shape, decode};
pub use diagnostic::{Diagnostic, Diagnostics, Label, Severity, nearest};
pub use files::{BUILT_IN_ROOT, Blob, BuiltIns, Files, fingerprint};
pub use forms::{
    Color, Located, OneOrMany, ShortOr, check_version, decode_srgb, linear_from_srgb,
    parse_hex_color,
};
pub use links::Route;
pub use memo::{Memo, is_held};
pub use names::{Folder, RECIPES, display_path, has_extension, is_gltf, tidy_path};
pub use node::{Node, Table, Value};
pub use span::{SourceFile, Span};
pub use store::Store;
pub use trail::Trail;
pub use write::{check_writable, write_whole};
