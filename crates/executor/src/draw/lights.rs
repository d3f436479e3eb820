//! Drawing an instance for each light.

use framewright_model::{SceneData, ViewFrame};

/// Draws an instance for each sun, and each light whose range reaches into an element's picture.
/// An instance's index is its light's row. Returns the number of draws.
pub fn lights_in_view(
    render: &mut wgpu::RenderPass<'_>,
    vertices: u32,
    scene: &SceneData,
    view: &ViewFrame,
    element: usize,
) -> u64 {
    let (Some(positions), Some(ranges), Some(matrix)) = (
        scene.lights.column("position"),
        scene.lights.column("range"),
        view.table.get("clip_from_world", element),
    ) else {
        return 0;
    };
    // Only the sides count: a 2D light may hang at any height.
    let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].map(|(axis, sign): (usize, f32)| {
        let plane = [0, 4, 8, 12].map(|column| matrix[column + 3] + sign * matrix[column + axis]);
        plane.map(|number| number / plane[0].hypot(plane[1]).hypot(plane[2]))
    });
    let is_seen = |&row: &u32| {
        let (at, range) = (positions.row(row as usize), ranges.row(row as usize)[0]);
        let misses = |[x, y, z, w]: &[f32; 4]| x * at[0] + y * at[1] + z * at[2] + w < -range;
        row < scene.sun_count || !sides.iter().any(misses)
    };
    let seen: Vec<u32> = (0..scene.lights.rows() as u32).filter(is_seen).collect();
    let mut draws = 0;
    for run in seen.chunk_by(|row, next| row + 1 == *next) {
        render.draw(0..vertices, run[0]..run[0] + run.len() as u32);
        draws += 1;
    }
    draws
}
