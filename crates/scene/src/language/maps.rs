//! Tile maps: from Tiled, or written as rows of letters. The top left corner is the origin.

use std::{collections::HashMap, sync::Arc};

use framewright_assets::{
    Model,
    art::{self, MapCell, MapLayer},
    shapes::polygon,
};
use framewright_source::{Diagnostic, Folder, Located, ShortOr, Span};
use framewright_world::{
    NewObject, OBJECT_COLUMNS, Params,
    sprite::{
        Frame, FrameSequence, Parallax, Quad, Sheet, SpriteAnimation, TileLayer, TileMap, TiledMap,
        Tiling,
    },
};
use glam::Vec2;

use super::{
    Loader,
    animations::whole_milliseconds,
    checks::POSITIVE,
    sheets::{CENTER, PIXELS_PER_UNIT},
    syntax::{FrameKey, MapTable, Name, SceneFile},
};
use crate::definitions::ObjectDefinition;

const MOST_TILES_AND_FRAMES: usize = 1 << 24;
/// A frame of a sheet, or a corner of a shape, weighs about as much as this many tiles.
const TILES_A_FRAME: usize = 8;
/// The params that a map gives its tiles.
const IS_TILE: &str = "map_tile";
const LAG: &str = "map_lag";

/// A map, and the shapes that become its children.
type MapAndShapes = (TileMap, Vec<ObjectDefinition>);

impl Loader<'_> {
    pub(super) fn has_room_for_art(&self) -> bool {
        self.tiles_and_frames <= MOST_TILES_AND_FRAMES
    }

    /// One line can load a whole map or cut a whole sheet, before there are any copies to count.
    pub(super) fn count_art(&mut self, tiles: usize, frames: usize, span: &Span) {
        self.tiles_and_frames += tiles + TILES_A_FRAME * frames;
        if !self.has_room_for_art() {
            let (tiles, frames) = (MOST_TILES_AND_FRAMES, MOST_TILES_AND_FRAMES / TILES_A_FRAME);
            let message = format!("the scene has more than {tiles} tiles, or {frames} frames");
            let error = Diagnostic::error(message).at(span);
            self.diagnostics.push(error.hint("use fewer or smaller maps and sheets"));
        }
    }

    /// `layer` is that of its object.
    pub(super) fn map(
        &mut self,
        written: &Located<ShortOr<Name, MapTable>>,
        file: &SceneFile,
        layer: Option<f32>,
    ) -> Option<MapAndShapes> {
        let table = match &written.value {
            ShortOr::Short(name) => return self.tiled_map(name, &MapTable::default(), file, layer),
            ShortOr::Table(table) => table,
        };
        match (&table.file, &table.sheet, &table.rows) {
            (Some(name), None, None) if table.legend.is_empty() => {
                self.tiled_map(name, table, file, layer)
            }
            (None, Some(sheet), Some(rows)) => {
                let owner = "a map of `rows`, which takes its sheet's";
                self.ignored("pixels_per_unit", &table.pixels_per_unit, owner);
                self.ignored("layers", &table.layers, "a map of `rows`");
                let owner = "a map of `rows`, whose object takes them";
                self.ignored("tags", &table.tags.keys().next().cloned(), owner);
                self.ignored("params", &table.params.keys().next().cloned(), owner);
                let sheet = self.sheet(sheet)?;
                Some((self.diagnostics.ok(lettered(sheet, rows, table))?, Vec::new()))
            }
            _ => {
                let message = "a map needs either a `file`, or a `sheet`, `rows` and a `legend`";
                self.diagnostics.push(Diagnostic::error(message).at(&written.span));
                None
            }
        }
    }

    fn tiled_map(
        &mut self,
        name: &Name,
        table: &MapTable,
        file: &SceneFile,
        object_layer: Option<f32>,
    ) -> Option<MapAndShapes> {
        if !self.has_room_for_art() {
            return None;
        }
        let scale = self.number("pixels_per_unit", &table.pixels_per_unit, POSITIVE);
        let scale = scale.unwrap_or(PIXELS_PER_UNIT);
        let path = self.art_file(name)?;
        let map = self.assets.load_map(self.files, &path);
        let map = self.diagnostics.ok(map.map_err(|error| error.at(&name.span)))?;
        map.warnings
            .iter()
            .for_each(|warning| self.diagnostics.push(warning.clone().at(&name.span)));
        let (sheet, first_frames) = self.tile_sheet(&map, file);
        let tiled = TiledMap { map: map.clone(), pixels_per_unit: scale, first_frames };
        let origin = tiled.in_metres(map.parallax_origin);
        let (mut made, mut shapes) =
            (TileMap::new(Arc::new(sheet), Tiling::Tiled(tiled)), Vec::new());
        let names = || map.layers.iter().map(|layer| &layer.name);
        let taken = table.layers.iter().flat_map(|wanted| wanted.iter());
        for wanted in taken.chain(table.tags.keys()).chain(table.params.keys()) {
            if !names().any(|name| *name == wanted.value) {
                self.unknown("layer", wanted, names());
            }
        }
        let is_wanted = |(_, layer): &(usize, &MapLayer)| {
            table.layers.as_ref().is_none_or(|all| all.iter().any(|one| one.value == layer.name))
        };
        for (number, layer) in map.layers.iter().enumerate().filter(is_wanted) {
            let (name, lag) = (layer.name.clone(), 1.0 - Vec2::from(layer.parallax));
            if lag != Vec2::ZERO {
                made.parallax = Some(Parallax { origin, pixels_per_unit: scale });
            }
            let params = table.params.get(name.as_str());
            let mut values = params.map_or(Params::NONE, |it| self.params(it, &OBJECT_COLUMNS));
            values.set(IS_TILE, &[1.0]);
            if lag != Vec2::ZERO {
                values.set(LAG, &lag.to_array());
            }
            let empty = TileLayer {
                tags: table.tags.get(name.as_str()).map(|it| it.to_vec()).unwrap_or_default(),
                values,
                name,
                number,
                is_shown: layer.visible,
                lag,
                chunks: Default::default(),
            };
            made.add_layer(empty, TiledMap::cells(layer));
            shapes.extend(shapes_of(layer, scale, object_layer.unwrap_or(0.0) + number as f32));
        }
        let meshes = shapes.iter().filter_map(|shape| shape.new.object.model()?.parts.first());
        let corners: usize = meshes.map(|part| part.geometry.mesh.positions.len()).sum();
        let cells =
            map.layers.iter().map(|layer| layer.cells.as_ref().map_or(layer.tiles.len(), Vec::len));
        self.count_art(cells.sum(), made.sheet.frames.len() + corners, &name.span);
        Some((made, shapes))
    }

    /// One sheet of all the map's images, and where each image's frames start in it.
    fn tile_sheet(&mut self, map: &art::TileMap, file: &SceneFile) -> (Sheet, Vec<u32>) {
        let (mut pages, mut frames, mut first_frames) = (Vec::new(), Vec::new(), Vec::new());
        for (page, image) in (0..).zip(&map.sheets) {
            // A sheet of the same image lends the tiles its normal and emissive maps.
            let table = file.sheets.values().find(|table| {
                let path = self.files.resolve_at(&table.file, &table.file.span, Folder::Scenes);
                path.is_ok_and(|path| path == image.path)
            });
            pages.push(self.page(&image.sheet, table, true));
            first_frames.push(frames.len() as u32);
            frames.extend(image.sheet.frames.iter().map(|frame| {
                let frame = Frame::new(frame, image.sheet.atlas.size, CENTER, 1.0);
                Frame { page, corner: -CENTER, size: Vec2::ONE, ..frame }
            }));
        }
        let animations = map.animations.iter().enumerate().map(|(index, steps)| {
            let steps = steps.iter().map(|step| {
                (
                    first_frames[step.shows.sheet] + step.shows.frame as u32,
                    whole_milliseconds(step.duration),
                )
            });
            (index.to_string(), SpriteAnimation::new(vec![FrameSequence::new(steps, 0.0)], true))
        });
        (Sheet::new(pages, frames, animations.collect()), first_frames)
    }
}

/// Invisible polygons, tagged with their class and their layer's name.
fn shapes_of(
    layer: &MapLayer,
    pixels_per_unit: f32,
    number: f32,
) -> impl Iterator<Item = ObjectDefinition> {
    layer.shapes.iter().filter_map(move |shape| {
        let outline =
            shape.outline.iter().map(|[x, y]| [x / pixels_per_unit, -y / pixels_per_unit]);
        let mesh = polygon(&outline.collect::<Vec<_>>())?;
        let tags = [&shape.class, &layer.name].into_iter().filter(|tag| !tag.is_empty());
        let mut new = NewObject::of_model(Arc::new(Model::of_mesh(mesh)));
        new.object.tags = tags.cloned().collect();
        (new.object.is_invisible, new.object.shadowless) = (true, true);
        new.values.set("layer", &[number]);
        Some(ObjectDefinition { new, ..ObjectDefinition::default() })
    })
}

/// It has one layer, with no name.
fn lettered(sheet: Arc<Sheet>, rows: &[Name], table: &MapTable) -> Result<TileMap, Diagnostic> {
    let entries = table.legend.iter().map(|(letter, tile)| legend_entry(&sheet, letter, tile));
    let legend = entries.collect::<Result<HashMap<u32, Quad>, _>>()?;
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            if legend.contains_key(&letter.into()) {
                cells.push(MapCell { cell: [x, y], tile: letter.into(), lowered_by: 0.0 });
            } else if !matches!(letter, ' ' | '.') {
                let error = Diagnostic::error(format!("`{letter}` is not in the map's `legend`"));
                return Err(error.at(&row.span).hint("a space or a dot leaves a cell empty"));
            }
        }
    }
    let mut map = TileMap::new(sheet, Tiling::Lettered(legend));
    let mut layer = TileLayer { is_shown: true, ..TileLayer::default() };
    layer.values.set(IS_TILE, &[1.0]);
    map.add_layer(layer, cells.into_iter());
    Ok(map)
}

fn legend_entry(
    sheet: &Sheet,
    letter: &Name,
    tile: &Located<FrameKey>,
) -> Result<(u32, Quad), Diagnostic> {
    let long = |_| Diagnostic::error("a key of a `legend` must be one letter").at(&letter.span);
    let quad = match &tile.value {
        FrameKey::Name(name) if !sheet.names.contains_key(name) => {
            sheet.playback(name).map(|it| Quad { animation: Some(it.clip as u32), ..Quad::PLAIN })
        }
        key => {
            key.number(&sheet.names, sheet.frames.len()).map(|frame| Quad { frame, ..Quad::PLAIN })
        }
    };
    let quad = quad.map_err(|error| error.at(&tile.span))?;
    Ok((letter.parse::<char>().map_err(long)?.into(), quad))
}
