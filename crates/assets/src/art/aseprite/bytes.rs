//! Reading Aseprite's little-endian fields, one after another.

use std::borrow::Cow;

pub(super) const CUT_SHORT: &str = "it is cut short or damaged";

/// What is left to read.
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..count).ok_or(CUT_SHORT)
    }

    pub fn array<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], &'static str> {
        self.take(COUNT)?.try_into().map_err(|_| CUT_SHORT)
    }

    pub fn u8(&mut self) -> Result<u8, &'static str> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, &'static str> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, &'static str> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, &'static str> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32, &'static str> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn size(&mut self) -> Result<[u32; 2], &'static str> {
        Ok([self.u16()?.into(), self.u16()?.into()])
    }

    pub fn string(&mut self) -> Result<Cow<'a, str>, &'static str> {
        let length = self.u16()?;
        self.take(length.into()).map(String::from_utf8_lossy)
    }

    /// A frame or a chunk: its type and its content. Its stated length counts those two fields.
    pub fn block(&mut self) -> Result<(u16, Self), &'static str> {
        let (length, kind) = (self.u32()?, self.u16()?);
        let length = length.checked_sub(6).ok_or(CUT_SHORT)?;
        Ok((kind, Self(self.take(length as usize)?)))
    }
}
