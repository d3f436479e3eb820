//! Tilesets: one image in a grid, or a collection of images.

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use framewright_source::{Diagnostic, Span};
use glam::Vec2;

use super::{Element, FARTHEST, Gid, Grid, ImageSource, Object, Properties, Reader, properties};
use crate::art::sheet::Rect;

const LARGEST: u32 = FARTHEST.unsigned_abs();

/// A file's tilesets, by the number of their first tile. One that cannot be read is an error only
/// if one of its tiles is shown, since Tiled opens and draws the map without it.
pub(in crate::art::tiled) struct Tilesets(BTreeMap<u32, Result<Rc<Tileset>, Diagnostic>>);

pub(in crate::art::tiled) struct Tileset {
    pub name: String,
    pub image: Option<ImageSource>,
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
    pub offset: Vec2,
    /// The share of a tile, from its top left, that lies at a tile object's position.
    pub alignment: Option<Vec2>,
    /// In a layer of cells, its tiles take the size of a cell.
    pub takes_cell_size: bool,
    pub keeps_aspect: bool,
    /// That of its collision shapes, if they are drawn on an isometric cell.
    pub isometric_grid: Option<Grid>,
    /// Those that the file says anything about.
    pub tiles: HashMap<u32, Tile>,
    pub span: Span,
}

pub(in crate::art::tiled) struct Tile {
    pub image: Option<ImageSource>,
    /// The part of its own image that it shows, if not all.
    pub part: Option<Rect>,
    /// The ID of each step's tile, and its milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// Those of its collision shapes that have a class.
    pub shapes: Vec<Object>,
    pub class: String,
    pub properties: Properties,
}

impl Tilesets {
    /// The tileset of a tile, and the tile's ID there.
    pub fn find(&self, gid: Gid) -> Result<(&Tileset, u32), Diagnostic> {
        let number = gid.number();
        match self.0.range(..=number).next_back() {
            Some((first, Ok(tileset))) => Ok((tileset, number - first)),
            Some((_, Err(error))) => Err(error.clone()),
            None => Err(Diagnostic::error(format!("no tileset has the tile {number}"))),
        }
    }

    /// Each with the number of its first tile.
    pub fn readable(&self) -> impl DoubleEndedIterator<Item = (u32, &Tileset)> {
        self.0.iter().filter_map(|(first, tileset)| Some((*first, &**tileset.as_ref().ok()?)))
    }

    pub fn unreadable(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.values().filter_map(|tileset| tileset.as_ref().err())
    }
}

impl Reader<'_> {
    /// Those of a map or a template.
    pub(super) fn tilesets(&mut self, holder: &Element) -> Result<Tilesets, Diagnostic> {
        let tilesets = holder.all("tileset").map(|element| {
            let tileset = match element.get("source") {
                Some(name) => self.tileset_file(element, name).map_err(|it| it.at(&element.span())),
                None => Ok(Rc::new(self.tileset(element)?)),
            };
            Ok((element.whole("firstgid", 1..=u32::MAX)?, tileset))
        });
        tilesets.collect::<Result<_, _>>().map(Tilesets)
    }

    pub(super) fn tileset(&mut self, tileset: &Element) -> Result<Tileset, Diagnostic> {
        let image = ImageSource::of(tileset)?;
        let side = |name| tileset.whole(name, u32::from(image.is_some())..=LARGEST);
        let offset = tileset.child("tileoffset").map(|offset| offset.pair(["x", "y"], 0.0));
        let grid =
            tileset.child("grid").filter(|grid| grid.get("orientation") == Some("isometric"));
        let tiles =
            tileset.all("tile").map(|it| Ok((it.whole("id", 0..=u32::MAX)?, self.tile(it)?)));
        Ok(Tileset {
            name: tileset.get("name").unwrap_or_default().to_owned(),
            tile_size: [side("tilewidth")?, side("tileheight")?],
            margin: tileset.whole("margin", 0..=LARGEST)?,
            spacing: tileset.whole("spacing", 0..=LARGEST)?,
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: tileset.get("objectalignment").and_then(alignment),
            takes_cell_size: tileset.get("tilerendersize") == Some("grid"),
            keeps_aspect: tileset.get("fillmode") == Some("preserve-aspect-fit"),
            isometric_grid: grid.map(Grid::of_isometric_tile).transpose()?.flatten(),
            tiles: tiles.collect::<Result<_, Diagnostic>>()?,
            span: tileset.span(),
            image,
        })
    }

    fn tile(&mut self, tile: &Element) -> Result<Tile, Diagnostic> {
        let length = |name| tile.whole(name, 0..=LARGEST);
        let part = Rect {
            corner: [length("x")?, length("y")?],
            size: [length("width")?, length("height")?],
        };
        let shapes = tile.child("objectgroup").map(|group| self.objects(group, None));
        let mut shapes = shapes.transpose()?.unwrap_or_default();
        shapes.retain(|shape| !shape.class.is_empty());
        let step = |frame: &Element| {
            Ok((frame.whole("tileid", 0..=u32::MAX)?, frame.whole("duration", 0..=u32::MAX)?))
        };
        Ok(Tile {
            // Tiled keeps a transparent colour only for a whole tileset.
            image: ImageSource::of(tile)?.map(|image| ImageSource { transparent: None, ..image }),
            part: Some(part).filter(|part| !part.size.contains(&0)),
            animation: match tile.child("animation") {
                Some(animation) => {
                    animation.all("frame").map(step).collect::<Result<_, Diagnostic>>()?
                }
                None => animation_in_properties(tile),
            },
            shapes,
            class: tile.get("class").or(tile.get("type")).unwrap_or_default().to_owned(),
            properties: properties(tile),
        })
    }
}

/// Before Tiled had animations, properties held them, in hundredths of a second. It still reads those.
fn animation_in_properties(tile: &Element) -> Vec<(u32, u32)> {
    let properties = tile.all("properties").flat_map(|all| all.all("property"));
    let numbers =
        properties.filter_map(|it| Some((it.get("name")?, it.get("value")?.parse().ok()?)));
    let numbers: HashMap<&str, u32> = numbers.collect();
    let step = |index: usize| {
        let number = |what| numbers.get(&*format!("animation-{what}{index}")).copied();
        Some((number("frame")?, number("delay")?.saturating_mul(10)))
    };
    (0..numbers.len()).map_while(step).collect()
}

fn alignment(name: &str) -> Option<Vec2> {
    const NAMES: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let index = NAMES.iter().position(|known| *known == name)?;
    Some(Vec2::new((index % 3) as f32, (index / 3) as f32) / 2.0)
}
