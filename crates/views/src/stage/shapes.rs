//! Numbering the parts of each row's mesh, and telling a plan that asks what each row draws.

use std::{mem, ops::Range};

use framewright_model::{
    Allocator, BitSet, MaterialClass, ObjectShape, SceneData, fresh_revision, part_count, run_count,
};

use super::{Rows, Stage};

#[derive(Default)]
pub(super) struct ShapeLog {
    pub parts: Allocator,
    pub all_triangles: u64,
    /// By row.
    triangles: Vec<u32>,
    further_parts: Vec<Range<u32>>,
    /// Rows whose bounds change with their poses.
    posed: BitSet,
    unpublished: BitSet,
    /// Which classes were unbounded when it last published.
    unbounded: Vec<bool>,
}

impl ShapeLog {
    pub fn follow(&mut self, rows: &mut Rows, data: &SceneData) {
        let count = rows.keys.len();
        self.further_parts.resize(count, 0..0);
        self.triangles.resize(count, 0);
        [&mut self.posed, &mut self.unpublished].into_iter().for_each(|set| set.resize(count));
        for row in mem::take(&mut rows.restyled).into_iter().map(|row| row as usize) {
            let bucket = rows.bucket(row);
            let further = bucket.map_or(0, |it| run_count(&data.meshes[it.mesh as usize]) - 1);
            if further as usize != self.further_parts[row].len() {
                self.parts.release(&self.further_parts[row]);
                self.further_parts[row] = self.parts.take(further as usize);
            }
            let triangles = bucket.map_or(0, |it| data.meshes[it.mesh as usize].indices.len() / 3);
            self.all_triangles += triangles as u64;
            self.all_triangles -=
                u64::from(mem::replace(&mut self.triangles[row], triangles as u32));
            self.posed.set(row, bucket.is_some_and(|it| it.deformation.is_some()));
            self.unpublished.set(row, true);
        }
        let posed_anew = self.posed.words.iter().zip(&rows.moving.words);
        for (word, (posed, moving)) in self.unpublished.words.iter_mut().zip(posed_anew) {
            *word |= posed & moving;
        }
    }
}

impl Stage {
    /// Brings [`SceneData::shapes`] up to date.
    pub fn publish_shapes(&mut self, is_unbounded: impl Fn(&MaterialClass) -> bool) {
        let unbounded: Vec<bool> = self.catalog.classes.iter().map(is_unbounded).collect();
        let are_all_due = !unbounded.starts_with(&self.shapes.unbounded);
        self.shapes.unbounded = unbounded;
        let due: Vec<usize> = match are_all_due {
            true => (0..self.rows.keys.len()).collect(),
            false => self.shapes.unpublished.iter().collect(),
        };
        self.shapes.unpublished.clear();
        self.data.shapes.rows.resize(self.rows.keys.len(), None);
        let mut changed = Vec::new();
        for row in due {
            let shape = self.shape(row);
            let old = mem::replace(&mut self.data.shapes.rows[row], shape);
            changed.extend((old != shape).then_some(row as u32));
        }
        if !changed.is_empty() {
            let shapes = &mut self.data.shapes;
            shapes.follows = mem::replace(&mut shapes.revision, fresh_revision());
            shapes.changed = changed;
        }
    }

    fn shape(&self, row: usize) -> Option<ObjectShape> {
        let (bucket, slot) = (self.rows.bucket(row)?, &self.objects.slots[self.rows.object(row)?]);
        let traits = Some(&self.rows.traits[self.rows.keys[row]?.traits as usize])
            .filter(|it| !it.is_absent)?;
        let (class, further) = (bucket.state.class, &self.shapes.further_parts[row]);
        Some(ObjectShape {
            mesh: bucket.mesh,
            deformation: bucket.deformation,
            state: bucket.state,
            batch: self.catalog.batch_number(class, bucket.texture_set)?,
            first_further_part: further.start,
            parts: if bucket.deformation.is_some() {
                1
            } else {
                part_count(&self.data.meshes[bucket.mesh as usize])
            },
            bounds: self.rows.part(row as u32, slot, &self.rigs)?.1,
            reach: if self.shapes.unbounded[class as usize] {
                f32::INFINITY
            } else {
                self.rows.reach(row)
            },
            is_sprite: self.catalog.classes[class as usize].sprite,
            casts_shadows: traits.casts_shadows,
            is_invisible: traits.is_invisible,
        })
    }
}
