//! The chunks that describe layers, cels, tilesets, tags and slices.

use std::borrow::Cow;

use super::{bytes::Bytes, file::File};
use crate::art::{Direction, Tag, sheet::PivotKey};

const DEEPEST_GROUP: u16 = 64;

// Flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

// Flags of a tileset.
const LINKS_TO_A_FILE: u32 = 1;
const HAS_TILES: u32 = 2;

// Flags of a slice.
const HAS_CENTER: u32 = 1;
const HAS_PIVOT: u32 = 2;

pub(super) struct Layer<'a> {
    pub name: Cow<'a, str>,
    pub kind: LayerKind,
    /// How many groups are around it.
    pub depth: u16,
    pub is_shown: bool,
    pub is_background: bool,
    pub blend_mode: u16,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

impl<'a> Layer<'a> {
    pub fn read(mut chunk: Bytes<'a>, has_opacity: bool) -> Result<Self, String> {
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        chunk.take(4)?;
        let (blend_mode, [opacity, _, _, _], name) =
            (chunk.u16()?, chunk.array()?, chunk.string()?);
        if depth > DEEPEST_GROUP {
            return Err(format!("its groups are nested more than {DEEPEST_GROUP} deep"));
        }
        let kind = match kind {
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            _ => LayerKind::Image,
        };
        // A background is plain and opaque, whatever it was before it became one.
        let is_background = flags & BACKGROUND != 0;
        Ok(Self {
            name,
            kind,
            depth,
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background,
            blend_mode: if is_background { 0 } else { blend_mode },
            opacity: if has_opacity && !is_background { opacity } else { u8::MAX },
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub corner: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Texels(Packed<'a>),
    Tiles(Packed<'a>, TileMasks),
    Unknown,
}

/// Texels or tiles, row by row.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub size: [u32; 2],
    pub data: &'a [u8],
    pub is_compressed: bool,
}

/// What the bits of a tilemap's cell mean.
#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub id: u32,
    pub flips: [u32; 2],
    pub diagonal_flip: u32,
}

impl<'a> Cel<'a> {
    /// The index of its layer, and the cel. `file` holds the frames before this one.
    pub fn read(mut chunk: Bytes<'a>, file: &File<'a>) -> Result<(usize, Self), String> {
        let (layer, corner) = (usize::from(chunk.u16()?), [chunk.i16()?, chunk.i16()?]);
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let content = match kind {
            0 | 2 => {
                let size = chunk.size()?;
                Content::Texels(Packed { size, data: chunk.0, is_compressed: kind == 2 })
            }
            1 => {
                let frame = usize::from(chunk.u16()?);
                let linked = file.frames.get(frame).and_then(|frame| frame.cels.get(&layer));
                linked.map(|cel| cel.content).ok_or_else(|| {
                    let name = file.layer_name(layer);
                    format!("layer `{name}` links to frame {frame}, where it has no cel")
                })?
            }
            3 => tiles(chunk)?,
            _ => Content::Unknown,
        };
        Ok((layer, Self { corner, opacity, z_index, content }))
    }
}

fn tiles(mut chunk: Bytes<'_>) -> Result<Content<'_>, String> {
    let (size, bits, id) = (chunk.size()?, chunk.u16()?, chunk.u32()?);
    let masks = TileMasks { id, flips: [chunk.u32()?, chunk.u32()?], diagonal_flip: chunk.u32()? };
    chunk.take(10)?;
    let cells = Packed { size, data: chunk.0, is_compressed: true };
    Ok(if bits == u32::BITS as u16 { Content::Tiles(cells, masks) } else { Content::Unknown })
}

pub(super) struct Tileset<'a> {
    pub tile_size: [u32; 2],
    /// The tiles, one below another.
    pub strip: Packed<'a>,
}

impl<'a> Tileset<'a> {
    /// Its ID and the tileset, unless its tiles are in another file.
    pub fn read(mut chunk: Bytes<'a>) -> Result<Option<(u32, Self)>, String> {
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size @ [width, height] = chunk.size()?;
        chunk.take(16)?;
        chunk.string()?;
        chunk.take(if flags & LINKS_TO_A_FILE == 0 { 0 } else { 8 })?;
        if flags & HAS_TILES == 0 {
            return Ok(None);
        }
        let (length, size) = (chunk.u32()?, [width, height.saturating_mul(count)]);
        let strip = Packed { size, data: chunk.take(length as usize)?, is_compressed: true };
        Ok(Some((id, Self { tile_size, strip })))
    }
}

pub(super) fn tags(mut chunk: Bytes) -> Result<Vec<Tag>, String> {
    let count = chunk.u16()?;
    chunk.take(8)?;
    let tag = |_| {
        let (first, last) = (chunk.u16()?.into(), chunk.u16()?.into());
        let direction = match chunk.u8()? {
            1 => Direction::Reverse,
            2 => Direction::PingPong,
            3 => Direction::PingPongReverse,
            _ => Direction::Forward,
        };
        let repeat = Some(chunk.u16()?).filter(|&times| times > 0);
        chunk.take(10)?;
        Ok(Tag { name: chunk.string()?.into_owned(), first, last, direction, repeat })
    };
    (0..count).map(tag).collect()
}

/// Those of a slice; none if it has no pivot.
pub(super) fn pivots(mut chunk: Bytes) -> Result<Vec<PivotKey>, String> {
    let (count, flags) = (chunk.u32()?, chunk.u32()?);
    chunk.take(4)?;
    chunk.string()?;
    let key = |_| {
        let (frame, x, y) = (chunk.u32()?, chunk.i32()?, chunk.i32()?);
        chunk.take(if flags & HAS_CENTER == 0 { 8 } else { 24 })?;
        let at = [x as f32 + chunk.i32()? as f32, y as f32 + chunk.i32()? as f32];
        Ok(PivotKey { frame, at })
    };
    (0..if flags & HAS_PIVOT == 0 { 0 } else { count }).map(key).collect()
}
