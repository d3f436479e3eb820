//! Tile maps.

use framewright_engine::{
    Diagnostic,
    art::{self, Properties},
    world::sprite::{TileMap, TiledMap},
};

use crate::{ObjectId, Renderer, Result};

/// Anything in an object layer of a Tiled map, shown or not. Lengths are in metres, in the space
/// of the map's own object: from its top left corner, with Y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its ID in Tiled, by which properties refer to it.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// The point that Tiled gives as its X and Y.
    pub position: [f32; 2],
    /// Width and height.
    pub size: [f32; 2],
    /// Degrees anticlockwise around its position.
    pub rotation: f32,
    /// Its outline, or the corners of its line.
    pub points: Vec<[f32; 2]>,
    /// Its own, over its template's and its tile's.
    pub properties: Properties,
}

impl MapObject {
    fn new(tiled: &TiledMap, layer: &str, object: &art::MapObject) -> Self {
        let art::MapObject { id, name, class, position, size, rotation, points, properties } =
            object.clone();
        Self {
            id,
            name,
            class,
            layer: layer.to_owned(),
            position: tiled.in_metres(position).into(),
            size: tiled.in_metres(size).abs().into(),
            rotation: -rotation,
            points: points.into_iter().map(|point| tiled.in_metres(point).into()).collect(),
            properties,
        }
    }
}

fn tiled(map: &TileMap) -> std::result::Result<&TiledMap, Diagnostic> {
    let lacking = || Diagnostic::error("only a map from Tiled has objects and properties");
    map.tiling.tiled().ok_or_else(lacking)
}

/// Maps. A cell is a column and a row, from the top left. A tile is Tiled's global ID with its flip
/// bits. A map of `rows` has one layer, `""`, and a tile there is a letter, as in `'#' as u32`.
impl Renderer {
    /// What a cell holds.
    pub fn tile(&self, map: ObjectId, layer: &str, cell: [i32; 2]) -> Result<Option<u32>> {
        self.read_object(map, |object| object.map()?.tile(layer, cell))
    }

    /// Fills a cell, or with `None` empties it.
    pub fn set_tile(
        &mut self,
        map: ObjectId,
        layer: &str,
        cell: [i32; 2],
        tile: Option<u32>,
    ) -> Result<()> {
        self.edit_object(map, |object| object.set_tile(layer, cell, tile))
    }

    /// The middle of a cell, in the space of the map's own object.
    pub fn cell_position(&self, map: ObjectId, layer: &str, cell: [i32; 2]) -> Result<[f32; 3]> {
        self.read_object(map, |object| object.map()?.cell_center(layer, cell))
    }

    /// A Tiled map's columns and rows.
    pub fn map_size(&self, map: ObjectId) -> Result<[u32; 2]> {
        self.read_object(map, |object| Ok(tiled(object.map()?)?.map.cell_count()))
    }

    /// The objects of all of a Tiled map's layers.
    pub fn map_objects(&self, map: ObjectId) -> Result<Vec<MapObject>> {
        self.read_object(map, |object| {
            let tiled = tiled(object.map()?)?;
            let objects = tiled.map.layers.iter().flat_map(|layer| {
                layer.objects.iter().map(|object| MapObject::new(tiled, &layer.name, object))
            });
            Ok(objects.collect())
        })
    }

    /// A Tiled map's own custom properties.
    pub fn map_properties(&self, map: ObjectId) -> Result<Properties> {
        self.read_object(map, |object| Ok(tiled(object.map()?)?.map.properties.clone()))
    }

    /// Those of one of its layers.
    pub fn layer_properties(&self, map: ObjectId, layer: &str) -> Result<Properties> {
        self.read_object(map, |object| {
            let layers = &tiled(object.map()?)?.map.layers;
            let found = layers.iter().find(|it| it.name == layer).ok_or_else(|| {
                Diagnostic::error(format!("the map has no layer named `{layer}`"))
                    .choices(layer, layers.iter().map(|it| &it.name))
            })?;
            Ok(found.properties.clone())
        })
    }

    /// Those of one of its tiles.
    pub fn tile_properties(&self, map: ObjectId, tile: u32) -> Result<Properties> {
        self.read_object(map, |object| {
            Ok(tiled(object.map()?)?.map.properties_of(tile).cloned().unwrap_or_default())
        })
    }
}
