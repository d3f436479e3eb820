//! Having each entry point tell the library's `debug` module which invocation it is.

use std::mem;

use naga::{
    Binding, BuiltIn, Expression, Function, Module, Scalar, ShaderStage, Statement, TypeInner,
    VectorSize,
};

use crate::{
    builder::{Builder, Value, vector},
    compose::plain_names,
};

const VARIABLE: &str = "debug_invocation";

pub fn announce(module: &mut Module) {
    let is_it =
        |name: &Option<String>| name.as_deref().is_some_and(|name| plain_names(name) == VARIABLE);
    let Some((variable, _)) = module.global_variables.iter().find(|(_, it)| is_it(&it.name)) else {
        return;
    };
    for index in 0..module.entry_points.len() {
        let entry = &mut module.entry_points[index];
        let (stage, mut function) = (entry.stage, mem::take(&mut entry.function));
        let body = mem::take(&mut function.body);
        let inputs = built_ins(module, &function);
        let mut builder = Builder::resuming(module, function);
        let mut input = |wanted: BuiltIn, inner: TypeInner| {
            let is_wanted = |own: &BuiltIn| mem::discriminant(own) == mem::discriminant(&wanted);
            let Some(&(_, argument, member)) = inputs.iter().find(|(own, ..)| is_wanted(own))
            else {
                return builder.argument(inner, Binding::BuiltIn(wanted));
            };
            let argument = builder.value(Expression::FunctionArgument(argument));
            member.map_or(argument, |member| builder.component(argument, member))
        };
        let (numbers, stage): (Vec<Value>, _) = match stage {
            ShaderStage::Vertex => {
                let indices = [BuiltIn::VertexIndex, BuiltIn::InstanceIndex];
                let indices = indices.map(|it| input(it, TypeInner::Scalar(Scalar::U32)));
                (
                    indices
                        .map(|it| builder.as_float(it))
                        .into_iter()
                        .chain([builder.float(0.0)])
                        .collect(),
                    0.0,
                )
            }
            ShaderStage::Fragment => {
                let position = input(
                    BuiltIn::Position { invariant: false },
                    vector(VectorSize::Quad, Scalar::F32),
                );
                (vec![builder.xy(position), builder.float(0.0)], 1.0)
            }
            _ => {
                let id = input(BuiltIn::GlobalInvocationId, vector(VectorSize::Tri, Scalar::U32));
                (vec![builder.as_float(id)], 2.0)
            }
        };
        let stage = builder.float(stage);
        let value = builder.vec4(Scalar::F32, [numbers, vec![stage]].concat());
        let pointer = builder.value(Expression::GlobalVariable(variable));
        builder.statement(Statement::Store { pointer, value });
        let mut function = builder.into_function();
        function.body.extend_block(body);
        module.entry_points[index].function = function;
    }
}

/// Each that a function takes, with the index of its argument and of its member there.
fn built_ins(module: &Module, function: &Function) -> Vec<(BuiltIn, u32, Option<u32>)> {
    let mut found = Vec::new();
    for (index, argument) in (0..).zip(&function.arguments) {
        let members = match &module.types[argument.ty].inner {
            TypeInner::Struct { members, .. } => &members[..],
            _ => &[],
        };
        let within = (0..).zip(members).map(|(member, it)| (&it.binding, Some(member)));
        for (binding, member) in within.chain([(&argument.binding, None)]) {
            if let Some(Binding::BuiltIn(built_in)) = binding {
                found.push((*built_in, index, member));
            }
        }
    }
    found
}
