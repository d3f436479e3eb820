//! Deciding whether a screen pass can run as a compute shader with the same result.

use framewright_model::{ProgramForm, Stage, VariableKind};

use super::{Binder, Shader};
use crate::plan::{Attachments, Program, Source, State};

impl Binder<'_> {
    pub(super) fn why_raster(
        &self,
        shader: &Shader<'_>,
        program: &Program,
        attachments: &Attachments,
    ) -> Option<String> {
        let entry = shader.entries[0];
        let storage_textures = program
            .bindings
            .iter()
            .filter(|binding| matches!(binding.kind, VariableKind::StorageTexture { .. }))
            .count();
        let uniforms =
            program.bindings.iter().filter(|it| matches!(it.kind, VariableKind::Uniform(_)));
        let reasons = [
            (attachments.colors.iter().any(|color| color.blend.is_some()), "it blends"),
            (attachments.depth.is_some(), "it has a depth attachment"),
            (attachments.samples > 1, "it is multisampled"),
            (
                attachments.colors.iter().any(|color| color.slice.is_some()),
                "it draws to a slice of a 3D target",
            ),
            (entry.discards, "it discards"),
            (self.pass.has_materials(), "it runs for each batch of materials"),
            (
                self.graph.views[self.pass.view].confines(attachments.size),
                "its view has a viewport",
            ),
            (entry.outputs.len() > attachments.colors.len(), "it has outputs that go nowhere"),
            (
                storage_textures + attachments.colors.len()
                    > self.settings.device.max_storage_textures as usize,
                "it has too many outputs",
            ),
            (
                // One more holds its size.
                uniforms.count() >= self.settings.device.safe_compute_uniforms as usize,
                "it has too many uniforms for this driver",
            ),
        ];
        let mut formats = attachments.colors.iter().map(|color| self.shape_of(color.access).format);
        (reasons.into_iter().find_map(|(holds, why)| holds.then(|| why.to_owned())))
            .or_else(|| entry.needs_raster.clone())
            .or_else(|| {
                formats
                    .find(|format| format.storage_twin().is_none())
                    .map(|format| format!("compute shaders cannot write {format}"))
            })
            .or_else(|| {
                entry
                    .implicit_samples
                    .iter()
                    .find_map(|&pair| self.why_level_matters(shader, program, pair))
            })
    }

    /// A compute shader samples level zero with the magnifying filter, whatever the derivatives.
    fn why_level_matters(
        &self,
        shader: &Shader<'_>,
        program: &Program,
        (texture, sampler): (usize, usize),
    ) -> Option<String> {
        let source = |variable: usize| {
            program
                .bindings
                .iter()
                .find(|binding| binding.variable == variable)
                .map(|binding| &binding.source)
        };
        let has_mips = match source(texture)? {
            Source::Access(access) => self.accesses[*access].mips.len() > 1,
            Source::Image(image) => self.graph.images[*image].mips,
            _ => true,
        };
        let name = |variable: usize| &shader.interface.variables[variable].name;
        match source(sampler)? {
            _ if has_mips => {
                Some(format!("derivatives choose the mip level of `{}`", name(texture)))
            }
            Source::Sampler(state) if state.minify == state.magnify && state.anisotropy == 1 => {
                None
            }
            _ => Some(format!("derivatives choose how `{}` filters", name(sampler))),
        }
    }

    pub(super) fn lower(&mut self, program: &mut Program, attachments: &Attachments) {
        if let ProgramForm::ScreenFragment { entry } = program.form {
            let outputs =
                attachments.colors.iter().map(|color| self.shape_of(color.access).format).collect();
            program.form = ProgramForm::ScreenCompute { entry, outputs };
        }
        program.bindings.iter_mut().for_each(|binding| binding.stages = vec![Stage::Compute]);
        attachments
            .colors
            .iter()
            .for_each(|color| self.accesses[color.access].state = State::StorageWrite);
    }
}
