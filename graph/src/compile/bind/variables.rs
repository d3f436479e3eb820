//! Finding a source for each variable that a shader uses.

use std::collections::BTreeMap;

use framewright_model::{
    Dimension, Feature, Filter, Format, PRINT_LOG, Queue, Sampler, Scalar, Stage, Texel, Variable,
    VariableKind, Wrap,
};
use framewright_source::{Diagnostic, Span};

use super::{Binder, Shader, reading::Reading};
use crate::{
    graph::{Wired, Work},
    plan::{Binding, ImageFile, MATERIAL_GROUP, PASS_GROUP, Program, Source},
};

const STANDARD_SAMPLERS: [(&str, Sampler); 4] = [
    ("linear_clamp", Sampler::new(Filter::Linear, Wrap::Clamp)),
    ("nearest_clamp", Sampler::new(Filter::Nearest, Wrap::Clamp)),
    ("linear_repeat", Sampler::new(Filter::Linear, Wrap::Repeat)),
    ("nearest_repeat", Sampler::new(Filter::Nearest, Wrap::Repeat)),
];

/// The type of a material's or the environment's texture.
pub(super) const PICTURE: VariableKind = VariableKind::Texture {
    dimension: Dimension::D2,
    texel: Texel::Color(Scalar::Float),
    multisampled: false,
};

impl Binder<'_> {
    pub(super) fn program(&mut self, shader: &Shader<'_>) -> Result<Program, Diagnostic> {
        let mut used = BTreeMap::<usize, Vec<Stage>>::new();
        for entry in &shader.entries {
            entry
                .uses
                .iter()
                .for_each(|variable| used.entry(*variable).or_default().push(entry.stage));
        }
        let mut bindings: Vec<Binding> = Vec::new();
        for (index, stages) in used {
            let variable = &shader.interface.variables[index];
            let reading = Reading::of(shader, index);
            let source = self.source(variable, &stages, &reading);
            let Some(source) = self.found.ok(source) else { continue };
            let group = if matches!(source, Source::MaterialTexture(_) | Source::MaterialSampler(_))
            {
                MATERIAL_GROUP
            } else {
                PASS_GROUP
            };
            let number = bindings.iter().filter(|binding| binding.group == group).count() as u32;
            let filterable = self.is_filterable(variable, &source);
            bindings.push(Binding {
                variable: index,
                group,
                number,
                stages,
                kind: variable.kind.clone(),
                filterable,
                source,
                read_members: reading.of_rows(variable),
            });
        }
        self.check_filtering(shader, &bindings)?;
        self.check_binding_limits(shader, &bindings)?;
        let (request, class) = (shader.permutation.request.clone(), shader.permutation.class);
        let is_see_through =
            class.filter(|_| matches!(self.pass.work, Work::Objects(_))).is_some_and(|class| {
                let class = &self.settings.scene.classes[class as usize];
                class.queue == Queue::Blended && !class.sprite
            });
        Ok(Program {
            is_see_through,
            request,
            form: shader.form.clone(),
            class,
            bindings,
            vertex_inputs: self.vertex_inputs(shader)?,
            entry_place: shader
                .entries
                .last()
                .map_or(&self.pass.span, |entry| &entry.place)
                .clone(),
            print_sites: shader.interface.print_sites.clone(),
        })
    }

    fn source(
        &mut self,
        variable: &Variable<Span>,
        stages: &[Stage],
        reading: &Reading,
    ) -> Result<Source, Diagnostic> {
        let (pass, name) = (self.pass, variable.name.as_str());
        let read = pass.reads.iter().find(|(wired, _)| wired.as_str() == name);
        let write = pass.writes.iter().find(|(wired, _)| wired.as_str() == name);
        let writes = matches!(
            variable.kind,
            VariableKind::Storage { writable: true, .. }
                | VariableKind::StorageTexture { writes: true, .. }
        );
        if self.graph.is_watched && name == PRINT_LOG && write.is_none() {
            return Ok(Source::PrintLog);
        }
        if writes && stages.contains(&Stage::Vertex) {
            return Err(Diagnostic::error(format!(
                "a vertex shader cannot use `{name}`, which is writable"
            ))
            .at(&variable.place));
        }
        match (writes, read, write) {
            (true, _, Some((_, to))) => self.wired_resource(variable, to),
            (true, Some((wired, _)), None) => Err(Diagnostic::error(format!(
                "the shader can write `{name}`, but the pass only reads it"
            ))
            .at(&wired.span)
            .label(&variable.place, "writable")
            .hint("move it to `write`, which keeps what is there, or make the variable read-only")),
            (false, Some((_, Wired::Resource(from))), _) => self.wired_resource(variable, from),
            (false, Some((wired, Wired::Image(image))), _) => {
                self.wired_image(variable, *image).map_err(|error| error.at(&wired.span))
            }
            (false, Some((_, Wired::View(view))), _) => self.view(variable, *view),
            _ => self.unwired(variable, writes, reading),
        }
    }

    fn wired_image(&self, variable: &Variable<Span>, image: usize) -> Result<Source, Diagnostic> {
        let ImageFile { name, layers, .. } = &self.graph.images[image];
        match variable.kind {
            VariableKind::Texture {
                dimension,
                texel: Texel::Color(Scalar::Float),
                multisampled: false,
            } if layers.binds_as(dimension) => Ok(Source::Image(image)),
            _ => {
                let message = format!("the image `{name}` is {layers}: a `{}`", layers.wgsl_type());
                Err(Diagnostic::error(message).label(&variable.place, "declared otherwise"))
            }
        }
    }

    fn unwired(
        &mut self,
        variable: &Variable<Span>,
        writes: bool,
        reading: &Reading,
    ) -> Result<Source, Diagnostic> {
        let name = variable.name.as_str();
        let has_materials = self.pass.has_materials();
        let provided = match variable.kind {
            VariableKind::Sampler { comparison } => {
                return self.sampler(variable, comparison, has_materials);
            }
            _ if variable.kind == PICTURE && name.starts_with("environment_") => {
                Some(Source::EnvironmentTexture(name.to_owned()))
            }
            _ if has_materials && variable.kind == PICTURE && name.ends_with("_texture") => {
                Some(Source::MaterialTexture(name.to_owned()))
            }
            _ if writes => None,
            _ => self.provided_data(variable, reading)?,
        };
        provided.ok_or_else(|| {
            let key = if writes { "write" } else { "read" };
            let is_in_write = self.pass.writes.iter().any(|(wired, _)| wired.as_str() == name);
            let error = Diagnostic::error(format!("the shader's `{name}` is not wired"))
                .label(&self.pass.span, format!("this pass has no `{key}` for it"))
                .label(&variable.place, "declared here")
                .hint(format!("add {key} = {{ {name} = \"...\" }}"));
            if is_in_write {
                error.hint("to write it instead, declare it `read_write`, or as a storage texture")
            } else {
                error
            }
        })
    }

    fn sampler(
        &self,
        variable: &Variable<Span>,
        comparison: bool,
        has_materials: bool,
    ) -> Result<Source, Diagnostic> {
        let name = variable.name.as_str();
        let declared =
            self.pass.surroundings.samplers.iter().map(|(name, sampler)| (name.as_str(), *sampler));
        let known = declared.chain(STANDARD_SAMPLERS);
        let error = |message: String| {
            Diagnostic::error(message).at(&variable.place).label(&self.pass.span, "in this pass")
        };
        match (known.clone().find(|(known, _)| *known == name), name.strip_suffix("_sampler")) {
            (Some((_, sampler)), _) if sampler.compare.is_some() == comparison => {
                Ok(Source::Sampler(sampler))
            }
            (Some(_), _) => Err(error(format!("`{name}` is the wrong kind of sampler"))
                .hint("a `sampler_comparison` goes with `compare` in [samplers]")),
            (None, Some(stem)) if has_materials && !comparison => {
                Ok(Source::MaterialSampler(format!("{stem}_texture")))
            }
            (None, _) => Err(error(format!("there is no sampler `{name}`"))
                .suggest(name, known.map(|(name, _)| name))
                .hint("or declare it under [samplers]")),
        }
    }

    fn is_filterable(&self, variable: &Variable<Span>, source: &Source) -> bool {
        let VariableKind::Texture {
            texel: Texel::Color(Scalar::Float), multisampled: false, ..
        } = variable.kind
        else {
            return false;
        };
        let filters_float32 = self.graph.features.has(Feature::Float32Filterable);
        match *source {
            Source::Access(access) => {
                let format = self.shape_of(access).format;
                !format.is_depth() && (!format.is_float32() || filters_float32)
            }
            Source::Image(image) => !self.graph.images[image].float32 || filters_float32,
            _ => true,
        }
    }

    fn check_filtering(&self, shader: &Shader<'_>, bindings: &[Binding]) -> Result<(), Diagnostic> {
        let bound = |variable: usize| bindings.iter().find(|binding| binding.variable == variable);
        for &(texture, sampler) in shader.entries.iter().flat_map(|entry| &entry.samples) {
            let (Some(texture), Some(sampler)) = (bound(texture), bound(sampler)) else { continue };
            let filters = match sampler.source {
                Source::Sampler(sampler) => sampler.filters() && sampler.compare.is_none(),
                _ => true,
            };
            let (format, span) = match texture.source {
                _ if !filters || texture.filterable => continue,
                Source::Access(access) => {
                    (self.shape_of(access).format, &self.accesses[access].span)
                }
                Source::Image(_) => (Format::Rgba32Float, &self.pass.span),
                _ => continue,
            };
            let variables = &shader.interface.variables;
            let sampled = format!("sampled with `{}`", variables[sampler.variable].name);
            return Err(Diagnostic::error(format!("{format} cannot be filtered"))
                .at(span)
                .label(&variables[texture.variable].place, sampled)
                .hint("sample it with `nearest_clamp`, or read it with textureLoad"));
        }
        Ok(())
    }
}
