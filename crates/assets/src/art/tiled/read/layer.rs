//! A map's layers and groups.

use std::rc::Rc;

use framewright_source::{Diagnostic, Span, linear_from_srgb};
use glam::{Vec2, Vec4};

use super::{Chunk, Element, ImageSource, Object, Properties, Reader, Tilesets, properties};

pub(in crate::art::tiled) struct Layer {
    pub name: String,
    pub class: String,
    pub offset: Vec2,
    /// Linear, with its opacity multiplied in.
    pub tint: Vec4,
    pub parallax: Vec2,
    pub visible: bool,
    pub has_blend_mode: bool,
    pub kind: LayerKind,
    pub properties: Properties,
    pub span: Span,
}

pub(in crate::art::tiled) enum LayerKind {
    Tiles(Vec<Chunk>),
    Objects { objects: Vec<Object>, is_top_down: bool },
    Image { image: Option<ImageSource>, repeats: [bool; 2] },
    Group(Vec<Layer>),
}

impl Reader<'_> {
    /// The layers in a map or a group, from the back to the front.
    pub(super) fn layers(
        &mut self,
        holder: &Element,
        tilesets: &Rc<Tilesets>,
    ) -> Result<Vec<Layer>, Diagnostic> {
        let mut layers = Vec::new();
        for layer in &holder.children {
            let kind = match layer.name {
                "layer" => LayerKind::Tiles(self.chunks(layer)?),
                "objectgroup" => LayerKind::Objects {
                    objects: self.objects(layer, Some(tilesets))?,
                    is_top_down: layer.get("draworder") != Some("index"),
                },
                "imagelayer" => LayerKind::Image {
                    image: ImageSource::of(layer)?,
                    repeats: ["repeatx", "repeaty"].map(|name| layer.flag(name) == Some(true)),
                },
                "group" => LayerKind::Group(self.layers(layer, tilesets)?),
                _ => continue,
            };
            layers.push(Layer::read(layer, kind)?);
        }
        Ok(layers)
    }
}

impl Layer {
    fn read(layer: &Element, kind: LayerKind) -> Result<Self, Diagnostic> {
        // Before layers had offsets, an image layer had a position.
        let is_old_image = layer.name == "imagelayer" && layer.get("offsetx").is_none();
        let offset = layer.pair(["offsetx", "offsety"], 0.0)?;
        let position = if is_old_image { layer.pair(["x", "y"], 0.0)? } else { Vec2::ZERO };
        let tint = layer.color("tintcolor").map_or(Vec4::ONE, |tint| linear_from_srgb(tint).into());
        let opacity = layer.number("opacity")?.map_or(1.0, |opacity| opacity.clamp(0.0, 1.0));
        Ok(Self {
            name: layer.get("name").unwrap_or_default().to_owned(),
            class: layer.get("class").unwrap_or_default().to_owned(),
            offset: offset + position,
            tint: tint.with_w(tint.w * opacity),
            parallax: layer.pair(["parallaxx", "parallaxy"], 1.0)?,
            visible: layer.flag("visible").unwrap_or(true),
            has_blend_mode: layer.get("mode").is_some_and(|mode| mode != "normal"),
            kind,
            properties: properties(layer),
            span: layer.span(),
        })
    }
}
