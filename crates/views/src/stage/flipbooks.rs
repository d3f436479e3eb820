//! The sprites and tiles that are animated. Each is visited only when its frame is due to change.

use std::ops::Range;

use framewright_model::{BitSet, DrawList, Table};
use framewright_world::{
    Geometry, Playback,
    sprite::{Billboard, Facing, Shown, Sprite},
};
use glam::{Vec2, Vec3, Vec3A};

use super::{
    objects::{Objects, Slot},
    rows::{QuadRow, Rows},
};

/// Metres under which a step has no direction.
const SHORTEST_STEP: f32 = 1e-5;
/// No time lies within it.
const DUE: Range<f64> = 0.0..0.0;
const FOR_EVER: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;
/// With more than this many animated, most wait until they are drawn.
const MOST_PLAYED_UNSEEN: usize = 4096;

#[derive(Clone)]
struct Flipbook {
    /// The times between which its frame stands.
    lasts: Range<f64>,
    /// Where it was in the last frame, and its last step that went anywhere.
    place: Option<Vec3>,
    step: Vec3,
}

impl Flipbook {
    const STILL: Self = Self { lasts: FOR_EVER, place: None, step: Vec3::ZERO };
}

/// All by the row of the objects table.
#[derive(Default)]
pub(super) struct Flipbooks {
    all: Vec<Flipbook>,
    animated: BitSet,
    /// Those that cannot wait until they are drawn.
    punctual: BitSet,
}

impl Flipbooks {
    /// Makes a quad look at what it plays.
    pub fn wake(&mut self, row: usize, slot: &Slot, rows: &Rows) {
        let Some(QuadRow { sheet, quad, shown }) = rows.quad(row) else { return };
        let plays = slot.object.playing.playback.is_some() || quad.animation.is_some();
        if !plays && *shown == quad.at_rest() {
            return self.remove(row);
        }
        if row >= self.all.len() {
            self.all.resize(row + 1, Flipbook::STILL);
            [&mut self.animated, &mut self.punctual].into_iter().for_each(|it| it.resize(row + 1));
        }
        // Culling needs its bounds and batching its page, and a heading comes from every step.
        let steers =
            matches!(&slot.object.geometry, Geometry::Sprite(it) if it.facing == Facing::Movement);
        self.all[row].lasts = DUE;
        self.animated.set(row, true);
        self.punctual.set(row, !sheet.is_uniform || steers);
    }

    pub fn remove(&mut self, row: usize) {
        if let Some(flipbook) = self.all.get_mut(row) {
            *flipbook = Flipbook::STILL;
            self.animated.set(row, false);
            self.punctual.set(row, false);
        }
    }

    pub fn are_many(&self) -> bool {
        self.animated.count() > MOST_PLAYED_UNSEEN
    }

    /// `course` gives an object's planned step. Returns the rows that now show another page.
    pub fn play(
        &mut self,
        time: f64,
        course: impl Fn(usize) -> Vec3,
        objects: &Objects,
        rows: &mut Rows,
        table: &mut Table,
    ) -> Vec<u32> {
        let due = if self.are_many() { &self.punctual } else { &self.animated }.iter();
        let turned =
            due.filter(|&row| self.all[row].play(row, time, &course, objects, rows, table));
        turned.map(|row| row as u32).collect()
    }

    pub fn play_drawn(
        &mut self,
        lists: &[DrawList],
        time: f64,
        objects: &Objects,
        rows: &mut Rows,
        table: &mut Table,
    ) {
        if !self.are_many() {
            return;
        }
        for row in lists.iter().flat_map(|list| &list.instances).map(|&row| row as usize) {
            if row < self.all.len() && self.animated.has(row) && !self.punctual.has(row) {
                self.all[row].play(row, time, |_| Vec3::ZERO, objects, rows, table);
            }
        }
        rows.changes.publish_late(table);
    }
}

impl Flipbook {
    /// Returns whether it has gone on to another page.
    #[inline]
    fn play(
        &mut self,
        row: usize,
        time: f64,
        course: impl Fn(usize) -> Vec3,
        objects: &Objects,
        rows: &mut Rows,
        table: &mut Table,
    ) -> bool {
        if self.lasts.contains(&time) {
            return false;
        }
        let (Some(object), Some(own)) = (rows.object(row), rows.quad_mut(row)) else {
            return false;
        };
        let shown = self.advance(time, own, (&objects.slots[object], course(object)), objects);
        let before = std::mem::replace(&mut own.shown, shown);
        if before == shown {
            return false;
        }
        let QuadRow { sheet, quad, .. } = own;
        table.set("uv_rect", row, &quad.uv_rect(sheet, shown));
        let [old, new] = [before, shown].map(|it| quad.transform(sheet, it));
        let [old_page, new_page] = [before, shown].map(|it| sheet.frames[it.frame as usize].page);
        rows.changes.note(row);
        if old != new {
            rows.reshape(row, old.inverse() * new, table);
        }
        old_page != new_page
    }

    /// Finds what it shows now, and how long that lasts.
    fn advance(
        &mut self,
        time: f64,
        QuadRow { sheet, quad, .. }: &QuadRow,
        (slot, course): (&Slot, Vec3),
        objects: &Objects,
    ) -> Shown {
        let own = quad.animation.map(|clip| {
            let looped = sheet.animations[clip as usize].looped;
            Playback { looped, ..Playback::new(clip as usize) }
        });
        let Some(playback) = own.or(slot.object.playing.playback) else {
            self.lasts = FOR_EVER;
            return quad.at_rest();
        };
        let animation = &sheet.animations[playback.clip];
        let (heading, is_fixed) = match &slot.object.geometry {
            Geometry::Sprite(sprite) if animation.has_directions() => {
                let is_fixed =
                    sprite.billboard == Billboard::None && sprite.facing != Facing::Movement;
                (self.heading(sprite, slot, course, objects), is_fixed)
            }
            _ => (Vec2::NEG_Y, true),
        };
        let (shown, lasts) = animation.sequence(heading).at(&playback, time);
        self.lasts = if is_fixed { lasts } else { DUE };
        shown
    }

    /// Where it looks on the screen, with y up.
    fn heading(&mut self, sprite: &Sprite, slot: &Slot, course: Vec3, objects: &Objects) -> Vec2 {
        let axes = slot.world.matrix3;
        let (degrees, step) = match sprite.facing {
            Facing::Degrees(degrees) => (degrees, None),
            Facing::Movement => (0.0, self.follow_step(slot.world.translation.into(), course)),
        };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let ahead = Vec3A::new(sin, 0.0, cos);
        if sprite.billboard == Billboard::None {
            let own = step.map_or(ahead, |step| axes.transpose() * step);
            return Vec2::new(own.x, own.y - own.z);
        }
        objects.camera.heading(step.unwrap_or(axes * ahead))
    }

    /// Keyframes say where it is going, even in a lone frame. A host's moves show only afterwards.
    fn follow_step(&mut self, place: Vec3, planned: Vec3) -> Option<Vec3A> {
        let taken = self.place.replace(place).map_or(Vec3::ZERO, |last| place - last);
        let goes = |step: &Vec3| step.length() > SHORTEST_STEP;
        self.step = [planned, taken].into_iter().find(goes).unwrap_or(self.step);
        Some(self.step).filter(goes).map(Vec3A::from)
    }
}
