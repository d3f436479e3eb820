//! The header, frames and chunks of an Aseprite file. Texels stay packed.

use std::{borrow::Cow, collections::HashMap, rc::Rc};

use super::{
    LONGEST_ATLAS_SIDE,
    bytes::{Bytes, CUT_SHORT},
    chunks::{self, Cel, Layer, Tileset},
    palette::{Palette, from_six_bits},
};
use crate::art::{Tag, kind::is_aseprite, sheet::PivotKey};

const HEADER_LENGTH: usize = 128;
const FRAME: u16 = 0xf1fa;

// Kinds of chunk.
const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

// Flags of a file.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_BLEND_AS_ONE: u32 = 2;

pub(super) struct File<'a> {
    pub size: [u32; 2],
    pub mode: ColorMode,
    pub groups_blend_as_one: bool,
    /// From the bottom up, each group before its children.
    pub layers: Vec<Layer<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    /// Those of the first slice that has a pivot.
    pub pivots: Vec<PivotKey>,
    layers_have_opacity: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColorMode {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    pub palette: Rc<Palette>,
    /// By the index of their layer.
    pub cels: HashMap<usize, Cel<'a>>,
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        if !is_aseprite(bytes) {
            let is_stump = bytes.len() < 6;
            return Err(if is_stump { CUT_SHORT } else { "it is not an Aseprite file" }.to_owned());
        }
        let mut bytes = Bytes(bytes);
        let mut header = Bytes(bytes.take(HEADER_LENGTH)?);
        header.take(6)?;
        let (frame_count, size, bits) = (header.u16()?, header.size()?, header.u16()?);
        let (flags, usual_milliseconds) = (header.u32()?, header.u16()?);
        header.take(8)?;
        let [transparent, _, _, _] = header.array()?;
        let mut palette = Rc::new(Palette::black(header.u16()?));
        let mode = match bits {
            32 => ColorMode::Rgba,
            16 => ColorMode::Grey,
            8 => ColorMode::Indexed { transparent },
            _ => return Err(format!("it has {bits} bits a pixel")),
        };
        if size.iter().any(|side| !(1..=LONGEST_ATLAS_SIDE).contains(side)) {
            let [width, height] = size;
            return Err(format!(
                "it is {width}x{height}, and a side must be 1 to {LONGEST_ATLAS_SIDE}"
            ));
        }
        if frame_count == 0 {
            return Err("it has no frames".to_owned());
        }
        let mut file = Self {
            size,
            mode,
            groups_blend_as_one: flags & GROUPS_BLEND_AS_ONE != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: HashMap::new(),
            tags: Vec::new(),
            pivots: Vec::new(),
            layers_have_opacity: flags & LAYERS_HAVE_OPACITY != 0,
        };
        for _ in 0..frame_count {
            let (FRAME, content) = bytes.block()? else { return Err(CUT_SHORT.to_owned()) };
            let first = Frame { milliseconds: usual_milliseconds, palette, cels: HashMap::new() };
            let frame = file.read_frame(content, first)?;
            palette = frame.palette.clone();
            file.frames.push(frame);
        }
        Ok(file)
    }

    /// `frame` holds what applies unless the content says otherwise.
    fn read_frame(
        &mut self,
        mut bytes: Bytes<'a>,
        mut frame: Frame<'a>,
    ) -> Result<Frame<'a>, String> {
        let (short_count, milliseconds) = (bytes.u16()?, bytes.u16()?);
        bytes.take(2)?;
        let long_count = bytes.u32()?;
        if milliseconds > 0 {
            frame.milliseconds = milliseconds;
        }
        let count = match short_count {
            0 | u16::MAX => long_count.max(short_count.into()),
            _ => short_count.into(),
        };
        for _ in 0..count {
            let (kind, chunk) = bytes.block()?;
            let palette = &mut frame.palette;
            match kind {
                PALETTE => Rc::make_mut(palette).read_chunk(chunk)?,
                OLD_PALETTE => Rc::make_mut(palette).read_old_chunk(chunk, |byte| byte)?,
                SIX_BIT_PALETTE => Rc::make_mut(palette).read_old_chunk(chunk, from_six_bits)?,
                LAYER => self.layers.push(Layer::read(chunk, self.layers_have_opacity)?),
                CEL => frame.cels.extend([Cel::read(chunk, self)?]),
                TILESET => self.tilesets.extend(Tileset::read(chunk)?),
                TAGS => self.tags.extend(chunks::tags(chunk)?),
                SLICE if self.pivots.is_empty() => self.pivots = chunks::pivots(chunk)?,
                _ => {}
            }
        }
        Ok(frame)
    }

    pub fn layer_name(&self, index: usize) -> Cow<'a, str> {
        self.layers.get(index).map_or_else(|| index.to_string().into(), |layer| layer.name.clone())
    }
}
