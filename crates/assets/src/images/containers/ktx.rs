//! KTX2 files.

use std::io::Read;

use flate2::read::ZlibDecoder;
use framewright_model::BlockFormat;
use ktx2::{Format, Header, ParseError, Reader, SupercompressionScheme as Scheme};
use ruzstd::decoding::StreamingDecoder;

use super::{
    Basis, CUT_OFF, Coding, Container, Plain, Swizzle, basis::ktx::lone_mip, shape::StatedShape,
    unsupported,
};

const FIRST_VERSION: &[u8] = b"\xabKTX 11";

pub(super) type File<'a> = Reader<&'a [u8]>;

pub(super) fn open(bytes: &[u8]) -> Result<Container<'_>, String> {
    if bytes.starts_with(FIRST_VERSION) {
        return Err("it is KTX 1, which is not supported; `ktx2ktx2` converts it".to_owned());
    }
    if has_overflowing_block_size(bytes) {
        return Err("its data format descriptor is damaged".to_owned());
    }
    let file = Reader::new(bytes).map_err(|why| match why {
        ParseError::UnexpectedEnd => CUT_OFF.to_owned(),
        other => format!("its KTX2 header is damaged: {other}"),
    })?;
    let header = file.header();
    let shape = stated_shape(&header)?.check()?;
    let coding = match (Basis::of(&file), header.format) {
        (Some(basis), _) => Coding::Basis(basis),
        (None, Some(format)) => coding(format).ok_or_else(|| unsupported(format))?,
        (None, None) => return Err("it names no format, and is not ETC1S or UASTC".to_owned()),
    };
    let swizzle = file.key_value_data().find(|(key, _)| *key == "KTXswizzle");
    let swizzle = swizzle.map_or(Some(Swizzle::NONE), |(_, text)| Swizzle::parse(text));
    let swizzle = swizzle.ok_or("its `KTXswizzle` is damaged")?;
    let is_opaque_bc1 =
        matches!(header.format, Some(Format::BC1_RGB_UNORM_BLOCK | Format::BC1_RGB_SRGB_BLOCK));
    let read = Box::new(move |mip: u32| {
        let stored = file.levels().nth(mip as usize).ok_or(CUT_OFF)?.data;
        let length = coding.bytes(shape.size_at(mip)) * shape.layers.count_at(mip) as usize;
        let unpacked = || unpack(stored, header.supercompression_scheme, length);
        let read = match coding {
            Coding::Basis(basis) if basis.is_etc1s => lone_mip(&file, shape, mip, stored),
            Coding::Basis(_) => unpacked().and_then(|it| lone_mip(&file, shape, mip, &it)),
            _ => unpacked(),
        };
        read.map_err(|why| format!("mip {mip} {why}"))
    });
    Ok(Container { shape, coding, swizzle, is_opaque_bc1, read })
}

/// The ktx2 crate adds 1 to each of these bytes without looking.
fn has_overflowing_block_size(bytes: &[u8]) -> bool {
    const IN_DESCRIPTOR: std::ops::Range<usize> = 16..20;
    let header = bytes.first_chunk().and_then(|it| Header::from_bytes(it).ok());
    let descriptor = header.and_then(|it| bytes.get(it.index.dfd_byte_offset as usize..));
    descriptor.and_then(|it| it.get(IN_DESCRIPTOR)).is_some_and(|it| it.contains(&u8::MAX))
}

fn stated_shape(header: &Header) -> Result<StatedShape, String> {
    if !matches!(header.face_count, 1 | 6) {
        return Err(format!("it states {} faces, and a texture has 1 or 6", header.face_count));
    }
    Ok(StatedShape {
        // A 1D texture has no height.
        size: [header.pixel_width, header.pixel_height.max(1)],
        depth: Some(header.pixel_depth).filter(|&depth| depth > 0),
        elements: header.layer_count,
        is_cube: header.face_count == 6,
        mips: header.level_count,
    })
}

/// Memory grows with what really comes out, which may not be more than `length`.
fn unpack(stored: &[u8], scheme: Option<Scheme>, length: usize) -> Result<Vec<u8>, String> {
    let source: Box<dyn Read> = match scheme {
        None => Box::new(stored),
        Some(Scheme::ZLIB) => Box::new(ZlibDecoder::new(stored)),
        Some(Scheme::Zstandard) => {
            Box::new(StreamingDecoder::new(stored).map_err(|why| format!("is damaged: {why}"))?)
        }
        Some(other) => return Err(format!("is packed as {other:?}, not Zstandard or zlib")),
    };
    let mut bytes = Vec::new();
    let read = source.take(length as u64 + 1).read_to_end(&mut bytes);
    match read.map_err(|why| format!("is damaged: {why}"))? == length {
        true => Ok(bytes),
        false => Err(format!("does not hold the {length} bytes that its size calls for")),
    }
}

fn coding(format: Format) -> Option<Coding> {
    use BlockFormat::*;
    use Coding::{Blocks, Plain as Texels};
    use Format as Vk;
    Some(match format {
        Vk::BC1_RGB_UNORM_BLOCK | Vk::BC1_RGB_SRGB_BLOCK => Blocks(Bc1),
        Vk::BC1_RGBA_UNORM_BLOCK | Vk::BC1_RGBA_SRGB_BLOCK => Blocks(Bc1),
        Vk::BC2_UNORM_BLOCK | Vk::BC2_SRGB_BLOCK => Blocks(Bc2),
        Vk::BC3_UNORM_BLOCK | Vk::BC3_SRGB_BLOCK => Blocks(Bc3),
        Vk::BC4_UNORM_BLOCK => Blocks(Bc4 { signed: false }),
        Vk::BC4_SNORM_BLOCK => Blocks(Bc4 { signed: true }),
        Vk::BC5_UNORM_BLOCK => Blocks(Bc5 { signed: false }),
        Vk::BC5_SNORM_BLOCK => Blocks(Bc5 { signed: true }),
        Vk::BC6H_UFLOAT_BLOCK => Blocks(Bc6h { signed: false }),
        Vk::BC6H_SFLOAT_BLOCK => Blocks(Bc6h { signed: true }),
        Vk::BC7_UNORM_BLOCK | Vk::BC7_SRGB_BLOCK => Blocks(Bc7),
        Vk::ETC2_R8G8B8_UNORM_BLOCK | Vk::ETC2_R8G8B8_SRGB_BLOCK => Blocks(Etc2Rgb),
        Vk::ETC2_R8G8B8A1_UNORM_BLOCK | Vk::ETC2_R8G8B8A1_SRGB_BLOCK => Blocks(Etc2RgbA1),
        Vk::ETC2_R8G8B8A8_UNORM_BLOCK | Vk::ETC2_R8G8B8A8_SRGB_BLOCK => Blocks(Etc2Rgba),
        Vk::R8_UNORM | Vk::R8_SRGB => Texels(Plain::R8),
        Vk::R8G8_UNORM | Vk::R8G8_SRGB => Texels(Plain::RG8),
        Vk::R8G8B8_UNORM | Vk::R8G8B8_SRGB => Texels(Plain::RGB8),
        Vk::B8G8R8_UNORM | Vk::B8G8R8_SRGB => Texels(Plain::BGR8),
        Vk::R8G8B8A8_UNORM | Vk::R8G8B8A8_SRGB => Texels(Plain::RGBA8),
        Vk::B8G8R8A8_UNORM | Vk::B8G8R8A8_SRGB => Texels(Plain::BGRA8),
        Vk::R5G6B5_UNORM_PACK16 => Texels(Plain::R5G6B5),
        Vk::A2B10G10R10_UNORM_PACK32 => Texels(Plain::RGB10A2),
        Vk::R16_UNORM => Texels(Plain::Unorm16(1)),
        Vk::R16G16_UNORM => Texels(Plain::Unorm16(2)),
        Vk::R16G16B16_UNORM => Texels(Plain::Unorm16(3)),
        Vk::R16G16B16A16_UNORM => Texels(Plain::Unorm16(4)),
        Vk::R16_SFLOAT => Texels(Plain::Half(1)),
        Vk::R16G16_SFLOAT => Texels(Plain::Half(2)),
        Vk::R16G16B16_SFLOAT => Texels(Plain::Half(3)),
        Vk::R16G16B16A16_SFLOAT => Texels(Plain::Half(4)),
        Vk::R32_SFLOAT => Texels(Plain::Float(1)),
        Vk::R32G32_SFLOAT => Texels(Plain::Float(2)),
        Vk::R32G32B32_SFLOAT => Texels(Plain::Float(3)),
        Vk::R32G32B32A32_SFLOAT => Texels(Plain::Float(4)),
        Vk::B10G11R11_UFLOAT_PACK32 => Texels(Plain::Rg11b10),
        Vk::E5B9G9R9_UFLOAT_PACK32 => Texels(Plain::Rgb9e5),
        _ => return None,
    })
}
