//! Draws that take only what moves, or only what does not.

use super::*;

/// The scenery in white, in a pass that rests, and over it what moves in red.
const PIPELINE: &str = "
output = 'color'
targets.scenery = { format = 'rgba8unorm' }
targets.figures = { format = 'rgba8unorm' }
targets.color = { format = 'rgba8unorm' }
passes.scenery = { draw.moving = false, shader = 'cover.wgsl', write = 'scenery', run.on = 'start' }
passes.figures = { draw.moving = true, shader = 'cover.wgsl', write = 'figures' }
passes.show = { shader = 'show.wgsl', read = ['scenery', 'figures'], write = 'color' }
";
const COVER: &str = "
#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex}
@vertex fn vertex_main(vertex: Vertex) -> MeshPoint { return project(vertex); }
@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(1.0); }
";
const SHOW: &str = "
var scenery: texture_2d<f32>;
var figures: texture_2d<f32>;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return vec4f(textureLoad(figures, vec2i(at.xy), 0).r, textureLoad(scenery, vec2i(at.xy), 0).r, 0.0, 1.0);
}
";
const MOVING: [u8; 3] = RED;
const STILL: [u8; 3] = GREEN;

fn sorting(scene: &str) -> Game {
    let mut game = Game::new(scene);
    for (name, text) in [("sort.toml", PIPELINE), ("cover.wgsl", COVER), ("show.wgsl", SHOW)] {
        game.project.save(name, text);
    }
    let setup = Setup::new("sort.toml").project(game.project.path("")).size([SIDE; 2]);
    game.renderer = setup.scene("stage.toml").build(&game.gpu).unwrap();
    game
}

#[test]
fn keyframes_and_spins_move_an_object_and_what_it_carries_from_the_first_frame() {
    let mut game = sorting(
        "objects = [
            { shape = 'box', position = [-3, 0, 0] },
            { shape = 'box', position = [-1, 0, 0], spin = 1 },
            { shape = 'box', name = 'waits', keys.position = { times = [60, 61], values = [[1, 0, 0], [1, 2, 0]] } },
            { shape = 'box', position = [2, 0, 0], parent = 'waits' },
        ]",
    );
    for _ in 0..24 {
        let found = game.colors([[-3.0, 0.0], [-1.0, 0.0], [1.0, 0.0], [3.0, 0.0]]);
        assert_eq!(found, [STILL, MOVING, MOVING, MOVING]);
    }
}

#[test]
fn what_a_host_moves_leaves_the_resting_scenery_at_once_and_comes_back_at_rest() {
    let mut game = sorting("objects = [{ shape = 'box', name = 'crate' }]");
    let points = [[0.0, 0.0], [2.0, 0.0]];
    assert_eq!(game.colors(points), [STILL, BLACK]);
    game.renderer.set_transform(game.find("crate"), Transform::at([2.0, 0.0, 0.0])).unwrap();
    let seen: Vec<_> = (0..18).map(|_| game.colors(points)).collect();
    assert_eq!(seen[..8], [[BLACK, MOVING]; 8]);
    assert_eq!(seen[17], [BLACK, STILL]);
}
