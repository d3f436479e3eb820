//! naga's validation, and its errors in plain words.

use std::{error::Error, iter::successors};

use framewright_model::Feature;
use framewright_source::Diagnostic;
use naga::{
    Handle, Module, Scalar, Type, TypeInner, VectorSize,
    common::wgsl::{TryToWgsl, TypeContext},
    proc::TypeResolution,
    valid::{
        CallError, Capabilities, ExpressionError, FunctionError, ModuleInfo, ShaderStages,
        SubgroupOperationSet, ValidationError, ValidationFlags, Validator,
    },
};

use crate::{compose::plain_names, features::all_capabilities};

/// What every WebGPU device can do.
pub const CAPABILITIES: Capabilities = Capabilities::MULTISAMPLED_SHADING
    .union(Capabilities::CUBE_ARRAY_TEXTURES)
    .union(Capabilities::SHADER_FLOAT16_IN_FLOAT32);

/// Linking adds the index of the view where the device has one.
pub fn validate_linked(module: &Module) -> Result<ModuleInfo, Box<ValidationError>> {
    validate(module, all_capabilities() | Capabilities::MULTIVIEW)
}

pub fn validate(module: &Module, can: Capabilities) -> Result<ModuleInfo, Box<ValidationError>> {
    let mut validator = Validator::new(ValidationFlags::all(), can);
    validator.subgroup_stages(ShaderStages::COMPUTE | ShaderStages::FRAGMENT);
    validator.subgroup_operations(SubgroupOperationSet::all());
    validator.validate(module).map_err(|error| Box::new(error.into_inner()))
}

/// The name, in the module, of the declaration at fault. It is empty if none is.
pub fn culprit(error: &ValidationError) -> &str {
    match error {
        ValidationError::Type { name, .. }
        | ValidationError::Constant { name, .. }
        | ValidationError::Override { name, .. }
        | ValidationError::GlobalVariable { name, .. }
        | ValidationError::Function { name, .. }
        | ValidationError::EntryPoint { name, .. } => name,
        _ => "",
    }
}

/// The scalar, such as `f16`, that makes a type invalid. naga keeps no span for such a type.
pub fn faulty_scalar(error: &ValidationError, module: &Module) -> Option<&'static str> {
    let ValidationError::Type { handle, .. } = error else { return None };
    module.types[*handle].inner.scalar()?.try_to_wgsl()
}

/// One sentence from the error's chain of causes. Types are named if `module` is given.
pub fn explain(error: &ValidationError, module: Option<&Module>) -> Diagnostic {
    let chain = successors(error.source(), |cause| (*cause).source());
    let causes: Vec<String> = chain.filter_map(|cause| clause(cause, module)).collect();
    let causes = if causes.is_empty() { error.to_string() } else { causes.join(": ") };
    let message = match culprit(error) {
        "" => causes,
        name => format!("in `{name}`: {causes}"),
    };
    let diagnostic = Diagnostic::error(plain_words(&message));
    if message.to_lowercase().contains("capabilit") {
        let names = Feature::NAMED.map(|(_, name)| name).join(", ");
        return diagnostic
            .hint(format!("beyond WebGPU's defaults, a pipeline may use only {names}"));
    }
    diagnostic
}

/// `None` for a link in the chain that adds nothing.
fn clause(cause: &(dyn Error + 'static), module: Option<&Module>) -> Option<String> {
    let type_name = |ty: Handle<Type>| {
        module.map_or("another type".into(), |m| format!("`{}`", m.to_ctx().type_to_string(ty)))
    };
    let in_function = match cause.downcast_ref() {
        Some(naga::valid::EntryPointError::Function(inner)) => Some(inner),
        _ => cause.downcast_ref::<FunctionError>(),
    };
    let text = match (in_function, cause.downcast_ref(), cause.downcast_ref()) {
        (Some(FunctionError::Expression { .. }), ..) => return None,
        (Some(FunctionError::InvalidReturnType { expected_ty: Some(ty), .. }), ..) => {
            format!("it must return {} on every path", type_name(*ty))
        }
        (Some(FunctionError::InvalidReturnType { .. }), ..) => {
            "it returns a value, but declares no return type".to_owned()
        }
        (Some(FunctionError::InvalidStoreTypes { .. }), ..) => {
            "the value's type is not that of what it is assigned to".to_owned()
        }
        (Some(FunctionError::InvalidStorePointer(_)), ..) => "this cannot be written to".to_owned(),
        (Some(FunctionError::InvalidCall { function, .. }), ..) => {
            format!("bad call to `{}`", module?.functions[*function].name.as_ref()?)
        }
        (_, Some(CallError::ArgumentType { index, required, .. }), _) => {
            format!("argument {} must be {}", index + 1, type_name(*required))
        }
        (.., Some(ExpressionError::InvalidArgumentType(function, index, _))) => {
            let function = lower_first(&format!("{function:?}"));
            format!("argument {} of `{function}` has the wrong type", index + 1)
        }
        (.., Some(ExpressionError::InvalidBinaryOperandTypes { op, lhs_type, rhs_type, .. })) => {
            let operator = naga::back::binary_operation_str(*op);
            format!("`{operator}` cannot combine {lhs_type:?} and {rhs_type:?}")
        }
        _ => lower_first(&cause.to_string()),
    };
    Some(text)
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// A message of naga's without its handles, and with names and types as they are in WGSL.
pub fn plain_words(message: &str) -> String {
    let mut text =
        without_handles(&plain_names(message)).replace("naga::valid::Capabilities::", "");
    let empty = Module::default();
    for inner in numeric_types() {
        let internal = format!("{inner:?}");
        let written = empty.to_ctx().type_resolution_to_string(&TypeResolution::Value(inner));
        text = text.replace(&internal, &format!("`{written}`"));
    }
    text
}

fn numeric_types() -> Vec<TypeInner> {
    const SIZES: [VectorSize; 3] = [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad];
    let mut types = Vec::new();
    for scalar in [Scalar::F32, Scalar::I32, Scalar::U32, Scalar::BOOL] {
        types.push(TypeInner::Scalar(scalar));
        for size in SIZES {
            types.push(TypeInner::Vector { size, scalar });
            types.extend(SIZES.map(|rows| TypeInner::Matrix { columns: size, rows, scalar }));
        }
    }
    types
}

/// Drops each `[3]` that does not follow a name, as an index would.
fn without_handles(message: &str) -> String {
    let mut pieces = message.split('[');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|next: char| next.is_ascii_digit());
        match rest.strip_prefix(']') {
            Some(rest) if text.is_empty() || text.ends_with([' ', '(']) => {
                text.truncate(text.trim_end().len());
                if text.ends_with(" of") || text.ends_with(" with") || text.ends_with(" by") {
                    text += " this";
                }
                text += rest;
            }
            _ => text = format!("{text}[{piece}"),
        }
    }
    text
}
