//! The objects that are flat: sprites, tile maps and polygons.

use std::sync::Arc;

use framewright_assets::{Model, art::MOST_CORNERS, shapes::polygon};
use framewright_source::{Diagnostic, Located};
use framewright_world::{
    Geometry,
    sprite::{SPRITE_TAG, Sprite},
};
use glam::BVec2;

use super::{
    Loader,
    syntax::{Flip, ObjectTable, SceneFile},
};
use crate::definitions::ObjectDefinition;

impl Loader<'_> {
    /// Gives an object its sprite, its map or its polygon, if it has one.
    pub(super) fn make_flat(
        &mut self,
        table: &ObjectTable,
        file: &SceneFile,
        definition: &mut ObjectDefinition,
    ) {
        self.warn_of_sprite_keys(table);
        let geometry = match &table.map {
            Some(map) => self.map(map, file, table.layer).map(|(map, shapes)| {
                definition.shapes = shapes.into();
                Geometry::Map(Arc::new(map))
            }),
            None => self.sprite(table).map(Geometry::Sprite),
        };
        let object = &mut definition.new.object;
        if let Some(geometry) = geometry {
            object.geometry = geometry;
            object.tags = object.tags.iter().cloned().chain([SPRITE_TAG.to_owned()]).collect();
        } else if let Some(outline) = &table.polygon {
            object.geometry = self.polygon(outline).map(Geometry::Model).unwrap_or_default();
        }
    }

    fn sprite(&mut self, table: &ObjectTable) -> Option<Sprite> {
        let sheet = self.sheet(table.sprite.as_ref()?)?;
        let frame = table.frame.as_ref().map_or(Ok(0), |frame| {
            frame.number(&sheet.names, sheet.frames.len()).map_err(|it| it.at(&frame.span))
        });
        let flip = table.flip.as_deref().copied().unwrap_or(Flip::None);
        let flip =
            BVec2::new(matches!(flip, Flip::X | Flip::Xy), matches!(flip, Flip::Y | Flip::Xy));
        Some(Sprite {
            frame: self.diagnostics.ok(frame)?,
            flip,
            billboard: table.billboard.as_deref().copied().unwrap_or_default(),
            facing: table.facing.as_deref().map(|key| key.0).unwrap_or_default(),
            sheet,
        })
    }

    fn polygon(&mut self, outline: &Located<Vec<[f32; 2]>>) -> Option<Arc<Model>> {
        let mesh = polygon(outline).ok_or_else(|| {
            let message = "a polygon needs three corners or more, an area, and no edges that cross";
            Diagnostic::error(message)
                .at(&outline.span)
                .hint(format!("it may have up to {MOST_CORNERS} corners"))
        });
        self.diagnostics.ok(mesh).map(|mesh| Arc::new(Model::of_mesh(mesh)))
    }

    fn warn_of_sprite_keys(&mut self, table: &ObjectTable) {
        if table.sprite.is_none() {
            let owner = "an object without a `sprite`";
            self.ignored("frame", &table.frame, owner);
            self.ignored("flip", &table.flip, owner);
            self.ignored("billboard", &table.billboard, owner);
            self.ignored("facing", &table.facing, owner);
        } else if table.animation.is_none() {
            self.ignored("facing", &table.facing, "a sprite without an `animation`");
        }
    }
}
