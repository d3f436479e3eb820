use std::io::Write;

use flate2::{Compression, Crc, write::ZlibEncoder};
use framewright_model::Format;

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
    let whole = png(2, 1, &[RED, BLUE]);
    // The last chunks hold only checksums and an end mark.
    for length in 0..whole.len() - 24 {
        assert_says(image("a.png", &whole[..length]), &["cannot decode", "a.png"]);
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
