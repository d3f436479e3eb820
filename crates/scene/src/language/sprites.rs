//! The objects that are flat: sprites, tile maps and polygons.

use std::sync::Arc;

use framewright_assets::{Model, art::MOST_CORNERS, shapes::polygon};
use framewright_source::{Diagnostic, Located};
use glam::{Affine3A, BVec2, Vec2, Vec3A};

use super::{
    Loader,
    reels::check_frame,
    syntax::{Flip, ObjectTable, SceneFile},
};
use crate::{
    description::Object,
    sprite::{Quad, SPRITE_TAG, Sprites},
};

impl Loader<'_> {
    /// Gives an object its sprite, its map or its polygon, if it has one.
    pub(super) fn make_flat(&mut self, table: &ObjectTable, file: &SceneFile, object: &mut Object) {
        self.warn_of_sprite_keys(table);
        let tint = table.tint.as_ref().map_or([1.0; 4], |tint| tint.0);
        let plain = Quad {
            frame: 0,
            animation: None,
            place: Affine3A::IDENTITY,
            anchor: Vec3A::ZERO,
            flip: BVec2::FALSE,
            layer: object.layer,
            lag: Vec2::ZERO,
            tint,
            fades: tint[3] < 1.0 || object.value_keys.fades("tint"),
        };
        let sprites = match &table.map {
            Some(map) => self.map(map, file, plain),
            None => self.sprite(table, plain),
        };
        if let Some(sprites) = sprites {
            object.sprites = Some(Arc::new(sprites));
            object.tags = object.tags.iter().cloned().chain([SPRITE_TAG.to_owned()]).collect();
        } else if let Some(outline) = &table.polygon {
            object.model = self.polygon(outline);
        }
    }

    fn sprite(&mut self, table: &ObjectTable, plain: Quad) -> Option<Sprites> {
        let sheet = self.sheet(table.sprite.as_ref()?)?;
        let frame = table
            .frame
            .as_ref()
            .map_or(Ok(0), |frame| check_frame(frame.value, sheet.frames.len(), &frame.span));
        let flip = table.flip.as_deref().copied().unwrap_or(Flip::None);
        let flip =
            BVec2::new(matches!(flip, Flip::X | Flip::Xy), matches!(flip, Flip::Y | Flip::Xy));
        let quad = Quad { frame: self.diagnostics.ok(frame)?, flip, ..plain };
        Some(Sprites {
            billboard: table.billboard.as_deref().copied().unwrap_or_default(),
            facing: table.facing.as_deref().copied().unwrap_or_default(),
            sheet,
            quads: vec![quad],
            is_map: false,
            parallax: None,
            shapes: Vec::new(),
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
        if table.sprite.is_none() && table.map.is_none() {
            self.ignored("tint", &table.tint, "an object without a `sprite` or a `map`");
        }
    }
}
