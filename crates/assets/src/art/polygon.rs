//! Cutting a flat outline into triangles, by clipping its ears.

use glam::{DVec2, Vec2};

/// The most corners that an outline may have, since the work grows with their square at least.
pub const MOST_CORNERS: usize = 1024;

/// Indices of counter-clockwise triangles (with y up) that cover an outline given in either
/// direction. `None` if it crosses itself, has no area, or has over [`MOST_CORNERS`].
pub fn triangulate(outline: &[[f32; 2]]) -> Option<Vec<u32>> {
    let points: Vec<DVec2> = outline.iter().map(|&point| Vec2::from(point).as_dvec2()).collect();
    let count = points.len();
    if count > MOST_CORNERS || !points.iter().all(|point| point.is_finite()) {
        return None;
    }
    let edges: Vec<_> = (0..count).map(|at| [points[at], points[(at + 1) % count]]).collect();
    let area: f64 = edges.iter().map(|[from, to]| from.perp_dot(*to)).sum();
    if area == 0.0 || (0..count).any(|at| edges[..at].iter().any(|&edge| cross(edge, edges[at]))) {
        return None;
    }
    let mut ring: Vec<usize> = (0..count).filter(|&at| edges[at][0] != edges[at][1]).collect();
    if area < 0.0 {
        ring.reverse();
    }
    let (mut indices, mut at) = (Vec::new(), 0);
    while ring.len() > 2 {
        let corners = |at: usize| [at + ring.len() - 1, at, at + 1].map(|at| ring[at % ring.len()]);
        let is_ear = |&at: &usize| {
            let triangle @ [a, b, c] = corners(at).map(|corner| points[corner]);
            let mut others = ring.iter().map(|&other| points[other]);
            orientation(a, b, c) == 0.0
                || orientation(a, b, c) > 0.0 && !others.any(|at| covers(triangle, at))
        };
        at = (at..at + ring.len()).find(is_ear)? % ring.len();
        let [a, b, c] = corners(at);
        if orientation(points[a], points[b], points[c]) > 0.0 {
            indices.extend([a, b, c].map(|corner| corner as u32));
        }
        ring.remove(at);
    }
    Some(indices)
}

/// Positive where the way from `a` through `b` to `c` bends to the left.
fn orientation(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

fn cross([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    orientation(a, b, c) * orientation(a, b, d) < 0.0
        && orientation(c, d, a) * orientation(c, d, b) < 0.0
}

/// Edges count, but corners do not.
fn covers(triangle @ [a, b, c]: [DVec2; 3], point: DVec2) -> bool {
    !triangle.contains(&point)
        && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| orientation(from, to, point) >= 0.0)
}
