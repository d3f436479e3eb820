//! Just enough of Aseprite's format to write small files.

use super::{Rgba, pictures::zlib};

pub const HIDDEN: u16 = 0;
pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 9;
pub const REFERENCE: u16 = 65;
pub const GROUP: u16 = 1;
pub const TILEMAP: u16 = 2;
pub const X_FLIP: u32 = 1 << 31;
pub const Y_FLIP: u32 = 1 << 30;
pub const DIAGONAL_FLIP: u32 = 1 << 29;
pub const EIGHT_BITS: u16 = 0x0004;
pub const SIX_BITS: u16 = 0x0011;
pub const FLAGS_AT: usize = 14;
pub const TRANSPARENT_INDEX_AT: usize = 28;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [longs(&[content.len() as u32 + 6]), words(&[kind]), content].concat()
}

/// Frame n lasts n + 1 times 50 ms. Layers have opacity, and groups blend as one.
pub fn file([width, height]: [u16; 2], bits: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, width, height, bits, 3]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        let heading = words(&[chunks.len() as u16, 50 * number, 0, 0, 0]);
        bytes.extend(chunk(0xf1fa, &[&heading, &chunks.concat()]));
    }
    bytes
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub blend: u16,
    pub opacity: u16,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, depth: 0, blend: 0, opacity: 255 };

impl Layer {
    pub fn chunk(self) -> Vec<u8> {
        let fields = words(&[self.flags, self.kind, self.depth, 0, 0, self.blend, self.opacity, 0]);
        chunk(0x2004, &[&fields, &string("Paint"), &longs(&[0])])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub x: i16,
    pub opacity: u8,
    pub z_index: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, x: 0, opacity: 255, z_index: 0 }
}

impl Cel {
    fn chunk(self, kind: u16, content: &[&[u8]]) -> Vec<u8> {
        let place = words(&[self.layer, self.x as u16, 0]);
        let kind = words(&[kind, self.z_index as u16]);
        chunk(0x2005, &[&place, &[self.opacity], &kind, &[0; 5], &content.concat()])
    }

    pub fn row<const BYTES: usize>(self, texels: &[[u8; BYTES]]) -> Vec<u8> {
        self.chunk(2, &[&words(&[texels.len() as u16, 1]), &zlib(texels.as_flattened())])
    }

    /// It has a size, but no texels.
    pub fn stating(self, size: [u16; 2]) -> Vec<u8> {
        self.chunk(2, &[&words(&size)])
    }

    pub fn link(self, frame: u16) -> Vec<u8> {
        self.chunk(1, &[&words(&[frame])])
    }

    pub fn tiles(self, row: &[u32]) -> Vec<u8> {
        let masks = longs(&[DIAGONAL_FLIP - 1, X_FLIP, Y_FLIP, DIAGONAL_FLIP]);
        self.chunk(3, &[&words(&[row.len() as u16, 1, 32]), &masks, &[0; 10], &zlib(&longs(row))])
    }
}

/// Of tiles two texels a side.
pub fn tileset(tiles: &[[Rgba; 4]]) -> Vec<u8> {
    let (heading, data) = (longs(&[0, 6, tiles.len() as u32]), zlib(&tiles.concat().concat()));
    let length = longs(&[data.len() as u32]);
    chunk(0x2023, &[&heading, &words(&[2, 2, 1]), &[0; 14], &string(""), &length, &data])
}

pub fn palette(colors: &[Rgba]) -> Vec<u8> {
    palette_part(colors.len() as u32, 0, colors)
}

pub fn palette_part(size: u32, first: u32, colors: &[Rgba]) -> Vec<u8> {
    let entries: Vec<_> = colors.iter().map(|color| [&[0, 0], &color[..]].concat()).collect();
    let last = first + colors.len() as u32 - 1;
    chunk(0x2019, &[&longs(&[size, first, last, 0, 0]), &entries.concat()])
}

pub fn old_palette(kind: u16, first: u8, colors: &[[u8; 3]]) -> Vec<u8> {
    chunk(kind, &[&words(&[1]), &[first, colors.len() as u8], colors.as_flattened()])
}

pub fn tag(name: &str, frames: [u16; 2], direction: u8, repeat: u16) -> Vec<u8> {
    let heading = words(&[1, 0, 0, 0, 0, frames[0], frames[1]]);
    chunk(0x2018, &[&heading, &[direction], &words(&[repeat]), &[0; 10], &string(name)])
}

/// A slice with one key.
pub fn pivot(frame: u32, [x, y]: [u32; 2], within: [u32; 2]) -> Vec<u8> {
    let key = longs(&[frame, x, y, 1, 1, within[0], within[1]]);
    chunk(0x2022, &[&longs(&[1, 2, 0]), &string("feet"), &key])
}
