//! The texels of an Aseprite cel, in any colour mode, painted or tiled.

use std::collections::HashMap;

use aseprite_loader::{
    binary::{
        chunk::Chunk,
        chunks::{
            cel::{CelChunk, CelContent},
            layer::LayerChunk,
            tileset::TilesetChunk,
        },
        color_depth::ColorDepth,
        palette::{Palette, create_palette},
        raw_file::RawFile,
    },
    loader::decompress,
};
use image::RgbaImage;

use super::{chunks, layers::BACKGROUND};

const MOST_TEXELS: u64 = 1 << 26;
const DAMAGED: &str = "is damaged";

pub(super) struct Cels<'a> {
    mode: Mode,
    tilesets: HashMap<u32, &'a TilesetChunk<'a>>,
}

enum Mode {
    Rgba,
    Grey,
    Indexed(Box<Palette>),
}

impl<'a> Cels<'a> {
    pub fn new(file: &'a RawFile<'a>) -> Result<Self, String> {
        let mode = match file.header.color_depth {
            ColorDepth::Rgba => Mode::Rgba,
            ColorDepth::Grayscale => Mode::Grey,
            ColorDepth::Indexed => create_palette(&file.header, &file.frames)
                .map(|palette| Mode::Indexed(Box::new(palette)))
                .map_err(|why| why.to_string().to_lowercase())?,
            ColorDepth::Unknown(bits) => return Err(format!("it has {bits} bits a pixel")),
        };
        let tilesets = chunks(file).filter_map(|chunk| match chunk {
            Chunk::Tileset(tileset) => Some((tileset.id, tileset)),
            _ => None,
        });
        Ok(Self { mode, tilesets: tilesets.collect() })
    }

    /// An error goes on from the layer's name. No side of the result is over `u16::MAX`.
    pub fn texels(&self, cel: &CelChunk, layer: &LayerChunk) -> Result<RgbaImage, String> {
        match cel.content {
            CelContent::Image(ref image) => {
                let size = [image.width, image.height].map(u32::from);
                self.decode(image.data, image.compressed, size, layer)
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                // The loader reads these two in the wrong order.
                bitmask_y_flip: x_flip,
                bitmask_x_flip: y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let size = [width, height].map(u32::from);
                let masks = [bitmask_tile_id, x_flip, y_flip, bitmask_diagonal_flip];
                self.tiled(&unpack(data, true, size, 4)?, size, masks, layer)
            }
            _ => Err("has a kind of cel that is not supported".to_owned()),
        }
    }

    fn decode(
        &self,
        data: &[u8],
        compressed: bool,
        size @ [width, height]: [u32; 2],
        layer: &LayerChunk,
    ) -> Result<RgbaImage, String> {
        let bytes = match &self.mode {
            Mode::Rgba => unpack(data, compressed, size, 4)?,
            Mode::Grey => {
                let pairs = unpack(data, compressed, size, 2)?;
                pairs.chunks(2).flat_map(|pair| [pair[0], pair[0], pair[0], pair[1]]).collect()
            }
            Mode::Indexed(palette) => {
                // On a background, even the transparent index shows its colour.
                let least_alpha = if layer.flags.bits() & BACKGROUND == 0 { 0 } else { u8::MAX };
                let indices = unpack(data, compressed, size, 1)?;
                let colors = indices.into_iter().map(|index| palette.colors[usize::from(index)]);
                colors
                    .flat_map(|it| [it.red, it.green, it.blue, it.alpha.max(least_alpha)])
                    .collect()
            }
        };
        RgbaImage::from_raw(width, height, bytes).ok_or_else(|| DAMAGED.to_owned())
    }

    fn tiled(
        &self,
        cells: &[u8],
        [columns, rows]: [u32; 2],
        [id, x_flip, y_flip, diagonal_flip]: [u32; 4],
        layer: &LayerChunk,
    ) -> Result<RgbaImage, String> {
        let tileset = layer.tileset_index.and_then(|id| self.tilesets.get(&id));
        let (tileset, tiles) = tileset
            .and_then(|tileset| Some((tileset, tileset.tiles.as_ref()?)))
            .ok_or("has its tileset in another file")?;
        let [width, height] = [tileset.width, tileset.height].map(u32::from);
        let strip_size = [width, height.saturating_mul(tileset.number_of_tiles)];
        let strip = self.decode(tiles.data, true, strip_size, layer)?;
        let size = [columns * width, rows * height];
        texel_count(size)?;
        if size.iter().any(|&side| side > u16::MAX.into()) {
            return Err("is too large".to_owned());
        }
        let (cells, _) = cells.as_chunks::<4>();
        Ok(RgbaImage::from_fn(size[0], size[1], |x, y| {
            let cell = u32::from_le_bytes(cells[(y / height * columns + x / width) as usize]);
            let flipped = |at: u32, side: u32, mask: u32| match cell & mask {
                0 => at % side,
                _ => side - 1 - at % side,
            };
            let (x, y) = (flipped(x, width, x_flip), flipped(y, height, y_flip));
            let (x, y) = if cell & diagonal_flip == 0 { (x, y) } else { (y, x) };
            let y = (cell & id).saturating_mul(height).saturating_add(y);
            strip.get_pixel_checked(x, y).copied().unwrap_or([0; 4].into())
        }))
    }
}

fn texel_count([width, height]: [u32; 2]) -> Result<usize, String> {
    match u64::from(width) * u64::from(height) {
        count if count > MOST_TEXELS => Err(format!("is too large, at {width}x{height}")),
        count => Ok(count as usize),
    }
}

fn unpack(
    data: &[u8],
    compressed: bool,
    size: [u32; 2],
    bytes_each: usize,
) -> Result<Vec<u8>, String> {
    let length = texel_count(size)? * bytes_each;
    if !compressed {
        return Ok(data.get(..length).ok_or(DAMAGED)?.to_vec());
    }
    let mut bytes = vec![0; length];
    decompress(data, &mut bytes).map_err(|_| DAMAGED)?;
    Ok(bytes)
}
