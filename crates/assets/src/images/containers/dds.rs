//! DirectDraw Surface files, with the old header or that of Direct3D 10.

use ddsfile::{
    Caps2, D3D10ResourceDimension, DxgiFormat, FourCC, Header, Header10, MiscFlag, PixelFormat,
    PixelFormatFlags,
};
use framewright_model::BlockFormat;

use super::{CUT_OFF, Coding, Container, Plain, Swizzle, shape::StatedShape, unsupported};
use crate::images::magic::DDS_MAGIC;

pub(super) fn open(bytes: &[u8]) -> Result<Container<'_>, String> {
    let explain = |why| match why {
        ddsfile::Error::Io(_) => CUT_OFF.to_owned(),
        other => format!("its DDS header is damaged: {other}"),
    };
    let mut data = &bytes[DDS_MAGIC.len()..];
    let header = Header::read(&mut data).map_err(explain)?;
    let is_extended = header.spf.fourcc == Some(FourCC(FourCC::DX10));
    let extension = is_extended.then(|| Header10::read(&mut data)).transpose().map_err(explain)?;
    let shape = stated_shape(&header, extension.as_ref())?.check()?;
    let coding = match extension {
        Some(Header10 { dxgi_format: it, .. }) => dxgi_coding(it).ok_or_else(|| unsupported(it))?,
        None => legacy_coding(&header.spf)?,
    };

    // Each layer is followed by its own mips, but a 3D texture's slices lie together.
    let chains = if shape.layers.is_3d() { 1 } else { shape.layers.count };
    let length = move |mip| {
        coding.bytes(shape.size_at(mip)) * (shape.layers.count_at(mip) / chains) as usize
    };
    let start = move |mip| (0..mip).map(length).sum::<usize>();
    let data = data.get(..start(shape.mips) * chains as usize).ok_or(CUT_OFF)?;
    let read = Box::new(move |mip| {
        let layers = data.chunks(start(shape.mips)).map(|it| &it[start(mip)..][..length(mip)]);
        Ok(layers.collect::<Vec<_>>().concat())
    });
    Ok(Container { shape, coding, swizzle: Swizzle::NONE, is_opaque_bc1: false, read })
}

fn stated_shape(header: &Header, extension: Option<&Header10>) -> Result<StatedShape, String> {
    let is_old_cube = header.caps2.contains(Caps2::CUBEMAP);
    let (is_3d, is_cube, elements) = match extension {
        Some(it) => (
            it.resource_dimension == D3D10ResourceDimension::Texture3D,
            it.misc_flag.contains(MiscFlag::TEXTURECUBE),
            it.array_size,
        ),
        None if is_old_cube && !header.caps2.contains(Caps2::CUBEMAP_ALLFACES) => {
            return Err("it is a cube that lacks some of its faces".to_owned());
        }
        None => (header.caps2.contains(Caps2::VOLUME), is_old_cube, 1),
    };
    Ok(StatedShape {
        size: [header.width, header.height],
        depth: is_3d.then_some(header.depth.unwrap_or(1)),
        elements,
        is_cube,
        mips: header.mip_map_count.unwrap_or(1),
    })
}

fn dxgi_coding(format: DxgiFormat) -> Option<Coding> {
    use Coding::{Blocks, Plain as Texels};
    use DxgiFormat::*;
    Some(match format {
        BC1_Typeless | BC1_UNorm | BC1_UNorm_sRGB => Blocks(BlockFormat::Bc1),
        BC2_Typeless | BC2_UNorm | BC2_UNorm_sRGB => Blocks(BlockFormat::Bc2),
        BC3_Typeless | BC3_UNorm | BC3_UNorm_sRGB => Blocks(BlockFormat::Bc3),
        BC4_Typeless | BC4_UNorm | BC4_SNorm => {
            Blocks(BlockFormat::Bc4 { signed: format == BC4_SNorm })
        }
        BC5_Typeless | BC5_UNorm | BC5_SNorm => {
            Blocks(BlockFormat::Bc5 { signed: format == BC5_SNorm })
        }
        BC6H_Typeless | BC6H_UF16 | BC6H_SF16 => {
            Blocks(BlockFormat::Bc6h { signed: format == BC6H_SF16 })
        }
        BC7_Typeless | BC7_UNorm | BC7_UNorm_sRGB => Blocks(BlockFormat::Bc7),
        R8_UNorm => Texels(Plain::R8),
        A8_UNorm => Texels(Plain::masked(1, [0, 0, 0, 0xff])),
        R8G8_UNorm => Texels(Plain::RG8),
        R8G8B8A8_Typeless | R8G8B8A8_UNorm | R8G8B8A8_UNorm_sRGB => Texels(Plain::RGBA8),
        B8G8R8A8_Typeless | B8G8R8A8_UNorm | B8G8R8A8_UNorm_sRGB => Texels(Plain::BGRA8),
        B8G8R8X8_Typeless | B8G8R8X8_UNorm | B8G8R8X8_UNorm_sRGB => Texels(Plain::BGRX8),
        B5G6R5_UNorm => Texels(Plain::R5G6B5),
        R10G10B10A2_UNorm => Texels(Plain::RGB10A2),
        R16_UNorm => Texels(Plain::Unorm16(1)),
        R16G16_UNorm => Texels(Plain::Unorm16(2)),
        R16G16B16A16_UNorm => Texels(Plain::Unorm16(4)),
        R16_Float => Texels(Plain::Half(1)),
        R16G16_Float => Texels(Plain::Half(2)),
        R16G16B16A16_Float => Texels(Plain::Half(4)),
        R32_Float => Texels(Plain::Float(1)),
        R32G32_Float => Texels(Plain::Float(2)),
        R32G32B32_Float => Texels(Plain::Float(3)),
        R32G32B32A32_Float => Texels(Plain::Float(4)),
        R11G11B10_Float => Texels(Plain::Rg11b10),
        R9G9B9E5_SharedExp => Texels(Plain::Rgb9e5),
        _ => return None,
    })
}

fn legacy_coding(format: &PixelFormat) -> Result<Coding, String> {
    use Coding::{Blocks, Plain as Texels};
    let Some(FourCC(code)) = format.fourcc else { return masked(format).map(Texels) };
    Ok(match &code.to_le_bytes() {
        b"DXT1" => Blocks(BlockFormat::Bc1),
        b"DXT2" | b"DXT3" => Blocks(BlockFormat::Bc2),
        b"DXT4" | b"DXT5" => Blocks(BlockFormat::Bc3),
        b"ATI1" | b"BC4U" => Blocks(BlockFormat::Bc4 { signed: false }),
        b"BC4S" => Blocks(BlockFormat::Bc4 { signed: true }),
        b"ATI2" | b"BC5U" => Blocks(BlockFormat::Bc5 { signed: false }),
        b"BC5S" => Blocks(BlockFormat::Bc5 { signed: true }),
        // Direct3D 9's numbers stand in place of letters.
        [36, 0, 0, 0] => Texels(Plain::Unorm16(4)),
        [111, 0, 0, 0] => Texels(Plain::Half(1)),
        [112, 0, 0, 0] => Texels(Plain::Half(2)),
        [113, 0, 0, 0] => Texels(Plain::Half(4)),
        [114, 0, 0, 0] => Texels(Plain::Float(1)),
        [115, 0, 0, 0] => Texels(Plain::Float(2)),
        [116, 0, 0, 0] => Texels(Plain::Float(4)),
        other => return Err(unsupported(format_args!("{}", other.escape_ascii()))),
    })
}

fn masked(format: &PixelFormat) -> Result<Plain, String> {
    let alpha = format.a_bit_mask.unwrap_or(0);
    let Some(bits @ (8 | 16 | 24 | 32)) = format.rgb_bit_count else {
        return match format.flags.contains(PixelFormatFlags::ALPHA) && alpha == 0xff {
            true => Ok(Plain::masked(1, [0, 0, 0, alpha])),
            false => Err(unsupported(format_args!("neither RGB nor grey of 8 to 32 bits"))),
        };
    };
    // ddsfile drops the mask of luminance, which has the bits that alpha leaves.
    let grey = u32::MAX >> (32 - bits) & !alpha;
    let [red, green, blue] =
        [format.r_bit_mask, format.g_bit_mask, format.b_bit_mask].map(|it| it.unwrap_or(grey));
    Ok(Plain::masked(bits as usize / 8, [red, green, blue, alpha]))
}
