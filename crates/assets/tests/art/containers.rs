//! KTX2, DDS and WebP. The files in `basis/` were encoded by Basis Universal 1.16, with mips: two
//! from a picture of [`QUARTERS`], and a cube whose faces are the greys 20, 60 and so on.

use std::io::{Cursor, Write};

use framewright_assets::{Purpose, Recipe};
use framewright_model::{BlockFormat, BlockSupport, Dimension, Format, Layers};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::{container_writer::*, *};

const ETC1S: &[u8] = include_bytes!("basis/etc1s.ktx2");
const UASTC: &[u8] = include_bytes!("basis/uastc.ktx2");
const ETC1S_CUBE: &[u8] = include_bytes!("basis/etc1s_cube.ktx2");
const QUARTERS: [Rgba; 4] = [RED, GREEN, BLUE, [128, 128, 128, 0]];

const NONE: BlockSupport =
    BlockSupport { bc: false, bc_3d: false, etc2: false, astc: false, astc_3d: false };
const BC: BlockSupport = BlockSupport { bc: true, ..NONE };

fn on(support: BlockSupport, bytes: &[u8]) -> Result<Arc<Image>, Diagnostic> {
    let assets = Assets::default().keeping_blocks(support);
    assets.load_image(&holding("a", bytes), &path("a"), ColorSpace::Srgb, false)
}

fn texture(purpose: Purpose, bytes: &[u8]) -> Result<Arc<Image>, Diagnostic> {
    let assets = Assets::with_home(Box::new(|_| Ok(())), None).keeping_blocks(BC);
    let wanted = (path("a"), Recipe { color: ColorSpace::Srgb, mips: true, purpose });
    assets.load_textures(&holding("a", bytes), &[&wanted])?.remove(0)
}

fn block_format(image: &Image) -> Option<BlockFormat> {
    image.blocks.as_ref().map(|blocks| blocks.format)
}

fn webp() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_raw(2, 2, QUARTERS.concat()).unwrap();
    picture.write_to(&mut bytes, image::ImageFormat::WebP).unwrap();
    bytes.into_inner()
}

#[track_caller]
fn assert_quarters(image: &Image) {
    for (at, texel) in texels(image).iter().enumerate() {
        let wanted = QUARTERS[at % 16 / 8 + at / 128 * 2];
        assert!(texel.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 8), "{texel:?} at {at}");
    }
}

#[test]
fn a_webp_is_a_picture_like_any_other() {
    let image = on(BC, &webp()).unwrap();
    assert_eq!((texels(&image), image.mips.len()), (&QUARTERS[..], 2));
}

#[test]
fn basis_becomes_the_best_format_that_the_device_has() {
    let (etc2, astc) = (BlockSupport { etc2: true, ..NONE }, BlockSupport { astc: true, ..NONE });
    let phone = BlockSupport { astc: true, ..etc2 };
    let astc_4x4 = BlockFormat::Astc { size: [4, 4] };
    for (file, on_phones) in [(ETC1S, BlockFormat::Etc2Rgba), (UASTC, astc_4x4)] {
        let decoded = on(NONE, file).unwrap();
        assert_eq!((block_format(&decoded), decoded.mips.len()), (None, 5));
        assert_quarters(&decoded);
        assert_eq!(block_format(&on(phone, file).unwrap()), Some(on_phones));
        let targets = [
            (BC, BlockFormat::Bc7, 145),
            (etc2, BlockFormat::Etc2Rgba, 151),
            (astc, astc_4x4, 157),
        ];
        for (support, wanted, format) in targets {
            let blocks = on(support, file).unwrap().blocks.clone().unwrap();
            let lengths: Vec<_> = blocks.mips.iter().map(Vec::len).collect();
            assert_eq!((blocks.format, &lengths[..]), (wanted, &[256, 64, 16, 16, 16][..]));
            let model = if support.astc { [162, 3] } else { [0, 3] };
            let again = Ktx2 { format, model, ..Ktx2::default() }.write(flat(16, 16), &blocks.mips);
            assert_eq!(block_format(&on(support, &again).unwrap()), Some(wanted));
            assert_quarters(&on(NONE, &again).unwrap());
        }
    }
}

#[test]
fn basis_may_be_a_cube_or_a_volume() {
    let assert_greys = |image: &Image, mip: usize, layers: usize| {
        let found = image.mips[mip].chunks(image.mips[mip].len() / layers).map(|it| it[0]);
        assert!(found.zip((20..).step_by(40)).all(|(a, b): (u8, u32)| b.abs_diff(a.into()) <= 6));
    };
    let cube = on(NONE, ETC1S_CUBE).unwrap();
    assert_eq!((cube.layers.dimension, cube.mips[2].len()), (Dimension::Cube, 6 * 16));
    (0..4).for_each(|mip| assert_greys(&cube, mip, 6));

    // A UASTC block of one colour: five bits of mode, and then the colour.
    let solid = |grey: u64| {
        let bits = 0b10111 | (((grey * 0x01_0101) | 0xff00_0000) << 5);
        u128::from(bits).to_le_bytes()
    };
    let mips = [[20, 60, 100, 140].map(solid).concat(), [20, 60].map(solid).concat()];
    let file = Ktx2 { model: [166, 3], ..Ktx2::default() }.write([4, 4, 4, 0, 1], &mips);
    let volume = on(BC, &file).unwrap();
    assert_eq!((volume.layers.dimension, volume.mips[1].len()), (Dimension::D3, 2 * 16));
    assert_greys(&volume, 0, 4);
    assert_greys(&volume, 1, 2);
    let kept = on(BlockSupport { bc_3d: true, ..BC }, &file).unwrap();
    assert_eq!(block_format(&kept), Some(BlockFormat::Bc7));
}

#[test]
fn a_files_own_mips_and_layers_are_used_in_either_order() {
    let mips = [[[RED; 4], [GREEN; 4]].concat().concat(), [BLUE, CLEAR].concat()];
    let zstd = |mip: &Vec<u8>| compress_to_vec(&mip[..], CompressionLevel::Fastest);
    let zlib = |mip: &Vec<u8>| {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        encoder.write_all(mip).unwrap();
        encoder.finish().unwrap()
    };
    let extent = [2, 2, 0, 2, 1];
    let packed = |scheme, mips: [_; 2]| {
        Ktx2 { format: VK_RGBA8, scheme, ..Ktx2::default() }.write(extent, &mips)
    };
    let by_layer = [RED, RED, RED, RED, BLUE, GREEN, GREEN, GREEN, GREEN, CLEAR].concat();
    for file in [
        packed(0, mips.clone()),
        packed(2, mips.each_ref().map(zstd)),
        packed(3, mips.each_ref().map(zlib)),
        dds(DXGI_RGBA8, extent, 2, &by_layer),
    ] {
        let image = on(BC, &file).unwrap();
        assert_eq!(image.layers, Layers { dimension: Dimension::D2Array, count: 2 });
        assert_eq!(image.mips, mips);
    }
    let without = on(BC, &ktx2(VK_RGBA8, extent, &mips[..1])).unwrap();
    assert_eq!(without.mips[1], [RED, GREEN].concat());
}

#[test]
fn uncompressed_texels_keep_their_values() {
    let masked = |format, data: &[u8]| old_dds(format, flat(1, 1), 1, data);
    let swizzled = Ktx2 { format: 16, swizzle: Some("rrrg"), ..Ktx2::default() };
    for (file, wanted) in [
        (masked([0x40, 0, 24, 0xff_0000, 0xff00, 0xff, 0], &[1, 2, 3]), [3, 2, 1, 255]),
        (masked([0x41, 0, 16, 0xf00, 0xf0, 0xf, 0xf000], &[0x21, 0x43]), [51, 34, 17, 68]),
        (masked([0x2_0001, 0, 16, 0xff, 0, 0, 0xff00], &[7, 9]), [7, 7, 7, 9]),
        (ktx2(9, flat(1, 0), &[vec![5]]), [5, 0, 0, 255]),
        (swizzled.write(flat(1, 1), &[vec![7, 9]]), [7, 7, 7, 9]),
    ] {
        assert_eq!(texels(&on(BC, &file).unwrap()), [wanted]);
    }
    let halves = [1.0, 2.0, 0.5, 1.0].map(|it| half::f16::from_f32(it).to_le_bytes()).concat();
    for (format, data) in [
        (10, halves.clone()),
        (6, words(&[1.0, 2.0, 0.5].map(f32::to_bits))),
        (26, words(&[15 << 6 | 16 << 17 | 14 << 27])),
        (67, words(&[128 | 256 << 9 | 64 << 18 | 17 << 27])),
    ] {
        let image = on(BC, &dds(format, flat(1, 1), 1, &data)).unwrap();
        assert_eq!((image.format, &image.mips[0]), (Format::Rgba16Float, &halves), "{format}");
    }
}

#[test]
fn blocks_are_decoded_only_where_they_must_be() {
    let data = [bc1(0xf800), bc1(0x001f)].concat();
    let file = |width, height| old_dds(four_cc(b"DXT1"), flat(width, height), 1, &data);
    assert_eq!(on(BC, &file(8, 4)).unwrap().blocks.as_ref().unwrap().mips, [&data[..]]);
    assert_eq!(texels(&on(NONE, &file(8, 4)).unwrap())[3..5], [RED, BLUE]);
    assert_eq!(texels(&on(BC, &file(5, 2)).unwrap()), [[RED, RED, RED, RED, BLUE]; 2].concat());
    let assets = Assets::default().keeping_blocks(BC);
    let sheet = assets.load_sheet(&holding("a", file(8, 4)), &path("a")).unwrap();
    assert_eq!(texels(&sheet.atlas)[3..5], [RED, BLUE]);

    // Vulkan's BC1 without alpha has black where the other is clear.
    let opaque = |block| on(BC, &ktx2(131, flat(4, 4), &[block])).unwrap();
    assert_eq!(texels(&opaque(words(&[0, u32::MAX])))[0], [0, 0, 0, 255]);
    assert_eq!(block_format(&opaque(bc1(0xf800))), Some(BlockFormat::Bc1));
}

#[test]
fn a_compressed_cutout_keeps_only_the_texels_that_picking_needs() {
    let cutout = texture(Purpose::Cutout { cutoff: 128 }, UASTC).unwrap();
    assert_eq!([[0.2, 0.2], [0.8, 0.8]].map(|uv| cutout.texel_at(uv).unwrap()[3]), [255, 0]);
    let opaque = texture(Purpose::Data, UASTC).unwrap();
    let blocks = opaque.blocks.as_ref().unwrap();
    assert!(opaque.mips.iter().chain(&blocks.mips).all(|mip| mip.capacity() == 0));
}

#[test]
fn layers_are_refused_where_a_flat_picture_is_needed() {
    assert_says(texture(Purpose::Data, ETC1S_CUBE), &["it is a cube, where a flat picture is"]);
    let sheet = Assets::default().load_sheet(&holding("a", ETC1S_CUBE), &path("a"));
    assert_says(sheet, &["it is a cube, where a flat picture is"]);
    let volume = dds(DXGI_RGBA8, [1, 1, 2, 0, 1], 1, &[0; 8]);
    assert_says(texture(Purpose::Light, &volume), &["of 2 slices, where a panorama or a cube is"]);
}

#[test]
fn what_a_header_states_is_checked() {
    let ktx = |extent| ktx2(VK_RGBA8, extent, &[RED.to_vec()]);
    let bomb = compress_to_vec(&[0; 1 << 20][..], CompressionLevel::Fastest);
    let zstd = Ktx2 { format: VK_RGBA8, scheme: 2, ..Ktx2::default() };
    let old_cube = old_dds(four_cc(b"DXT1"), [4, 4, 0, 0, 6], 1, &[0; 48]);
    for (file, wanted) in [
        (ktx(flat(1 << 20, 1)), "it is 1048576x1"),
        (ktx([1, 1, 0, u32::MAX, 6]), "an image may have 2048 layers"),
        (ktx([8192, 8192, 3, 0, 1]), "3 layers of 8192x8192"),
        (ktx([2, 1, 0, 0, 6]), "faces are 2x1, not square"),
        (ktx([1, 1, 0, 0, 5]), "5 faces"),
        (ktx([1, 1, 2, 2, 1]), "cannot be a cube or an array too"),
        (ktx(flat(2, 2)), "mip 0 does not hold the 16 bytes"),
        (zstd.write(flat(1, 1), &[bomb]), "mip 0 does not hold the 4 bytes"),
        (zstd.write(flat(1, 1), &[RED.to_vec()]), "mip 0 is damaged"),
        (ktx2(41, flat(1, 1), &[RED.to_vec()]), "R8G8B8A8_UINT, is not supported"),
        (b"\xabKTX 11\xbb\r\n\x1a\n".to_vec(), "it is KTX 1"),
        (dds(DXGI_BC1, flat(4, 4), 40, &[0; 8]), "40 mips, and its size has room for 3"),
        (dds(DXGI_BC1, flat(0, 4), 1, &[]), "it is 0x4"),
        (dds(999, flat(4, 4), 1, &[]), "its DDS header is damaged"),
        (old_dds(four_cc(b"UYVY"), flat(2, 1), 1, &[0; 4]), "UYVY, is not supported"),
        (with_word(old_cube, 112, 0x600), "lacks some of its faces"),
    ] {
        assert_says(on(BC, &file), &["cannot decode `/in-memory/a`", wanted]);
    }
}

fn whole_files() -> Vec<Vec<u8>> {
    let cube = dds(DXGI_BC1, [4, 4, 0, 0, 6], 3, &bc1(0xf800).repeat(18));
    vec![ETC1S.to_vec(), UASTC.to_vec(), ETC1S_CUBE.to_vec(), cube, webp()]
}

#[test]
fn a_file_that_is_cut_off_anywhere_says_so() {
    for file in whole_files() {
        (12..file.len()).for_each(|end| assert_says(on(BC, &file[..end]), &["it is cut off"]));
    }
}

#[test]
fn any_damaged_byte_gives_a_whole_image_or_a_fault_that_was_foreseen() {
    for (file, support) in whole_files().iter().flat_map(|file| [(file, NONE), (file, BC)]) {
        for (at, byte) in (0..file.len()).flat_map(|at| [0, 3, 255].map(|byte| (at, byte))) {
            let mut file = file.clone();
            file[at] = byte;
            match on(support, &file) {
                Ok(image) if image.blocks.is_some() => {}
                Ok(image) => {
                    let texels = image.size[0] * image.size[1] * image.layers.count;
                    assert_eq!(image.mips[0].len() as u32, texels * image.format.info().bytes);
                }
                // That is what a caught panic says.
                Err(error) => {
                    assert!(!error.message.ends_with(": it is damaged"), "{byte} at {at}")
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    /// Every BC and ETC2 format, ASTC, and UASTC.
    #[test]
    fn no_block_makes_a_decoder_panic(format in 131..=154_u32, block: [u8; 16]) {
        let (format, model, length) = match format {
            153 => (157, [162, 3], 16),
            154 => (0, [166, 3], 16),
            131..=134 | 139 | 140 | 147..=150 => (format, [0, 3], 8),
            _ => (format, [0, 3], 16),
        };
        let file = Ktx2 { format, model, ..Ktx2::default() };
        if let Err(error) = on(NONE, &file.write(flat(4, 4), &[block[..length].to_vec()])) {
            prop_assert!(error.message.ends_with("texels are damaged"), "{}", error.message);
        }
    }
}
