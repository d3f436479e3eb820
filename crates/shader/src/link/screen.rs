//! What the two forms of a screen pass share: the call to the user's function.

use framewright_model::Scalar;
use framewright_source::{Diagnostic, Span};
use naga::{
    AddressSpace, BinaryOperator, Binding, BuiltIn, EntryPoint, Expression, Function,
    FunctionResult, GlobalVariable, Handle, Module, Statement, VectorSize,
};

use super::SCREEN_SIZE_BINDING;
use crate::{
    builder::{Builder, Value, add_global, vector},
    reflect::{self, Port},
};

/// A fragment entry point that has become an ordinary function.
pub struct ScreenPass {
    pub name: String,
    /// The entry point's, with its binding.
    pub result: Option<FunctionResult>,
    pub outputs: Vec<Port>,
    arguments: Vec<Vec<Port>>,
    function: Handle<Function>,
    size: Handle<GlobalVariable>,
}

impl ScreenPass {
    pub fn new(
        module: &mut Module,
        entry: EntryPoint,
        interface: &framewright_model::EntryPoint<Span>,
    ) -> Result<Self, Diagnostic> {
        let mut inputs = interface.inputs.iter();
        if let Some(input) =
            inputs.find(|it| (it.location, it.scalar, it.components) != (0, Scalar::Float, 2))
        {
            return Err(Diagnostic::error(format!("a screen pass cannot supply `{}`", input.name))
                .at(&input.place)
                .hint("it may take `@location(0) uv: vec2<f32>` and `@builtin(position)`"));
        }
        let mut function = entry.function;
        let arguments = reflect::inputs(module, &function);
        let outputs = reflect::outputs(module, &function);
        let result = function.result.clone();
        function.name = Some(format!("{}_body", entry.name));
        function.arguments.iter_mut().for_each(|argument| argument.binding = None);
        function.result.iter_mut().for_each(|result| result.binding = None);
        let function = module.functions.append(function, naga::Span::UNDEFINED);
        let vec4 = vector(VectorSize::Quad, naga::Scalar::F32);
        let size =
            add_global(module, "screen_size", AddressSpace::Uniform, vec4, SCREEN_SIZE_BINDING);
        Ok(Self { name: entry.name, result, outputs, arguments, function, size })
    }

    /// The target's width and height.
    pub fn size(&self, code: &mut Builder) -> Value {
        let pointer = code.value(Expression::GlobalVariable(self.size));
        let size = code.value(Expression::Load { pointer });
        code.xy(size)
    }

    /// Calls the function for the pixel at `position`. Other built-ins become arguments of `code`.
    pub fn call(&self, code: &mut Builder, position: Value) -> Option<Value> {
        // An interpolated uv would differ in its last bits from the compute form's.
        let (centre, size) = (code.xy(position), self.size(code));
        let uv = code.binary(centre, BinaryOperator::Divide, size);
        let input = |code: &mut Builder, port: &Port| match port.binding {
            Binding::Location { .. } => uv,
            Binding::BuiltIn(BuiltIn::Position { .. }) => position,
            _ => code.argument(code.module.types[port.ty].inner.clone(), port.binding.clone()),
        };
        let mut arguments = Vec::new();
        for ports in &self.arguments {
            let components: Vec<Value> = ports.iter().map(|port| input(code, port)).collect();
            match ports.first().and_then(|port| port.member_of) {
                Some((ty, _)) => arguments.push(code.value(Expression::Compose { ty, components })),
                None => arguments.extend(components),
            }
        }
        let function = self.function;
        let result = self.result.as_ref().map(|_| code.value(Expression::CallResult(function)));
        code.statement(Statement::Call { function, arguments, result });
        result
    }
}
