//! A screen pass as a triangle that covers its target.

use naga::{
    BinaryOperator, Binding, BuiltIn, EntryPoint, FunctionResult, Literal, Module, Scalar,
    ShaderStage, Statement, TypeInner, VectorSize,
};

use super::screen::ScreenPass;
use crate::builder::{Builder, add_type, vector};

pub const POSITION: Binding = Binding::BuiltIn(BuiltIn::Position { invariant: false });

/// Its corners are (-1, 1), (3, 1) and (-1, -3).
pub fn vertex(module: &mut Module, pass: &ScreenPass) -> EntryPoint {
    let ty = add_type(module, vector(VectorSize::Quad, Scalar::F32));
    let mut code = Builder::new(module);
    let index =
        code.argument(TypeInner::Scalar(Scalar::U32), Binding::BuiltIn(BuiltIn::VertexIndex));
    let mut coordinate = |far_corner: u32, far: f32, near: f32| {
        let far_corner = code.literal(Literal::U32(far_corner));
        let is_far = code.binary(index, BinaryOperator::Equal, far_corner);
        let (far, near) = (code.float(far), code.float(near));
        code.select(is_far, far, near)
    };
    let (x, y) = (coordinate(1, 3.0, -1.0), coordinate(2, -3.0, 1.0));
    let components = vec![x, y, code.float(0.0), code.float(1.0)];
    let position = code.vec4(Scalar::F32, components);
    code.statement(Statement::Return { value: Some(position) });
    let result = FunctionResult { ty, binding: Some(POSITION) };
    code.finish(format!("{}_vertex", pass.name), ShaderStage::Vertex, Some(result))
}

pub fn fragment(module: &mut Module, pass: &ScreenPass) -> EntryPoint {
    let mut code = Builder::new(module);
    let position = code.argument(vector(VectorSize::Quad, Scalar::F32), POSITION);
    let value = pass.call(&mut code, position);
    code.statement(Statement::Return { value });
    code.finish(pass.name.clone(), ShaderStage::Fragment, pass.result.clone())
}
