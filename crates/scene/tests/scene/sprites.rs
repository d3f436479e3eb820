use framewright_model::Filter;
use framewright_world::{Camera, Projection, Transform};

use super::*;

const HERO: &str = "
    [sheets.hero]
    file = 'sheet.png'
    frame = [16, 16]
    pivot = [0.25, 1]
    animations.idle = { frames = [5, 6, 7], fps = 4 }
    animations.fall = { frames = [1, 2], fps = 2, loop = false }
    animations.walk = { down = [0], up = [1], right = [2] }";

fn with_hero(text: &str) -> Scene {
    scene_from(&sprite_files(&format!("{text}\n{HERO}")))
}

fn frames_at(scene: &mut Scene, time: f64) -> Vec<u32> {
    scene.advance(tick(time));
    (0..scene.data().objects.rows()).map(|row| shown(scene, row).0).collect()
}

#[test]
fn a_sprite_stands_on_its_pivot_and_flips_about_it() {
    let scene = with_hero(
        "objects = [
            { sprite = 'hero', position = [3, 2], frame = 6, layer = 2, tint = [1, 0, 0] },
            { sprite = 'hero', position = [3, 2], flip = 'xy' },
            { sprite = 'sheet.png' },
            { shape = 'box', position = [1, 2, 3] },
        ]",
    );
    let objects = &scene.data().objects;
    assert_corners(&scene, 0, [2.75, 2.0, 0.0], [3.75, 3.0, 0.0]);
    assert_corners(&scene, 1, [2.25, 1.0, 0.0], [3.25, 2.0, 0.0]);
    assert_corners(&scene, 2, [-2.0, -1.0, 0.0], [2.0, 1.0, 0.0]);
    assert_eq!(cell(objects, "uv_rect", 0), [0.5, 0.5, 0.25, 0.5]);
    assert_eq!(cell(objects, "uv_rect", 1), [0.25, 0.5, -0.25, -0.5]);
    assert_eq!(cell(objects, "uv_rect", 3), [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(column(objects, "sprite"), [1.0, 1.0, 1.0, 0.0]);
    assert_eq!(column(objects, "layer"), [2.0, 0.0, 0.0, 0.0]);
    assert_eq!(cell(objects, "tint", 0), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(cell(objects, "anchor", 1), [3.0, 2.0, 0.0]);
    assert_eq!(cell(objects, "anchor", 3), [1.0, 2.0, 3.0]);
    // Flips and frames split no batch, and both names lead to the same image.
    assert_eq!(drawn(&scene).batches.len(), 2);
}

#[test]
fn a_sprite_takes_all_of_a_material_but_its_sheets_textures() {
    let mut scene = with_hero(
        "objects = [
            { sprite = 'lamp', material = 'glow' },
            { sprite = 'hero', material = 'glow', tint = [1, 1, 1, 0.5] },
            { sprite = 'hero', material = 'solid' },
        ]
        sheets.lamp = { file = 'sheet.png', emissive = 'sheet.png', normal = 'generate' }
        materials.glow = { roughness = 0.25, emissive_strength = 3, textures.mask = 'sheet.png' }
        materials.solid.queue = 'opaque'",
    );
    let material = |scene: &Scene, row, name| {
        let data = scene.data();
        cell(&data.materials, name, cell(&data.objects, "material", row)[0] as usize)[0]
    };
    assert_eq!([0, 1].map(|row| material(&scene, row, "emissive")), [3.0, 0.0]);
    assert_eq!([0, 1, 2].map(|row| material(&scene, row, "roughness")), [0.25, 0.25, 0.5]);
    scene
        .world
        .materials
        .set_value(scene.find_material("glow").unwrap(), "roughness", &[1.0])
        .unwrap();
    scene.advance(tick(0.0));
    assert_eq!([0, 1, 2].map(|row| material(&scene, row, "roughness")), [1.0, 1.0, 0.5]);

    let list = drawn(&scene);
    assert_eq!(list.instances, [2, 0, 1]);
    let class = |batch: usize| &scene.profile().classes[list.batches[batch].state.class as usize];
    assert_eq!([0, 1, 2].map(|at| class(at).queue), [Queue::Opaque, Queue::Cutout, Queue::Blended]);
    let names = ["color_texture", "emissive_texture", "mask_texture", "normal_texture"];
    assert_eq!(class(1).textures, names);
    assert!(class(1).sprite && list.batches.iter().all(|batch| batch.state.double_sided));
    let color = &scene.data().texture_sets[list.batches[1].texture_set as usize]["color_texture"];
    assert_eq!((color.sampler.magnify, color.image.mips.len()), (Filter::Nearest, 1));
}

#[test]
fn animations_loop_end_and_follow_a_clock_that_goes_back() {
    let mut scene = with_hero(
        "objects = [
            { sprite = 'hero', animation = 'idle' },
            { sprite = 'hero', animation = 'fall' },
            { sprite = 'hero', animation = { clip = 'idle', speed = -2, offset = 0.6 } },
            { sprite = 'hero', animation = { clip = 'idle', speed = 0, offset = 0.25 } },
        ]",
    );
    assert_eq!(frames_at(&mut scene, 0.0), [5, 1, 7, 6]);
    assert_eq!(frames_at(&mut scene, 0.25), [6, 1, 5, 6]);
    assert_eq!(frames_at(&mut scene, 0.75), [5, 2, 7, 6]);
    assert_eq!(frames_at(&mut scene, 3000.5), [7, 2, 6, 6]);
    assert_eq!(frames_at(&mut scene, 0.1), [5, 1, 6, 6]);
}

#[test]
fn a_host_plays_tints_and_removes_a_sprite() {
    let mut scene = with_hero("objects = [{ name = 'hero', sprite = 'hero', frame = 3 }]");
    let id = scene.find_object("hero").unwrap();
    scene.play(id, Some("fall"), 2.0).unwrap();
    assert_eq!([1.0, 2.25, 2.5, 9.0].map(|time| frames_at(&mut scene, time)[0]), [1, 1, 2, 2]);
    scene.play(id, None, 0.0).unwrap();
    assert_eq!(frames_at(&mut scene, 9.0), [3]);
    assert!(scene.play(id, Some("idel"), 0.0).unwrap_err().render(false).contains("`idle`"));
    scene.world.objects.set_value(id, "tint", &[0.5; 4]).unwrap();
    scene.advance(tick(9.0));
    assert_eq!(cell(&scene.data().objects, "tint", 0), [0.5; 4]);
    scene.play(id, Some("idle"), 0.0).unwrap();
    scene.world.remove_object(id).unwrap();
    scene.advance(tick(10.0));
    assert!(drawn(&scene).instances.is_empty());
}

#[test]
fn facing_picks_a_direction_and_mirrors_a_missing_side() {
    let mut scene = with_hero(
        "objects = [
            { sprite = 'hero', animation = 'walk' },
            { sprite = 'hero', animation = 'walk', facing = 'left' },
            { sprite = 'hero', animation = 'walk', facing = 170 },
            { sprite = 'hero', animation = 'walk', facing = 'movement', parent = 'cart' },
            { sprite = 'hero', animation = 'walk', facing = 'movement', name = 'led' },
            { name = 'cart', keys.position = { times = [0, 1, 2], values = [[0, 0], [0, 1], [-1, 0]] } },
        ]",
    );
    let wanted = [(0, false), (2, true), (1, false), (1, false), (0, false)];
    assert_eq!([0, 1, 2, 3, 4].map(|row| shown(&scene, row)), wanted);
    assert_corners(&scene, 1, [-0.75, 0.0, 0.0], [0.25, 1.0, 0.0]);
    let moved = Transform { position: [1.0, 0.0, 0.0], ..Transform::default() };
    scene.world.objects.set_transform(scene.find_object("led").unwrap(), moved).unwrap();
    for time in [1.5, 2.0, 5.0] {
        scene.advance(tick(time));
        assert_eq!([3, 4].map(|row| shown(&scene, row)), [(2, true), (2, false)], "at {time}");
    }
}

#[test]
fn billboards_turn_to_the_camera_and_show_the_side_that_it_sees() {
    let mut scene = with_hero(
        "camera = { position = [0, 5, 5], orbit = 90 }
        objects = [
            { name = 'hero', sprite = 'hero', billboard = 'upright', animation = 'walk', scale = 2 },
            { sprite = 'hero', billboard = 'camera' },
            { sprite = 'hero', billboard = 'upright', rotation = [0, 30, 90] },
            { sprite = 'hero', parent = 'hero' },
        ]",
    );
    scene.advance(tick(1.0));
    let lean = 0.5_f32.sqrt();
    assert_corners(&scene, 0, [0.0, 0.0, 1.5], [0.0, 2.0, -0.5]);
    assert_corners(&scene, 1, [0.0, 0.0, 0.25], [-lean, lean, -0.75]);
    assert_corners(&scene, 2, [0.0, -0.25, 0.0], [0.0, 0.75, 1.0]);
    assert_corners(&scene, 3, [-0.5, 0.0, 0.0], [1.5, 2.0, 0.0]);
    assert_eq!(column(&scene.data().objects, "billboard"), [1.0, 2.0, 1.0, 0.0]);
    let seen = [0.0, 1.0, 2.0, 3.0].map(|time| {
        scene.advance(tick(time));
        shown(&scene, 0)
    });
    assert_eq!(seen, [(0, false), (2, true), (1, false), (2, false)]);

    let still = scene.camera();
    scene.advance(tick(3.0));
    let revision = |scene: &Scene| scene.data().objects.column("anchor").unwrap().revision;
    let before = revision(&scene);
    let shifted = |at: [f32; 3]| (Vec3::from(at) + 0.37).into();
    let (position, look_at) = (shifted(still.position), shifted(still.look_at));
    scene.look_through(CameraChoice::Own(Camera { position, look_at, ..still }));
    scene.advance(tick(3.0));
    assert_eq!(revision(&scene), before, "a camera that only travels moves no billboard");
}

#[test]
fn an_aseprite_sheet_brings_its_trims_durations_and_tags() {
    let frame = |x: u32, trim: u32, duration: u32| {
        let size = 16 - trim;
        serde_json::json!({
            "frame": { "x": x, "y": 0, "w": size, "h": size },
            "spriteSourceSize": { "x": trim, "y": 0, "w": size, "h": size },
            "sourceSize": { "w": 16, "h": 16 },
            "duration": duration,
        })
    };
    let export = serde_json::json!({
        "frames": [frame(0, 0, 100), frame(16, 8, 300), frame(32, 0, 100)],
        "meta": { "image": "sheet.png", "frameTags": [
            { "name": "sway", "from": 0, "to": 2, "direction": "pingpong" },
            { "name": "walk_down", "from": 0, "to": 0, "direction": "forward" },
            { "name": "walk_up_left", "from": 2, "to": 2, "direction": "forward" },
        ] },
    });
    let text = "objects = [
        { sprite = 'hero.json', animation = 'sway' },
        { sprite = 'hero.json', animation = 'walk', facing = 'up_right' },
    ]";
    let files = sprite_files(text).with_content("hero.json", export.to_string().as_bytes());
    let mut scene = scene_from(&files);
    let times = [0.0, 0.1, 0.39, 0.4, 0.5, 0.8];
    assert_eq!(times.map(|time| frames_at(&mut scene, time)[0]), [0, 1, 1, 2, 1, 0]);
    assert_eq!(shown(&scene, 1), (2, true));
    scene.advance(tick(0.95));
    assert_corners(&scene, 0, [0.0, 0.0, 0.0], [0.5, 0.5, 0.0]);
    let [now, before] = ["world_from_object", "previous_world_from_object"]
        .map(|name| matrix(&scene.data().objects, name, 0));
    assert!(now.abs_diff_eq(before, 1e-6), "a change of trim is no motion");
}

#[test]
fn an_invisible_object_is_drawn_only_by_name_or_into_shadows() {
    let scene = with_hero(
        "objects = [
            { sprite = 'hero' },
            { polygon = [[0, 0], [0, 1], [0.5, 0.2], [1, 1], [1, 0]], visible = false, tags = 'wall' },
            { shape = 'box', visible = false, shadows = false },
        ]
        lights = [{ kind = 'spot', position = [0, 0, 5], direction = [0, 0, -1], shadows = true }]",
    );
    let views = views_of(&scene, [ViewKind::Lights { count: 1, crop: false }]);
    let rows = |view, tags| drawn_by(&scene, &views, view, tags, Sort::Batched).instances;
    assert_eq!([rows(0, &[]), rows(0, &["sprite"]), rows(0, &["wall"])], [[0], [0], [1]]);
    assert_eq!(rows(1, &[]), [1, 0]);
    let mesh = &scene.data().meshes[1];
    let areas = mesh.indices.chunks(3).map(|corners| {
        let [a, b, c] = [0, 1, 2].map(|at| Vec3::from(mesh.positions[corners[at] as usize]));
        (b - a).cross(c - a).z / 2.0
    });
    assert!((areas.sum::<f32>() - 0.6).abs() < 1e-6);
}

#[test]
fn a_flat_camera_shows_whole_pixels_and_follows_its_parent() {
    let mut scene = scene(
        "camera = { position = [1, 0], parent = 'cart', pixels_per_unit = 10 }
        objects = [{ name = 'cart', keys.position = { times = [0, 1], values = [[0, 0], [4, 2]] } }]
        lights = [{ kind = 'point', position = [0, 0, 3], keys.position = { times = [0], values = [[7, 8]] } }]",
    );
    scene.advance(tick(1.0));
    let views = views_of(&scene, []);
    let clip_from_world = matrix(&views.frames()[0].table, "clip_from_world", 0);
    let corner = clip_from_world.transform_point3(Vec3::new(5.0 + 8.0, 2.0 + 4.5, 0.0));
    assert_near(corner.with_z(0.0), [1.0, 1.0, 0.0]);
    scene.specs = specs([]);
    assert_eq!(scene.camera().projection, Projection::Orthographic { height: 9.0 });
    assert_eq!(cell(&scene.data().lights, "position", 0), [7.0, 8.0, 3.0]);
}

#[test]
fn saving_any_of_a_sheets_files_reloads_it() {
    let text = "sheets.a = { file = 'sheet.png', normal = { file = 'n.png', flip_green = true } }
        objects = [{ sprite = 'a' }]";
    let (scenes, path) = (Scenes::default(), Path::new(SCENE));
    let texel = |files: &Files, name: &str| {
        let scene = Scene::new(scenes.load(files, path).unwrap());
        scene.data().texture_sets[0][name].image.mips[0][..4].to_vec()
    };
    let save =
        |files: &Files, name, green| files.with_content(name, &png(1, 1, &[[1, green, 3, 255]]));
    let files = save(&sprite_files(text), "n.png", 55);
    assert_eq!(texel(&files, "normal_texture"), [1, 200, 3, 255]);
    assert_eq!(texel(&save(&files, "n.png", 5), "normal_texture"), [1, 250, 3, 255]);
    assert_eq!(texel(&save(&files, "sheet.png", 9), "color_texture"), [1, 9, 3, 255]);
}

#[test]
fn faults_in_sprites_and_sheets_are_located() {
    for (line, wanted) in [
        ("sprite = 'heor'", "did you mean `hero`"),
        ("sprite = 'lost.png'", "lost.png"),
        ("sprite = 'hero'\nframe = 8", "its frames are 0 to 7"),
        ("sprite = 'hero'\nanimation = 'wlak'", "did you mean `walk`"),
        ("sprite = 'hero'\nfacing = 'north'", "down_right"),
        ("sprite = 'hero'\nflip = 'z'", "xy"),
        ("shape = 'box'\nsprite = 'hero'", "a `shape` or a `sprite`, not both"),
        ("sprite = 'hero'\nparams.tint = 1", "standard column"),
        ("position = [1]", "or of 2"),
        ("polygon = [[0, 0], [1, 1], [1, 0], [0, 1]]", "no edges that cross"),
        ("polygon = []", "three corners"),
    ] {
        assert_last_line_refused(&format!("{HERO}\n[[objects]]\n{line}"), wanted);
    }
    for (line, wanted) in [
        ("frame = [16, 33]", "no 16x33 frame fits"),
        ("frame = [0, 0]", "no 0x0 frame fits"),
        ("pixels_per_unit = 0", "more than 0"),
        ("normal = { flip_green = true }", "needs a `file` or `generate = true`"),
        ("emissive = 'lost.png'", "lost.png"),
        ("animations.a = { frames = [] }", "at least one frame"),
        ("animations.a = { frames = [0, 1] }", "no frame 1"),
        ("animations.a = { frames = [0], fps = 0 }", "more than 0"),
        ("animations.a = { frames = [0], up = [0] }", "but not both"),
    ] {
        assert_last_line_refused(&format!("[sheets.a]\nfile = 'sheet.png'\n{line}"), wanted);
    }
    let warned = load(&files("objects = [{ shape = 'box', billboard = 'camera' }]")).unwrap();
    assert!(warned.warnings().to_string().contains("`billboard` has no effect"));
}
