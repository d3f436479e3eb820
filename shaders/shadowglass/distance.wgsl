// What a painted view keeps beside its colours: how far each texel is from the view's origin, as a
// share of the greatest distance that it can hold. An orthographic view measures along its axis.

// Marks a texel in which nothing was drawn.
const EMPTY: f32 = 1.0;

// A cube's corners are under twice as far away as its faces.
fn greatest_distance(far: f32) -> f32 {
    return 2.0 * far;
}
