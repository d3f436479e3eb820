//! Flattening a Tiled map's layers into placed tiles and shapes.

use framewright_source::{Diagnostic, display_path, linear_from_srgb};
use glam::{IVec2, Vec2, Vec4};
use tiled::{
    ChunkData, DrawOrder, FillMode, ImageLayer, Layer, LayerTile, LayerType, ObjectData,
    ObjectLayer, Orientation, TileLayer, TileRenderSize, Tileset,
};

use super::{
    grid::Grid,
    objects,
    sheets::{Look, Sheets},
};
use crate::art::{MapLayer, MapShape, MapTile};

const MOST_PLACED: usize = 1 << 20;

/// What a layer takes over from the groups around it.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    offset: Vec2,
    tint: Vec4,
    visible: bool,
}

impl Inherited {
    pub const NOTHING: Self = Self { offset: Vec2::ZERO, tint: Vec4::ONE, visible: true };

    fn and(self, layer: &Layer) -> Self {
        let tint = layer.tint_color.map_or(Vec4::ONE, |color| {
            linear_from_srgb([color.red, color.green, color.blue, color.alpha]).into()
        });
        Self {
            offset: self.offset + Vec2::new(layer.offset_x, layer.offset_y),
            tint: self.tint * tint * Vec4::ONE.with_w(layer.opacity),
            visible: self.visible && layer.visible,
        }
    }
}

pub(super) struct Flattener<'a> {
    pub path: &'a std::path::Path,
    pub grid: Grid<'a>,
    pub sheets: Sheets<'a>,
    pub layers: Vec<MapLayer>,
    pub warnings: Vec<Diagnostic>,
    pub placed: usize,
}

impl Flattener<'_> {
    pub fn add(&mut self, layer: Layer, outer: Inherited) -> Result<(), Diagnostic> {
        let state @ Inherited { offset, tint, visible } = outer.and(&layer);
        if visible {
            self.warn_of_what_is_ignored(&layer);
        }
        let (name, tint) = (layer.name.clone(), tint.into());
        let mut flat = MapLayer { name, visible, tint, tiles: Vec::new(), shapes: Vec::new() };
        let filled = match layer.layer_type() {
            LayerType::Group(group) => {
                return group.layers().try_for_each(|inner| self.add(inner, state));
            }
            LayerType::Tiles(tiles) if visible => self.cells(&tiles, &mut flat),
            LayerType::Image(image) if visible => self.image(&image, offset, &mut flat),
            LayerType::Objects(objects) => self.objects(&objects, &layer.user_type, &mut flat),
            _ => Ok(()),
        };
        filled.and_then(|()| shift(&mut flat, offset)).map_err(|error| {
            error.hint(format!(
                "it is in the layer `{}` of `{}`",
                flat.name,
                display_path(self.path)
            ))
        })?;
        self.layers.push(flat);
        Ok(())
    }

    fn warn_of_what_is_ignored(&mut self, layer: &Layer) {
        let has_parallax = (layer.parallax_x, layer.parallax_y) != (1.0, 1.0);
        for (what, has) in
            [("parallax", has_parallax), ("blend mode", layer.blend_mode != "normal")]
        {
            let (name, file) = (&layer.name, display_path(self.path));
            let message = format!("the {what} of the layer `{name}` in `{file}` is ignored");
            self.warnings.extend(has.then(|| Diagnostic::warning(message)));
        }
    }

    fn make_room(&mut self, count: usize) -> Result<(), Diagnostic> {
        self.placed = self.placed.saturating_add(count);
        match self.placed {
            ..=MOST_PLACED => Ok(()),
            _ => Err(Diagnostic::error(format!("a map may show {MOST_PLACED} tiles and shapes"))),
        }
    }

    fn cells(&mut self, layer: &TileLayer, flat: &mut MapLayer) -> Result<(), Diagnostic> {
        let blocks: Vec<[IVec2; 2]> = match layer {
            TileLayer::Finite(all) => {
                vec![[IVec2::ZERO, IVec2::new(all.width() as i32, all.height() as i32)]]
            }
            TileLayer::Infinite(all) => {
                let size = IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
                all.chunks().map(|(at, _)| [IVec2::from(at) * size, size]).collect()
            }
        };
        let cells = blocks.into_iter().flat_map(|[corner, size]| {
            (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + IVec2::new(x, y)))
        });
        let filled = cells.filter_map(|cell| Some((cell, layer.get_tile(cell.x, cell.y)?)));
        let mut filled: Vec<_> = filled.take(MOST_PLACED + 1).collect();
        self.make_room(filled.len())?;
        filled.sort_by_key(|&(cell, _)| self.grid.order(cell));
        for (cell, tile) in filled {
            let look = self.sheets.tile(tile.get_tileset(), tile.id())?;
            let placed = self.in_cell(cell, &tile, look);
            self.put(placed, look, (tile.get_tileset(), tile.id()), flat)?;
        }
        Ok(())
    }

    fn in_cell(&self, cell: IVec2, tile: &LayerTile, look: Look) -> MapTile {
        let (tileset, grid) = (tile.get_tileset(), &self.grid);
        let (size, room) = match (tileset.tile_render_size, tileset.fill_mode) {
            (TileRenderSize::Tile, _) => (look.size, look.size),
            (TileRenderSize::Grid, FillMode::Stretch) => (grid.cell, grid.cell),
            (TileRenderSize::Grid, FillMode::PreserveAspectFit) => {
                (look.size * (grid.cell / look.size).min_element(), grid.cell)
            }
        };
        let offset = Vec2::new(tileset.offset_x as f32, tileset.offset_y as f32) * size / look.size;
        let (flip_x, flip_y) = (tile.flip_h, tile.flip_v);
        let (flips, rotation, room) = match (tile.flip_d, grid.is(Orientation::Hexagonal)) {
            (false, _) => ([flip_x, flip_y], 0.0, room),
            (true, true) => ([flip_x, flip_y], 60.0, room),
            // A flip over the diagonal is one from top to bottom, and then a quarter turn.
            (true, false) => ([flip_y, !flip_x], 90.0, Vec2::new(room.y, room.x)),
        };
        MapTile {
            shows: look.shows,
            animation: look.animation,
            center: (grid.foot(cell) + offset + room * Vec2::new(0.5, -0.5)).into(),
            size: Vec2::select(flips.into(), -size, size).into(),
            rotation,
            opacity: 1.0,
        }
    }

    /// Adds a tile, and those shapes from its collision editor that have a class.
    fn put(
        &mut self,
        placed: MapTile,
        look: Look,
        (tileset, id): (&Tileset, u32),
        flat: &mut MapLayer,
    ) -> Result<(), Diagnostic> {
        flat.tiles.push(placed);
        let Some(tile) = tileset.get_tile(id) else { return Ok(()) };
        let shapes = tile.collision.iter().flat_map(|shapes| shapes.object_data());
        for object in shapes.filter(|object| !object.user_type.is_empty()) {
            let Some(outline) = objects::outline_on_tile(object) else { continue };
            let turn = Vec2::from_angle(placed.rotation.to_radians());
            let place = |corner: Vec2| {
                let from_center = (corner / look.size - 0.5) * Vec2::from(placed.size);
                Vec2::from(placed.center) + turn.rotate(from_center)
            };
            self.make_room(1)?;
            flat.shapes.push(shape(object, "", outline.into_iter().map(place)));
        }
        Ok(())
    }

    fn objects(
        &mut self,
        layer: &ObjectLayer,
        class: &str,
        flat: &mut MapLayer,
    ) -> Result<(), Diagnostic> {
        let mut all: Vec<_> = layer.objects().filter(|object| object.visible).collect();
        self.make_room(all.len())?;
        if layer.draw_order == DrawOrder::TopDown {
            let height = |object: &ObjectData| self.grid.project(Vec2::new(object.x, object.y)).y;
            all.sort_by(|one, other| height(one).total_cmp(&height(other)));
        }
        for object in all {
            match object.get_tile() {
                Some(tile) if flat.visible => {
                    let tileset = tile.get_tileset();
                    let look = self.sheets.tile(tileset, tile.id())?;
                    let placed = objects::placed(&self.grid, &object, tileset, look);
                    self.put(placed, look, (tileset, tile.id()), flat)?;
                }
                Some(_) => {}
                None => flat.shapes.extend(
                    objects::outline(&self.grid, &object).map(|all| shape(&object, class, all)),
                ),
            }
        }
        Ok(())
    }

    /// A repeating image covers the map's grid.
    fn image(
        &mut self,
        layer: &ImageLayer,
        offset: Vec2,
        flat: &mut MapLayer,
    ) -> Result<(), Diagnostic> {
        let Some(image) = &layer.image else { return Ok(()) };
        let Look { shows, animation, size } = self.sheets.whole_image(&flat.name, image)?;
        let repeats = [layer.repeat_x, layer.repeat_y].into();
        let first = Vec2::select(repeats, (-offset / size).floor(), Vec2::ZERO);
        let end = Vec2::select(repeats, ((self.grid.size() - offset) / size).ceil(), Vec2::ONE);
        let [columns, rows] = (end - first).as_uvec2().max(glam::UVec2::ONE).to_array();
        self.make_room((columns as usize).saturating_mul(rows as usize))?;
        flat.tiles.extend((0..columns * rows).map(|index| {
            let cell = first + Vec2::new((index % columns) as f32, (index / columns) as f32);
            let center = ((cell + 0.5) * size).into();
            MapTile { shows, animation, center, size: size.into(), rotation: 0.0, opacity: 1.0 }
        }));
        Ok(())
    }
}

fn shape(object: &ObjectData, or_class: &str, outline: impl IntoIterator<Item = Vec2>) -> MapShape {
    let class = if object.user_type.is_empty() { or_class } else { &object.user_type };
    MapShape {
        name: object.name.clone(),
        class: class.to_owned(),
        outline: outline.into_iter().map(Into::into).collect(),
    }
}

/// Moves all that is in a layer, and refuses it if any number has come out as `inf` or `NaN`.
fn shift(layer: &mut MapLayer, offset: Vec2) -> Result<(), Diagnostic> {
    let mut is_finite = Vec4::from(layer.tint).is_finite()
        && layer.tiles.iter().all(|tile| {
            Vec4::new(tile.size[0], tile.size[1], tile.rotation, tile.opacity).is_finite()
        });
    let centers = layer.tiles.iter_mut().map(|tile| &mut tile.center);
    for point in centers.chain(layer.shapes.iter_mut().flat_map(|shape| &mut shape.outline)) {
        *point = (Vec2::from(*point) + offset).into();
        is_finite &= Vec2::from(*point).is_finite();
    }
    if is_finite { Ok(()) } else { Err(Diagnostic::error("a number in a map is not finite")) }
}
