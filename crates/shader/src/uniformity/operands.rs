//! The expressions that another is worked out from.

use naga::{Expression, Handle, ImageQuery, SampleLevel};

pub fn operands(expression: &Expression) -> Vec<Handle<Expression>> {
    let with = |always: &[_], optional: &[Option<_>]| {
        always.iter().chain(optional.iter().flatten()).copied().collect()
    };
    match *expression {
        Expression::Compose { ref components, .. } => components.clone(),
        Expression::AccessIndex { base: only, .. }
        | Expression::Splat { value: only, .. }
        | Expression::Swizzle { vector: only, .. }
        | Expression::Unary { expr: only, .. }
        | Expression::Relational { argument: only, .. }
        | Expression::As { expr: only, .. }
        | Expression::ImageQuery { query: ImageQuery::Size { level: Some(only) }, .. } => {
            vec![only]
        }
        Expression::Access { base: left, index: right }
        | Expression::Binary { left, right, .. } => {
            vec![left, right]
        }
        Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
        Expression::Math { arg, arg1, arg2, arg3, .. } => with(&[arg], &[arg1, arg2, arg3]),
        Expression::ImageLoad { coordinate, array_index, sample, level, .. } => {
            with(&[coordinate], &[array_index, sample, level])
        }
        Expression::ImageSample { coordinate, array_index, depth_ref, level, .. } => match level {
            SampleLevel::Exact(level) => with(&[coordinate, level], &[array_index, depth_ref]),
            SampleLevel::Gradient { x, y } => with(&[coordinate, x, y], &[array_index, depth_ref]),
            _ => with(&[coordinate], &[array_index, depth_ref]),
        },
        _ => Vec::new(),
    }
}
