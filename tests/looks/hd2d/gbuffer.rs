//! What sprites and meshes leave in the G-buffer.

use super::*;
use crate::lab::assert_near;

const TARGETS: [&str; 5] = ["base_color", "normal", "finish", "depth", "hdr"];

/// Its top left quarter is a hole.
fn paint(x: u32, y: u32) -> [u8; 4] {
    [40 + 13 * x as u8, 250 - 11 * y as u8, 90, if x < 8 && y < 8 { 0 } else { 255 }]
}

#[test]
fn a_sprite_and_a_quad_of_one_material_fill_it_alike() {
    let scene = format!(
        "{FROM_THE_FRONT}
        sheets.paint = {{ file = 'paint.png', normal = 'flat.png' }}
        objects = [
            {{ sprite = 'paint', material = 'metal', position = [-1, 0, 0] }},
            {{ shape = 'plane', material = 'metal', position = [1, 0, 0], rotation = [90, 0, 0] }},
        ]
        lights = [{{ kind = 'sun', direction = [0.2, -0.1, -1], keys.intensity = {} }}]
        [materials.metal]
        queue = 'cutout'
        roughness = 0.25
        metallic = 1
        textures.color = {{ file = 'paint.png', filter = 'nearest' }}
        textures.normal = 'flat.png'
        textures.occlusion = 'flat.png'",
        steps([1, 5])
    );
    let setup = plain(&scene).png("paint.png", [16, 16], paint).keep(&TARGETS.join(" "));
    let mut lab = setup.png("flat.png", [16, 16], |_, _| [128, 128, 255, 255]).start();
    let targets = TARGETS.map(|name| lab.target(name));
    let [base_color, normal, finish, _, hdr] = &targets;

    for (x, y) in (0..16).flat_map(|y| (0..16).map(move |x| (x, y))) {
        let (sprite, quad) = ((8 + x, 24 + y), (40 + x, 24 + y));
        for (name, target) in TARGETS.iter().zip(&targets) {
            let apart = (0..3).map(|it| (target[sprite][it] - target[quad][it]).abs());
            assert!(apart.fold(0.0, f32::max) < 0.002, "{name} at {x}, {y}");
            assert_eq!(target[sprite] == target[(0, 0)], paint(x, y)[3] == 0, "{name} at {x}, {y}");
        }
        if paint(x, y)[3] > 0 {
            for channel in 0..3 {
                let encoded = 1.055 * base_color[sprite][channel].powf(1.0 / 2.4) - 0.055;
                assert_near(255.0 * encoded, paint(x, y)[channel].into(), 1.0);
                assert_near(255.0 * finish[sprite][channel], [64.0, 255.0, 128.0][channel], 1.0);
            }
            assert!(degrees_between(rgb(normal, sprite.0, sprite.1), [0.0, 0.0, 1.0]) < 0.5);
        }
    }

    lab.frame(1.0);
    assert!(lab.target("base_color") == *base_color && lab.target("hdr") != *hdr);
}

#[test]
fn normals_are_of_unit_length_and_in_world_space() {
    let scene = format!("{FROM_THE_FRONT}\nobjects = [{{ shape = 'sphere', scale = 4 }}]");
    let mut lab = plain(&scene).keep("normal").start();
    let normals = lab.target("normal");
    for (x, y, _) in normals.enumerate_pixels() {
        let Some(expected) = ball_normal(x, y, 32.0) else { continue };
        let found = rgb(&normals, x, y);
        assert_near(dot(found, found).sqrt(), 1.0, 0.002);
        assert!(degrees_between(found, expected) < 0.5, "{found:?} at {x}, {y}");
    }

    // From the side, the point that was on the right is in the middle, with the normal that it had.
    let orbited = lab.camera(|camera| camera.position = [6.0, 0.0, 8.0]).target("normal");
    assert!(degrees_between(rgb(&orbited, 32, 32), rgb(&normals, 51, 32)) < 1.0);
}

#[test]
fn a_box_pushed_through_a_sprite_hides_it_up_to_where_they_cross() {
    // The box's edge stands half a metre proud, so its faces cross the sprite 8 pixels either side.
    let scene = format!(
        "{FROM_THE_FRONT}
        materials.black = {{ color = [0, 0, 0], queue = 'cutout' }}
        [[objects]]
        sprite = 'white.png'
        scale = 4
        [[objects]]
        shape = 'box'
        material = 'black'
        position = [0, 0, -0.5]
        rotation = [0, 45, 0]
        scale = 1.41421"
    );
    for sort in ["front_to_back", "back_to_front"] {
        let lines = format!("passes.gbuffer.draw = {{ queues = ['cutout'], sort = '{sort}' }}");
        let colors = variant(&lines, &scene).keep("base_color").start().target("base_color");
        let hidden: Vec<u32> = (0..64).filter(|&x| colors[(x, 32)][0] == 0.0).collect();
        assert_eq!(hidden, Vec::from_iter(24..40), "{sort}");
    }
}

#[test]
fn a_billboard_faces_a_high_camera_without_leaning_into_the_wall_behind() {
    let scene = "
        camera = { position = [0, 11, 10], look_at = [0, 1, 0], fov = 16 }
        sheets.figure = { file = 'white.png', pivot = [0.5, 1] }
        materials.black = { color = [0, 0, 0] }
        [[objects]]
        sprite = 'figure'
        billboard = 'camera'
        scale = [1, 2, 1]
        [[objects]]
        shape = 'box'
        material = 'black'
        position = [0, 2, -0.6]
        scale = [6, 6, 1]";
    let seen = |lines: &str| {
        let colors = variant(lines, scene).keep("base_color").start().target("base_color");
        pixels_where(&colors, |red| red > 0.5)
    };
    let leaning = "passes.gbuffer.defines.BILLBOARDS = false";
    let whole = seen(&format!("{leaning}\npasses.gbuffer.draw = ['cutout']"));
    assert!(whole.len() > 400);
    assert_eq!(seen(""), whole);
    assert!(seen(leaning).len() < whole.len() / 4);
}

#[test]
fn depth_gives_back_the_position() {
    let lines = "
        targets.drawn = { format = 'rgba32float' }
        targets.rebuilt = { format = 'rgba32float' }
        passes.rebuild = { shader = 'rebuild.wgsl', read = ['depth'], write = 'rebuilt' }
        [passes.positions]
        draw = ['opaque']
        shader = 'positions.wgsl'
        write = 'drawn'
        depth = { target = 'depth', test = 'equal', write = false }";
    let positions = "
        #import framewright::material::project
        #import framewright::mesh::{MeshPoint, Vertex}
        @vertex fn place(vertex: Vertex) -> MeshPoint { return project(vertex); }
        @fragment fn paint(point: MeshPoint) -> @location(0) vec4<f32> {
            return vec4(point.position, 1.0);
        }";
    let rebuild = "
        #import framewright::view::world_from_depth
        var depth: texture_depth_2d;
        @fragment fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
            return vec4(world_from_depth(uv, textureLoad(depth, vec2<u32>(uv * 64.0), 0)), 1.0);
        }";
    let scene = "camera = { position = [3, 6, 7] }
        objects = [{ shape = 'plane', scale = 60 }, { shape = 'box', scale = 3 }]";
    let setup = variant(lines, scene).file("positions.wgsl", positions);
    let mut lab = setup.file("rebuild.wgsl", rebuild).keep("drawn rebuilt").start();
    let drawn = lab.target("drawn");
    assert!(drawn.pixels().all(|pixel| pixel[3] == 1.0));
    // Nothing is nearer than six metres.
    assert!(largest_difference(&drawn, &lab.target("rebuilt")) < 0.006);
}
