//! Everything that a file declares above its passes.

use std::sync::Arc;

use framewright_model::{ColorSpace, Filter, Layers, Sampler};
use framewright_source::{Diagnostic, Diagnostics, Folder, Located, ShortOr};

use super::{
    Expander,
    options::{choice, parse_numbers},
    scope::{Scope, lone_text},
    target::shape_of_image,
};
use crate::{
    expression::Names,
    graph::{Reference, Resource, ResourceKind, Wired},
    plan::{ImageFile, Param, ParamSource},
    syntax::{BufferTable, ImageTable, Name, Numbers, Restart, SamplerTable, TargetTable},
};

impl Expander<'_> {
    pub(super) fn declare(&mut self, scope: &mut Scope<'_>) -> Result<(), Diagnostics> {
        let file = scope.file;
        self.receive(scope)?;
        for (name, image) in &file.images {
            let image = match image {
                ShortOr::Short(file) => self.image(
                    scope,
                    name,
                    Some(&ImageTable {
                        file: file.clone(),
                        color: ColorSpace::Srgb,
                        mips: false,
                        float32: false,
                    }),
                ),
                ShortOr::Table(table) => self.image(scope, name, Some(table)),
            };
            self.name(scope, name, image);
        }
        for name in file.lets.keys() {
            self.diagnostics.ok(scope.value(name, &name.span));
        }
        for (name, target) in &file.targets {
            if !(scope.call.is_whole && scope.call.outputs.contains_key(name)) {
                let kind = target_kind(scope, name, target);
                let target = kind.map(|kind| self.resource(scope, name, kind, &target.restart));
                self.name(scope, name, target);
            }
        }
        for (name, buffer) in &file.buffers {
            let kind = buffer_kind(scope, buffer);
            let buffer = kind.map(|kind| self.resource(scope, name, kind, &buffer.restart));
            self.name(scope, name, buffer);
        }
        self.declare_params(scope);
        self.declare_views(scope);
        for (name, sampler) in &file.samplers {
            if let Some(sampler) = self.diagnostics.ok(sampler_of(sampler)) {
                Arc::make_mut(&mut scope.surroundings).samplers.insert(name.value.clone(), sampler);
            }
        }
        for (name, value) in &file.defaults {
            if let Some(value) = self.diagnostics.ok(floats(scope, value)) {
                self.graph.defaults.entry(name.value.clone()).or_insert(value);
            }
        }
        Ok(())
    }

    /// Gives the file's inputs and outputs what its user wired to them.
    fn receive(&mut self, scope: &mut Scope<'_>) -> Result<(), Diagnostics> {
        let file = scope.file;
        let Some(used_at) = scope.call.span.clone() else {
            for name in &file.inputs {
                let image = self.image(scope, name, None);
                self.name(scope, name, image);
            }
            return Ok(());
        };
        let mut diagnostics = Diagnostics::default();
        let call = &scope.call;
        // Any target of a whole pipeline may be wired, and none has to be.
        let targets: Vec<Name> = file.targets.keys().cloned().collect();
        let outputs = if call.is_whole { &targets } else { &file.outputs };
        for (declared, needed, given, what, key) in [
            (&file.inputs, &file.inputs, &call.inputs, "input", "read"),
            (outputs, &file.outputs, &call.outputs, "output", "write"),
        ] {
            let strays: Vec<&Name> = given.keys().filter(|name| !declared.contains(name)).collect();
            for name in &strays {
                diagnostics.push(
                    Diagnostic::error(format!("the sub-graph has no {what} `{name}`"))
                        .at(&name.span)
                        .suggest(name, declared),
                );
            }
            for name in needed.iter().filter(|name| {
                strays.is_empty() && !given.contains_key(*name) && !call.outputs.contains_key(*name)
            }) {
                let error =
                    Diagnostic::error(format!("the sub-graph's {what} `{name}` is not wired"))
                        .at(&used_at);
                diagnostics.push(
                    error
                        .label(&name.span, "declared here")
                        .hint(format!("add {key} = {{ {name} = \"...\" }}")),
                );
            }
        }
        if diagnostics.has_errors() {
            return Err(diagnostics);
        }
        for (name, wired) in call.inputs.iter().chain(&call.outputs) {
            let shape = match wired {
                Wired::Resource(part) => self.graph.resources[part.resource].shape().map(|whole| {
                    let [width, height, _] = whole.extent(part.mip.unwrap_or(0));
                    let (mips, layers) = (
                        part.mip.map_or(whole.mips, |_| 1),
                        part.layer.map_or(whole.layers, |_| 1),
                    );
                    crate::plan::TextureShape { size: [width, height], mips, layers, ..*whole }
                }),
                Wired::Image(image) => Some(shape_of_image(&self.graph.images[*image])),
                Wired::View(_) => None,
            };
            scope.shapes.borrow_mut().extend(shape.map(|shape| (name.value.clone(), shape)));
            scope.wired.insert(name.value.clone(), Ok(wired.clone()));
        }
        Ok(())
    }

    pub(super) fn name(
        &mut self,
        scope: &mut Scope<'_>,
        name: &Name,
        wired: Result<Wired, Diagnostic>,
    ) {
        self.diagnostics.ok(wired.clone());
        let problem = if name.contains('@') {
            "a name cannot hold `@`, which asks for a version"
        } else if scope.wired.insert(name.value.clone(), wired).is_some() {
            "inputs, outputs, images, targets, buffers and views each need a name of their own"
        } else {
            return;
        };
        self.diagnostics.push(
            Diagnostic::error(format!("`{name}` cannot be declared here"))
                .at(&name.span)
                .hint(problem),
        );
    }

    fn resource(
        &mut self,
        scope: &Scope<'_>,
        name: &Name,
        kind: ResourceKind,
        restart: &[Located<Restart>],
    ) -> Wired {
        let (resources, span) = (&mut self.graph.resources, name.span.clone());
        resources.push(Resource {
            name: scope.qualified(name),
            span,
            kind,
            restart: restart.to_vec(),
        });
        Wired::Resource(Reference::whole(resources.len() - 1, &name.span))
    }

    /// An image, or with no table, an input of the top file.
    fn image(
        &mut self,
        scope: &Scope<'_>,
        name: &Name,
        table: Option<&ImageTable>,
    ) -> Result<Wired, Diagnostic> {
        let (context, full_name) = (self.context, scope.qualified(name));
        let (color, mips, float32) =
            table.map_or((ColorSpace::Srgb, false, false), |it| (it.color, it.mips, it.float32));
        let image = ImageFile {
            name: full_name.clone(),
            path: None,
            color,
            mips,
            float32,
            size: [0; 2],
            layers: Layers::FLAT,
        };
        let mut add = |path, size, layers| {
            let image = ImageFile { path, size, layers, ..image.clone() };
            scope.shapes.borrow_mut().insert(name.value.clone(), shape_of_image(&image));
            self.graph.images.push(image);
            Ok(Wired::Image(self.graph.images.len() - 1))
        };
        if let Some((_, size)) = context.host_images.iter().find(|(given, _)| *given == full_name) {
            return add(None, *size, Layers::FLAT);
        }
        let path = match (context.images.iter().rfind(|(given, _)| *given == full_name), table) {
            (Some((_, file)), _) => context.files.resolve(file, None, Folder::Pipelines)?,
            (None, Some(table)) => {
                context.files.resolve_at(&table.file, &table.file.span, Folder::Pipelines)?
            }
            (None, None) => {
                let error = Diagnostic::error(format!("nothing is given for the input `{name}`"))
                    .at(&name.span);
                return Err(error.hint(format!(
                    "name this file in a pass's `use`, or give a picture with --image {name}=FILE"
                )));
            }
        };
        let (size, layers) =
            (context.measure_image)(&path, &image).map_err(|error| error.at(&name.span))?;
        let (longest, most_layers) = match layers.is_3d() {
            true => (context.device.max_texture_size_3d, context.device.max_texture_size_3d),
            false => (context.device.max_texture_size, context.device.max_layers),
        };
        if layers.count > most_layers {
            let message = format!(
                "the image `{name}` is {layers}, and this device allows {most_layers} layers"
            );
            return Err(Diagnostic::error(message).at(&name.span));
        }
        if size[0].max(size[1]) > longest {
            let message = format!(
                "the image `{name}` is {}x{}, and no side may be over {longest}",
                size[0], size[1]
            );
            return Err(Diagnostic::error(message).at(&name.span));
        }
        add(Some(path), size, layers)
    }

    pub(super) fn report_unused_images(&mut self) {
        let known: Vec<&str> = self.graph.images.iter().map(|image| image.name.as_str()).collect();
        let files = self.context.images.iter().map(|(name, _)| name.as_str());
        let given = files.chain(self.context.host_images.iter().map(|(name, _)| *name));
        for name in given.filter(|name| !known.contains(name)) {
            self.diagnostics.push(
                Diagnostic::error(format!("the pipeline has no image or input `{name}`"))
                    .suggest(name, &known),
            );
        }
    }

    fn declare_params(&mut self, scope: &mut Scope<'_>) {
        for (name, declaration) in &scope.file.params {
            let (default, range, choices) = match declaration {
                ShortOr::Short(default) => (default, None, &[][..]),
                ShortOr::Table(table) => (&table.default, table.range, &table.choices[..]),
            };
            let source = self.param(scope, name, default, range, choices);
            let source = self.diagnostics.ok(source).unwrap_or(ParamSource::Fixed(vec![0.0]));
            Arc::make_mut(&mut scope.surroundings)
                .params
                .insert(name.value.clone(), Located::new(source, default.span.clone()));
        }
    }

    fn param(
        &mut self,
        scope: &Scope<'_>,
        name: &Name,
        default: &Numbers,
        range: Option<[f32; 2]>,
        choices: &[String],
    ) -> Result<ParamSource, Diagnostic> {
        let full_name = scope.qualified(name);
        let default = match lone_text(default).filter(|_| !choices.is_empty()) {
            Some(text) => choice(&full_name, text, choices).map_err(|it| it.at(&default.span))?,
            None => floats(scope, default)?,
        };
        let value = match (
            self.settings.take(&full_name),
            scope.call.params.get(name).map(|set| &set.value),
        ) {
            (Some(text), _) if !choices.is_empty() => choice(&full_name, text, choices)?,
            (Some(text), _) => parse_numbers(text, default.len()).ok_or_else(|| {
                let wanted = if default.len() == 1 {
                    "a number".to_owned()
                } else {
                    format!("{} numbers, with commas between", default.len())
                };
                Diagnostic::error(format!("the param `{full_name}` cannot be `{text}`"))
                    .label(&name.span, "declared here")
                    .hint(format!("it takes {wanted}"))
            })?,
            (None, Some(ParamSource::Live(outer))) => return Ok(ParamSource::Live(*outer)),
            (None, Some(ParamSource::Fixed(value))) => value.clone(),
            (None, None) => default,
        };
        Ok(ParamSource::Live(self.graph.params.insert_full(full_name, Param { value, range }).0))
    }
}

fn floats(scope: &Scope<'_>, numbers: &Numbers) -> Result<Vec<f32>, Diagnostic> {
    Ok(scope.numbers(numbers)?.into_iter().map(|number| number as f32).collect())
}

fn target_kind(
    scope: &Scope<'_>,
    name: &Name,
    target: &TargetTable,
) -> Result<ResourceKind, Diagnostic> {
    let shape = scope.shape(name, &name.span)?;
    let Some(written) = &target.clear else {
        return Ok(ResourceKind::Target { shape, clear: None });
    };
    let clear = match (&scope.numbers(written)?[..], shape.format.is_depth()) {
        (&[depth], true) if (0.0..=1.0).contains(&depth) => [depth, 0.0, 0.0, 0.0],
        (&[depth, stencil], true) if (0.0..=1.0).contains(&depth) => [depth, stencil, 0.0, 0.0],
        (_, true) => {
            return Err(Diagnostic::error(
                "a depth target clears to a depth from 0 to 1, or to [depth, stencil]",
            )
            .at(&written.span));
        }
        (&[all], _) => [all; 4],
        (&[red, green], _) => [red, green, 0.0, 1.0],
        (&[red, green, blue], _) => [red, green, blue, 1.0],
        (&[red, green, blue, alpha], _) => [red, green, blue, alpha],
        _ => {
            return Err(
                Diagnostic::error("a target clears to at most four numbers").at(&written.span)
            );
        }
    };
    Ok(ResourceKind::Target { shape, clear: Some(clear) })
}

fn buffer_kind(scope: &Scope<'_>, buffer: &BufferTable) -> Result<ResourceKind, Diagnostic> {
    let files = scope.context.files;
    let read = |name: &Name| {
        let path = files.resolve_at(name, &name.span, Folder::Pipelines)?;
        let bytes = files.bytes(&path).map_err(|error| error.at(&name.span))?;
        Ok::<_, Diagnostic>(Located::new(bytes, name.span.clone()))
    };
    Ok(ResourceKind::Buffer {
        count: buffer.count.as_ref().map(|count| scope.count(count, 1)).transpose()?,
        file: buffer.file.as_ref().map(read).transpose()?,
    })
}

fn sampler_of(table: &SamplerTable) -> Result<Sampler, Diagnostic> {
    let sampler = Sampler {
        minify: table.min_filter.unwrap_or(table.filter),
        between_mips: table.mip_filter.unwrap_or(table.filter),
        compare: table.compare,
        anisotropy: table.anisotropy.as_deref().copied().unwrap_or(1),
        ..Sampler::new(table.filter, table.wrap)
    };
    let is_linear = [sampler.magnify, sampler.minify, sampler.between_mips] == [Filter::Linear; 3];
    match &table.anisotropy {
        Some(most) if !(1..=if is_linear { 16 } else { 1 }).contains(&most.value) => {
            Err(Diagnostic::error("anisotropy runs from 1 to 16, and needs linear filters")
                .at(&most.span))
        }
        _ => Ok(sampler),
    }
}
