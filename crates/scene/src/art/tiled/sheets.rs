//! Gathering the tiles that a map uses into a sheet for each image.

use std::{collections::HashMap, path::PathBuf};

use framewright_model::ColorSpace;
use framewright_source::{Diagnostic, Files, display_path};
use tiled::Tileset;

use super::local_path;
use crate::{
    art::{MapSheet, Rect, Sheet, SheetFrame, TileFrame, TileStep},
    images::{Images, texels},
};

/// What a tile looks like, wherever it is put.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub shows: TileFrame,
    pub animation: Option<usize>,
    pub size: glam::Vec2,
}

pub(super) struct Sheets<'a> {
    files: &'a Files,
    images: &'a Images,
    pub sheets: Vec<MapSheet>,
    pub animations: Vec<Vec<TileStep>>,
    sheet_of_image: HashMap<(PathBuf, Option<[u8; 3]>), usize>,
    frame_of_rect: HashMap<(usize, Rect), usize>,
    looks: HashMap<(*const Tileset, u32), Look>,
}

impl<'a> Sheets<'a> {
    pub fn new(files: &'a Files, images: &'a Images) -> Self {
        Self {
            files,
            images,
            sheets: Vec::new(),
            animations: Vec::new(),
            sheet_of_image: HashMap::new(),
            frame_of_rect: HashMap::new(),
            looks: HashMap::new(),
        }
    }

    pub fn tile(&mut self, tileset: &Tileset, id: u32) -> Result<Look, Diagnostic> {
        let key = (std::ptr::from_ref(tileset), id);
        if let Some(&look) = self.looks.get(&key) {
            return Ok(look);
        }
        let steps = tileset.get_tile(id).and_then(|tile| tile.animation.clone());
        let steps = steps.unwrap_or_default().into_iter().map(|step| {
            let shows = self.still(tileset, step.tile_id)?;
            Ok(TileStep { shows, duration: self.frame(shows).lasting(step.duration).duration })
        });
        let steps = steps.collect::<Result<Vec<_>, Diagnostic>>()?;
        let look = match steps.first() {
            Some(first) => {
                let look =
                    Look { animation: Some(self.animations.len()), ..self.look(first.shows) };
                self.animations.push(steps);
                look
            }
            None => self.still(tileset, id).map(|shows| self.look(shows))?,
        };
        self.looks.insert(key, look);
        Ok(look)
    }

    pub fn whole_image(&mut self, name: &str, image: &tiled::Image) -> Result<Look, Diagnostic> {
        self.add(name, image, None).map(|shows| self.look(shows))
    }

    fn frame(&self, TileFrame { sheet, frame }: TileFrame) -> SheetFrame {
        self.sheets[sheet].sheet.frames[frame]
    }

    fn look(&self, shows: TileFrame) -> Look {
        Look { shows, animation: None, size: glam::UVec2::from(self.frame(shows).canvas).as_vec2() }
    }

    fn still(&mut self, tileset: &Tileset, id: u32) -> Result<TileFrame, Diagnostic> {
        let missing = || {
            let (name, file) = (&tileset.name, display_path(&local_path(&tileset.source)));
            Diagnostic::error(format!("the tileset `{name}` in `{file}` has no tile {id}"))
        };
        let tile = tileset.get_tile(id).ok_or_else(missing)?;
        if let (Some(image), Some(part)) = (&tile.image, tile.image_rect) {
            // The size written for a whole image goes stale when the artist resizes it.
            let is_part = (part.width, part.height) != (image.width, image.height);
            let [x, y, width, height] =
                [part.x, part.y, part.width, part.height].map(|it| it as u32);
            let rect = is_part.then_some(Rect { corner: [x, y], size: [width, height] });
            return self.add(&tileset.name, image, rect);
        }
        let image = tileset.image.as_ref().filter(|_| tileset.columns > 0).ok_or_else(missing)?;
        let size = [tileset.tile_width, tileset.tile_height];
        let cell = [id % tileset.columns, id / tileset.columns];
        let corner = [0, 1].map(|axis| {
            cell[axis].saturating_mul(size[axis] + tileset.spacing).saturating_add(tileset.margin)
        });
        self.add(&tileset.name, image, Some(Rect { corner, size }))
    }

    fn add(
        &mut self,
        name: &str,
        image: &tiled::Image,
        part: Option<Rect>,
    ) -> Result<TileFrame, Diagnostic> {
        let sheet = self.sheet(name, image)?;
        let MapSheet { path, sheet: Sheet { atlas, frames, .. }, .. } = &mut self.sheets[sheet];
        let rect = part.unwrap_or(Rect { corner: [0; 2], size: atlas.size });
        if !rect.lies_within(atlas.size) {
            let ([x, y], [width, height]) = (rect.corner, atlas.size);
            return Err(Diagnostic::error(format!(
                "the tileset `{name}` has a tile at {x}, {y} that is not inside `{}`, \
                 which is {width}x{height}",
                display_path(path)
            )));
        }
        let frame = *self.frame_of_rect.entry((sheet, rect)).or_insert_with(|| {
            frames.push(SheetFrame::untrimmed(rect));
            frames.len() - 1
        });
        Ok(TileFrame { sheet, frame })
    }

    fn sheet(&mut self, name: &str, image: &tiled::Image) -> Result<usize, Diagnostic> {
        let path = local_path(&image.source);
        let clear = image.transparent_colour.map(|color| [color.red, color.green, color.blue]);
        if let Some(&sheet) = self.sheet_of_image.get(&(path.clone(), clear)) {
            return Ok(sheet);
        }
        let mut atlas = self.images.load_without_mips(self.files, &path, ColorSpace::Srgb)?;
        if let Some(clear) = clear {
            let mut keyed = texels(&atlas);
            keyed
                .pixels_mut()
                .filter(|texel| texel.0[..3] == clear)
                .for_each(|texel| texel.0 = [0; 4]);
            atlas = self.images.without_mips(keyed, ColorSpace::Srgb);
        }
        self.sheet_of_image.insert((path.clone(), clear), self.sheets.len());
        let sheet = Sheet { atlas, frames: Vec::new(), tags: Vec::new() };
        self.sheets.push(MapSheet { name: name.to_owned(), path, sheet });
        Ok(self.sheets.len() - 1)
    }
}
