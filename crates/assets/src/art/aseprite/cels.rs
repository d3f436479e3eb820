//! The texels of an Aseprite cel, in any colour mode, painted or tiled.

use std::{collections::HashMap, io::Read};

use flate2::bufread::ZlibDecoder;
use image::RgbaImage;

use super::{
    chunks::{Cel, Content, Layer, LayerKind, Packed, TileMasks},
    file::{ColorMode, File},
    palette::Palette,
};

const MOST_TEXELS: u64 = 1 << 26;
const BYTES_A_CELL: usize = 4;

pub(super) struct Cels<'a> {
    file: &'a File<'a>,
    /// The unpacked strips of the tilesets. Their colours depend on the frame.
    strips: HashMap<u32, Vec<u8>>,
}

/// Texels, and where they go. All of them lie on the canvas.
pub(super) struct Patch {
    pub corner: [u32; 2],
    pub texels: RgbaImage,
}

impl<'a> Cels<'a> {
    pub fn new(file: &'a File<'a>) -> Result<Self, String> {
        if file.tilesets.values().map(|tileset| area(tileset.strip.size)).sum::<u64>() > MOST_TEXELS
        {
            return Err(format!("its tilesets have more than {MOST_TEXELS} pixels"));
        }
        let strips = file.tilesets.iter().map(|(&id, tileset)| {
            let strip = unpack(tileset.strip, bytes_a_texel(file.mode));
            Ok((id, strip.map_err(|why| format!("a tileset {why}"))?))
        });
        Ok(Self { file, strips: strips.collect::<Result<_, String>>()? })
    }

    /// An error goes on from the layer's name.
    pub fn patch(&self, cel: &Cel, layer: &Layer, palette: &Palette) -> Result<Patch, String> {
        let mode = self.file.mode;
        match (cel.content, layer.kind) {
            (Content::Texels(packed), _) => {
                let bytes = unpack(packed, bytes_a_texel(mode))?;
                let texel = |[x, y]: [u32; 2]| (y * packed.size[0] + x) as usize;
                Ok(self.clipped(cel, packed.size, |at| color(&bytes, texel(at), mode, palette)))
            }
            (Content::Tiles(packed, masks), LayerKind::Tilemap { tileset }) => {
                let strip = self.strips.get(&tileset).ok_or("has its tileset in another file")?;
                let tile @ [width, height] = self.file.tilesets[&tileset].tile_size;
                let ([columns, rows], cells) = (packed.size, unpack(packed, BYTES_A_CELL)?);
                let (cells, _) = cells.as_chunks::<BYTES_A_CELL>();
                Ok(self.clipped(cel, [columns * width, rows * height], |[x, y]| {
                    let cell =
                        u32::from_le_bytes(cells[(y / height * columns + x / width) as usize]);
                    color(
                        strip,
                        in_strip(cell, masks, tile, [x % width, y % height])?,
                        mode,
                        palette,
                    )
                }))
            }
            _ => Err("has a kind of cel that is not supported".to_owned()),
        }
    }

    fn clipped(
        &self,
        cel: &Cel,
        size: [u32; 2],
        color_at: impl Fn([u32; 2]) -> Option<[u8; 4]>,
    ) -> Patch {
        let [(left, width, hidden_x), (top, height, hidden_y)] = [0, 1].map(|axis| {
            let (start, side) = (i64::from(cel.corner[axis]), i64::from(self.file.size[axis]));
            let [first, end] = [start, start + i64::from(size[axis])].map(|at| at.clamp(0, side));
            (first as u32, (end - first) as u32, (-start).max(0) as u32)
        });
        let texel = |x, y| color_at([x + hidden_x, y + hidden_y]).unwrap_or_default().into();
        Patch { corner: [left, top], texels: RgbaImage::from_fn(width, height, texel) }
    }
}

/// Which texel of a tileset's strip a cell shows at a point of its own.
fn in_strip(cell: u32, masks: TileMasks, tile: [u32; 2], at: [u32; 2]) -> Option<usize> {
    let flip = |axis: usize| match cell & masks.flips[axis] {
        0 => at[axis],
        _ => tile[axis] - 1 - at[axis],
    };
    let (x, y) =
        if cell & masks.diagonal_flip == 0 { (flip(0), flip(1)) } else { (flip(1), flip(0)) };
    let index = u64::from(cell & masks.id) * area(tile) + u64::from(y * tile[0] + x);
    usize::try_from(index).ok().filter(|_| x < tile[0] && y < tile[1])
}

/// `None` where there is no such texel, or it has the transparent index.
fn color(bytes: &[u8], texel: usize, mode: ColorMode, palette: &Palette) -> Option<[u8; 4]> {
    match mode {
        ColorMode::Rgba => bytes.as_chunks().0.get(texel).copied(),
        ColorMode::Grey => {
            bytes.as_chunks().0.get(texel).map(|&[value, alpha]| [value, value, value, alpha])
        }
        ColorMode::Indexed { transparent } => bytes
            .get(texel)
            .filter(|&&index| index != transparent)
            .map(|&index| palette.color(index)),
    }
}

fn bytes_a_texel(mode: ColorMode) -> usize {
    match mode {
        ColorMode::Rgba => 4,
        ColorMode::Grey => 2,
        ColorMode::Indexed { .. } => 1,
    }
}

pub(super) fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn unpack(mut packed: Packed, bytes_each: usize) -> Result<Vec<u8>, String> {
    if area(packed.size) > MOST_TEXELS {
        let [width, height] = packed.size;
        return Err(format!("is too large, at {width}x{height}"));
    }
    let mut bytes = vec![0; area(packed.size) as usize * bytes_each];
    let read = match packed.is_compressed {
        true => ZlibDecoder::new(packed.data).read_exact(&mut bytes),
        false => packed.data.read_exact(&mut bytes),
    };
    read.map(|()| bytes).map_err(|_| "is damaged".to_owned())
}
