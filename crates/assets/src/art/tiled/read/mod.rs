//! What a Tiled map says, with its tilesets and templates. Nothing here is placed or drawn.

mod cells;
mod grid;
mod image;
mod layer;
mod object;
mod properties;
mod tileset;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use framewright_source::{Diagnostic, Expected, Files};
use glam::Vec2;

use self::properties::properties;
pub(super) use self::{
    cells::Chunk,
    image::{ImageData, ImageSource},
    layer::{Layer, LayerKind},
    object::{Object, Shape},
    properties::bytes as property_bytes,
    tileset::{Tileset, Tilesets},
};
use super::tree::{self, Element};
use crate::art::{
    document::Document,
    map::{Gid, Grid, Properties},
};

const MOST_MEBIBYTES: usize = 128;
/// The largest size or position, in cells or in a tile's pixels.
const FARTHEST: i32 = 1 << 20;

const TILESET: Expected =
    Expected { what: "a tileset", extensions: &["tsx", "tsj", "json", "xml"] };
const TEMPLATE: Expected =
    Expected { what: "a template", extensions: &["tx", "tj", "json", "xml"] };

pub(super) struct Map {
    pub grid: Grid,
    pub parallax_origin: Vec2,
    pub tilesets: Rc<Tilesets>,
    pub layers: Vec<Layer>,
    pub properties: Properties,
}

/// Reads each tileset and template once, however often it is named.
struct Reader<'a> {
    files: &'a Files,
    tilesets: HashMap<PathBuf, Result<Rc<Tileset>, Diagnostic>>,
    /// By the file that names it, that name, and whether its tile was wanted.
    templates: HashMap<(PathBuf, String, bool), Rc<Object>>,
    template_files: HashMap<(PathBuf, bool), Rc<Object>>,
    /// In all layers so far, empty ones too.
    cells: u64,
}

pub(super) fn map(files: &Files, path: &Path) -> Result<Map, Diagnostic> {
    let mut reader = Reader {
        files,
        tilesets: HashMap::new(),
        templates: HashMap::new(),
        template_files: HashMap::new(),
        cells: 0,
    };
    reader.with_root(path, Document::Map, |reader, map| {
        let (grid, tilesets) = (Grid::of_map(map)?, Rc::new(reader.tilesets(map)?));
        let parallax_origin = map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
        let layers = reader.layers(map, &tilesets)?;
        Ok(Map { grid, parallax_origin, layers, tilesets, properties: properties(map) })
    })
}

impl Reader<'_> {
    fn with_root<T>(
        &mut self,
        path: &Path,
        kind: Document,
        read: impl FnOnce(&mut Self, &Element) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let text = kind.read(self.files, path, MOST_MEBIBYTES)?;
        read(self, &tree::parse(&text, kind)?)
    }

    /// The tileset in the file that `element` calls `name`.
    fn tileset_file(&mut self, element: &Element, name: &str) -> Result<Rc<Tileset>, Diagnostic> {
        let path = self.files.companion(element.span().path(), name, TILESET)?;
        if let Some(known) = self.tilesets.get(&path) {
            return known.clone();
        }
        let tileset = self.with_root(&path, Document::Tileset, Self::tileset).map(Rc::new);
        self.tilesets.insert(path, tileset.clone());
        tileset
    }

    /// The object of the template that `element` calls `name`. A tileset's collision shapes ask
    /// for it without its tile, so no tileset can lead back to itself.
    fn template(
        &mut self,
        element: &Element,
        name: &str,
        with_tile: bool,
    ) -> Result<Rc<Object>, Diagnostic> {
        let mention = (element.span().path().to_owned(), name.to_owned(), with_tile);
        if let Some(known) = self.templates.get(&mention) {
            return Ok(known.clone());
        }
        let file = (self.files.companion(&mention.0, name, TEMPLATE)?, with_tile);
        let object = match self.template_files.get(&file) {
            Some(known) => known.clone(),
            None => self.with_root(&file.0, Document::Template, |reader, root| {
                let tilesets = with_tile.then(|| reader.tilesets(root).map(Rc::new)).transpose()?;
                let object =
                    root.child("object").ok_or_else(|| root.error("this has no object"))?;
                Object::read(object, tilesets.as_ref(), None).map(Rc::new)
            })?,
        };
        self.template_files.insert(file, object.clone());
        self.templates.insert(mention, object.clone());
        Ok(object)
    }
}
