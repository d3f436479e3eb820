//! Limits on what a few lines of a shader can ask of a driver's compiler, which may hang or crash.

use framewright_source::Diagnostic;
use naga::{AddressSpace, Module, TypeInner, valid::ModuleInfo};

use crate::{
    compose::{Program, plain_names},
    reflect::Usage,
};

/// Twice what WGSL promises.
const LARGEST_VALUE: u32 = 16 << 10;
const MOST_EXPRESSIONS: usize = 1 << 20;

pub fn check(module: &Module, info: &ModuleInfo, program: &Program) -> Result<(), Diagnostic> {
    let bytes = |ty: &TypeInner| ty.try_size(module.to_ctx()).unwrap_or(u32::MAX);
    let check_value = |owner: &Option<String>, bytes: u32| {
        if bytes <= LARGEST_VALUE {
            return Ok(());
        }
        let owner = owner.as_deref().unwrap_or_default();
        let message = format!(
            "`{}` holds a value of {bytes} bytes, and the limit is {LARGEST_VALUE}",
            plain_names(owner)
        );
        Err(Diagnostic::error(message)
            .at(&program.place_of(owner))
            .hint("keep it in a buffer or an image, and read one element at a time"))
    };
    for (_, global) in module.global_variables.iter() {
        if global.space == AddressSpace::Private {
            check_value(&global.name, bytes(&module.types[global.ty].inner))?;
        }
    }
    let entries = module.entry_points.iter().enumerate();
    let entries = entries.map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    for (function, info) in functions.chain(entries) {
        let locals = function.local_variables.iter().map(|(_, it)| &module.types[it.ty].inner);
        let values =
            function.expressions.iter().map(|(it, _)| info[it].ty.inner_with(&module.types));
        check_value(&function.name, locals.chain(values).map(bytes).max().unwrap_or(0))?;
    }
    let callees = Usage::of_functions(module);
    let is_long = |entry: &&naga::EntryPoint| {
        Usage::of(&entry.function, &callees).expressions > MOST_EXPRESSIONS
    };
    module.entry_points.iter().find(is_long).map_or(Ok(()), |entry| {
        let message = format!("`{}` comes to more than {MOST_EXPRESSIONS} expressions", entry.name);
        Err(Diagnostic::error(message)
            .at(&program.place_of(&entry.name))
            .hint("a driver copies a function to each of its calls: make the calls in a loop"))
    })
}
