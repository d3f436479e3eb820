//! Tile maps: from Tiled, or written as rows of letters. The top left corner is the origin.

use std::{collections::HashMap, sync::Arc};

use framewright_assets::{
    Model,
    art::{MapLayer, MapTile, TileFrame, TileMap},
    shapes::polygon,
};
use framewright_source::{Diagnostic, Folder, Located, ShortOr};
use glam::{Affine3A, BVec2, Quat, Vec2, Vec3, Vec4};

use super::{
    Loader,
    checks::POSITIVE,
    reels::{check_frame, whole_milliseconds},
    sheets::{CENTER, PIXELS_PER_UNIT},
    syntax::{MapTable, Name, SceneFile, Tile},
};
use crate::{
    description::Object,
    sprite::{Animation, Frame, Parallax, Quad, Reel, Sheet, Sprites},
};

/// Metres between a map's layers, so that a depth test keeps them in order too.
const LAYER_GAP: f32 = 1.0 / 1024.0;

impl Loader<'_> {
    /// Every tile starts as `plain`.
    pub(super) fn map(
        &mut self,
        written: &Located<ShortOr<Name, MapTable>>,
        file: &SceneFile,
        plain: Quad,
    ) -> Option<Sprites> {
        let table = match &written.value {
            ShortOr::Short(name) => return self.tiled_map(name, &MapTable::default(), file, plain),
            ShortOr::Table(table) => table,
        };
        match (&table.file, &table.sheet, &table.rows) {
            (Some(name), None, None) if table.legend.is_empty() => {
                self.tiled_map(name, table, file, plain)
            }
            (None, Some(sheet), Some(rows)) => {
                let owner = "a map of `rows`, which takes its sheet's";
                self.ignored("pixels_per_unit", &table.pixels_per_unit, owner);
                self.ignored("layers", &table.layers, "a map of `rows`");
                let sheet = self.sheet(sheet)?;
                let quads = self.diagnostics.ok(lettered(&sheet, rows, table, plain))?;
                Some(Sprites::map(sheet, quads))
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
        plain: Quad,
    ) -> Option<Sprites> {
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
        let mut sprites = Sprites::map(Arc::new(sheet), Vec::new());
        let names = || map.layers.iter().map(|layer| &layer.name);
        for wanted in table.layers.iter().flat_map(|wanted| wanted.iter()) {
            if !names().any(|name| *name == wanted.value) {
                self.unknown("layer", wanted, names());
            }
        }
        let is_wanted = |(_, layer): &(usize, &MapLayer)| {
            table.layers.as_ref().is_none_or(|all| all.iter().any(|one| one.value == layer.name))
        };
        for (index, layer) in map.layers.iter().enumerate().filter(is_wanted) {
            let lag = 1.0 - Vec2::from(layer.parallax);
            if lag != Vec2::ZERO {
                let origin = in_metres(map.parallax_origin, scale);
                sprites.parallax = Some(Parallax { origin, pixels_per_unit: scale });
            }
            let plain = Quad { layer: plain.layer + index as f32, lag, ..plain };
            let depth = index as f32 * LAYER_GAP;
            sprites.quads.extend(layer.tiles.iter().map(|tile| {
                let frame = frame_number(tile.shows, &first_frames);
                placed_tile(tile, layer, scale, depth, Quad { frame, ..plain })
            }));
            sprites.shapes.extend(shapes(layer, scale, plain.layer));
        }
        // Each corner of a shape weighs about as much as a tile.
        let meshes = sprites.shapes.iter().filter_map(|shape| shape.model.as_ref()?.parts.first());
        let corners: usize = meshes.map(|part| part.geometry.mesh.positions.len()).sum();
        self.count_art(sprites.quads.len() + sprites.sheet.frames.len() + corners, &name.span);
        Some(sprites)
    }

    /// One sheet of all the map's images, and where each image's frames start in it.
    fn tile_sheet(&mut self, map: &TileMap, file: &SceneFile) -> (Sheet, Vec<u32>) {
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
                (frame_number(step.shows, &first_frames), whole_milliseconds(step.duration))
            });
            (index.to_string(), Animation::new(vec![Reel::new(steps, 0.0)], true))
        });
        (Sheet::new(pages, frames, animations.collect()), first_frames)
    }
}

fn frame_number(tile: TileFrame, first_frames: &[u32]) -> u32 {
    first_frames[tile.sheet] + tile.frame as u32
}

fn in_metres([x, y]: [f32; 2], pixels_per_unit: f32) -> Vec2 {
    Vec2::new(x, -y) / pixels_per_unit
}

fn placed_tile(tile: &MapTile, layer: &MapLayer, scale: f32, depth: f32, plain: Quad) -> Quad {
    let (size, center) = (Vec2::from(tile.size) / scale, in_metres(tile.center, scale));
    let turn = Quat::from_rotation_z(-tile.rotation.to_radians());
    let mut place =
        Affine3A::from_scale_rotation_translation(size.abs().extend(1.0), turn, Vec3::ZERO);
    if tile.rotation % 90.0 == 0.0 {
        // Neighbours must share their edges exactly, or cracks would show between them.
        let square =
            |axis: glam::Vec3A, length: f32| axis.normalize_or_zero().round() * length.abs();
        place.matrix3.x_axis = square(place.matrix3.x_axis, size.x);
        place.matrix3.y_axis = square(place.matrix3.y_axis, size.y);
    }
    let anchor = in_metres([tile.center[0], tile.baseline], scale);
    let tint = Vec4::from(plain.tint) * Vec4::from(layer.tint) * Vec3::ONE.extend(tile.opacity);
    let quad = Quad {
        animation: tile.animation.map(|index| index as u32),
        place,
        flip: BVec2::new(size.x < 0.0, size.y < 0.0),
        tint: tint.into(),
        fades: plain.fades || tint.w < 1.0,
        ..plain
    };
    quad.at(center.extend(depth), anchor.extend(depth))
}

/// Invisible polygons, tagged with their class and their layer's name.
fn shapes(layer: &MapLayer, scale: f32, number: f32) -> impl Iterator<Item = Object> {
    layer.shapes.iter().filter_map(move |shape| {
        let outline = shape.outline.iter().map(|&corner| in_metres(corner, scale).into());
        let mesh = polygon(&outline.collect::<Vec<_>>())?;
        let tags = [&shape.class, &layer.name].into_iter().filter(|tag| !tag.is_empty());
        Some(Object {
            model: Some(Arc::new(Model::of_mesh(mesh))),
            tags: tags.cloned().collect(),
            layer: number,
            hidden: true,
            shadowless: true,
            ..Object::default()
        })
    })
}

fn lettered(
    sheet: &Sheet,
    rows: &[Name],
    table: &MapTable,
    plain: Quad,
) -> Result<Vec<Quad>, Diagnostic> {
    let entries =
        table.legend.iter().map(|(letter, tile)| legend_entry(sheet, letter, tile, plain));
    let legend = entries.collect::<Result<HashMap<char, Quad>, _>>()?;
    let (_, cell) = sheet.frames[0].canvas;
    let mut quads = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let Some(quad) = legend.get(&letter) else {
                if matches!(letter, ' ' | '.') {
                    continue;
                }
                let error = Diagnostic::error(format!("`{letter}` is not in the map's `legend`"));
                return Err(error.at(&row.span).hint("a space or a dot leaves a cell empty"));
            };
            let lower_left = Vec2::new(x as f32, -1.0 - y as f32) * cell;
            let pivot = lower_left - sheet.frames[quad.frame as usize].canvas.0;
            quads.push(quad.at(pivot.extend(0.0), (lower_left + cell * Vec2::X / 2.0).extend(0.0)));
        }
    }
    // Tiles that change lie together, so that little is uploaded when they do.
    quads.sort_by_key(|quad| quad.animation);
    Ok(quads)
}

fn legend_entry(
    sheet: &Sheet,
    letter: &Name,
    tile: &Located<Tile>,
    plain: Quad,
) -> Result<(char, Quad), Diagnostic> {
    let long = |_| Diagnostic::error("a key of a `legend` must be one letter").at(&letter.span);
    let quad = match &tile.value {
        Tile::Frame(frame) => {
            Quad { frame: check_frame(*frame, sheet.frames.len(), &tile.span)?, ..plain }
        }
        Tile::Animation(name) => {
            let playback = sheet.playback(name).map_err(|error| error.at(&tile.span))?;
            Quad { animation: Some(playback.clip as u32), ..plain }
        }
    };
    Ok((letter.parse().map_err(long)?, quad))
}
