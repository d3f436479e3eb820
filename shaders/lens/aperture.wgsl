// What the gather and the highlights' discs must agree on.

// Of a hexagon whose corners are 1 from its middle.
const APOTHEM: f32 = 0.8660254;

// How far an offset goes toward the nearest of a hexagon's flats.
fn toward_flat(offset: vec2<f32>) -> f32 {
    return max(abs(offset.y), APOTHEM * abs(offset.x) + 0.5 * abs(offset.y));
}

// 1 if `other` is clearly the nearer of two signed radii. The margin keeps a slope in one layer.
fn in_front(other: f32, own: f32) -> f32 {
    return saturate(own - other - 0.5 - 0.2 * abs(own));
}
