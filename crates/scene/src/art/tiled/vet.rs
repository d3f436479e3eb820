//! A first reading of Tiled's XML. The `tiled` crate trusts counts and sizes, so that a slip in
//! one can crash it, and its errors have no places. This refuses such files, and says where.

use std::{io::Read, ops::RangeInclusive};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use framewright_source::Diagnostic;
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use crate::art::text::Text;

const DEEPEST_NESTING: usize = 48;
/// In all of a map's layers, empty ones too.
const MOST_CELLS: u64 = 1 << 23;
const MOST_TILES_IN_A_SET: i64 = 1 << 18;
const FARTHEST: i64 = 1 << 20;
const BYTES_A_CELL: u64 = 4;

#[derive(Clone, Copy, Default)]
enum Encoding {
    #[default]
    Csv,
    Base64,
    Zlib,
    Gzip,
}

struct Element<'a> {
    text: &'a Text,
    source: &'a str,
    tag: BytesStart<'a>,
}

#[derive(Default)]
struct Vetting<'a> {
    open: Vec<Element<'a>>,
    is_infinite: bool,
    encoding: Encoding,
    /// How many cells the latest layer or chunk says that it has, and how many have come.
    stated: u64,
    found: u64,
    total: u64,
}

pub(super) fn vet(text: &Text) -> Result<(), Diagnostic> {
    if text.all().trim_start().starts_with('{') {
        return Err(text
            .error_at(0, "Tiled's JSON formats are not supported")
            .hint("in Tiled, save a map as .tmx, a tileset as .tsx and a template as .tx"));
    }
    let mut reader = Reader::from_str(text.all());
    let mut vetting = Vetting::default();
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event().map_err(|why| text.error_at(start, why.to_string()))?;
        let source = text.all().get(start..reader.buffer_position()).unwrap_or_default();
        match event {
            Event::Start(tag) => vetting.enter(Element { text, source, tag })?,
            Event::Empty(tag) => {
                vetting.enter(Element { text, source, tag })?;
                vetting.leave()?;
            }
            Event::End(_) => vetting.leave()?,
            Event::Text(content) => vetting.content(&content)?,
            Event::CData(content) => vetting.content(&content)?,
            Event::Eof => {
                let unclosed = vetting.open.last().map(|open| open.error("this is never closed"));
                return unclosed.map_or(Ok(()), Err);
            }
            _ => {}
        }
    }
}

impl<'a> Vetting<'a> {
    fn enter(&mut self, element: Element<'a>) -> Result<(), Diagnostic> {
        if self.open.len() >= DEEPEST_NESTING {
            return Err(element.error(format!("this is nested more than {DEEPEST_NESTING} deep")));
        }
        match element.name() {
            b"map" => {
                self.is_infinite = element.attribute("infinite").as_deref() == Some("1");
                element.numbers(["width", "height"], 0..=FARTHEST)?;
                element.numbers(["tilewidth", "tileheight"], 1..=FARTHEST)?;
                if element.attribute("orientation").as_deref() == Some("oblique") {
                    return Err(element
                        .error("oblique maps are not supported")
                        .hint("a map may be orthogonal, isometric, staggered or hexagonal"));
                }
            }
            b"tileset" => {
                element.numbers(["tilecount", "columns"], 0..=MOST_TILES_IN_A_SET)?;
                element.numbers(["tilewidth", "tileheight", "margin", "spacing"], 0..=FARTHEST)?;
            }
            b"image" if element.attribute("source").is_none() => {
                return Err(element.error("an image must be a file of its own, named by `source`"));
            }
            b"layer" if !self.is_infinite => self.expect_cells(&element)?,
            b"chunk" => {
                element.numbers(["x", "y"], -FARTHEST..=FARTHEST)?;
                self.expect_cells(&element)?;
            }
            b"data" => self.encoding = element.encoding()?,
            _ => {}
        }
        self.open.push(element);
        Ok(())
    }

    fn expect_cells(&mut self, element: &Element) -> Result<(), Diagnostic> {
        let [width, height] = element.numbers(["width", "height"], 0..=FARTHEST)?;
        (self.stated, self.found) = ((width * height) as u64, 0);
        self.total += self.stated;
        if self.total > MOST_CELLS {
            return Err(element.error(format!("a map's layers may have {MOST_CELLS} cells in all")));
        }
        Ok(())
    }

    fn content(&mut self, content: &[u8]) -> Result<(), Diagnostic> {
        let content = content.trim_ascii();
        let holder = self.open.last().filter(|open| matches!(open.name(), b"data" | b"chunk"));
        if let Some(holder) = holder.filter(|_| !content.is_empty()) {
            self.found += count_cells(content, self.encoding, self.stated)
                .map_err(|why| holder.error(format!("these cells cannot be read: {why}")))?;
        }
        Ok(())
    }

    fn leave(&mut self) -> Result<(), Diagnostic> {
        let holder: &[u8] = if self.is_infinite { b"chunk" } else { b"data" };
        let (stated, found) = (self.stated, self.found);
        match self.open.pop().filter(|closed| closed.name() == holder && found != stated) {
            Some(closed) if found > stated => {
                Err(closed
                    .error(format!("there should be {stated} cells here, but there are more")))
            }
            Some(closed) => {
                Err(closed
                    .error(format!("there should be {stated} cells here, but there are {found}")))
            }
            None => Ok(()),
        }
    }
}

/// Stops unpacking once there are more than `most`.
fn count_cells(content: &[u8], encoding: Encoding, most: u64) -> Result<u64, String> {
    let bytes = || BASE64_STANDARD.decode(content).map_err(|why| why.to_string());
    let count = |unpacked: &mut dyn Read| {
        let mut enough = unpacked.take((most + 1) * BYTES_A_CELL);
        let length = std::io::copy(&mut enough, &mut std::io::sink());
        length.map(|length| length / BYTES_A_CELL).map_err(|why| why.to_string())
    };
    match encoding {
        Encoding::Csv => content.split(|&byte| byte == b',').try_fold(0, |count, cell| {
            let cell = String::from_utf8_lossy(cell.trim_ascii());
            let is_not = |_| format!("cell {count} is `{cell:.20}`, and not a tile's number");
            cell.parse::<u32>().map(|_| count + 1).map_err(is_not)
        }),
        Encoding::Base64 => count(&mut &bytes()?[..]),
        Encoding::Zlib => count(&mut ZlibDecoder::new(&bytes()?[..])),
        Encoding::Gzip => count(&mut GzDecoder::new(&bytes()?[..])),
    }
}

impl Element<'_> {
    fn name(&self) -> &[u8] {
        self.tag.name().into_inner()
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.text.error(self.source, message)
    }

    fn attribute(&self, name: &str) -> Option<String> {
        let attribute = self.tag.try_get_attribute(name).ok()??;
        Some(String::from_utf8_lossy(&attribute.value).into_owned())
    }

    /// Zero for one that is absent.
    fn numbers<const COUNT: usize>(
        &self,
        names: [&str; COUNT],
        allowed: RangeInclusive<i64>,
    ) -> Result<[i64; COUNT], Diagnostic> {
        let mut numbers = [0; COUNT];
        for (number, name) in numbers.iter_mut().zip(names) {
            let Some(written) = self.attribute(name) else { continue };
            let (least, most) = (allowed.start(), allowed.end());
            *number = written.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(
                || self.error(format!("`{name}` must be a whole number from {least} to {most}")),
            )?;
        }
        Ok(numbers)
    }

    fn encoding(&self) -> Result<Encoding, Diagnostic> {
        let (encoding, compression) = (self.attribute("encoding"), self.attribute("compression"));
        match (encoding.as_deref(), compression.as_deref()) {
            (Some("csv"), None) => Ok(Encoding::Csv),
            (Some("base64"), None) => Ok(Encoding::Base64),
            (Some("base64"), Some("zlib")) => Ok(Encoding::Zlib),
            (Some("base64"), Some("gzip")) => Ok(Encoding::Gzip),
            (encoding, compression) => {
                let format = compression.or(encoding).unwrap_or("XML");
                Err(self.error(format!("cells stored as {format} are not supported")).hint(
                    "in Tiled's map properties, set Tile Layer Format to CSV, or to Base64 with zlib",
                ))
            }
        }
    }
}
