//! Derivatives for a material that is evaluated with no neighbouring pixel beside it.
//!
//! The library runs the material at the neighbours first, and its function `slopes_of` remembers
//! each value that it is handed. Every derivative, and every sample that picks its own mip, becomes
//! a call of a small function that asks that one. A driver then drops all of the neighbours' work
//! that no derivative needs.

use std::{collections::HashMap, mem};

use naga::{
    Arena, BinaryOperator, Block, DerivativeAxis, Expression, Function, FunctionArgument,
    FunctionResult, Handle, ImageClass, MathFunction, Module, Range, SampleLevel, Scalar, Span,
    Statement, SwizzleComponent, Type, TypeInner, VectorSize,
    front::Typifier,
    proc::{ResolveContext, TypeResolution},
};

use crate::{
    builder::{Builder, Value, add_type},
    compose::plain_names,
};

const SLOPES_OF: &str = "slopes_of";

/// Where the shader does not use `slopes_of`, derivatives are zero.
pub fn lower(module: &mut Module) {
    let mut old: Vec<_> = module.functions.drain().collect();
    // A function must come after those that it calls, and this one calls none.
    let is_recorder =
        |it: &Function| it.name.as_deref().is_some_and(|it| plain_names(it) == SLOPES_OF);
    old.sort_by_key(|(_, function, _)| !is_recorder(function));
    let mut lowering = Lowering { module, moved: HashMap::new(), recorder: None };
    for (handle, mut function, span) in old {
        lowering.function(&mut function);
        let records = is_recorder(&function);
        let new = lowering.module.functions.append(function, span);
        lowering.moved.insert(handle, new);
        lowering.recorder = lowering.recorder.or(records.then_some(new));
    }
    let mut entries = mem::take(&mut lowering.module.entry_points);
    entries.iter_mut().for_each(|entry| lowering.function(&mut entry.function));
    module.entry_points = entries;
}

struct Lowering<'a> {
    module: &'a mut Module,
    moved: HashMap<Handle<Function>, Handle<Function>>,
    recorder: Option<Handle<Function>>,
}

/// The statements that give each replaced expression its value.
type Calls = HashMap<Value, Statement>;

impl Lowering<'_> {
    fn function(&mut self, function: &mut Function) {
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::CallResult(callee) = expression {
                *callee = self.moved[callee];
            }
        }
        let (mut calls, mut types) = (Calls::new(), Typifier::new());
        let handles: Vec<_> = function.expressions.iter().map(|(handle, _)| handle).collect();
        for handle in handles {
            let Some((helper, arguments)) = self.helper(function, handle, &mut types) else {
                continue;
            };
            let helper = self.module.functions.append(helper, Span::UNDEFINED);
            function.expressions[handle] = Expression::CallResult(helper);
            calls.insert(
                handle,
                Statement::Call { function: helper, arguments, result: Some(handle) },
            );
        }
        self.block(&mut function.body, &mut calls);
    }

    fn block(&self, block: &mut Block, calls: &mut Calls) {
        for (mut statement, span) in mem::take(block).span_into_iter() {
            match &mut statement {
                Statement::Emit(range) => {
                    for value in range.clone() {
                        let emit = || Statement::Emit(Range::new_from_bounds(value, value));
                        block.push(calls.remove(&value).unwrap_or_else(emit), span);
                    }
                    continue;
                }
                Statement::Call { function, .. } => *function = self.moved[function],
                Statement::Block(inner) => self.block(inner, calls),
                Statement::If { accept: one, reject: other, .. }
                | Statement::Loop { body: one, continuing: other, .. } => {
                    self.block(one, calls);
                    self.block(other, calls);
                }
                Statement::Switch { cases, .. } => {
                    cases.iter_mut().for_each(|case| self.block(&mut case.body, calls));
                }
                _ => {}
            }
            block.push(statement, span);
        }
    }

    /// A function that does the work of an expression which needs derivatives, and its arguments.
    fn helper(
        &mut self,
        function: &Function,
        handle: Value,
        types: &mut Typifier,
    ) -> Option<(Function, Vec<Value>)> {
        let mut expression = function.expressions[handle].clone();
        let operands: Vec<&mut Value> = match &mut expression {
            Expression::Derivative { expr, .. } => vec![expr],
            Expression::ImageSample {
                image,
                sampler,
                coordinate,
                array_index,
                depth_ref,
                level,
                ..
            } => {
                let bias = match level {
                    SampleLevel::Auto => None,
                    SampleLevel::Bias(bias) => Some(bias),
                    _ => return None,
                };
                let optional = [array_index.as_mut(), depth_ref.as_mut(), bias];
                [coordinate, image, sampler]
                    .into_iter()
                    .chain(optional.into_iter().flatten())
                    .collect()
            }
            _ => return None,
        };
        let context = ResolveContext::with_locals(
            self.module,
            &function.local_variables,
            &function.arguments,
        );
        types.grow(handle, &function.expressions, &context).ok()?;
        let arguments: Vec<Value> = operands.iter().map(|operand| **operand).collect();
        let mut type_of = |value: Value| match &types[value] {
            TypeResolution::Handle(ty) => *ty,
            TypeResolution::Value(inner) => add_type(self.module, inner.clone()),
        };
        let (result, taken): (_, Vec<_>) =
            (type_of(handle), arguments.iter().map(|it| type_of(*it)).collect());

        let mut code = Builder::new(self.module);
        for (operand, &ty) in operands.into_iter().zip(&taken) {
            *operand = code.declared(FunctionArgument { name: None, ty, binding: None });
        }
        let value = body(&mut code, expression, &taken, self.recorder, &function.expressions)?;
        code.statement(Statement::Return { value: Some(value) });
        let result = Some(FunctionResult { ty: result, binding: None });
        Some((
            Function { name: Some("with_slopes".to_owned()), result, ..code.into_function() },
            arguments,
        ))
    }
}

/// `taken` are the types of its operands, and `outer` holds a sample's offset.
fn body(
    code: &mut Builder,
    mut expression: Expression,
    taken: &[Handle<Type>],
    recorder: Option<Handle<Function>>,
    outer: &Arena<Expression>,
) -> Option<Value> {
    match &mut expression {
        Expression::Derivative { axis, expr, .. } => {
            let both = slopes(code, *expr, taken[0], recorder)?;
            return Some(match axis {
                DerivativeAxis::X => both[0],
                DerivativeAxis::Y => both[1],
                DerivativeAxis::Width => {
                    let [x, y] = both.map(|slope| code.math(MathFunction::Abs, slope, None));
                    code.binary(x, BinaryOperator::Add, y)
                }
            });
        }
        Expression::ImageSample { coordinate, offset, level, .. } => {
            *offset = offset.map(|offset| copy_constant(code, outer, offset));
            let class = &code.module.types[taken[1]].inner;
            if matches!(class, TypeInner::Image { class: ImageClass::Depth { .. }, .. }) {
                *level = SampleLevel::Zero;
            } else {
                let mut both = slopes(code, *coordinate, taken[0], recorder)?;
                if let SampleLevel::Bias(bias) = *level {
                    let scale = code.math(MathFunction::Exp2, bias, None);
                    both = both.map(|slope| code.binary(slope, BinaryOperator::Multiply, scale));
                }
                *level = SampleLevel::Gradient { x: both[0], y: both[1] };
            }
        }
        _ => {}
    }
    Some(code.value(expression))
}

/// How a value changes to the right and downwards.
fn slopes(
    code: &mut Builder,
    value: Value,
    ty: Handle<Type>,
    recorder: Option<Handle<Function>>,
) -> Option<[Value; 2]> {
    let Some(function) = recorder else { return Some([code.value(Expression::ZeroValue(ty)); 2]) };
    let (size, _) = code.module.types[ty].inner.vector_size_and_scalar()?;
    let mut components = vec![value];
    components.extend((size.map_or(1, |size| size as u32)..4).map(|_| code.float(0.0)));
    let wide =
        if size == Some(VectorSize::Quad) { value } else { code.vec4(Scalar::F32, components) };
    let both = code.value(Expression::CallResult(function));
    code.statement(Statement::Call { function, arguments: vec![wide], result: Some(both) });
    Some([0, 1].map(|axis| {
        let vector = code.component(both, axis);
        match size {
            Some(size) => {
                code.value(Expression::Swizzle { size, vector, pattern: SwizzleComponent::XYZW })
            }
            None => code.component(vector, 0),
        }
    }))
}

fn copy_constant(code: &mut Builder, outer: &Arena<Expression>, value: Value) -> Value {
    let mut copy = outer[value].clone();
    let parts = match &mut copy {
        Expression::Compose { components, .. } => &mut components[..],
        Expression::Splat { value, .. } => std::slice::from_mut(value),
        _ => &mut [],
    };
    parts.iter_mut().for_each(|part| *part = copy_constant(code, outer, *part));
    code.value(copy)
}
