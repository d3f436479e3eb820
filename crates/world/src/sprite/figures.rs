//! Finding the things, such as trees, that a map builds from several tiles, so that each sorts as one.

use std::collections::HashMap;

use framewright_assets::{art::MapCell, model::COLOR_TEXTURE};
use glam::{UVec2, Vec2};

use super::{Frame, Sheet, TileMap};

/// The most texels of spacing between neighbours in a tileset.
const WIDEST_GAP: f32 = 4.5;
const RIGHT: usize = 0;
const DOWN: usize = 1;

/// Tiles belong together if they are neighbours in the map as they are in their image, and the art
/// runs across their border. Each is then sorted by the lowest of them.
pub(super) fn join(map: &TileMap, layer: usize, cells: &mut [MapCell]) {
    let Some(row_height) = map.tiling.row_height(&map.sheet, layer, cells.len()) else { return };
    cells.sort_unstable_by_key(|it| [it.cell[1], it.cell[0]]);
    let (mut known, mut roots) = (HashMap::new(), Vec::from_iter(0..cells.len()));
    // Both neighbours come later, and each is found by walking on from the last one.
    let mut next = [0; 2];
    for (index, cell) in cells.iter().enumerate() {
        let [x, y] = cell.cell;
        for (axis, wanted) in [(RIGHT, [x + 1, y]), (DOWN, [x, y + 1])] {
            let is_before = |it: &&MapCell| [it.cell[1], it.cell[0]] < [wanted[1], wanted[0]];
            next[axis] += cells[next[axis]..].iter().take_while(is_before).count();
            let other =
                cells.get(next[axis]).filter(|it| it.cell == wanted && it.tile != cell.tile);
            let Some(other) = other else { continue };
            let is_joined = known.entry((cell.tile, other.tile, axis));
            if *is_joined
                .or_insert_with(|| continues(map, layer, [cell, other], axis) == Some(true))
            {
                let [one, two] = [index, next[axis]].map(|at| root(&mut roots, at));
                roots[one.min(two)] = one.max(two);
            }
        }
    }
    for index in 0..cells.len() {
        let lowest = cells[root(&mut roots, index)];
        let drop = (lowest.cell[1] - cells[index].cell[1]) as f32 * row_height + lowest.lowered_by;
        cells[index].lowered_by = cells[index].lowered_by.max(drop);
    }
}

/// The last cell of the figure that holds this one.
fn root(roots: &mut [usize], mut index: usize) -> usize {
    while roots[index] != index {
        roots[index] = roots[roots[index]];
        index = roots[index];
    }
    index
}

fn continues(map: &TileMap, layer: usize, cells: [&MapCell; 2], axis: usize) -> Option<bool> {
    let mut quads = [map.quad(layer, cells[0])?, map.quad(layer, cells[1])?];
    let flip = quads[0].flip;
    let is_upright = quads.iter().all(|it| it.flip == flip && it.place.matrix3.x_axis.x > 0.0);
    if flip.test(axis) {
        quads.reverse();
    }
    let [first, second] = quads.map(|quad| &map.sheet.frames[quad.frame as usize]);
    Some(is_upright && first.page == second.page && touches(&map.sheet, [first, second], axis)?)
}

fn touches(sheet: &Sheet, [first, second]: [&Frame; 2], axis: usize) -> Option<bool> {
    let image = &sheet.pages[first.page as usize].textures.get(COLOR_TEXTURE)?.image;
    let (texels, along) = (UVec2::from(image.size).as_vec2(), Vec2::AXES[axis]);
    let ([start, other_start], size) =
        ([first, second].map(|it| it.uv_corner * texels), first.uv_size * texels);
    let gap = other_start - start - size * along;
    let is_solid =
        |at: Vec2| image.texel_at(((at + 0.5) / texels).into()).is_some_and(|it| it[3] > 0);
    let crosses = |step: u32| {
        let across = Vec2::AXES[1 - axis] * step as f32;
        is_solid(start + (size - 1.0) * along + across) && is_solid(other_start + across)
    };
    let is_neighbour = gap[1 - axis].abs() < 0.5 && (-0.5..WIDEST_GAP).contains(&gap[axis]);
    Some(is_neighbour && (0..size[1 - axis].round() as u32).any(crosses))
}
