//! Sprites and their tables as a GPU sees them, whatever the look.

use image::Rgba32FImage;

use crate::lab::{Setup, assert_near};

/// Writes each sprite's colour, and its normal.
const PIPELINE: &str = "
    output = 'color'
    targets = { color = { format = 'rgba16float' }, normal = { format = 'rgba16float' } }
    passes.sprites = { draw = { sort = 'layers' }, shader = 'sprites.wgsl', write = ['color', 'normal'] }";

const SHADER: &str = "
#import framewright::material::{cut_out, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}

struct Outputs { @location(0) color: vec4<f32>, @location(1) normal: vec4<f32> }

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint { return project(vertex); }

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Outputs {
    let point = seen_side(interpolated, front_facing);
    cut_out(point);
    let found = surface(point);
    return Outputs(vec4(found.base_color, 1.0), vec4(found.normal, 1.0));
}";

const GREEN: [u8; 4] = [0, 255, 0, 255];

/// A metre is a pixel. `sheet.png` is 3x3 frames of 4x4 texels; red and green count its texels.
fn setup(objects: &str) -> Setup {
    let scene = format!(
        "camera = {{ position = [32, -32], pixels_per_unit = 1 }}
        objects = [{objects}]
        [sheets.a]
        file = 'sheet.png'
        frame = [4, 4]
        pixels_per_unit = 1
        normal = 'tilt.png'
        animations.step = {{ frames = [0, 4, 8], fps = 4 }}"
    );
    Setup::of_text(PIPELINE)
        .file("sprites.wgsl", SHADER)
        .scene(&scene)
        .keep("normal")
        .png("sheet.png", [12, 12], |x, y| [20 * x as u8, 20 * y as u8, 255, 255])
        .png("tilt.png", [1, 1], |_, _| [189, 209, 204, 255])
}

/// The texel of the sheet that a pixel shows.
fn texel(picture: &Rgba32FImage, x: u32, y: u32) -> Option<[u32; 2]> {
    let [red, green, _, alpha] = picture.get_pixel(x, y).0;
    let count =
        |linear: f32| ((1.055 * linear.powf(1.0 / 2.4) - 0.055) * 255.0 / 20.0).round() as u32;
    (alpha > 0.0).then(|| [count(red), count(green)])
}

#[test]
fn every_texel_of_a_frame_shows_once_wherever_it_stands() {
    let shifts = [0.0, 0.25, 0.5, 0.503, 0.75];
    let flips = ["none", "x", "y", "xy"];
    let places = || (0..5).flat_map(|column| (0..4).map(move |row| (column, row)));
    let objects = places().map(|(column, row)| {
        let [x, y] = [column, row].map(|cell| 4.0 + 8.0 * cell as f32 + shifts[column]);
        format!("{{ sprite = 'a', frame = 4, flip = '{}', position = [{x}, -{y}] }},", flips[row])
    });
    let picture = setup(&objects.collect::<String>()).start().output();
    for (column, row) in places() {
        let pixels = (0..64).map(|at| (8 * column as u32 + at % 8, 8 * row as u32 + at / 8));
        let found: Vec<_> = pixels.filter_map(|(x, y)| texel(&picture, x, y)).collect();
        let along = |at: u32, axis| if flips[row].contains(axis) { 7 - at } else { 4 + at };
        let wanted: Vec<_> = (0..16).map(|at| [along(at % 4, 'x'), along(at / 4, 'y')]).collect();
        assert_eq!(found, wanted, "shifted by {} with flip {}", shifts[column], flips[row]);
    }
}

#[test]
fn normals_follow_flips_mirrors_and_rolls() {
    let (right, up) = (0.48, 0.64);
    let cases = [
        ("layer = 0", [right, up]),
        ("flip = 'x'", [-right, up]),
        ("flip = 'y'", [right, -up]),
        ("scale = [-1, 1, 1]", [-right, up]),
        ("rotation = [0, 180, 0]", [-right, up]),
        ("rotation = [0, 0, 90]", [-up, right]),
        ("rotation = [0, 0, 90], flip = 'x'", [-up, -right]),
    ];
    let objects = cases.iter().enumerate().map(|(index, (keys, _))| {
        format!("{{ sprite = 'a', position = [{}, -4], {keys} }},", 4 + 8 * index)
    });
    let normals = setup(&objects.collect::<String>()).start().target("normal");
    for (index, (_, [x, y])) in (0..).zip(cases) {
        let found = normals.get_pixel(4 + 8 * index, 4).0;
        found
            .into_iter()
            .zip([x, y, 0.6])
            .for_each(|(found, wanted)| assert_near(found, wanted, 0.01));
    }
}

#[test]
fn uploading_only_what_changed_gives_the_picture_of_a_fresh_start() {
    let world = setup(
        "{ name = 'crowd', sprite = 'a', animation = { clip = 'step', stagger = 1 }, scatter = { count = 20000, size = [900, 900, 0] } },
        { sprite = 'a', keys.position = { times = [0, 2], values = [[0, 0], [64, -64]] }, layer = 1 }",
    );
    let (mut running, mut fresh) = (world.start(), world.start());
    let first = running.output();
    (1..=5).for_each(|frame| _ = running.frame(f64::from(frame) * 0.2));
    // A resize makes every buffer again.
    fresh.frame(1.0).renderer.resize([65, 64]).unwrap();
    fresh.renderer.resize([64, 64]).unwrap();
    let last = running.output();
    assert_eq!(last, fresh.frame(1.0).output());
    let changed = first.pixels().zip(last.pixels()).filter(|(one, other)| one != other);
    assert!(changed.count() > 500);
}

#[test]
fn lights_out_of_view_are_skipped_and_the_rest_keep_their_rows() {
    let pipeline = "
        output = 'rows'
        targets.rows = { format = 'rgba16float' }
        passes.lights = { draw = { each = 'lights', vertices = 3 }, shader = 'rows.wgsl', write = 'rows', blend = 'add' }";
    let shader = "
        struct Point { @builtin(position) clip: vec4<f32>, @location(0) @interpolate(flat) row: u32 }
        @vertex
        fn vertex_main(@builtin(vertex_index) corner: u32, @builtin(instance_index) row: u32) -> Point {
            return Point(vec4(f32(corner / 2u) * 4.0 - 1.0, f32(corner % 2u) * 4.0 - 1.0, 0.5, 1.0), row);
        }
        @fragment
        fn fragment_main(point: Point) -> @location(0) vec4<f32> { return vec4(f32(1u << point.row)); }";
    let scene = "
        camera = { position = [0, 0], pixels_per_unit = 4 }
        lights = [
            { kind = 'sun' },
            { kind = 'point', position = [10.1, 0], range = 2 },
            { kind = 'point', position = [9.9, 0], range = 2 },
            { kind = 'point', position = [0, 0, 500], range = 2 },
            { kind = 'spot', position = [0, -12], range = 2 },
            { kind = 'point', position = [-500, 0], range = 493 },
        ]";
    let mut lab = Setup::of_text(pipeline).file("rows.wgsl", shader).scene(scene).start();
    assert_eq!(lab.output().get_pixel(0, 0)[0] as u32, 0b101101);
}

#[test]
fn a_tile_map_has_no_seams_under_any_camera_or_filter() {
    let cameras = [
        "{ position = [0.013, 0.37], projection = 'orthographic', height = 11.3 }",
        "{ position = [1, -3, 9], look_at = [0, 0, 0], fov = 40 }",
    ];
    for (camera, filter) in cameras.iter().flat_map(|it| [(it, "nearest"), (it, "linear")]) {
        let scene = format!(
            "camera = {camera}
            sheets.a = {{ file = 'sheet.png', frame = [16, 16], filter = '{filter}' }}
            [[objects]]
            position = [-12, 12]
            map = {{ sheet = 'a', rows = {:?}, legend = {{ '#' = 4 }} }}",
            vec!["#".repeat(24); 24]
        );
        // The one tile that is used has red on all sides, and a gap would be black.
        let tiles = |x, y| if (x / 16, y / 16) == (1, 1) { GREEN } else { [255, 0, 0, 255] };
        let setup = setup("").scene(&scene).png("sheet.png", [48, 48], tiles).size(640, 481);
        let shown = setup.start().display();
        assert!(shown.pixels().all(|pixel| pixel.0 == GREEN[..3]), "{camera}, {filter}");
    }
}
