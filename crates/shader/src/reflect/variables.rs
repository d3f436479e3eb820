//! The variables that a pipeline has to bind.

use framewright_model::{Dimension, Format, Texel, Variable, VariableKind};
use framewright_source::{Diagnostic, Diagnostics, Span};
use naga::{
    AddressSpace, GlobalVariable, Handle, ImageClass, ImageDimension, Module, StorageAccess,
    StorageFormat, TypeInner,
};

use super::{
    layout::{data_type, layout},
    scalar,
};
use crate::compose::{Program, plain_names};

const STORAGE_FORMATS: [(Format, StorageFormat); 15] = [
    (Format::Rgba8Unorm, StorageFormat::Rgba8Unorm),
    (Format::Rgba8Uint, StorageFormat::Rgba8Uint),
    (Format::Rgba8Sint, StorageFormat::Rgba8Sint),
    (Format::Rgba16Float, StorageFormat::Rgba16Float),
    (Format::Rgba16Uint, StorageFormat::Rgba16Uint),
    (Format::Rgba16Sint, StorageFormat::Rgba16Sint),
    (Format::R32Float, StorageFormat::R32Float),
    (Format::R32Uint, StorageFormat::R32Uint),
    (Format::R32Sint, StorageFormat::R32Sint),
    (Format::Rg32Float, StorageFormat::Rg32Float),
    (Format::Rg32Uint, StorageFormat::Rg32Uint),
    (Format::Rg32Sint, StorageFormat::Rg32Sint),
    (Format::Rgba32Float, StorageFormat::Rgba32Float),
    (Format::Rgba32Uint, StorageFormat::Rgba32Uint),
    (Format::Rgba32Sint, StorageFormat::Rgba32Sint),
];

pub fn storage_format(format: Format) -> Option<StorageFormat> {
    STORAGE_FORMATS.iter().find(|(ours, _)| *ours == format).map(|(_, theirs)| *theirs)
}

type Reflected = (Handle<GlobalVariable>, Variable<Span>);

pub fn variables(module: &Module, program: &Program) -> Result<Vec<Reflected>, Diagnostics> {
    let mut errors = override_errors(module, program);
    let mut variables = Vec::new();
    for (handle, global) in module.global_variables.iter() {
        if !matches!(global.space, AddressSpace::Private | AddressSpace::WorkGroup) {
            let name = global.name.as_deref().unwrap_or_default();
            let (name, place) = (plain_names(name), program.place_of(name));
            let kind = errors.ok(kind(module, global).map_err(|error| {
                let message = format!("cannot bind `{name}`: {}", error.message);
                Diagnostic { message, ..error }.at(&place)
            }));
            let data_type = data_type(module, global.ty);
            variables.extend(kind.map(|kind| (handle, Variable { name, place, kind, data_type })));
        }
    }
    if errors.has_errors() { Err(errors) } else { Ok(variables) }
}

fn override_errors(module: &Module, program: &Program) -> Diagnostics {
    let mut errors = Diagnostics::default();
    for (_, unset) in module.overrides.iter().filter(|(_, constant)| constant.init.is_none()) {
        let name = unset.name.as_deref().unwrap_or_default();
        errors.push(
            Diagnostic::error(format!("nothing sets the override `{}`", plain_names(name)))
                .at(&program.place_of(name))
                .hint("give it a default, or use a param or a define"),
        );
    }
    for entry in module.entry_points.iter().filter(|it| it.workgroup_size_overrides.is_some()) {
        errors.push(
            Diagnostic::error("a workgroup size cannot come from an `override`")
                .at(&program.place_of(&entry.name))
                .hint("use a `const` or a define"),
        );
    }
    errors
}

fn kind(module: &Module, global: &GlobalVariable) -> Result<VariableKind, Diagnostic> {
    match (global.space, &module.types[global.ty].inner) {
        (_, TypeInner::BindingArray { .. }) => Err(unsupported("binding arrays")
            .hint("use a `texture_2d_array`, or a variable for each resource")),
        (AddressSpace::Immediate, _) => Err(unsupported("immediates").hint("use `var<uniform>`")),
        (AddressSpace::Uniform, _) => Ok(VariableKind::Uniform(layout(module, global.ty))),
        (AddressSpace::Storage { access }, _) => Ok(VariableKind::Storage {
            layout: layout(module, global.ty),
            writable: access.contains(StorageAccess::STORE),
        }),
        (_, &TypeInner::Sampler { comparison }) => Ok(VariableKind::Sampler { comparison }),
        (_, &TypeInner::Image { dim, arrayed, class }) => texture(dimension(dim, arrayed)?, class),
        _ => Err(Diagnostic::error("it is not a buffer, a texture or a sampler")
            .hint("write `var<uniform>`, `var<storage>` or `var<private>`")),
    }
}

fn unsupported(things: &str) -> Diagnostic {
    Diagnostic::error(format!("{things} are not supported"))
}

fn dimension(dimension: ImageDimension, arrayed: bool) -> Result<Dimension, Diagnostic> {
    Ok(match (dimension, arrayed) {
        (ImageDimension::D1, _) => {
            return Err(unsupported("1D textures").hint("use a 2D texture that is one texel high"));
        }
        (ImageDimension::D2, false) => Dimension::D2,
        (ImageDimension::D2, true) => Dimension::D2Array,
        (ImageDimension::Cube, false) => Dimension::Cube,
        (ImageDimension::Cube, true) => Dimension::CubeArray,
        (ImageDimension::D3, _) => Dimension::D3,
    })
}

fn texture(dimension: Dimension, class: ImageClass) -> Result<VariableKind, Diagnostic> {
    let sampled = |texel, multisampled| VariableKind::Texture { dimension, texel, multisampled };
    match class {
        ImageClass::Sampled { kind, multi } => scalar(naga::Scalar { kind, width: 4 })
            .map(|scalar| sampled(Texel::Color(scalar), multi))
            .ok_or_else(|| unsupported("textures of this type")),
        ImageClass::Depth { multi } => Ok(sampled(Texel::Depth, multi)),
        ImageClass::External => Err(unsupported("external textures").hint("use a `texture_2d`")),
        ImageClass::Storage { format, access } => {
            let known = STORAGE_FORMATS.iter().find(|(_, theirs)| *theirs == format);
            let &(format, _) = known.ok_or_else(|| {
                let name = format!("{format:?}").to_lowercase();
                unsupported(&format!("`{name}` storage textures"))
                    .choices(&name, STORAGE_FORMATS.map(|(ours, _)| ours.info().name))
            })?;
            let reads = access.contains(StorageAccess::LOAD);
            let writes = access.contains(StorageAccess::STORE);
            Ok(VariableKind::StorageTexture { dimension, format, reads, writes })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_with_storage_has_its_naga_format() {
        for format in Format::ALL {
            let expected = format.info().storage.then(|| format!("{format:?}"));
            assert_eq!(storage_format(*format).map(|found| format!("{found:?}")), expected);
        }
    }
}
