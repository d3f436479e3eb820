//! The device's limits on one pass.

use framewright_model::{ProgramForm, Stage, VariableKind};
use framewright_source::{Diagnostic, Span};

use super::{Binder, Interface, Shader};
use crate::{
    graph::Work,
    plan::{Attachments, Binding, Command},
};

impl Binder<'_> {
    fn within(&self, count: u64, limit: u32, what: &str, span: &Span) -> Result<(), Diagnostic> {
        if count <= u64::from(limit) {
            return Ok(());
        }
        Err(Diagnostic::error(format!(
            "`{}` has {count} {what}, and the limit is {limit}",
            self.pass.name
        ))
        .at(span))
    }

    pub(super) fn check_features(&self, interface: &Interface) -> Result<(), Diagnostic> {
        let missing = interface.features.iter().find(|(it, _)| !self.graph.features.has(*it));
        let Some((feature, place)) = missing else { return Ok(()) };
        let error = Diagnostic::error(format!("this needs the device feature `{feature}`"))
            .at(place)
            .label(&self.pass.span, "in this pass");
        let fall_back = format!("test `device.{feature}` in `when` or `defines`, and fall back");
        Err(match self.settings.device.on_request.has(*feature) {
            true => error.hint(format!(
                "say requires = [\"{feature}\"] at the top of the pipeline, or {fall_back}"
            )),
            false => error.hint(format!("this device lacks it: {fall_back}")),
        })
    }

    pub(super) fn check_attachment_limits(
        &self,
        attachments: &Attachments,
    ) -> Result<(), Diagnostic> {
        let (device, span) = (self.settings.device, &self.pass.span);
        self.within(
            attachments.colors.len() as u64,
            device.max_attachments,
            "colour attachments",
            span,
        )?;
        let bytes = attachments
            .colors
            .iter()
            .map(|color| self.shape_of(color.access).format.info())
            .fold(0, |bytes: u32, info| {
                let alignment = if info.name.starts_with("rgb10") {
                    4
                } else {
                    (info.bytes / info.channels).max(1)
                };
                bytes.next_multiple_of(alignment) + info.attachment_bytes
            });
        let checked = self.within(
            bytes.into(),
            device.max_attachment_bytes,
            "bytes of attachments a pixel",
            span,
        );
        checked.map_err(|error| error.hint("WebGPU counts rgba8unorm and rgb10a2unorm as 8 bytes"))
    }

    pub(super) fn check_binding_limits(
        &self,
        shader: &Shader<'_>,
        bindings: &[Binding],
    ) -> Result<(), Diagnostic> {
        let (device, span) = (self.settings.device, &self.pass.span);
        for entry in &shader.entries {
            // One more uniform holds a screen pass's size, or a clip plane.
            let clips = matches!(shader.form, ProgramForm::Raster { clips: true, .. });
            let mut counts =
                [u64::from(clips || matches!(self.pass.work, Work::Screen)), 0, 0, 0, 0];
            for binding in bindings.iter().filter(|binding| binding.stages.contains(&entry.stage)) {
                counts[match binding.kind {
                    VariableKind::Uniform(_) => 0,
                    VariableKind::Storage { .. } => 1,
                    VariableKind::Texture { .. } => 2,
                    VariableKind::StorageTexture { .. } => 3,
                    VariableKind::Sampler { .. } => 4,
                }] += 1;
            }
            let limits = [
                (device.max_uniform_buffers, "uniform buffers in one stage"),
                (device.max_storage_buffers, "storage buffers in one stage"),
                (device.max_sampled_textures, "textures in one stage"),
                (device.max_storage_textures, "storage textures in one stage"),
                (device.max_samplers, "samplers in one stage"),
            ];
            let here = |error: Diagnostic| error.at(&entry.place);
            counts
                .into_iter()
                .zip(limits)
                .try_for_each(|(count, (limit, what))| self.within(count, limit, what, span))
                .map_err(here)?;
            let passed_on = if entry.stage == Stage::Fragment {
                device.max_attachments
            } else {
                device.max_varyings
            };
            if let Some(output) = entry.outputs.iter().find(|output| output.location >= passed_on) {
                let message = format!(
                    "@location({}) is too high: this stage's outputs end at {}",
                    output.location,
                    passed_on - 1
                );
                return Err(Diagnostic::error(message).at(&output.place).at(span));
            }
            if entry.stage == Stage::Compute {
                self.within(
                    entry.workgroup_size[2].into(),
                    device.max_workgroup_depth,
                    "invocations along a workgroup's z",
                    span,
                )
                .map_err(here)?;
                self.within(
                    entry.workgroup_bytes.into(),
                    device.max_workgroup_bytes,
                    "bytes of workgroup memory",
                    span,
                )
                .map_err(here)?;
                let invocations = entry.workgroup_size.map(u64::from).iter().product();
                self.within(
                    invocations,
                    device.max_workgroup_invocations,
                    "invocations in a workgroup",
                    span,
                )
                .map_err(here)?;
            }
        }
        Ok(())
    }

    pub(super) fn dispatch(&self, counts: [u32; 3], span: &Span) -> Result<Command, Diagnostic> {
        let longest = counts.into_iter().max().unwrap_or(0);
        self.within(
            longest.into(),
            self.settings.device.max_workgroups,
            "workgroups along one axis",
            span,
        )?;
        Ok(Command::Dispatch(counts))
    }
}
