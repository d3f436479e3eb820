//! Writes small functions in naga's IR.

use naga::{
    AddressSpace, BinaryOperator, Binding, EntryPoint, Expression, Function, FunctionArgument,
    FunctionResult, GlobalVariable, Handle, Literal, MathFunction, Module, Range, ResourceBinding,
    Scalar, ScalarKind, ShaderStage, Span, Statement, SwizzleComponent, Type, TypeInner,
    VectorSize,
};

pub type Value = Handle<Expression>;

pub fn add_type(module: &mut Module, inner: TypeInner) -> Handle<Type> {
    module.types.insert(Type { name: None, inner }, Span::UNDEFINED)
}

pub fn vector(size: VectorSize, scalar: Scalar) -> TypeInner {
    TypeInner::Vector { size, scalar }
}

/// Adds a variable to group 0.
pub fn add_global(
    module: &mut Module,
    name: &str,
    space: AddressSpace,
    inner: TypeInner,
    binding: u32,
) -> Handle<GlobalVariable> {
    let global = GlobalVariable {
        name: Some(name.to_owned()),
        space,
        binding: Some(ResourceBinding { group: 0, binding }),
        ty: add_type(module, inner),
        init: None,
        memory_decorations: naga::MemoryDecorations::empty(),
    };
    module.global_variables.append(global, Span::UNDEFINED)
}

pub struct Builder<'a> {
    pub module: &'a mut Module,
    function: Function,
}

impl<'a> Builder<'a> {
    pub fn new(module: &'a mut Module) -> Self {
        Self::resuming(module, Function::default())
    }

    /// Goes on from the end of a function.
    pub fn resuming(module: &'a mut Module, function: Function) -> Self {
        Self { module, function }
    }

    pub fn into_function(self) -> Function {
        self.function
    }

    pub fn finish(
        self,
        name: String,
        stage: ShaderStage,
        result: Option<FunctionResult>,
    ) -> EntryPoint {
        EntryPoint {
            function: Function { name: Some(name.clone()), result, ..self.function },
            name,
            stage,
            early_depth_test: None,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        }
    }

    pub fn argument(&mut self, inner: TypeInner, binding: Binding) -> Value {
        let ty = add_type(self.module, inner);
        self.declared(FunctionArgument { name: None, ty, binding: Some(binding) })
    }

    pub fn declared(&mut self, argument: FunctionArgument) -> Value {
        let index = self.function.arguments.len() as u32;
        self.function.arguments.push(argument);
        self.value(Expression::FunctionArgument(index))
    }

    pub fn statement(&mut self, statement: Statement) {
        self.function.body.push(statement, Span::UNDEFINED);
    }

    pub fn value(&mut self, expression: Expression) -> Value {
        let is_emitted =
            !expression.needs_pre_emit() && !matches!(expression, Expression::CallResult(_));
        let value = self.function.expressions.append(expression, Span::UNDEFINED);
        if is_emitted {
            self.statement(Statement::Emit(Range::new_from_bounds(value, value)));
        }
        value
    }

    pub fn literal(&mut self, literal: Literal) -> Value {
        self.value(Expression::Literal(literal))
    }

    pub fn float(&mut self, number: f32) -> Value {
        self.literal(Literal::F32(number))
    }

    pub fn binary(&mut self, left: Value, op: BinaryOperator, right: Value) -> Value {
        self.value(Expression::Binary { op, left, right })
    }

    pub fn with_float(&mut self, left: Value, op: BinaryOperator, right: f32) -> Value {
        let right = self.float(right);
        self.binary(left, op, right)
    }

    pub fn math(&mut self, fun: MathFunction, arg: Value, arg1: Option<Value>) -> Value {
        self.value(Expression::Math { fun, arg, arg1, arg2: None, arg3: None })
    }

    pub fn select(&mut self, condition: Value, accept: Value, reject: Value) -> Value {
        self.value(Expression::Select { condition, accept, reject })
    }

    pub fn component(&mut self, base: Value, index: u32) -> Value {
        self.value(Expression::AccessIndex { base, index })
    }

    pub fn xy(&mut self, vector: Value) -> Value {
        use SwizzleComponent::{X, Y};
        self.value(Expression::Swizzle { size: VectorSize::Bi, vector, pattern: [X, Y, X, X] })
    }

    pub fn as_float(&mut self, expr: Value) -> Value {
        self.value(Expression::As { expr, kind: ScalarKind::Float, convert: Some(4) })
    }

    pub fn vec4(&mut self, scalar: Scalar, components: Vec<Value>) -> Value {
        let ty = add_type(self.module, vector(VectorSize::Quad, scalar));
        self.value(Expression::Compose { ty, components })
    }
}
