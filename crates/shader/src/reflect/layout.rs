//! The memory layout of buffer variables.

use framewright_model::{Layout, Member, Rows, Shape};
use naga::{ArraySize, Handle, Module, Type, TypeInner, proc::Alignment};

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
