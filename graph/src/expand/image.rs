//! A pipeline's images, and the inputs of the top file.

use framewright_model::{ColorSpace, Layers};
use framewright_source::{Diagnostic, Folder};

use super::{Expander, scope::Scope, target::shape_of_image};
use crate::{
    graph::Wired,
    plan::ImageFile,
    syntax::{ImageTable, Name},
};

impl Expander<'_> {
    /// An image, or with no table, an input of the top file.
    pub(super) fn image(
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
}
