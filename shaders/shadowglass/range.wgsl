// How far a point is from the origin of the pass's view. An orthographic view measures along its axis.

#import framewright::view::view

// In metres, for an offset from that origin.
fn range_of(offset: vec3<f32>) -> f32 {
    return select(length(offset), dot(offset, view.forward), view.orthographic != 0u);
}
