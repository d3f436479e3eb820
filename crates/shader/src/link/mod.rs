//! Cuts a shader down to the module for one GPU pipeline.

mod clip;
mod compute;
mod invariance;
mod multiview;
mod raster;
mod screen;

use framewright_model::ProgramForm;
use framewright_source::{Diagnostic, fingerprint};
use naga::{
    EntryPoint, Module, ResourceBinding, ShaderStage,
    back::wgsl::{WriterFlags, write_string},
    compact::{KeepUnused, compact},
};

use crate::{Shader, compose::stable_names, validate};
pub use invariance::without_invariance;
pub use multiview::PerView;
use screen::ScreenPass;

/// In group 0 of both screen forms: a uniform `vec4<f32>` whose xy is the target's size in pixels.
pub const SCREEN_SIZE_BINDING: u32 = 900;
/// In group 0 of a raster form that clips: a uniform plane over a fragment's x, y, depth and 1.
pub const CLIP_PLANE_BINDING: u32 = 899;
/// In group 0 of the screen compute form, plus an output's location: its storage texture.
pub const SCREEN_OUTPUT_BINDING: u32 = 901;
/// The pixels that one workgroup of the screen compute form covers.
pub const SCREEN_WORKGROUP: [u32; 2] = [8, 8];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Linkage {
    pub form: ProgramForm,
    /// One for each variable that the form's entry points use.
    pub slots: Vec<Slot>,
}

/// The binding numbers of one of the interface's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub variable: usize,
    pub group: u32,
    pub binding: u32,
    /// For a raster form that draws several views at once.
    pub per_view: Option<PerView>,
}

/// A valid module that holds only what one pipeline runs, and the names of its entry points.
#[derive(Debug)]
pub struct Linked {
    pub module: Module,
    pub vertex: Option<String>,
    pub fragment: Option<String>,
    pub compute: Option<String>,
    /// Unchanged by comments, and by code that this pipeline does not run.
    pub fingerprint: u64,
}

pub fn link(shader: &Shader, linkage: &Linkage) -> Result<Linked, Diagnostic> {
    let mut module = shader.module.clone();
    module.entry_points = entry_points(shader, &linkage.form, &mut module)?;
    for (variable, global) in shader.globals.iter().enumerate() {
        let slot = linkage.slots.iter().find(|slot| slot.variable == variable);
        module.global_variables[*global].binding =
            slot.map(|slot| ResourceBinding { group: slot.group, binding: slot.binding });
    }
    index_by_view(shader, linkage, &mut module);
    compact(&mut module, KeepUnused::No);
    let info = validate::validate_linked(&module)
        .map_err(|error| validate::explain(&error, Some(&module)).at(&shader.start))?;
    // As text, a module has no spans and no handles.
    let text = write_string(&module, &info, WriterFlags::empty())
        .map_err(|why| Diagnostic::error(format!("cannot link: {why}")).at(&shader.start))?;
    let name = |stage| {
        module.entry_points.iter().find(|entry| entry.stage == stage).map(|it| it.name.clone())
    };
    Ok(Linked {
        vertex: name(ShaderStage::Vertex),
        fragment: name(ShaderStage::Fragment),
        compute: name(ShaderStage::Compute),
        fingerprint: fingerprint(&stable_names(&text)),
        module,
    })
}

fn index_by_view(shader: &Shader, linkage: &Linkage, module: &mut Module) {
    let ProgramForm::Raster { vertex, fragment, .. } = linkage.form else { return };
    let mut widen = |slot: &Slot| {
        let one = shader.globals[slot.variable];
        Some((slot.variable, [one, multiview::widen(module, one, slot.per_view?)]))
    };
    let widened: Vec<_> = linkage.slots.iter().filter_map(&mut widen).collect();
    for (entry, original) in [vertex].into_iter().chain(fragment).enumerate() {
        let uses = &shader.interface().entry_points[original].uses;
        let used = widened.iter().filter(|(variable, _)| uses.contains(variable));
        let pairs: Vec<_> = used.map(|(_, pair)| *pair).collect();
        if !pairs.is_empty() {
            multiview::select_rows(module, entry, &pairs);
        }
    }
}

fn entry_points(
    shader: &Shader,
    form: &ProgramForm,
    module: &mut Module,
) -> Result<Vec<EntryPoint>, Diagnostic> {
    let pick = |index: usize, stage: ShaderStage| {
        let entry = shader.module.entry_points.get(index).filter(|entry| entry.stage == stage);
        entry.cloned().ok_or_else(|| {
            let message = format!("entry point {index} is not a {stage:?} shader").to_lowercase();
            Diagnostic::error(message).at(&shader.start)
        })
    };
    let screen = |index: usize, module: &mut Module| {
        let entry = pick(index, ShaderStage::Fragment)?;
        ScreenPass::new(module, entry, &shader.interface().entry_points[index])
    };
    match form {
        ProgramForm::Raster { vertex, fragment, clips } => {
            let fragment = fragment.map(|index| pick(index, ShaderStage::Fragment)).transpose()?;
            let fragment = if *clips { Some(clip::fragment(module, fragment)) } else { fragment };
            Ok([pick(*vertex, ShaderStage::Vertex)?].into_iter().chain(fragment).collect())
        }
        ProgramForm::Compute { entry } => Ok(vec![pick(*entry, ShaderStage::Compute)?]),
        ProgramForm::ScreenFragment { entry } => {
            let pass = screen(*entry, module)?;
            Ok(vec![raster::vertex(module, &pass), raster::fragment(module, &pass)])
        }
        ProgramForm::ScreenCompute { entry, outputs } => {
            let pass = screen(*entry, module)?;
            let place = &shader.interface().entry_points[*entry].place;
            Ok(vec![compute::lower(module, &pass, outputs).map_err(|error| error.at(place))?])
        }
    }
}
