//! The sprites and tiles that are animated. Each is visited only when its frame is due to change.

use std::ops::Range;

use framewright_model::Table;
use glam::{Vec2, Vec3A};

use super::{
    Scene,
    objects::{Objects, Slot},
};
use crate::{
    motion::Playback,
    sprite::{Billboard, Facing, Shown, Sprites},
};

/// Seconds ahead at which keyframes are sampled to find where an object is going.
const LOOK_AHEAD: f64 = 1.0 / 240.0;
/// Metres under which a step has no direction.
const SHORTEST_STEP: f32 = 1e-5;
/// No time lies within it.
const DUE: Range<f64> = 0.0..0.0;

#[derive(Clone)]
struct Player {
    object: usize,
    quad: usize,
    /// Where it was in the last frame, and its last step that went anywhere.
    place: Option<Vec3A>,
    step: Vec3A,
}

#[derive(Clone, Default)]
pub(super) struct Players {
    all: Vec<Player>,
    /// For each, the times between which its frame stands. Apart, so that they are quick to scan.
    lasts: Vec<Range<f64>>,
}

impl Players {
    /// Adds those of an object's quads that may ever play anything.
    pub fn add(&mut self, object: usize, slot: &Slot) {
        let Some(sprites) = &slot.object.sprites else { return };
        let is_lone = sprites.quads.len() == 1 && !sprites.sheet.animations.is_empty();
        let plays = |&quad: &usize| is_lone || sprites.quads[quad].animation.is_some();
        let quads = (0..sprites.quads.len()).filter(plays);
        self.all.extend(quads.map(|quad| Player { object, quad, place: None, step: Vec3A::ZERO }));
        self.lasts.resize(self.all.len(), DUE);
    }

    /// Makes an object's quads look at their playback again.
    pub fn wake(&mut self, object: usize) {
        // Only the files hold sprites, so they were added in the order of their objects.
        let first = self.all.partition_point(|player| player.object < object);
        let end = self.all.partition_point(|player| player.object <= object);
        self.lasts[first..end].fill(DUE);
    }
}

impl Player {
    /// What it shows now, unless its object has gone, and how long that lasts.
    fn play(&mut self, time: f64, objects: &Objects) -> (Option<Shown>, Range<f64>) {
        let for_ever = f64::NEG_INFINITY..f64::INFINITY;
        let object = &objects.slots[self.object].object;
        let Some(sprites) = &object.sprites else { return (None, for_ever) };
        let quad = &sprites.quads[self.quad];
        let own = quad.animation.map(|clip| {
            let looped = sprites.sheet.animations[clip as usize].looped;
            Playback { looped, ..Playback::new(clip as usize) }
        });
        let Some(playback) = own.or(object.playback) else {
            return (Some(Shown { frame: quad.frame, mirrored: false }), for_ever);
        };
        let animation = &sprites.sheet.animations[playback.clip];
        let is_fixed =
            matches!((sprites.billboard, sprites.facing), (Billboard::None, Facing::Degrees(_)));
        let heading = match animation.has_directions() {
            true => self.heading(time, sprites, objects),
            false => Vec2::NEG_Y,
        };
        let (shown, lasts) = animation.reel(heading).at(&playback, time);
        (Some(shown), if is_fixed || !animation.has_directions() { lasts } else { DUE })
    }

    /// Where it looks on the screen, with y up.
    fn heading(&mut self, time: f64, sprites: &Sprites, objects: &Objects) -> Vec2 {
        let axes = objects.slots[self.object].world.matrix3;
        let (degrees, step) = match sprites.facing {
            Facing::Degrees(degrees) => (degrees, None),
            Facing::Movement => (0.0, self.follow_step(time, objects)),
        };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let ahead = Vec3A::new(sin, 0.0, cos);
        if sprites.billboard == Billboard::None {
            let own = step.map_or(ahead, |step| axes.transpose() * step);
            return Vec2::new(own.x, own.y - own.z);
        }
        objects.camera.heading(step.unwrap_or(axes * ahead))
    }

    /// Keyframes say where it is going, even in a lone frame. A host's moves show only afterwards.
    fn follow_step(&mut self, time: f64, objects: &Objects) -> Option<Vec3A> {
        let place = objects.slots[self.object].world.translation;
        let taken = self.place.replace(place).map_or(Vec3A::ZERO, |last| place - last);
        let planned = objects.keyed_place(self.object, time + LOOK_AHEAD)
            - objects.keyed_place(self.object, time);
        let goes = |step: &Vec3A| step.length() > SHORTEST_STEP;
        self.step = [planned, taken].into_iter().find(goes).unwrap_or(self.step);
        Some(self.step).filter(goes)
    }
}

impl Scene {
    pub(super) fn play_sprites(&mut self, time: f64) {
        for index in 0..self.players.all.len() {
            if self.players.lasts[index].contains(&time) {
                continue;
            }
            let player = &mut self.players.all[index];
            let (object, quad, shown);
            (shown, self.players.lasts[index]) = player.play(time, &self.objects);
            (object, quad) = (player.object, player.quad);
            shown.into_iter().for_each(|shown| self.show(object, quad, shown));
        }
    }

    fn show(&mut self, object: usize, index: usize, shown: Shown) {
        let Self { objects, rows, catalog, data, description, .. } = self;
        let slot = &mut objects.slots[object];
        let before = std::mem::replace(&mut slot.shown[index], shown);
        let Some(sprites) = slot.object.sprites.as_ref().filter(|_| before != shown) else {
            return;
        };
        let (sheet, quad, row) = (&sprites.sheet, &sprites.quads[index], slot.rows[index] as usize);
        write_uv_rect(sprites, index, shown, row, &mut data.objects);
        let (old, new) = (quad.transform(sheet, before), quad.transform(sheet, shown));
        if old != new {
            rows.reshape(row, old.inverse() * new, &mut data.objects);
        }
        let page = sheet.frames[shown.frame as usize].page;
        if page != sheet.frames[before.frame as usize].page {
            let page = &sheet.pages[page as usize];
            let base = slot.object.material.map(|at| (at, &description.materials[at]));
            let numbers = catalog.sprite_material(page, base, quad.fades, data);
            data.objects.set("material", row, &[numbers.row as f32]);
            rows.rebucket(row, |bucket| {
                (bucket.state.class, bucket.texture_set) = (numbers.class, numbers.texture_set);
            });
        }
    }
}

pub(super) fn write_uv_rect(
    sprites: &Sprites,
    quad: usize,
    shown: Shown,
    row: usize,
    table: &mut Table,
) {
    table.set("uv_rect", row, &sprites.quads[quad].uv_rect(&sprites.sheet, shown));
}
