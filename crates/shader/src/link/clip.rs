//! Discarding what lies behind a view's clip plane. An oblique near plane would do it for free, but
//! would change what depth means to every shader that reads it.

use naga::{
    AddressSpace, BinaryOperator, Binding, Block, BuiltIn, EntryPoint, Expression, MathFunction,
    Module, Scalar, ShaderStage, Span, Statement, VectorSize,
};

use super::{CLIP_PLANE_BINDING, raster::POSITION};
use crate::{
    builder::{Builder, Value, add_global, vector},
    reflect,
};

/// Runs the shader's own fragment stage first, so that its derivatives hold along the plane.
pub fn fragment(module: &mut Module, own: Option<EntryPoint>) -> EntryPoint {
    let vec4 = vector(VectorSize::Quad, Scalar::F32);
    let plane =
        add_global(module, "clip_plane", AddressSpace::Uniform, vec4.clone(), CLIP_PLANE_BINDING);
    let mut code = Builder::new(module);
    let returns = own.as_ref().and_then(|entry| entry.function.result.clone());
    let (position, value) = own.map_or((None, None), |entry| call(&mut code, entry));
    let position = position.unwrap_or_else(|| code.argument(vec4, POSITION));

    let mut components: Vec<_> = (0..3).map(|axis| code.component(position, axis)).collect();
    components.push(code.float(1.0));
    let point = code.vec4(Scalar::F32, components);
    let pointer = code.value(Expression::GlobalVariable(plane));
    let plane = code.value(Expression::Load { pointer });
    let height = code.math(MathFunction::Dot, plane, Some(point));
    let condition = code.with_float(height, BinaryOperator::Less, 0.0);
    let accept = Block::from_vec(vec![Statement::Kill]);
    code.statement(Statement::If { condition, accept, reject: Block::new() });
    code.statement(Statement::Return { value });
    code.finish("clipped_fragment".to_owned(), ShaderStage::Fragment, returns)
}

/// Returns the fragment's position, if that is among its inputs, and its result.
fn call(code: &mut Builder, entry: EntryPoint) -> (Option<Value>, Option<Value>) {
    let mut function = entry.function;
    let arguments: Vec<_> = function.arguments.iter().map(|it| code.declared(it.clone())).collect();
    let inputs = reflect::inputs(code.module, &function);
    let position = inputs.iter().zip(&arguments).find_map(|(ports, &argument)| {
        let is_position = |it: &Binding| matches!(it, Binding::BuiltIn(BuiltIn::Position { .. }));
        let port = ports.iter().find(|port| is_position(&port.binding))?;
        Some(port.member_of.map_or(argument, |(_, index)| code.component(argument, index)))
    });
    function.arguments.iter_mut().for_each(|argument| argument.binding = None);
    let returns = function.result.as_mut().map(|result| result.binding = None);
    let function = code.module.functions.append(function, Span::UNDEFINED);
    let result = returns.map(|()| code.value(Expression::CallResult(function)));
    code.statement(Statement::Call { function, arguments, result });
    (position, result)
}
