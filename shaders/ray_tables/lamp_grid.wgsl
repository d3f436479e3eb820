// A grid over the box that holds the lamps. A point outside it belongs to the nearest cell, which
// every lamp that reaches the point reaches too.

struct Grid {
    low: vec3<f32>,
    side: u32,              // in cells
    cell_size: vec3<f32>,
    words: u32,             // for each cell; bit i of word w stands for the light 32 w + i
}

fn cell_at(grid: Grid, position: vec3<f32>) -> vec3<u32> {
    return vec3<u32>(clamp((position - grid.low) / grid.cell_size, vec3(0.0), vec3(f32(grid.side - 1u))));
}

fn first_word(grid: Grid, cell: vec3<u32>) -> u32 {
    return ((cell.z * grid.side + cell.y) * grid.side + cell.x) * grid.words;
}
