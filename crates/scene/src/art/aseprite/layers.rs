//! Flattening an Aseprite file's layers. The loader's own way would show hidden groups and
//! reference layers, and knows nothing of cel opacity, z-indices or tilemaps.

use std::ops::Range;

use aseprite_loader::{
    binary::{
        blend_mode::BlendMode,
        chunk::Chunk,
        chunks::{
            cel::{CelChunk, CelContent},
            layer::{LayerChunk, LayerType},
        },
        color_depth::ColorDepth,
        file::File,
        header::Header,
        image::Image,
        raw_file::RawFile,
    },
    loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection},
};
use image::RgbaImage;

use super::{cels::Cels, chunks};

const DEEPEST_GROUP: u16 = 64;

// Flags of a layer. The loader's constants for these are wrong.
const VISIBLE: u16 = 1;
pub(super) const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

// Flags of a file.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_BLEND_AS_ONE: u32 = 2;

pub(super) struct Sprite<'a> {
    file: &'a RawFile<'a>,
    /// From the bottom up, each group before its children.
    layers: Vec<&'a LayerChunk<'a>>,
    cels: Cels<'a>,
}

enum Part<'a> {
    Cel(&'a CelChunk<'a>),
    Group(Range<usize>),
}

impl<'a> Sprite<'a> {
    pub fn new(file: &'a RawFile<'a>) -> Result<Self, String> {
        let layers = chunks(file).filter_map(|chunk| match chunk {
            Chunk::Layer(layer) => Some(layer),
            _ => None,
        });
        let layers: Vec<_> = layers.collect();
        if layers.iter().any(|layer| layer.child_level > DEEPEST_GROUP) {
            return Err(format!("its groups are nested more than {DEEPEST_GROUP} deep"));
        }
        Ok(Self { file, layers, cels: Cels::new(file)? })
    }

    pub fn frame(&self, index: usize) -> Result<RgbaImage, String> {
        self.flatten(index, 0..self.layers.len()).map_err(|why| format!("in frame {index}, {why}"))
    }

    fn flatten(&self, frame: usize, layers: Range<usize>) -> Result<RgbaImage, String> {
        let header = self.file.header;
        let mut canvas = RgbaImage::new(header.width.into(), header.height.into());
        for (index, part) in self.parts(frame, layers) {
            let layer = self.layers[index];
            let in_layer = |why| format!("layer `{}` {why}", layer.name);
            let (texels, corner, own_opacity) = match part {
                Part::Group(children) => (self.flatten(frame, children)?, (0, 0), u8::MAX),
                Part::Cel(cel) => {
                    let cel = self.linked(cel).map_err(in_layer)?;
                    (self.cels.texels(cel, layer).map_err(in_layer)?, (cel.x, cel.y), cel.opacity)
                }
            };
            let has_opacity = header.flags & LAYERS_HAVE_OPACITY != 0;
            let opacity = u16::from(if has_opacity { layer.opacity } else { u8::MAX });
            let opacity = ((opacity * u16::from(own_opacity) + 127) / 255) as u8;
            blend(header, &mut canvas, &texels, corner, opacity, layer.blend_mode)
                .map_err(in_layer)?;
        }
        Ok(canvas)
    }

    /// What shows of some layers, in the order drawn.
    fn parts(&self, frame: usize, layers: Range<usize>) -> Vec<(usize, Part<'a>)> {
        let (mut parts, mut next) = (Vec::new(), layers.start);
        while next < layers.end {
            let (index, layer) = (next, self.layers[next]);
            let above = self.layers[index + 1..layers.end].iter();
            let inside = above.take_while(|other| other.child_level > layer.child_level).count();
            let children = index + 1..index + 1 + inside;
            let is_group = layer.layer_type == LayerType::Group;
            next += 1;
            if layer.flags.bits() & (VISIBLE | REFERENCE) != VISIBLE {
                next = children.end;
            } else if is_group && self.file.header.flags & GROUPS_BLEND_AS_ONE != 0 {
                next = children.end;
                parts.push((index, Part::Group(children)));
            } else if let Some(cel) = self.cel(frame, index) {
                parts.push((index, Part::Cel(cel)));
            }
        }
        parts.sort_by_key(|(index, part)| match part {
            Part::Cel(cel) => (*index as i64 + i64::from(cel.z_index), cel.z_index),
            Part::Group(_) => (*index as i64, 0),
        });
        parts
    }

    fn cel(&self, frame: usize, layer: usize) -> Option<&'a CelChunk<'a>> {
        self.file.frames.get(frame)?.cels().find(|cel| usize::from(cel.layer_index) == layer)
    }

    fn linked(&self, cel: &'a CelChunk<'a>) -> Result<&'a CelChunk<'a>, String> {
        let CelContent::LinkedCel { frame_position } = cel.content else { return Ok(cel) };
        self.cel(frame_position.into(), cel.layer_index.into())
            .ok_or_else(|| format!("links to frame {frame_position}, where it has no cel"))
    }
}

/// The loader has Aseprite's exact blend functions, but offers them only for drawing a whole
/// file. So this draws a file of one cel over the canvas.
fn blend(
    header: Header,
    canvas: &mut RgbaImage,
    texels: &RgbaImage,
    origin: (i16, i16),
    opacity: u8,
    blend_mode: BlendMode,
) -> Result<(), String> {
    if let BlendMode::Unknown(number) = blend_mode {
        return Err(format!("has the unknown blend mode {number}"));
    }
    let size @ (width, height) = (texels.width() as u16, texels.height() as u16);
    let cel = FrameCel { origin, size, layer_index: 0, image_index: 0 };
    let layer_type = LayerType::Normal;
    let one_cel = AsepriteFile {
        file: File {
            header: Header { color_depth: ColorDepth::Rgba, ..header },
            palette: None,
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        },
        layers: vec![Layer { name: String::new(), opacity, blend_mode, visible: true, layer_type }],
        frames: vec![Frame { duration: 0, origin: (0, 0), cels: vec![cel] }],
        tags: Vec::new(),
        images: vec![Image { width, height, data: texels, compressed: false }],
    };
    let drawn = one_cel.render_frame(0, canvas, &LayerSelection::All);
    drawn.map_err(|why| format!("cannot be drawn: {why}"))
}
