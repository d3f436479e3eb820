//! Everything that a file declares above its passes.

use std::sync::Arc;

use framewright_model::{ColorSpace, Sampler};
use framewright_source::{Diagnostic, Diagnostics, Folder, Located, ShortOr};

use super::{Expander, scope::Scope, target::shape_of_image};
use crate::{
    expression::Names,
    graph::{Reference, Resource, ResourceKind, Wired},
    syntax::{BufferTable, ImageTable, Name, Restart, SamplerTable, TargetTable},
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
            if let Some(value) = self.diagnostics.ok(scope.floats(value)) {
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

    match &table.anisotropy {
        Some(most) if !(1..=if sampler.is_trilinear() { 16 } else { 1 }).contains(&most.value) => {
            Err(Diagnostic::error("anisotropy runs from 1 to 16, and needs linear filters")
                .at(&most.span))
        }
        _ => Ok(sampler),
    }
}
