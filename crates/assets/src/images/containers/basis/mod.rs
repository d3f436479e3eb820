//! Basis Universal's ETC1S and UASTC, which are transcoded to what a GPU has, and ASTC, which the
//! same transcoder reads.

#[cfg(feature = "ktx2")]
pub(super) mod ktx;
#[cfg(feature = "basis")]
mod transcoder;

#[cfg(feature = "basis")]
pub(super) use self::transcoder::transcode;

pub(super) const BLOCK_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Opaque,
    WithAlpha,
    /// Red in the colour and green in the alpha, as for a normal map.
    TwoChannels,
    Hdr,
    Astc,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Basis {
    pub is_etc1s: bool,
    pub block_size: [u32; 2],
    content: Content,
}

impl Basis {
    pub fn has_two_channels(self) -> bool {
        self.content == Content::TwoChannels
    }
}
