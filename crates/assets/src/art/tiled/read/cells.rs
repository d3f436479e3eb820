//! The cells of a tile layer, in any encoding.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use framewright_source::Diagnostic;
use glam::IVec2;
use ruzstd::decoding::StreamingDecoder;

use super::{Element, FARTHEST, Gid, Reader};

/// In all of a map's layers, empty ones too.
const MOST_CELLS: u64 = 1 << 23;
const BYTES_A_CELL: usize = 4;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A rectangle of cells. A finite map's layer is one.
pub(in crate::art::tiled) struct Chunk {
    pub corner: IVec2,
    pub size: IVec2,
    /// Row by row. Those that it lacks at its end are empty.
    gids: Vec<Gid>,
}

impl Chunk {
    /// The cells that have a tile.
    pub fn filled(&self) -> impl Iterator<Item = (IVec2, Gid)> + Clone {
        let cell = |index: i32| self.corner + IVec2::new(index % self.size.x, index / self.size.x);
        let filled = (0..).zip(&self.gids).filter(|(_, gid)| gid.number() != 0);
        filled.map(move |(index, &gid)| (cell(index), gid))
    }
}

impl Reader<'_> {
    pub(super) fn chunks(&mut self, layer: &Element) -> Result<Vec<Chunk>, Diagnostic> {
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        let position = corner(layer, ["x", "y"])?;
        let mut chunks = Vec::new();
        if !data.content.is_empty() {
            let corner = position + corner(layer, ["startx", "starty"])?;
            chunks.push(self.chunk(corner, layer, data, data)?);
        }
        for chunk in data.all("chunk") {
            chunks.push(self.chunk(position + corner(chunk, ["x", "y"])?, chunk, chunk, data)?);
        }
        Ok(chunks)
    }

    /// `sized` states its size, `holder` has its cells, and `data` says how they are encoded.
    fn chunk(
        &mut self,
        corner: IVec2,
        sized: &Element,
        holder: &Element,
        data: &Element,
    ) -> Result<Chunk, Diagnostic> {
        let side = |name| sized.whole(name, 0..=FARTHEST);
        let size = IVec2::new(side("width")?, side("height")?);
        let stated = size.as_u64vec2().element_product();
        self.cells += stated;
        if self.cells > MOST_CELLS {
            return Err(sized.error(format!("a map's layers may have {MOST_CELLS} cells in all")));
        }
        let (stated, content) = (stated as usize, &*holder.content);
        let gids = match data.get("encoding") {
            _ if content.is_empty() => return Ok(Chunk { corner, size, gids: Vec::new() }),
            None | Some("csv") => from_csv(content, stated + 1),
            Some("base64") => from_base64(content, data.get("compression"), stated + 1),
            Some(other) => Err(format!("the encoding `{other}` is neither `csv` nor `base64`")),
        };
        let gids =
            gids.map_err(|why| holder.error(format!("these cells cannot be read: {why}")))?;
        // Only a list of `<tile>` elements ends in a comma without an encoding. It may stop early.
        let may_stop_early = data.get("encoding").is_none() && content.ends_with(',');
        let found = match gids.len() {
            found if found > stated => "more".to_owned(),
            found if found < stated && !may_stop_early => found.to_string(),
            _ => return Ok(Chunk { corner, size, gids }),
        };
        Err(holder.error(format!("there should be {stated} cells here, but there are {found}")))
    }
}

fn corner(element: &Element, [x, y]: [&str; 2]) -> Result<IVec2, Diagnostic> {
    let at = |name| element.whole(name, -FARTHEST..=FARTHEST);
    Ok(IVec2::new(at(x)?, at(y)?))
}

fn from_csv(content: &str, most: usize) -> Result<Vec<Gid>, String> {
    let gid = |(index, cell): (usize, &str)| match cell.trim() {
        "" => Ok(Gid(0)),
        // Some programs write a flipped tile's bits as a signed number.
        cell => (cell.parse().or_else(|_| cell.parse().map(i32::cast_unsigned)).map(Gid))
            .map_err(|_| format!("cell {index} is `{cell:.20}`, and not a tile's number")),
    };
    content.split_terminator(',').take(most).enumerate().map(gid).collect()
}

/// Stops unpacking at `most` cells.
fn from_base64(content: &str, compression: Option<&str>, most: usize) -> Result<Vec<Gid>, String> {
    let packed = base64(content)?;
    let source: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        // Tiled takes either of these under either name.
        Some("gzip" | "zlib") if packed.starts_with(&GZIP_MAGIC) => {
            Box::new(GzDecoder::new(&packed[..]))
        }
        Some("gzip" | "zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("zstd") => {
            Box::new(StreamingDecoder::new(&packed[..]).map_err(|why| why.to_string())?)
        }
        Some(other) => return Err(format!("the compression `{other}` is not zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    source
        .take((most * BYTES_A_CELL) as u64)
        .read_to_end(&mut bytes)
        .map_err(|why| why.to_string())?;
    let (cells, _) = bytes.as_chunks::<BYTES_A_CELL>();
    Ok(cells.iter().map(|&cell| Gid(u32::from_le_bytes(cell))).collect())
}

/// It may be broken into lines.
pub(super) fn base64(content: &str) -> Result<Vec<u8>, String> {
    let digits: String = content.split_ascii_whitespace().collect();
    BASE64_STANDARD_NO_PAD.decode(digits.trim_end_matches('=')).map_err(|why| why.to_string())
}
