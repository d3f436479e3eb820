//! Flattening a Tiled map's layers into placed tiles and shapes.

use framewright_source::Diagnostic;
use glam::{UVec2, Vec2, Vec4};

use super::{
    baselines,
    outlines::{outline, points},
    read::{Chunk, ImageSource, Layer, LayerKind, Map, Object, Shape, Tilesets, property_bytes},
    sheets::Sheets,
};
use crate::art::map::{Gid, MapCell, MapLayer, MapObject, MapShape, MapTile, Properties, Stamp};

/// Not counting cells.
const MOST_PLACED: usize = 1 << 20;
/// Templates and tiles repeat their shapes, each time with all their corners and names.
const MOST_SHAPE_BYTES: usize = 128 << 20;

/// What a layer takes over from the groups around it.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    offset: Vec2,
    tint: Vec4,
    parallax: Vec2,
    visible: bool,
}

impl Inherited {
    pub const NOTHING: Self =
        Self { offset: Vec2::ZERO, tint: Vec4::ONE, parallax: Vec2::ONE, visible: true };

    fn and(self, layer: &Layer) -> Self {
        Self {
            offset: self.offset + layer.offset,
            tint: self.tint * layer.tint,
            parallax: self.parallax * layer.parallax,
            visible: self.visible && layer.visible,
        }
    }
}

pub(super) struct Flattener<'a> {
    map: &'a Map,
    /// The least and the greatest corner of the grid and of all cells beyond it.
    extent: [Vec2; 2],
    pub sheets: Sheets<'a>,
    pub layers: Vec<MapLayer>,
    pub warnings: Vec<Diagnostic>,
    placed: usize,
    shape_bytes: usize,
}

impl<'a> Flattener<'a> {
    pub fn new(map: &'a Map, sheets: Sheets<'a>) -> Self {
        let extent = widened(map.grid.bounds(glam::IVec2::ZERO, map.grid.count), map, &map.layers);
        let (layers, warnings) = (Vec::new(), Vec::new());
        Self { map, extent, sheets, layers, warnings, placed: 0, shape_bytes: 0 }
    }

    pub fn add(&mut self, layer: &Layer, outer: Inherited) -> Result<(), Diagnostic> {
        let state @ Inherited { offset, tint, parallax, visible } = outer.and(layer);
        if visible {
            self.warn_of_what_is_ignored(layer);
        }
        let mut flat = MapLayer {
            name: layer.name.clone(),
            visible,
            tint: tint.into(),
            parallax: parallax.into(),
            offset: offset.into(),
            cells: None,
            tiles: Vec::new(),
            shapes: Vec::new(),
            objects: Vec::new(),
            properties: layer.properties.clone(),
        };
        let filled = match &layer.kind {
            LayerKind::Group(group) => {
                return group.iter().try_for_each(|inner| self.add(inner, state));
            }
            LayerKind::Tiles(chunks) => self.cells(chunks, &mut flat),
            LayerKind::Image { image: Some(image), repeats } if visible => {
                self.image(image, *repeats, state, &mut flat)
            }
            LayerKind::Objects { objects, is_top_down } => {
                self.objects(objects, *is_top_down, &layer.class, &mut flat)
            }
            _ => Ok(()),
        };
        let own_baselines: Vec<f32> = flat.tiles.iter().map(|tile| tile.baseline).collect();
        baselines::keep_order(&mut flat.tiles, self.map.grid.cell);
        for ((cell, tile), own) in
            flat.cells.iter_mut().flatten().zip(&flat.tiles).zip(own_baselines)
        {
            cell.lowered_by = tile.baseline - own;
        }
        filled
            .and_then(|()| shift(&mut flat, offset))
            .map_err(|error| error.label(&layer.span, format!("in the layer `{}`", layer.name)))?;
        if flat.cells.is_some() {
            flat.tiles = Vec::new();
        }
        self.layers.push(flat);
        Ok(())
    }

    fn warn_of_what_is_ignored(&mut self, layer: &Layer) {
        let is_text = |object: &Object| object.visible && matches!(object.shape, Shape::Text);
        let has_text = matches!(&layer.kind, LayerKind::Objects { objects, .. } if objects.iter().any(is_text));
        for (what, has) in [("blend mode", layer.has_blend_mode), ("text", has_text)] {
            let message = || format!("the {what} of the layer `{}` is ignored", layer.name);
            self.warnings.extend(has.then(|| Diagnostic::warning(message()).at(&layer.span)));
        }
    }

    fn make_room(&mut self, count: usize) -> Result<(), Diagnostic> {
        self.placed = self.placed.saturating_add(count);
        match self.placed {
            ..=MOST_PLACED => Ok(()),
            _ => Err(Diagnostic::error(format!("a map may show {MOST_PLACED} objects and shapes"))),
        }
    }

    fn stamp(&mut self, tilesets: &Tilesets, gid: Gid) -> Result<Option<Stamp>, Diagnostic> {
        let (tileset, id) = tilesets.find(gid)?;
        Ok(self.sheets.tile(tileset, id)?.map(|look| Stamp::new(tileset, gid, look)))
    }

    /// Until the layer is done, it has a placed tile for each cell too.
    fn cells(&mut self, chunks: &[Chunk], flat: &mut MapLayer) -> Result<(), Diagnostic> {
        let Map { grid, tilesets, .. } = self.map;
        let filled = chunks.iter().flat_map(Chunk::filled);
        let mut cells = Vec::with_capacity(filled.clone().count());
        cells.extend(filled.map(|(cell, Gid(tile))| MapCell {
            cell: cell.into(),
            tile,
            lowered_by: 0.0,
        }));
        cells.sort_by_key(|it| grid.order(it.cell.into()));
        if flat.visible {
            flat.tiles.reserve_exact(cells.len());
            for MapCell { cell, tile, .. } in &mut cells {
                match self.stamp(tilesets, Gid(*tile))? {
                    Some(stamp) => {
                        let placed = stamp.on_foot(grid, grid.foot((*cell).into()));
                        self.put(placed, &stamp, tilesets, flat)?;
                    }
                    None => *tile = 0,
                }
            }
            cells.retain(|it| it.tile != 0);
        }
        flat.cells = Some(cells);
        Ok(())
    }

    /// Adds a tile, and the shapes from its collision editor.
    fn put(
        &mut self,
        placed: MapTile,
        stamp: &Stamp,
        tilesets: &Tilesets,
        flat: &mut MapLayer,
    ) -> Result<(), Diagnostic> {
        flat.tiles.push(placed);
        let (tileset, id) = tilesets.find(stamp.gid)?;
        let Some(tile) = tileset.tiles.get(&id) else { return Ok(()) };
        let (grid, size) = (tileset.isometric_grid.as_ref(), stamp.look.size);
        // An isometric cell lies at the foot of its tile.
        let origin = grid.map_or(Vec2::ZERO, |grid| Vec2::Y * (size.y - grid.cell.y));
        let place = |corner: Vec2| {
            let from_center = ((origin + corner) / size - 0.5) * Vec2::from(placed.size);
            Vec2::from(placed.center)
                + Vec2::from_angle(placed.rotation.to_radians()).rotate(from_center)
        };
        self.make_room(tile.shapes.len())?;
        for object in &tile.shapes {
            let corners =
                outline(grid, object).map(|corners| corners.into_iter().map(place).collect());
            self.put_shape(object, "", corners, flat)?;
        }
        Ok(())
    }

    fn put_shape(
        &mut self,
        object: &Object,
        or_class: &str,
        outline: Option<Vec<Vec2>>,
        flat: &mut MapLayer,
    ) -> Result<(), Diagnostic> {
        let Some(outline) = outline else { return Ok(()) };
        let class = if object.class.is_empty() { or_class } else { &object.class };
        self.spend(size_of_val(&outline[..]) + object.name.len() + class.len())?;
        let outline = outline.into_iter().map(Into::into).collect();
        flat.shapes.push(MapShape {
            name: object.name.to_string(),
            class: class.to_owned(),
            outline,
        });
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.shape_bytes += bytes;
        if self.shape_bytes > MOST_SHAPE_BYTES {
            let most = MOST_SHAPE_BYTES >> 20;
            return Err(Diagnostic::error(format!("a map's shapes may take {most} MiB")));
        }
        Ok(())
    }

    /// An object as a game reads it.
    fn list(&mut self, object: &Object, flat: &mut MapLayer) -> Result<(), Diagnostic> {
        let tile = object.tile.as_ref().and_then(|(gid, tilesets)| {
            let (tileset, id) = tilesets.find(*gid).ok()?;
            tileset.tiles.get(&id)
        });
        let own = object.properties.iter().map(|it| &**it);
        let layered = tile.map(|tile| &tile.properties).into_iter().chain(own);
        let properties: Properties = layered.flat_map(Properties::clone).collect();
        let class = tile.filter(|_| object.class.is_empty()).map_or(&*object.class, |it| &it.class);
        let points = points(&self.map.grid, object);
        let words = object.name.len() + class.len() + property_bytes(&properties);
        self.spend(size_of_val(&points[..]) + words)?;
        let offset = Vec2::from(flat.offset);
        flat.objects.push(MapObject {
            id: object.id,
            name: object.name.to_string(),
            class: class.to_owned(),
            position: (self.map.grid.project(object.position) + offset).into(),
            size: object.size.into(),
            rotation: object.rotation,
            points: points.into_iter().map(|point| (point + offset).into()).collect(),
            properties,
        });
        Ok(())
    }

    fn objects(
        &mut self,
        objects: &[Object],
        is_top_down: bool,
        class: &str,
        flat: &mut MapLayer,
    ) -> Result<(), Diagnostic> {
        let grid = &self.map.grid;
        let mut shown: Vec<_> = objects.iter().filter(|object| object.visible).collect();
        self.make_room(shown.len())?;
        objects.iter().try_for_each(|object| self.list(object, flat))?;
        if is_top_down {
            let height = |object: &Object| grid.project(object.position).y;
            shown.sort_by(|one, other| height(one).total_cmp(&height(other)));
        }
        for object in shown {
            match &object.tile {
                Some((gid, tilesets)) if flat.visible => {
                    if let Some(stamp) = self.stamp(tilesets, *gid)? {
                        self.put(stamp.as_object(grid, object), &stamp, tilesets, flat)?;
                    }
                }
                Some(_) => {}
                None => self.put_shape(object, class, outline(Some(grid), object), flat)?,
            }
        }
        Ok(())
    }

    /// A repeating image covers the map, wherever in it the view's parallax moves the layer.
    fn image(
        &mut self,
        image: &ImageSource,
        repeats: [bool; 2],
        Inherited { offset, parallax, .. }: Inherited,
        flat: &mut MapLayer,
    ) -> Result<(), Diagnostic> {
        let look = self.sheets.whole_image(&flat.name, image)?;
        let [one, other] =
            self.extent.map(|view| (view - self.map.parallax_origin) * (1.0 - parallax));
        let [low, high] = [self.extent[0] - one.max(other), self.extent[1] - one.min(other)];
        let first = Vec2::select(repeats.into(), ((low - offset) / look.size).floor(), Vec2::ZERO);
        let end = Vec2::select(repeats.into(), ((high - offset) / look.size).ceil(), Vec2::ONE);
        let [columns, rows] = (end - first).as_uvec2().max(UVec2::ONE).to_array();
        self.make_room((columns as usize).saturating_mul(rows as usize))?;
        flat.tiles.extend((0..columns * rows).map(|index| {
            let cell = first + Vec2::new((index % columns) as f32, (index / columns) as f32);
            look.placed((cell + 0.5) * look.size, look.size, 0.0)
        }));
        Ok(())
    }
}

fn widened(extent: [Vec2; 2], map: &Map, layers: &[Layer]) -> [Vec2; 2] {
    layers.iter().fold(extent, |extent, layer| match &layer.kind {
        LayerKind::Group(inner) => widened(extent, map, inner),
        LayerKind::Tiles(chunks) => {
            let bounds = chunks.iter().map(|chunk| map.grid.bounds(chunk.corner, chunk.size));
            bounds.fold(extent, |[low, high], [least, most]| [low.min(least), high.max(most)])
        }
        _ => extent,
    })
}

/// Moves all that is in a layer, and refuses it if any number has come out as `inf` or `NaN`.
fn shift(layer: &mut MapLayer, offset: Vec2) -> Result<(), Diagnostic> {
    let mut is_finite = Vec2::from(layer.parallax).is_finite();
    for tile in &mut layer.tiles {
        tile.baseline += offset.y;
        is_finite &=
            Vec4::new(tile.size[0], tile.size[1], tile.rotation, tile.baseline).is_finite();
    }
    let centers = layer.tiles.iter_mut().map(|tile| &mut tile.center);
    for point in centers.chain(layer.shapes.iter_mut().flat_map(|shape| &mut shape.outline)) {
        *point = (Vec2::from(*point) + offset).into();
        is_finite &= Vec2::from(*point).is_finite();
    }
    if is_finite { Ok(()) } else { Err(Diagnostic::error("a number in a map is too large")) }
}
