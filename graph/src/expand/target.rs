//! The shapes of targets.

use framewright_model::{Feature, Format};
use framewright_source::{Diagnostic, Span};

use super::scope::{Scope, lone_text};
use crate::{
    expression::Value,
    plan::{ImageFile, TextureShape},
    syntax::{Expr, Name, Size, TargetKind, TargetTable},
};

/// The shape that expressions see for an image or the display.
pub fn flat(size: [u32; 2]) -> TextureShape {
    TextureShape { format: Format::Rgba8Unorm, size, depth: None, layers: 1, mips: 1, samples: 1 }
}

pub fn shape_of_image(image: &ImageFile) -> TextureShape {
    match image.layers.is_3d() {
        true => TextureShape { depth: Some(image.layers.count), ..flat(image.size) },
        false => TextureShape { layers: image.layers.count, ..flat(image.size) },
    }
}

impl Scope<'_> {
    /// The shape of a target, an image, an input or the display.
    pub fn shape(&self, name: &str, span: &Span) -> Result<TextureShape, Diagnostic> {
        if let Some(shape) = self.shapes.borrow().get(name) {
            return Ok(*shape);
        }
        let Some((name, target)) = self.file.targets.get_key_value(name) else {
            if name == "display" {
                return Ok(flat(self.call.setting.display));
            }
            self.wired.get(name).cloned().transpose()?;
            let shapes = self.shapes.borrow();
            let mut known: Vec<&str> = self
                .file
                .targets
                .keys()
                .map(|name| name.as_str())
                .chain(shapes.keys().map(String::as_str))
                .collect();
            known.push("display");
            known.sort_unstable();
            known.dedup();
            return Err(Diagnostic::error(format!("there is no target or image `{name}`"))
                .at(span)
                .suggest(name, known));
        };
        let shape = self.define(name, || self.target_shape(name, target))?;
        self.shapes.borrow_mut().insert(name.value.clone(), shape);
        Ok(shape)
    }

    /// A width and height, and perhaps a depth.
    pub fn size(&self, size: &Size) -> Result<([u32; 2], Option<u32>), Diagnostic> {
        if let Some(name) = lone_text(size) {
            return self.shape(name, &size.span).map(|shape| (shape.size, shape.depth));
        }
        match &size[..] {
            [width, height, depth @ ..] if depth.len() <= 1 => {
                let depth = depth.first().map(|depth| self.count(depth, 1)).transpose()?;
                Ok(([self.count(width, 1)?, self.count(height, 1)?], depth))
            }
            _ => Err(Diagnostic::error(
                "a size is a target's name, [width, height] or [width, height, depth]",
            )
            .at(&size.span)),
        }
    }

    pub fn scaled_size(
        &self,
        size: &Option<Size>,
        scale: &Option<Expr>,
        default: [u32; 2],
    ) -> Result<([u32; 2], Option<u32>), Diagnostic> {
        let (size, depth) = size.as_ref().map_or(Ok((default, None)), |size| self.size(size))?;
        let factor = self.number_or(scale, 1.0)?;
        if let Some(expr) = scale.as_ref().filter(|_| factor <= 0.0) {
            let message = format!("a scale must be above 0, and this comes to {factor}");
            return Err(Diagnostic::error(message).at(&expr.span));
        }
        // The nudge keeps 1920 * (1 / 3) from rounding down to 639.
        Ok((size.map(|side| ((f64::from(side) * factor + 1e-6) as u32).max(1)), depth))
    }

    /// A format's name, or an `if` that picks one.
    fn format(&self, written: &Name) -> Result<Format, Diagnostic> {
        let name = match written.contains('(') {
            true => {
                let (written, span) = (Value::Text(written.value.clone()), written.span.clone());
                self.evaluate(&Expr { written, span })?.to_string()
            }
            false => written.value.clone(),
        };
        Format::from_name(&name).ok_or_else(|| {
            let error = Diagnostic::error(format!("unknown format `{name}`")).at(&written.span);
            error.suggest(&name, Format::ALL.iter().map(Format::to_string))
        })
    }

    fn target_shape(&self, name: &Name, target: &TargetTable) -> Result<TextureShape, Diagnostic> {
        let format = self.format(&target.format)?;
        let (size, mut depth) =
            self.scaled_size(&target.size, &target.scale, self.call.setting.display)?;
        let kind = target.kind.as_deref().copied();
        if kind.is_some_and(|kind| kind != TargetKind::Volume)
            && target.size.as_ref().is_some_and(|size| lone_text(size).is_some())
        {
            depth = None;
        }
        let mut layers =
            self.count_or(&target.layers, 1, if kind == Some(TargetKind::Cube) { 6 } else { 1 })?;
        if kind == Some(TargetKind::Volume) && depth.is_none() {
            depth = Some(std::mem::replace(&mut layers, 1));
        }
        let most_mips = size[0].max(size[1]).max(depth.unwrap_or(1)).ilog2() + 1;
        let mips = match &target.mips {
            Some(mips) if mips.written == Value::Text("all".to_owned()) => most_mips,
            mips => self.count_or(mips, 1, 1)?,
        };
        if let Some(expr) = target.mips.as_ref().filter(|_| mips > most_mips) {
            let message = format!(
                "`{name}` is {}x{}, which has room for {most_mips} mips, not {mips}",
                size[0], size[1]
            );
            let hint =
                "say \"all\", or cap it, as in \"min(6, floor(log2(max(hdr.width, hdr.height))))\"";
            return Err(Diagnostic::error(message).at(&expr.span).hint(hint));
        }
        let shape = TextureShape {
            format,
            size,
            depth,
            layers,
            mips,
            samples: self.count_or(&target.samples, 1, 1)?,
        };
        match self.impossibility(&shape, kind) {
            Some(why) => {
                Err(Diagnostic::error(format!("the target `{name}` cannot be made: {why}"))
                    .at(&name.span))
            }
            None => Ok(shape),
        }
    }

    fn impossibility(&self, shape: &TextureShape, kind: Option<TargetKind>) -> Option<String> {
        let device = self.context.device;
        let TextureShape { format, size: [width, height], depth, layers, mips, samples } = *shape;
        let longest =
            if depth.is_some() { device.max_texture_size_3d } else { device.max_texture_size };
        let info = format.info();
        let can_multisample =
            format.is_depth() || format == Format::R32Float || info.bytes / info.channels < 4;
        Some(if width.max(height).max(depth.unwrap_or(1)) > longest {
            format!(
                "it is {width}x{height}{}, and no side may be over {longest}",
                depth.map(|depth| format!("x{depth}")).unwrap_or_default()
            )
        } else if layers > device.max_layers {
            format!("it has {layers} layers, and the limit is {}", device.max_layers)
        } else if depth.is_some()
            && (layers > 1
                || format.is_depth()
                || kind.is_some_and(|kind| kind != TargetKind::Volume))
        {
            "a size of three numbers is a 3D target, which has no layers and no depth format"
                .to_owned()
        } else if kind == Some(TargetKind::Flat) && layers > 1 {
            "a 2D target has one layer".to_owned()
        } else if kind == Some(TargetKind::Cube) && (width != height || layers % 6 != 0) {
            format!("a cube has square faces in sixes, not {layers} of {width}x{height}")
        } else if !matches!(samples, 1 | 4) {
            format!("it may have 1 or 4 samples, not {samples}")
        } else if samples > 1 && (mips > 1 || layers > 1 || depth.is_some()) {
            "a multisampled target is 2D, with one mip and one layer".to_owned()
        } else if samples > 1 && !can_multisample {
            format!("{format} cannot be multisampled")
        } else if format == Format::Rg11b10Ufloat
            && !self.features.has(Feature::Rg11b10ufloatRenderable)
        {
            format!(
                "rendering to {format} needs the device feature `{}`; rgba16float works everywhere",
                Feature::Rg11b10ufloatRenderable
            )
        } else {
            return None;
        })
    }
}
