//! Drawing several elements of a view in one pass, with a shader that was written for one.

use std::mem;

use naga::{
    AddressSpace, ArraySize, Binding, BuiltIn, Expression, GlobalVariable, Handle, Module, Scalar,
    Span, Statement, TypeInner,
};

use crate::builder::{Builder, add_type};

/// A variable that stands for one row of an array in its buffer, chosen by the view's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PerView {
    pub views: std::num::NonZeroU32,
    /// The bytes from one row to the next.
    pub stride: u32,
}

/// Makes `one` a private variable, and returns the array that takes over its binding.
pub fn widen(
    module: &mut Module,
    one: Handle<GlobalVariable>,
    PerView { views, stride }: PerView,
) -> Handle<GlobalVariable> {
    let base = module.global_variables[one].ty;
    let ty = add_type(module, TypeInner::Array { base, size: ArraySize::Constant(views), stride });
    let global = &mut module.global_variables[one];
    let all = GlobalVariable {
        name: Some("views".to_owned()),
        space: mem::replace(&mut global.space, AddressSpace::Private),
        binding: global.binding.take(),
        ty,
        init: None,
        memory_decorations: global.memory_decorations,
    };
    module.global_variables.append(all, Span::UNDEFINED)
}

/// Starts an entry point by filling each private variable from its array.
pub fn select_rows(module: &mut Module, entry: usize, pairs: &[[Handle<GlobalVariable>; 2]]) {
    let mut function = mem::take(&mut module.entry_points[entry].function);
    let body = mem::take(&mut function.body);
    let mut code = Builder::resuming(module, function);
    let index = code.argument(TypeInner::Scalar(Scalar::U32), Binding::BuiltIn(BuiltIn::ViewIndex));
    for pair in pairs {
        let [pointer, base] = pair.map(|global| code.value(Expression::GlobalVariable(global)));
        let row = code.value(Expression::Access { base, index });
        let value = code.value(Expression::Load { pointer: row });
        code.statement(Statement::Store { pointer, value });
    }
    let mut function = code.into_function();
    function.body.extend_block(body);
    module.entry_points[entry].function = function;
}
