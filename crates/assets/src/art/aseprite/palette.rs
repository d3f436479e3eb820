//! An indexed sprite's palette. Any frame may change any part of it.

use super::bytes::Bytes;

/// A palette may be longer, but a texel's one byte reaches no further.
const REACHABLE: usize = 256;
const BLACK: [u8; 4] = [0, 0, 0, 255];
const ENTRY_HAS_NAME: u16 = 1;

#[derive(Clone)]
pub(super) struct Palette {
    colors: Vec<[u8; 4]>,
    /// Files that have the new kind of chunk repeat it in the old kind, without its alpha.
    ignores_old_chunks: bool,
}

impl Palette {
    /// Old files state no size.
    pub fn black(size: u16) -> Self {
        let size = if size == 0 { REACHABLE } else { usize::from(size).min(REACHABLE) };
        Self { colors: vec![BLACK; size], ignores_old_chunks: false }
    }

    pub fn color(&self, index: u8) -> [u8; 4] {
        self.colors.get(usize::from(index)).copied().unwrap_or_default()
    }

    pub fn read_chunk(&mut self, mut chunk: Bytes) -> Result<(), String> {
        self.ignores_old_chunks = true;
        let (size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.take(8)?;
        if size > 0 {
            self.colors.resize((size as usize).min(REACHABLE), BLACK);
        }
        for index in first..=last {
            let flags = chunk.u16()?;
            self.set(index as usize, chunk.array()?);
            if flags & ENTRY_HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    /// `widen` makes a byte of a channel.
    pub fn read_old_chunk(&mut self, mut chunk: Bytes, widen: fn(u8) -> u8) -> Result<(), String> {
        if self.ignores_old_chunks {
            return Ok(());
        }
        let mut first = 0;
        for _ in 0..chunk.u16()? {
            // Aseprite counts from the start of the packet before, not from its end.
            first += usize::from(chunk.u8()?);
            let count = usize::from(chunk.u8()?);
            for index in first..first + if count == 0 { REACHABLE } else { count } {
                let [red, green, blue] = chunk.array()?.map(widen);
                self.set(index, [red, green, blue, u8::MAX]);
            }
        }
        Ok(())
    }

    fn set(&mut self, index: usize, color: [u8; 4]) {
        if index < REACHABLE {
            self.colors.resize(self.colors.len().max(index + 1), BLACK);
            self.colors[index] = color;
        }
    }
}

pub(super) fn from_six_bits(channel: u8) -> u8 {
    channel << 2 | channel >> 4
}
