//! The memory layout of buffer variables.

use framewright_model::{DataType, Layout, Member, NumberKind, Rows, Shape};
use naga::{ArraySize, Handle, Module, ScalarKind, Type, TypeInner, proc::Alignment};

use super::{numbers, scalar};
use crate::compose::plain_names;

pub fn layout(module: &Module, ty: Handle<Type>) -> Layout {
    let inner = &module.types[ty].inner;
    let rows_of = |header_bytes, rows, stride, row: Handle<Type>| Layout {
        header_bytes,
        rows,
        stride,
        members: members(module, row),
    };
    if let TypeInner::Struct { members, .. } = inner
        && let Some(last) = members.last()
        && let TypeInner::Array { base, size: ArraySize::Dynamic, stride } =
            module.types[last.ty].inner
    {
        return rows_of(last.offset, Rows::Runtime, stride, base);
    }
    match *inner {
        TypeInner::Array { base, size: ArraySize::Constant(count), stride } => {
            rows_of(0, Rows::Fixed(count.get()), stride, base)
        }
        TypeInner::Array { base, stride, .. } => rows_of(0, Rows::Runtime, stride, base),
        _ => rows_of(0, Rows::Single, inner.size(module.to_ctx()), ty),
    }
}

fn members(module: &Module, ty: Handle<Type>) -> Vec<Member> {
    let TypeInner::Struct { members, .. } = &module.types[ty].inner else { return Vec::new() };
    let member = |member: &naga::StructMember| Member {
        name: plain_names(member.name.as_deref().unwrap_or_default()),
        offset: member.offset,
        shape: shape(module, member.ty),
    };
    members.iter().map(member).collect()
}

fn shape(module: &Module, ty: Handle<Type>) -> Option<Shape> {
    match module.types[ty].inner {
        TypeInner::Matrix { columns, rows, scalar: element } => Some(Shape {
            scalar: scalar(element)?,
            components: rows as u32,
            vectors: columns as u32,
            vector_stride: Alignment::from(rows) * 4,
        }),
        TypeInner::Array { base, size: ArraySize::Constant(count), stride } => {
            let (scalar, components) = numbers(&module.types[base].inner)?;
            Some(Shape { scalar, components, vectors: count.get(), vector_stride: stride })
        }
        ref inner => {
            let (scalar, components) = numbers(inner)?;
            Some(Shape { scalar, components, vectors: 1, vector_stride: components * 4 })
        }
    }
}

/// `None` for a texture or a sampler.
pub fn data_type(module: &Module, ty: Handle<Type>) -> Option<DataType> {
    let number = |scalar: naga::Scalar| {
        let kind = match scalar.kind {
            ScalarKind::Float => NumberKind::Float,
            ScalarKind::Sint => NumberKind::Signed,
            _ => NumberKind::Unsigned,
        };
        DataType::Number { kind, bytes: scalar.width.into() }
    };
    let list = |item, stride, count| DataType::List { item: Box::new(item), stride, count };
    let vector = |scalar: naga::Scalar, size| list(number(scalar), scalar.width.into(), Some(size));
    Some(match module.types[ty].inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => number(scalar),
        TypeInner::Vector { size, scalar } => vector(scalar, size as u32),
        TypeInner::Matrix { columns, rows, scalar } => {
            let stride = Alignment::from(rows) * u32::from(scalar.width);
            list(vector(scalar, rows as u32), stride, Some(columns as u32))
        }
        TypeInner::Array { base, size, stride } => {
            let count =
                if let ArraySize::Constant(count) = size { Some(count.get()) } else { None };
            list(data_type(module, base)?, stride, count)
        }
        TypeInner::Struct { ref members, .. } => {
            let member = |it: &naga::StructMember| {
                Some((plain_names(it.name.as_ref()?), it.offset, data_type(module, it.ty)?))
            };
            DataType::Struct(members.iter().map(member).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}
