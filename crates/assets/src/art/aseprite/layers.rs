//! Flattening an Aseprite file's layers, as its editor does.

use std::ops::Range;

use image::RgbaImage;

use super::{
    blend::{BlendMode, fade},
    cels::{Cels, Patch, area},
    chunks::{Cel, Content, LayerKind},
    file::{ColorMode, File, Frame},
};

/// Cels and groups, over all frames. Links let a small file ask for any number.
const MOST_TEXELS_TO_BLEND: u64 = 1 << 31;
/// Looking at a layer takes about as long as blending this many texels.
const COST_OF_A_LAYER: u64 = 64;

pub(super) struct Sprite<'a> {
    file: &'a File<'a>,
    cels: Cels<'a>,
}

enum Part<'a> {
    Cel(&'a Cel<'a>),
    Group(Range<usize>),
}

impl<'a> Sprite<'a> {
    /// `wanted` are the frames that will be drawn.
    pub fn new(file: &'a File<'a>, wanted: &[Frame]) -> Result<Self, String> {
        if cost(file, wanted) > MOST_TEXELS_TO_BLEND {
            return Err(format!("its layers have more than {MOST_TEXELS_TO_BLEND} pixels in all"));
        }
        Ok(Self { file, cels: Cels::new(file)? })
    }

    pub fn frame(&self, index: usize) -> Result<RgbaImage, String> {
        let (file, frame) = (self.file, &self.file.frames[index]);
        let has_background = file.layers.iter().any(|layer| layer.is_background && layer.is_shown);
        let ground = match file.mode {
            // On a background, even the transparent index shows its colour.
            ColorMode::Indexed { transparent } if has_background => {
                frame.palette.color(transparent)
            }
            _ => [0; 4],
        };
        let mut canvas = RgbaImage::from_pixel(file.size[0], file.size[1], ground.into());
        let drawn = self.draw(&mut canvas, frame, 0..file.layers.len());
        drawn.map(|()| canvas).map_err(|why| format!("in frame {index}, {why}"))
    }

    fn draw(
        &self,
        canvas: &mut RgbaImage,
        frame: &Frame,
        layers: Range<usize>,
    ) -> Result<(), String> {
        for (index, part) in self.parts(frame, layers) {
            let layer = &self.file.layers[index];
            let in_layer = |why| format!("layer `{}` {why}", layer.name);
            let mode = BlendMode::numbered(layer.blend_mode).ok_or_else(|| {
                in_layer(format!("has the unknown blend mode {}", layer.blend_mode))
            })?;
            let mode = if self.file.mode == ColorMode::Grey { mode.for_grey() } else { mode };
            let (patch, opacity) = match part {
                Part::Group(children) => {
                    let mut texels = RgbaImage::new(canvas.width(), canvas.height());
                    self.draw(&mut texels, frame, children)?;
                    (Patch { corner: [0; 2], texels }, layer.opacity)
                }
                Part::Cel(cel) => {
                    let patch = self.cels.patch(cel, layer, &frame.palette).map_err(in_layer)?;
                    (patch, fade(cel.opacity, layer.opacity))
                }
            };
            let [left, top] = patch.corner;
            for (x, y, front) in patch.texels.enumerate_pixels().filter(|(.., it)| it.0 != [0; 4]) {
                let back = canvas.get_pixel_mut(left + x, top + y);
                back.0 = mode.blend(back.0, front.0, opacity);
            }
        }
        Ok(())
    }

    /// What shows of some layers, in the order drawn.
    fn parts<'f>(&self, frame: &'f Frame, layers: Range<usize>) -> Vec<(usize, Part<'f>)> {
        let (mut parts, mut next) = (Vec::new(), layers.start);
        // A z-index counts these steps, which pass over the inside of a hidden group.
        for step in 0_i64.. {
            let Some((layer, above)) = self.file.layers[next..layers.end].split_first() else {
                break;
            };
            let (index, is_group) = (next, layer.kind == LayerKind::Group);
            let inside = above.iter().take_while(|other| other.depth > layer.depth).count();
            let children = index + 1..index + 1 + inside;
            next += 1;
            let (part, z_index) = match frame.cels.get(&index) {
                _ if !layer.is_shown => {
                    next = children.end;
                    continue;
                }
                _ if is_group && self.file.groups_blend_as_one => {
                    next = children.end;
                    (Part::Group(children), 0)
                }
                Some(cel) => (Part::Cel(cel), i64::from(cel.z_index)),
                None => continue,
            };
            parts.push(((!layer.is_background, step + z_index, z_index), index, part));
        }
        parts.sort_by_key(|(order, ..)| *order);
        parts.into_iter().map(|(_, index, part)| (index, part)).collect()
    }
}

/// How many texels are unpacked and blended, at most.
fn cost(file: &File, frames: &[Frame]) -> u64 {
    let canvas = area(file.size);
    let of_layers = file.layers.iter().map(|layer| match layer.kind {
        LayerKind::Group if file.groups_blend_as_one && layer.is_shown => COST_OF_A_LAYER + canvas,
        _ => COST_OF_A_LAYER,
    });
    let of_cels =
        frames.iter().flat_map(|frame| frame.cels.values()).map(|cel| match cel.content {
            Content::Texels(texels) => area(texels.size),
            Content::Tiles(cells, _) => area(cells.size) + canvas,
            Content::Unknown => 0,
        });
    of_layers.sum::<u64>().saturating_mul(frames.len() as u64).saturating_add(of_cels.sum())
}
