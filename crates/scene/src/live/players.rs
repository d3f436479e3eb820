//! The sprites and tiles that are animated. Each is visited only when its frame is due to change.

use std::ops::Range;

use framewright_model::{DrawList, Table};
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
/// With more players than this, most wait until they are drawn.
const MOST_PLAYED_UNSEEN: usize = 4096;

#[derive(Clone)]
struct Player {
    object: usize,
    quad: usize,
    /// The times between which its frame stands.
    lasts: Range<f64>,
    /// Where it was in the last frame, and its last step that went anywhere.
    place: Option<Vec3A>,
    step: Vec3A,
}

#[derive(Clone, Default)]
pub(super) struct Players {
    all: Vec<Player>,
    /// Those that cannot wait until they are drawn.
    punctual: Vec<u32>,
    /// For each row of the objects table, its player.
    by_row: Vec<Option<u32>>,
}

impl Players {
    /// Makes an object's quads look at what they play. One gets a player when it first needs one.
    pub fn wake(&mut self, object: usize, slot: &Slot) {
        let Some(sprites) = &slot.object.sprites else { return };
        // Culling needs its bounds and batching its page, and a heading comes from every step.
        let can_wait = sprites.sheet.is_uniform && !matches!(sprites.facing, Facing::Movement);
        for (quad, &row) in slot.rows.iter().enumerate() {
            if let Some(index) = self.of_row(row) {
                self.all[index].lasts = DUE;
            } else if slot.object.playback.is_some() || sprites.quads[quad].animation.is_some() {
                let index = self.all.len() as u32;
                self.all.push(Player { object, quad, lasts: DUE, place: None, step: Vec3A::ZERO });
                self.punctual.extend((!can_wait).then_some(index));
                self.by_row.resize(self.by_row.len().max(row as usize + 1), None);
                self.by_row[row as usize] = Some(index);
            }
        }
    }

    fn of_row(&self, row: u32) -> Option<usize> {
        self.by_row.get(row as usize)?.map(|index| index as usize)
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
    pub(super) fn play_sprites(&mut self) {
        if self.players.all.len() <= MOST_PLAYED_UNSEEN {
            return (0..self.players.all.len()).for_each(|index| self.play_if_due(index));
        }
        for at in 0..self.players.punctual.len() {
            self.play_if_due(self.players.punctual[at] as usize);
        }
    }

    /// Brings the frames of the sprites in these lists up to date. Call it before they are drawn:
    /// in a world of many, those out of sight are left as they were.
    pub fn animate_drawn(&mut self, lists: &[DrawList]) {
        let Players { all, punctual, .. } = &self.players;
        if all.len() <= MOST_PLAYED_UNSEEN {
            return;
        }
        let drawn = lists.iter().flat_map(|list| &list.instances);
        let due = drawn.filter_map(|&row| self.players.of_row(row)).filter(|&index| {
            !all[index].lasts.contains(&self.time)
                && punctual.binary_search(&(index as u32)).is_err()
        });
        due.collect::<Vec<_>>().into_iter().for_each(|index| self.play_if_due(index));
        self.rows.changes.publish_late(&mut self.data.objects);
    }

    #[inline]
    fn play_if_due(&mut self, index: usize) {
        let player = &mut self.players.all[index];
        if !player.lasts.contains(&self.time) {
            let (object, quad, shown);
            (shown, player.lasts) = player.play(self.time, &self.objects);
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
        rows.changes.note(row);
        if sheet.is_uniform {
            return;
        }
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
