//! Bounding boxes, and the frusta that they are tested against.

use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub center: Vec3A,
    pub half_size: Vec3A,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3A>) -> Option<Self> {
        let spans = points.into_iter().map(|point| (point, point));
        let (low, high) = spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
        Some(Self { center: (low + high) * 0.5, half_size: (high - low) * 0.5 })
    }

    pub fn union(boxes: impl IntoIterator<Item = Self>) -> Option<Self> {
        let ends = |one: Self| [one.center - one.half_size, one.center + one.half_size];
        Self::around(boxes.into_iter().flat_map(ends))
    }

    #[inline]
    pub fn transformed(&self, by: &Affine3A) -> Self {
        Self {
            center: by.transform_point3a(self.center),
            half_size: by.matrix3.abs() * self.half_size,
        }
    }

    #[inline]
    pub fn grown(self, metres: f32) -> Self {
        Self { half_size: self.half_size + metres, ..self }
    }

    pub fn moved(self, by: Vec3A) -> Self {
        Self { center: self.center + by, ..self }
    }

    /// How far along a ray from `start` it ends, unless the ray misses it.
    #[inline]
    pub fn exit(&self, start: Vec3A, inverse_direction: Vec3A) -> Option<f32> {
        let middle = (self.center - start) * inverse_direction;
        let half = self.half_size * inverse_direction.abs();
        let (enters, leaves) = ((middle - half).max_element(), (middle + half).min_element());
        (enters <= leaves).then_some(leaves)
    }

    /// The part that lies within another box, if any does.
    pub fn within(&self, other: &Self) -> Option<Self> {
        let low = (self.center - self.half_size).max(other.center - other.half_size);
        let high = (self.center + self.half_size).min(other.center + other.half_size);
        low.cmple(high).all().then(|| Self::around([low, high])).flatten()
    }

    pub fn radius(&self) -> f32 {
        self.half_size.length()
    }

    /// The farthest that it reaches along a direction.
    #[inline]
    pub fn reach(&self, direction: Vec3A) -> f32 {
        (self.center * direction + self.half_size * direction.abs()).element_sum()
    }
}

/// The space that a projection keeps.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// Each is positive on the inside.
    planes: [Vec4; 6],
    /// The planes as rows, so that one product tests four of them.
    packed: [Mat4; 2],
}

impl Frustum {
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let planes = [w + x, w - x, w + y, w - y, z, w - z];
        let pack = |picked: [usize; 4]| {
            let [a, b, c, d] = picked.map(|index| planes[index]);
            Mat4::from_cols(a, b, c, d).transpose()
        };
        Self { planes, packed: [pack([0, 1, 2, 3]), pack([4, 5, 4, 5])] }
    }

    /// Also leaves out the boxes that lie wholly below a height.
    pub fn above(mut self, height: f32) -> Self {
        let mut ends = self.packed[1].transpose();
        ends.w_axis = Vec4::new(0.0, 1.0, 0.0, -height);
        self.packed[1] = ends.transpose();
        self
    }

    /// False only if the box lies wholly outside one plane.
    #[inline]
    pub fn may_hold(&self, bounds: &Bounds) -> bool {
        let (center, half_size) = (bounds.center.extend(1.0), bounds.half_size.extend(0.0));
        let [sides, ends] = &self.packed;
        let reach = |planes: &Mat4| *planes * center + planes.abs() * half_size;
        !reach(sides).min(reach(ends)).cmplt(Vec4::ZERO).any()
    }

    /// The same for all that a box passes through as it moves on without end.
    pub fn may_hold_swept(&self, bounds: &Bounds, direction: Vec3) -> bool {
        let rejects = |plane: &Vec4| {
            plane.truncate().dot(direction) <= 0.0
                && bounds.reach(plane.truncate().into()) + plane.w < 0.0
        };
        !self.planes.iter().any(rejects)
    }

    /// Whether any part of a line segment lies inside.
    pub fn holds_part_of(&self, start: Vec3, end: Vec3) -> bool {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for plane in self.planes {
            let (from, to) = (plane.dot(start.extend(1.0)), plane.dot(end.extend(1.0)));
            match (from < 0.0, to < 0.0) {
                (true, true) => return false,
                (true, false) => enters = enters.max(from / (from - to)),
                (false, true) => leaves = leaves.min(from / (from - to)),
                (false, false) => {}
            }
        }
        enters <= leaves
    }
}
