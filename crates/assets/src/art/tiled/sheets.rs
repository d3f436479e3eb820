//! Gathering a map's tiles into a sheet for each image.

use std::{collections::HashMap, path::PathBuf, ptr, sync::Arc};

use framewright_model::{ColorSpace, Image};
use framewright_source::{Diagnostic, Expected, Files};
use glam::UVec2;

use super::read::{ImageData, ImageSource, Tileset, Tilesets};
use crate::{
    art::{
        map::{Gid, Look, MapSheet, Stamp, TileFrame, TileStep},
        picture,
        sheet::{Rect, Sheet, SheetFrame},
    },
    images::{Images, Recipe, texels},
};

/// Of the tiles that a map does not show, this many are kept for a game to place.
const MOST_SPARE_TILES: usize = 1 << 17;
/// The seconds of a step with no duration, at which Tiled stops: over thirty years.
const FOR_EVER: f32 = 1e9;

pub(super) struct Sheets<'a> {
    files: &'a Files,
    images: &'a Images,
    pub sheets: Vec<MapSheet>,
    pub animations: Vec<Vec<TileStep>>,
    /// One for each tileset that lacks a tile which the map uses.
    pub warnings: indexmap::IndexMap<*const Tileset, Diagnostic>,
    sheet_of_source: HashMap<*const ImageSource, usize>,
    sheet_of_file: HashMap<(PathBuf, Option<[u8; 4]>), usize>,
    frame_of_rect: HashMap<(usize, Rect), usize>,
    looks: HashMap<(*const Tileset, u32), Option<Look>>,
}

impl<'a> Sheets<'a> {
    pub fn new(files: &'a Files, images: &'a Images) -> Self {
        Self {
            files,
            images,
            sheets: Vec::new(),
            animations: Vec::new(),
            warnings: Default::default(),
            sheet_of_source: HashMap::new(),
            sheet_of_file: HashMap::new(),
            frame_of_rect: HashMap::new(),
            looks: HashMap::new(),
        }
    }

    /// `None` if the tileset has no such tile. Tiled opens such a map, and marks the place.
    pub fn tile(&mut self, tileset: &Tileset, id: u32) -> Result<Option<Look>, Diagnostic> {
        let key = (ptr::from_ref(tileset), id);
        if let Some(&look) = self.looks.get(&key) {
            return Ok(look);
        }
        let mut steps = Vec::new();
        for &(id, milliseconds) in tileset.tiles.get(&id).map_or(&[][..], |tile| &tile.animation) {
            let duration = if milliseconds == 0 { FOR_EVER } else { milliseconds as f32 / 1000.0 };
            steps.extend(
                self.still(tileset, id)?.map(|Look { shows, .. }| TileStep { shows, duration }),
            );
            if milliseconds == 0 {
                break;
            }
        }
        // Each step is stretched to the size of the tile itself.
        let mut look = self.still(tileset, id)?;
        if let (Some(look), Some(first)) = (&mut look, steps.first()) {
            (look.shows, look.animation) = (first.shows, Some(self.animations.len()));
            self.animations.push(steps);
        }
        self.looks.insert(key, look);
        Ok(look)
    }

    /// By global ID: the tiles in use, and the others of each tileset that is one image.
    pub fn stamps(&mut self, tilesets: &Tilesets) -> HashMap<u32, Stamp> {
        let (mut stamps, mut room) = (HashMap::new(), MOST_SPARE_TILES);
        let mut used = HashMap::<_, Vec<_>>::new();
        self.looks.keys().for_each(|&(tileset, id)| used.entry(tileset).or_default().push(id));
        for (first, tileset) in tilesets.readable() {
            let atlas = tileset.image.as_ref().and_then(|it| self.sheet(&tileset.name, it).ok());
            let size = atlas.map(|sheet| self.size(sheet));
            let is_in_atlas = |&id: &u32| size.and_then(|it| in_grid(tileset, id, it)).is_some();
            let mut ids: Vec<u32> = (0..).take_while(is_in_atlas).take(room).collect();
            room -= ids.len();
            ids.extend(used.get(&ptr::from_ref(tileset)).into_iter().flatten());
            for id in ids {
                if let (Some(number), Ok(Some(look))) =
                    (first.checked_add(id), self.tile(tileset, id))
                {
                    stamps.insert(number, Stamp::new(tileset, Gid(number), look));
                }
            }
        }
        stamps
    }

    pub fn whole_image(&mut self, name: &str, image: &ImageSource) -> Result<Look, Diagnostic> {
        let sheet = self.sheet(name, image)?;
        Ok(self.look(sheet, Rect { corner: [0; 2], size: self.size(sheet) }))
    }

    fn still(&mut self, tileset: &Tileset, id: u32) -> Result<Option<Look>, Diagnostic> {
        if let Some(image) = &tileset.image {
            let sheet = self.sheet(&tileset.name, image)?;
            if let Some(rect) = in_grid(tileset, id, self.size(sheet)) {
                return Ok(Some(self.look(sheet, rect)));
            }
        }
        let own = tileset.tiles.get(&id).and_then(|tile| Some((tile.image.as_ref()?, tile.part)));
        if let Some((image, part)) = own {
            let sheet = self.sheet(&tileset.name, image)?;
            let rect = part.unwrap_or(Rect { corner: [0; 2], size: self.size(sheet) });
            if rect.lies_within(self.size(sheet)) {
                return Ok(Some(self.look(sheet, rect)));
            }
        }
        self.warnings.entry(ptr::from_ref(tileset)).or_insert_with(|| {
            let name = &tileset.name;
            Diagnostic::warning(format!(
                "the tileset `{name}` has no tile {id}, so its places are empty"
            ))
            .at(&tileset.span)
            .hint(
                "Tiled marks them with a red cross: the tile was deleted, or its image has shrunk",
            )
        });
        Ok(None)
    }

    fn size(&self, sheet: usize) -> [u32; 2] {
        self.sheets[sheet].sheet.atlas.size
    }

    fn look(&mut self, sheet: usize, rect: Rect) -> Look {
        let frames = &mut self.sheets[sheet].sheet.frames;
        let frame = *self.frame_of_rect.entry((sheet, rect)).or_insert_with(|| {
            frames.push(SheetFrame::untrimmed(rect));
            frames.len() - 1
        });
        Look {
            shows: TileFrame { sheet, frame },
            animation: None,
            size: UVec2::from(rect.size).as_vec2(),
        }
    }

    fn sheet(&mut self, name: &str, image: &ImageSource) -> Result<usize, Diagnostic> {
        if let Some(&sheet) = self.sheet_of_source.get(&ptr::from_ref(image)) {
            return Ok(sheet);
        }
        let sheet = self.load(name, image).map_err(|error| error.at(&image.span))?;
        self.sheet_of_source.insert(ptr::from_ref(image), sheet);
        Ok(sheet)
    }

    fn load(&mut self, name: &str, image: &ImageSource) -> Result<usize, Diagnostic> {
        let (owner, next) = (image.span.path(), self.sheets.len());
        let (path, atlas) = match &image.data {
            ImageData::File(file) => {
                let path = self.files.companion(owner, file, Expected::IMAGE)?;
                let sheet =
                    *self.sheet_of_file.entry((path.clone(), image.transparent)).or_insert(next);
                if sheet != next {
                    return Ok(sheet);
                }
                let atlas =
                    picture::load_without_mips(self.files, self.images, &path, ColorSpace::Srgb)?;
                (path, atlas)
            }
            ImageData::Embedded(bytes) => {
                let decoded = self.images.decode(bytes, Recipe::without_mips(ColorSpace::Srgb));
                let decoded = decoded
                    .map_err(|why| Diagnostic::error(format!("cannot decode this image: {why}")))?;
                (owner.to_owned(), decoded)
            }
        };
        let atlas =
            image.transparent.map_or_else(|| atlas.clone(), |color| self.keyed(&atlas, color));
        let sheet = Sheet { atlas, frames: Vec::new(), tags: Vec::new() };
        self.sheets.push(MapSheet { name: name.to_owned(), path, sheet });
        Ok(next)
    }

    /// Only opaque texels of that colour become clear.
    fn keyed(&self, atlas: &Image, [red, green, blue, _]: [u8; 4]) -> Arc<Image> {
        let mut keyed = texels(atlas);
        let matching = keyed.pixels_mut().filter(|texel| texel.0 == [red, green, blue, u8::MAX]);
        matching.for_each(|texel| texel.0 = [0; 4]);
        self.images.without_mips(keyed, ColorSpace::Srgb)
    }
}

/// Tiled counts columns in the image as it is now, whatever the file says.
fn in_grid(tileset: &Tileset, id: u32, image: [u32; 2]) -> Option<Rect> {
    let Tileset { tile_size: size, margin, spacing, .. } = *tileset;
    let step = size.map(|side| side + spacing);
    let columns = (image[0] + spacing).checked_sub(margin)? / step[0];
    let at = |index: u32, axis: usize| index.saturating_mul(step[axis]).saturating_add(margin);
    let corner = [at(id.checked_rem(columns)?, 0), at(id / columns, 1)];
    Some(Rect { corner, size }).filter(|rect| rect.lies_within(image))
}
