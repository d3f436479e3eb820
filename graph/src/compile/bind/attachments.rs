//! The attachments of raster passes.

use framewright_model::{Scalar, Stage, VariableKind};
use framewright_source::Diagnostic;

use super::{Binder, Interface, Shader};
use crate::{
    compile::access::Access,
    graph::Reference,
    plan::{Attachments, BlendState, ColorAttachment, State, TextureShape},
    syntax::{Factor, Name},
};

impl Binder<'_> {
    /// In a raster pass, a written target is an attachment unless a storage texture has its name.
    pub(super) fn is_attachment(
        &self,
        name: &Name,
        to: &Reference,
        interfaces: &[&Interface],
    ) -> bool {
        let mut variables = interfaces.iter().flat_map(|interface| &interface.variables);
        let is_storage = variables.any(|variable| {
            variable.name == name.value
                && matches!(variable.kind, VariableKind::StorageTexture { writes: true, .. })
        });
        !self.pass.work.is_compute()
            && !is_storage
            && self.graph.resources[to.resource].shape().is_some()
    }

    pub(super) fn shape_of(&self, access: usize) -> TextureShape {
        let shape = self.graph.resources[self.accesses[access].resource].shape();
        *shape.expect("only targets are attached or bound as textures")
    }

    pub(super) fn attachments(
        &mut self,
        interfaces: &[&Interface],
        elements: u32,
    ) -> Result<Attachments, Diagnostic> {
        let pass = self.pass;
        if pass.work.is_compute() {
            return Ok(Attachments::default());
        }
        let targets: Vec<&Reference> = pass
            .writes
            .iter()
            .filter(|(name, to)| self.is_attachment(name, to, interfaces))
            .map(|(_, to)| to)
            .collect();
        if let Some(resolve) = pass.resolves.first().filter(|_| pass.resolves.len() > targets.len())
        {
            return Err(Diagnostic::error(
                "there are more resolve targets than colour attachments",
            )
            .at(&resolve.span));
        }
        let mut attachments = Attachments::default();
        for (index, (to, blend)) in targets.iter().zip(self.blends(targets.len())?).enumerate() {
            let access = self.attach(to, State::ColorTarget, elements)?;
            let resolve = pass
                .resolves
                .get(index)
                .map(|resolve| self.resolve(access, resolve))
                .transpose()?;
            let slice = self.shape_of(access).depth.map(|_| to.layer.unwrap_or(0));
            attachments.colors.push(ColorAttachment { access, slice, blend, resolve });
            self.check_color(access, blend)?;
        }
        if let Some((target, state)) = &pass.depth {
            let used_as = if state.changes_target() { State::DepthWrite } else { State::DepthRead };
            attachments.depth = Some((self.attach(target, used_as, elements)?, *state));
        }
        (attachments.size, attachments.samples) = self.common_size(&attachments)?;
        self.check_attachment_limits(&attachments)?;
        Ok(attachments)
    }

    fn blends(&self, count: usize) -> Result<Vec<Option<BlendState>>, Diagnostic> {
        match &self.pass.blend {
            None => Ok(vec![None; count]),
            Some(blends) if blends.len() == 1 => Ok(vec![blends[0]; count]),
            Some(blends) if blends.len() == count => Ok(blends.value.clone()),
            Some(blends) => Err(Diagnostic::error(format!(
                "there are {} blends for {count} colour attachments",
                blends.len()
            ))
            .at(&blends.span)),
        }
    }

    fn attach(&mut self, to: &Reference, state: State, elements: u32) -> Result<usize, Diagnostic> {
        let resource = &self.graph.resources[to.resource];
        let shape = resource.shape().ok_or_else(|| {
            Diagnostic::error(format!("`{}` is a buffer, not a target", resource.name)).at(&to.span)
        })?;
        let first = to.layer.unwrap_or(0);
        let layers = shape.extent(to.mip.unwrap_or(0))[2] * shape.layers;
        let error = |message: String| {
            Diagnostic::error(message).at(&to.span).label(&resource.span, "declared here")
        };
        if to.layer.is_none()
            && elements == 1
            && layers > 1
            && self.pass.view == self.pass.setting.camera
        {
            let error =
                error(format!("`{}` has {layers} layers, and a pass draws to one", resource.name));
            return Err(error.hint("name it, as in { target = \"...\", layer = 0 }, or use a `view` with an element for each"));
        }
        if first + elements > layers || (elements > 1 && shape.depth.is_some()) {
            let view = &self.graph.views[self.pass.view].name;
            return Err(error(format!(
                "the view `{view}` draws to {elements} layers of an array, from layer {first} of `{}`",
                resource.name
            )));
        }
        let layers = if shape.depth.is_some() { 0..1 } else { first..first + elements };
        self.accesses.push(Access {
            layers,
            is_attachment: true,
            ..Access::level(self.graph, to, state)
        });
        Ok(self.accesses.len() - 1)
    }

    fn resolve(&mut self, from: usize, to: &Reference) -> Result<usize, Diagnostic> {
        let access = self.attach(to, State::ColorTarget, 1)?;
        self.accesses[access].keeps = false;
        let (source, result) = (self.shape_of(from), self.shape_of(access));
        let why = if source.samples == 1 || result.samples > 1 || result.depth.is_some() {
            "a resolve goes from a multisampled target to a 2D one that is not"
        } else if source.format != result.format
            || source.extent(0) != result.extent(self.accesses[access].mips.start)
        {
            "the two need the same format and size"
        } else if source.format.info().scalar != Scalar::Float || source.format.is_float32() {
            "integer and 32-bit formats cannot be resolved"
        } else {
            return Ok(access);
        };
        Err(Diagnostic::error("this cannot be resolved")
            .at(&to.span)
            .label(&self.accesses[from].span, "from here")
            .hint(why))
    }

    fn check_color(&self, access: usize, blend: Option<BlendState>) -> Result<(), Diagnostic> {
        let (format, Access { resource, span, .. }) =
            (self.shape_of(access).format, &self.accesses[access]);
        let resource = &self.graph.resources[*resource];
        let error = |what: &str| {
            Diagnostic::error(format!("`{}` is {format}, which {what}", resource.name))
                .at(span)
                .label(&resource.span, "declared here")
        };
        if format.is_depth() {
            Err(error("cannot be a colour attachment")
                .hint(format!("attach it with depth = \"{}\"", resource.name)))
        } else if blend.is_some() && (format.is_float32() || format.info().scalar != Scalar::Float)
        {
            Err(error("cannot be blended").hint("16-bit float and 8-bit unorm formats can"))
        } else {
            Ok(())
        }
    }

    fn common_size(&self, attachments: &Attachments) -> Result<([u32; 2], u32), Diagnostic> {
        let measure = |access: usize| {
            let shape = self.shape_of(access);
            let [width, height, _] = shape.extent(self.accesses[access].mips.start);
            ([width, height], shape.samples)
        };
        let mut all = attachments
            .colors
            .iter()
            .map(|color| color.access)
            .chain(attachments.depth.map(|(access, _)| access));
        let first = all.next().ok_or_else(|| {
            Diagnostic::error(format!("`{}` draws to no target", self.pass.name))
                .at(&self.pass.span)
                .hint("name one in `write` or `depth`")
        })?;
        let Some(other) = all.find(|other| measure(*other) != measure(first)) else {
            return Ok(measure(first));
        };
        let error =
            Diagnostic::error("the attachments of a pass need one size and one sample count");
        Err([first, other].into_iter().fold(error, |error, access| {
            let ([width, height], samples) = measure(access);
            error
                .label(&self.accesses[access].span, format!("{width}x{height}, samples: {samples}"))
        }))
    }

    pub(super) fn check_outputs(
        &self,
        shader: &Shader<'_>,
        attachments: &Attachments,
    ) -> Result<(), Diagnostic> {
        let Some(fragment) = shader.entries.iter().find(|entry| entry.stage == Stage::Fragment)
        else {
            return Ok(());
        };
        if fragment.writes_depth && attachments.depth.is_none() {
            return Err(Diagnostic::error("the shader writes depth, but the pass has no `depth`")
                .at(&self.pass.span)
                .at(&fragment.place));
        }
        for (location, color) in (0..).zip(&attachments.colors) {
            let (format, span) =
                (self.shape_of(color.access).format, &self.accesses[color.access].span);
            let output =
                fragment.outputs.iter().find(|output| output.location == location).ok_or_else(
                    || {
                        Diagnostic::error(format!(
                        "the shader returns nothing at @location({location}) for this attachment"
                    ))
                    .at(span)
                    .at(&fragment.place)
                    },
                )?;
            let uses_alpha = color.blend.is_some_and(|blend| {
                blend
                    .color
                    .iter()
                    .any(|factor| matches!(factor, Factor::SrcAlpha | Factor::OneMinusSrcAlpha))
            });
            let (scalar, channels) =
                (format.info().scalar, if uses_alpha { 4 } else { format.info().channels });
            if output.scalar != scalar || output.components < channels {
                return Err(Diagnostic::error(format!(
                    "the shader's output does not suit {format}"
                ))
                .label(span, format!("needs {channels} of {scalar}"))
                .label(
                    &output.place,
                    format!("gives {} of {}", output.components, output.scalar),
                ));
            }
        }
        Ok(())
    }

    /// A screen pass that is sure to write every pixel owes nothing to what was there.
    pub(super) fn let_screen_pass_replace(
        &mut self,
        shader: &Shader<'_>,
        attachments: &Attachments,
    ) {
        let may_skip_pixels = shader.entries[0].discards
            || attachments.depth.is_some()
            || attachments.samples > 1
            || self.pass.has_materials();
        for color in &attachments.colors {
            self.accesses[color.access].keeps =
                may_skip_pixels || color.blend.is_some() || color.slice.is_some();
        }
    }
}
