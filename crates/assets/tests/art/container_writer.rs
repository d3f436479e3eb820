//! KTX2 and DDS files, written from their specifications.

/// A width, height, depth, layer count and face count. The depth and layer count may be 0.
pub type Extent = [u32; 5];

pub const VK_RGBA8: u32 = 37;
pub const DXGI_RGBA8: u32 = 28;
pub const DXGI_BC1: u32 = 71;

pub const fn flat(width: u32, height: u32) -> Extent {
    [width, height, 0, 0, 1]
}

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn with_word(mut file: Vec<u8>, offset: usize, word: u32) -> Vec<u8> {
    file[offset..][..4].copy_from_slice(&word.to_le_bytes());
    file
}

/// A block of one 5:6:5 colour.
pub fn bc1(color: u16) -> Vec<u8> {
    words(&[color.into(), 0])
}

#[derive(Default)]
pub struct Ktx2<'a> {
    pub format: u32,
    pub scheme: u32,
    /// The colour model, and a block's side less one.
    pub model: [u32; 2],
    pub swizzle: Option<&'a str>,
}

impl Ktx2<'_> {
    pub fn write(&self, extent: Extent, mips: &[Vec<u8>]) -> Vec<u8> {
        let [model, side] = self.model;
        let descriptor =
            words(&[44, 0, 40 << 16 | 2, 1 << 16 | model, side << 8 | side, 0, 0, 0, 0, 0, 0]);
        let pair = |it| [&words(&[16])[..], format!("KTXswizzle\0{it}\0").as_bytes()].concat();
        let pairs = self.swizzle.map(pair).unwrap_or_default();
        let (start, pair_bytes) = (80 + 24 * mips.len() as u32, pairs.len() as u32);
        let mut file = b"\xabKTX 20\xbb\r\n\x1a\n".to_vec();
        file.extend(words(&[&[self.format, 1], &extent[..]].concat()));
        file.extend(words(&[mips.len() as u32, self.scheme, start, 44, start + 44, pair_bytes]));
        file.extend([0; 16]);
        // The smallest mip lies first.
        for (index, mip) in mips.iter().enumerate() {
            let offset = start + 44 + pair_bytes + mips[index + 1..].concat().len() as u32;
            file.extend(words(&[offset, 0, mip.len() as u32, 0, mip.len() as u32, 0]));
        }
        file.extend(descriptor.iter().chain(&pairs).chain(mips.iter().rev().flatten()));
        file
    }
}

pub fn ktx2(format: u32, extent: Extent, mips: &[Vec<u8>]) -> Vec<u8> {
    Ktx2 { format, ..Ktx2::default() }.write(extent, mips)
}

/// `format` is the pixel format's flags, code, bit count and four masks.
pub fn old_dds(format: [u32; 7], extent: Extent, mips: u32, data: &[u8]) -> Vec<u8> {
    let [width, height, depth, _, faces] = extent;
    let kind = if faces == 6 { 0xfe00 } else { 0x20_0000 * depth.min(1) };
    let header = [124, 0x82_1007, height, width, 0, depth, mips];
    let header = [&header[..], &[0; 11], &[32], &format, &[0x1000, kind, 0, 0, 0]].concat();
    [b"DDS ", &words(&header)[..], data].concat()
}

pub fn four_cc(code: &[u8; 4]) -> [u32; 7] {
    [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0]
}

pub fn dds(format: u32, extent: Extent, mips: u32, data: &[u8]) -> Vec<u8> {
    let [_, _, depth, layers, faces] = extent;
    let extension = [format, 3 + depth.min(1), 4 * u32::from(faces == 6), layers.max(1), 0];
    old_dds(four_cc(b"DX10"), extent, mips, &[&words(&extension)[..], data].concat())
}
