// The lattice that light travels on. It is fixed to the world, so nothing crawls as the camera pans.
//
// A node lies on every second pixel of the world, both ways, and a cell is the 3x3 pixels between
// four nodes. The nodes whose coordinates have an even sum are probes, so one diagonal of each cell
// joins two probes, and every ray is a chain of those diagonals.

#import framewright::dither::world_pixel

struct View {
    view_from_world: mat4x4<f32>,
    size: vec2<f32>,
    texel_size: f32,
}

// The view of the surroundings.
var<uniform> view: View;

// The world's pixel at the view's top left.
fn view_corner() -> vec2<i32> {
    return world_pixel(vec2(0.0), view.view_from_world, view.texel_size);
}

// The world's cell, and node, that is texel (0, 0) of the targets that hold those.
fn first_cell() -> vec2<i32> {
    return view_corner() >> vec2(1u);
}

fn cell_count() -> vec2<i32> {
    return (vec2<i32>(view.size) + 1) / 2;
}

// The view's pixel under the node of a texel.
fn node_pixel(texel: vec2<i32>) -> vec2<i32> {
    return 2 * texel - (view_corner() & vec2(1));
}

fn is_probe(texel: vec2<i32>) -> bool {
    let node = texel + first_cell();
    return ((node.x + node.y) & 1) == 0;
}

// The probes at the upper and the lower end of a cell's diagonal.
fn diagonal_ends(texel: vec2<i32>) -> array<vec2<i32>, 2> {
    let lean = i32(!is_probe(texel));
    return array(texel + vec2(lean, 0), texel + vec2(1 - lean, 1));
}
