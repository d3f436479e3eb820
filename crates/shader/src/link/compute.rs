//! A screen pass as a compute shader that stores its outputs.

use framewright_model::Format;
use framewright_source::Diagnostic;
use naga::{
    AddressSpace, BinaryOperator, Binding, Block, BuiltIn, EntryPoint, Expression, ImageClass,
    ImageDimension, Literal, MathFunction, Module, RelationalFunction, SampleLevel, Scalar,
    ShaderStage, Statement, StorageAccess, StorageFormat, TypeInner, VectorSize,
};

use super::{SCREEN_OUTPUT_BINDING, SCREEN_WORKGROUP, screen::ScreenPass};
use crate::{
    builder::{Builder, Value, add_global, vector},
    reflect::{Port, storage_format},
};

pub fn lower(
    module: &mut Module,
    pass: &ScreenPass,
    formats: &[Format],
) -> Result<EntryPoint, Diagnostic> {
    sample_level_zero(module);
    let mut code = Builder::new(module);
    let id = code.argument(
        vector(VectorSize::Tri, Scalar::U32),
        Binding::BuiltIn(BuiltIn::GlobalInvocationId),
    );
    let pixel = code.xy(id);
    let position = position_or_return(&mut code, pass, pixel);
    if let Some(result) = pass.call(&mut code, position) {
        for output in &pass.outputs {
            if let Binding::Location { location, .. } = output.binding
                && let Some(&format) = formats.get(location as usize)
            {
                let value = texel(&mut code, result, output, format)?;
                let image = target(&mut code, location, format)?;
                let (coordinate, array_index) = (pixel, None);
                code.statement(Statement::ImageStore { image, coordinate, array_index, value });
            }
        }
    }
    code.statement(Statement::Return { value: None });
    let entry = code.finish(pass.name.clone(), ShaderStage::Compute, None);
    Ok(EntryPoint { workgroup_size: [SCREEN_WORKGROUP[0], SCREEN_WORKGROUP[1], 1], ..entry })
}

/// A compute shader has no derivatives to pick a mip level with.
fn sample_level_zero(module: &mut Module) {
    for (_, function) in module.functions.iter_mut() {
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::ImageSample { level, .. } = expression
                && matches!(level, SampleLevel::Auto | SampleLevel::Bias(_))
            {
                *level = SampleLevel::Zero;
            }
        }
    }
}

/// The `@builtin(position)` of a pixel. Workgroups overhang the target, and return outside it.
fn position_or_return(code: &mut Builder, pass: &ScreenPass, pixel: Value) -> Value {
    let corner = code.as_float(pixel);
    let half = code.float(0.5);
    let half = code.value(Expression::Splat { size: VectorSize::Bi, value: half });
    let centre = code.binary(corner, BinaryOperator::Add, half);
    let size = pass.size(code);
    let argument = code.binary(centre, BinaryOperator::Greater, size);
    let condition = code.value(Expression::Relational { fun: RelationalFunction::Any, argument });
    let accept = Block::from_vec(vec![Statement::Return { value: None }]);
    code.statement(Statement::If { condition, accept, reject: Block::new() });
    let components = vec![centre, code.float(0.0), code.float(1.0)];
    code.vec4(Scalar::F32, components)
}

fn stored_as(format: Format) -> Result<StorageFormat, Diagnostic> {
    let stored = format.storage_twin().and_then(storage_format);
    stored.ok_or_else(|| Diagnostic::error(format!("a compute shader cannot write `{format}`")))
}

fn target(code: &mut Builder, location: u32, format: Format) -> Result<Value, Diagnostic> {
    let class = ImageClass::Storage { format: stored_as(format)?, access: StorageAccess::STORE };
    let image = TypeInner::Image { dim: ImageDimension::D2, arrayed: false, class };
    let (name, binding) = (format!("screen_output_{location}"), SCREEN_OUTPUT_BINDING + location);
    let global = add_global(code.module, &name, AddressSpace::Handle, image, binding);
    Ok(code.value(Expression::GlobalVariable(global)))
}

/// One output as the four components to store. Missing ones are 0, and a missing alpha is 1.
fn texel(
    code: &mut Builder,
    result: Value,
    output: &Port,
    format: Format,
) -> Result<Value, Diagnostic> {
    let scalar = Scalar::from(stored_as(format)?);
    let shape = code.module.types[output.ty].inner.vector_size_and_scalar();
    let (size, _) = shape.filter(|(_, found)| *found == scalar).ok_or_else(|| {
        let wanted = format.info().scalar;
        Diagnostic::error(format!("the output to a `{format}` target must hold {wanted}"))
    })?;
    let value = output.member_of.map_or(result, |(_, index)| code.component(result, index));
    let is_srgb = format.storage_twin() != Some(format);
    let mut components = Vec::new();
    for index in 0..4 {
        let component = match size {
            None if index == 0 => value,
            Some(size) if index < size as u32 => code.component(value, index),
            _ => code.literal(Literal::new(u8::from(index == 3), scalar).expect("a 32-bit number")),
        };
        components.push(if is_srgb && index < 3 {
            encode_srgb(code, component)
        } else {
            component
        });
    }
    Ok(code.vec4(scalar, components))
}

fn encode_srgb(code: &mut Builder, linear: Value) -> Value {
    let linear = code.math(MathFunction::Saturate, linear, None);
    let toe = code.with_float(linear, BinaryOperator::Multiply, 12.92);
    let exponent = code.float(1.0 / 2.4);
    let curve = code.math(MathFunction::Pow, linear, Some(exponent));
    let curve = code.with_float(curve, BinaryOperator::Multiply, 1.055);
    let curve = code.with_float(curve, BinaryOperator::Subtract, 0.055);
    let is_dark = code.with_float(linear, BinaryOperator::LessEqual, 0.003_130_8);
    code.select(is_dark, toe, curve)
}
