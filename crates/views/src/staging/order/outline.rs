//! A world-aligned box as an orthographic camera sees it: a hexagon.

use framewright_model::Bounds;
use glam::{Mat3, Vec2, Vec3, Vec3A};

/// Metres by which outlines must overlap to count, so that boxes that only touch do not.
const TOUCHING: f32 = 1e-3;
/// An axis with less of a share than this in a direction has none.
const EDGE_ON: f32 = 1e-4;

/// Where a hexagon starts and ends across each of the three world axes, as they lie on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    pub low: Vec3A,
    pub high: Vec3A,
}

impl Outline {
    /// These three are the only separating axes that two such hexagons can have.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.high.min(other.high) - self.low.max(other.low)).cmpgt(Vec3A::splat(TOUCHING)).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// The direction from which boxes are seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projector {
    /// Right, up and backwards.
    pub axes: Mat3,
    /// For each world axis, the direction on the screen that is square to it.
    across: [Vec3; 3],
}

impl Projector {
    pub fn new(axes: Mat3) -> Self {
        // An axis that points at the camera has no direction on the screen, and any other will do.
        let across = Vec3::AXES.map(|axis| match axes.z_axis.cross(axis) {
            normal if normal.length() > EDGE_ON => normal.normalize(),
            _ => axes.x_axis,
        });
        Self { axes, across }
    }

    pub fn outline(&self, bounds: &Bounds) -> Outline {
        let reach = |sign: f32| Vec3A::from(self.across.map(|it| bounds.reach((it * sign).into())));
        Outline { low: -reach(-1.0), high: reach(1.0) }
    }

    /// Whether `first` covers `second`, going by the axis along which they are farthest apart, or
    /// cut into each other least. `None` if they are level along it.
    pub fn covers(&self, first: &Bounds, second: &Bounds) -> Option<bool> {
        let (back, offset) = (Vec3A::from(self.axes.z_axis), first.center - second.center);
        let gaps = offset.abs() - first.half_size - second.half_size;
        let seen = back.abs().cmpgt(Vec3A::splat(EDGE_ON));
        let axis = Vec3A::select(seen, gaps, Vec3A::NEG_INFINITY).max_position();
        (offset[axis].abs() > TOUCHING).then(|| offset[axis] * back[axis] > 0.0)
    }

    /// In square metres.
    pub fn shared_area(&self, first: &Outline, second: &Outline) -> f32 {
        let (low, high) = (first.low.max(second.low), first.high.min(second.high));
        let normals = self.across.map(|it| (self.axes.transpose() * it).truncate());
        // The two bands that cross most squarely make a parallelogram, which the third cuts.
        let crossing = |skip: usize| normals[(skip + 1) % 3].perp_dot(normals[(skip + 2) % 3]);
        let third = Vec3::from([0, 1, 2].map(crossing)).abs().max_position();
        let (a, b) = ((third + 1) % 3, (third + 2) % 3);
        let sides = Vec2::new(high[a] - low[a], high[b] - low[b]);
        // The third band's measure, as a sum of the other two.
        let rates = Vec2::new(-crossing(a), -crossing(b)) / crossing(third);
        let spans = (rates * sides).abs();
        let start =
            rates.dot(Vec2::new(low[a], low[b])) + (rates * sides).min(Vec2::ZERO).element_sum();
        let share =
            share_below(high[third] - start, spans) - share_below(low[third] - start, spans);
        share * sides.element_product() / crossing(third).abs()
    }
}

/// The share of a rectangle with these sides in which x + y is under `limit`.
fn share_below(limit: f32, sides: Vec2) -> f32 {
    let (short, long) = (sides.min_element(), sides.max_element());
    let corner = |depth: f32| depth * depth / (2.0 * short * long);
    match limit {
        _ if limit <= 0.0 => 0.0,
        _ if limit >= short + long => 1.0,
        _ if limit < short => corner(limit),
        _ if limit > long => 1.0 - corner(short + long - limit),
        _ => (limit - short / 2.0) / long,
    }
}
