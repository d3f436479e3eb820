// What a painted view keeps beside its colours: how far each texel is from the view's origin, as a
// share of the greatest distance that it can hold. An orthographic view measures along its axis.

#import framewright::view::view

// Marks a texel in which nothing was drawn.
const EMPTY: f32 = 1.0;

// A cube's corners are under twice as far away as its faces.
fn greatest_distance(far: f32) -> f32 {
    return 2.0 * far;
}

// In metres, for an offset from the origin of the pass's view.
fn range_of(offset: vec3<f32>) -> f32 {
    return select(length(offset), dot(offset, view.forward), view.orthographic != 0u);
}
