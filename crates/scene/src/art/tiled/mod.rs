//! Tiled's maps, with their tilesets and templates.

mod grid;
mod layers;
mod objects;
mod sheets;
mod vet;

use std::{
    collections::HashMap,
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use framewright_source::{Diagnostic, Files, display_path, tidy_path};

use self::{
    grid::Grid,
    layers::{Flattener, Inherited},
    sheets::Sheets,
};
use super::{TileMap, text::Text, without_panics};
use crate::images::Images;

const MOST_MEBIBYTES: usize = 128;
/// The parser reads a file once for each way in which its path is spelt, unless it names itself.
const MOST_READS_OF_A_FILE: u32 = 8;

pub(crate) fn load(files: &Files, images: &Images, path: &Path) -> Result<TileMap, Diagnostic> {
    let map = parse(files, path)?;
    let mut flattener = Flattener {
        path,
        grid: Grid::of(&map),
        sheets: Sheets::new(files, images),
        layers: Vec::new(),
        warnings: Vec::new(),
        placed: 0,
    };
    map.layers().try_for_each(|layer| flattener.add(layer, Inherited::NOTHING))?;
    let Flattener { grid, sheets: Sheets { sheets, animations, .. }, layers, warnings, .. } =
        flattener;
    let cell = [map.tile_width, map.tile_height];
    Ok(TileMap { cell, size: grid.size().into(), sheets, animations, layers, warnings })
}

fn parse(files: &Files, path: &Path) -> Result<tiled::Map, Diagnostic> {
    let reader = Reader { files, reads: HashMap::new(), refusal: None };
    let mut loader = tiled::Loader::with_reader(reader);
    let map = without_panics(|| loader.load_tmx_map(path).map_err(|why| why.to_string()));
    map.map_err(|why| match loader.reader_mut().refusal.take() {
        Some(refusal) if refusal.labels.first().is_some_and(|at| at.span.path() == path) => refusal,
        Some(refusal) => refusal.hint(format!("the map `{}` needs it", display_path(path))),
        None => Diagnostic::error(format!("cannot load `{}`: {why}", display_path(path))),
    })
}

/// A path as Tiled joined it, which may have been written on Windows.
fn local_path(path: &Path) -> PathBuf {
    tidy_path(Path::new(&path.to_string_lossy().replace('\\', "/")))
}

/// Reads through [`Files`], so that saving any part of a map reloads it.
struct Reader<'a> {
    files: &'a Files,
    reads: HashMap<PathBuf, u32>,
    /// Why the last read failed. The parser would keep only its text.
    refusal: Option<Diagnostic>,
}

impl Reader<'_> {
    fn vetted(&mut self, path: &Path) -> Result<Text, Diagnostic> {
        let text = Text::read(self.files, path, MOST_MEBIBYTES)?;
        let reads = self.reads.entry(path.to_owned()).or_default();
        *reads += 1;
        if *reads > MOST_READS_OF_A_FILE {
            return Err(Diagnostic::error(format!("`{}` includes itself", display_path(path))));
        }
        vet::vet(&text).map(|()| text)
    }
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let text = self.vetted(&local_path(path)).map_err(|refusal| {
            self.refusal = Some(refusal);
            io::Error::other("refused")
        })?;
        Ok(Cursor::new(text.all().to_owned()))
    }
}
