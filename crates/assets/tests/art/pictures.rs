use std::{
    io::{Cursor, Write},
    sync::Mutex,
};

use flate2::{Compression, Crc, write::ZlibEncoder};
use framewright_assets::{ModelRequest, Progress, Purpose, Recipe};
use framewright_model::Format;
use half::f16;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use super::*;

const GREY: u8 = 0;
const RGB: u8 = 2;
const INDEXED: u8 = 3;
const GREY_ALPHA: u8 = 4;
const RGBA: u8 = 6;

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A PNG of one row. Each of `lines` is that row, or a pass of it if there are several.
fn written(width: u32, [bits, kind]: [u8; 2], extra: &[(&str, &[u8])], lines: &[&[u8]]) -> Vec<u8> {
    let interlaced = u8::from(lines.len() > 1);
    let header = [&width.to_be_bytes()[..], &[0, 0, 0, 1, bits, kind, 0, 0, interlaced]].concat();
    let data = zlib(&lines.iter().flat_map(|line| [&[0], *line].concat()).collect::<Vec<_>>());
    let chunks = [&[("IHDR", &header[..])], extra, &[("IDAT", &data), ("IEND", &[])]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, content) in chunks {
        let (named, mut crc) = ([name.as_bytes(), content].concat(), Crc::new());
        crc.update(&named);
        file.extend(
            [&(content.len() as u32).to_be_bytes(), &named[..], &crc.sum().to_be_bytes()].concat(),
        );
    }
    file
}

#[test]
fn every_ordinary_kind_of_png_gives_its_colours() {
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    let palette = ("PLTE", &[255, 0, 0, 0, 0, 255][..]);
    let kinds = [
        (written(2, [1, GREY], &[], &[&[0b0100_0000]]), [black, white]),
        (written(2, [4, GREY], &[], &[&[0x1f]]), [[17, 17, 17, 255], white]),
        (written(2, [16, GREY], &[], &[&[0, 0, 128, 128]]), [black, [128, 128, 128, 255]]),
        (written(2, [8, GREY_ALPHA], &[], &[&[9, 7, 0, 255]]), [[9, 9, 9, 7], black]),
        (written(2, [2, INDEXED], &[palette], &[&[0b0100_0000]]), [BLUE, RED]),
        (written(2, [8, INDEXED], &[palette, ("tRNS", &[0])], &[&[0, 1]]), [[255, 0, 0, 0], BLUE]),
        (written(2, [8, RGB], &[("tRNS", &[0; 6])], &[&[0, 0, 0, 0, 255, 0]]), [CLEAR, GREEN]),
        (written(2, [8, RGB], &[], &[&[255, 0, 0], &[0, 0, 255]]), [RED, BLUE]),
        (written(2, [16, RGBA], &[], &[&[[255; 8], [0; 8]].concat()]), [white, CLEAR]),
    ];
    for (index, (bytes, wanted)) in kinds.into_iter().enumerate() {
        let picture = image("a.png", bytes).unwrap();
        assert_eq!(
            (picture.format, texels(&picture)),
            (Format::Rgba8UnormSrgb, &wanted[..]),
            "{index}"
        );
    }
}

#[test]
fn a_picture_cut_short_or_too_wide_is_refused_by_name() {
    let picture = DynamicImage::from(RgbImage::from_fn(24, 24, |x, y| Rgb([(x * y) as u8; 3])));
    let floats = DynamicImage::from(picture.to_rgb32f());
    for (picture, format) in [
        (&picture, ImageFormat::Png),
        (&picture, ImageFormat::Jpeg),
        (&floats, ImageFormat::Hdr),
        (&floats, ImageFormat::OpenExr),
    ] {
        let whole = encoded(picture, format);
        assert_eq!(image("a.png", &whole).unwrap().size, [24, 24]);
        for length in 0..whole.len() {
            assert_says(image("a.png", &whole[..length]), &["cannot decode", "a.png"]);
        }
    }
    assert_says(image("a.png", written(20000, [1, GREY], &[], &[&[0; 2500]])), &["20000x1"]);
}

#[test]
fn a_grid_cuts_rows_of_frames_between_margins() {
    let atlas = image("a.png", png(7, 6, &[RED; 42])).unwrap();
    let sheet = Sheet::grid(atlas.clone(), [2, 2], 1, 1).unwrap();
    let corners: Vec<_> = sheet.frames.iter().map(|frame| frame.rect.corner).collect();
    assert_eq!(corners, [[1, 1], [4, 1], [1, 4], [4, 4]]);
    for size in [[0, 2], [8, 2], [2, u32::MAX]] {
        assert!(Sheet::grid(atlas.clone(), size, 0, 0).unwrap_err().contains("7x6"));
    }
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn first_float(image: &Image) -> [f32; 4] {
    let halves = image.mips[0].as_chunks::<2>().0;
    [0, 1, 2, 3].map(|at| f16::from_ne_bytes(halves[at]).to_f32())
}

#[test]
fn an_exr_may_be_grey_or_have_named_layers() {
    use exr::prelude::*;
    let written = |channels: &[(&str, f32)]| {
        let channel =
            |&(name, value): &(&str, f32)| AnyChannel::new(name, FlatSamples::F32(vec![value]));
        let channels = AnyChannels::sort(channels.iter().map(channel).collect());
        let mut bytes = Cursor::new(Vec::new());
        exr::image::Image::from_channels((1, 1), channels).write().to_buffered(&mut bytes).unwrap();
        super::image("a.exr", bytes.into_inner())
    };
    let read = |channels| first_float(&written(channels).unwrap());
    assert_eq!(read(&[("Y", 0.5)]), [0.5, 0.5, 0.5, 1.0]);
    assert_eq!(read(&[("Y", 0.5), ("A", 0.25)]), [0.5, 0.5, 0.5, 0.25]);
    assert_eq!(read(&[("height.V", 2.0)]), [2.0, 2.0, 2.0, 1.0]);
    let layered =
        [("v.Combined.R", 1.0), ("v.Combined.G", 2.0), ("v.Combined.B", 3.0), ("v.Depth.Z", 9.0)];
    assert_eq!(read(&layered), [1.0, 2.0, 3.0, 1.0]);
    assert_says(written(&[("a.Y", 1.0), ("b.Y", 2.0)]), &["several layers (a, b)"]);
}

#[test]
fn a_radiance_file_may_have_either_signature() {
    for signature in ["RADIANCE", "RGBE"] {
        let header = format!("#?{signature}\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n");
        let picture = image("a.hdr", [header.as_bytes(), &[128, 64, 32, 128]].concat()).unwrap();
        assert_eq!(first_float(&picture), [0.5, 0.25, 0.125, 1.0]);
    }
}

#[test]
fn a_photograph_stands_as_its_exif_says_but_not_in_gltf() {
    let plain = encoded(&RgbImage::new(16, 8).into(), ImageFormat::Jpeg);
    // One entry: the orientation, which is 6 for a quarter turn.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let photo = [&plain[..2], exif, &plain[2..]].concat();
    assert_eq!(image("a.jpg", &photo).unwrap().size, [8, 16]);

    let model = r#"{ "asset": { "version": "2.0" }, "images": [{ "uri": "a.jpg" }], "textures": [{ "source": 0 }],
        "materials": [{ "emissiveTexture": { "index": 0 } }] }"#;
    let files = holding("a.gltf", model).with_content("a.jpg", &photo);
    let request = ModelRequest { path: path("a.gltf"), all_tangents: false };
    let model = Assets::default().load_model(&files, &request).unwrap();
    assert_eq!(model.materials[0].textures["emissive_texture"].image.size, [16, 8]);
}

#[test]
fn too_many_textures_are_refused_by_their_headers() {
    // Each states a size that takes a third of a gibibyte with its mips, and holds one row.
    let picture = |index: u8| {
        let mut bytes = written(8192, [8, GREY], &[("tEXt", &[b'a', 0, index])], &[&[0; 8192]]);
        bytes[20..24].copy_from_slice(&8192_u32.to_be_bytes());
        let mut crc = Crc::new();
        crc.update(&bytes[12..29]);
        bytes[29..33].copy_from_slice(&crc.sum().to_be_bytes());
        bytes
    };
    let add = |files: Files, index| files.with_content(format!("{index}.png"), &picture(index));
    let files = (0..60).fold(Files::in_memory([]), add);
    let recipe = Recipe { color: ColorSpace::Srgb, mips: true, purpose: Purpose::Data };
    let wanted: Vec<_> = (0..60).map(|index| (path(&format!("{index}.png")), recipe)).collect();
    let loaded = Assets::default().load_textures(&files, &Vec::from_iter(&wanted));
    assert_says(loaded, &["60 textures take 20.0 GiB, and the limit is 16"]);
}

#[test]
fn textures_hand_their_texels_on_and_report_their_progress() {
    let (bytes, reports) = (Arc::new(Mutex::new(0)), Arc::new(Mutex::new(Vec::new())));
    let (taken, told) = (bytes.clone(), reports.clone());
    let assets = Assets::with_home(
        Box::new(move |image| {
            *taken.lock().unwrap() += image.mips.concat().len();
            Ok(())
        }),
        Some(Progress(Arc::new(move |done, total| told.lock().unwrap().push((done, total))))),
    );
    let files = holding("a.png", png(2, 2, &[RED; 4])).with_content("b.png", &png(1, 1, &[BLUE]));
    let recipe = Recipe { color: ColorSpace::Srgb, mips: true, purpose: Purpose::Data };
    let [a, b] = ["a.png", "b.png"].map(|name| (path(name), recipe));
    let loaded = assets.load_textures(&files, &[&a, &b, &a]).unwrap();
    assert!(loaded.iter().flat_map(|it| &it.as_ref().unwrap().mips).all(|mip| mip.capacity() == 0));
    reports.lock().unwrap().sort_unstable();
    assert_eq!((*bytes.lock().unwrap(), &reports.lock().unwrap()[..]), (24, &[(1, 2), (2, 2)][..]));
}
