//! Artists' files, each written here.

mod aseprite;
mod aseprite_blending;
mod aseprite_exports;
mod aseprite_json;
mod aseprite_palettes;
mod aseprite_writer;
mod container_writer;
mod containers;
mod cubes;
mod map_formats;
mod map_placement;
mod maps;
mod maps_refused;
mod mips;
mod mistaken;
mod normals;
mod palettes;
mod pictures;
mod polygons;

use std::{fmt::Debug, path::PathBuf, sync::Arc};

use framewright_assets::{Assets, art::Sheet};
use framewright_model::{ColorSpace, Image};
use framewright_source::{Diagnostic, Files};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

type Rgba = [u8; 4];

const CLEAR: Rgba = [0; 4];
const RED: Rgba = [255, 0, 0, 255];
const GREEN: Rgba = [0, 255, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];

fn path(name: &str) -> PathBuf {
    PathBuf::from("/in-memory").join(name)
}

fn holding(name: &str, bytes: impl AsRef<[u8]>) -> Files {
    Files::in_memory([]).with_content(name, bytes.as_ref())
}

fn image(name: &str, bytes: impl AsRef<[u8]>) -> Result<Arc<Image>, Diagnostic> {
    Assets::default().load_image(&holding(name, bytes), &path(name), ColorSpace::Srgb, false)
}

fn png(width: u32, height: u32, texels: &[[u8; 4]]) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(width, height, texels.concat()).unwrap();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn texels(image: &Image) -> &[Rgba] {
    image.mips[0].as_chunks().0
}

fn assert_frames_are_inside(sheet: &Sheet) {
    assert!(!sheet.frames.is_empty());
    assert!(sheet.frames.iter().all(|frame| frame.rect.lies_within(sheet.atlas.size)));
    let mut shown = sheet.tags.iter().flat_map(|tag| tag.sequence());
    assert!(shown.all(|frame| (frame as usize) < sheet.frames.len()));
}

#[track_caller]
fn assert_says(result: Result<impl Debug, Diagnostic>, wanted: &[&str]) {
    let report = result.expect_err(wanted[0]).render(false);
    assert!(wanted.iter().all(|part| report.contains(part)), "{wanted:?} is not in {report}");
}

/// The text as Notepad would save it, with a byte order mark and CRLF.
fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// `whole`, with a few runs of bytes replaced by others that mean something to a parser.
fn damaged(whole: impl Into<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let whole = whole.into();
    let words =
        ["", "\n", " ", "#", "-", "0", "9", "99999", "4294967295", "1e39", "NaN", "é", "\""];
    let word = prop::sample::select(words.to_vec()).prop_map(|word| word.as_bytes().to_vec());
    let edit =
        (any::<Index>(), 0..3_usize, prop_oneof![3 => word, 1 => any::<[u8; 1]>().prop_map_into()]);
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        edits.into_iter().fold(whole.clone(), |mut bytes, (at, removed, added)| {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), added);
            bytes
        })
    })
}
