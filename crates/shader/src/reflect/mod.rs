//! Describes a composed module in the model's terms.

mod entry;
mod layout;
mod usage;
mod variables;

use framewright_model::Scalar;
use naga::ScalarKind;

pub use entry::{Port, entry_points, inputs, outputs};
pub use usage::Usage;
pub use variables::{storage_format, variables};

/// `None` unless it is a 32-bit number.
fn scalar(scalar: naga::Scalar) -> Option<Scalar> {
    match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 4) => Some(Scalar::Float),
        (ScalarKind::Sint, 4) => Some(Scalar::Sint),
        (ScalarKind::Uint, 4) => Some(Scalar::Uint),
        _ => None,
    }
}

/// The type of number in a scalar or a vector, and how many it holds.
fn numbers(inner: &naga::TypeInner) -> Option<(Scalar, u32)> {
    let (size, element) = inner.vector_size_and_scalar()?;
    Some((scalar(element)?, size.map_or(1, |size| size as u32)))
}
