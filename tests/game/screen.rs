use super::*;

#[test]
fn a_pick_goes_through_clear_texels_and_hidden_things() {
    let mut game = Game::new(
        "sheets.art = { file = 'sheet.png', frame = [4, 4], pixels_per_unit = 2 }
        objects = [
            { name = 'wall', shape = 'box', position = [0, 0, -2], scale = [4, 4, 2] },
            { name = 'sprite', sprite = 'art', frame = 3 },
        ]",
    );
    assert_refused(game.renderer.pick([0.0; 2]), "draw a frame first");
    let [wall, sprite] = ["wall", "sprite"].map(|name| Some(game.find(name)));
    let picked = |game: &mut Game| {
        game.colors([]);
        [14.0, 18.0, 30.0]
            .map(|x| game.renderer.pick([x, 15.0]).unwrap().and_then(|hit| hit.object))
    };
    assert_eq!(picked(&mut game), [wall, sprite, None]);
    game.renderer.set_shown(sprite.unwrap(), false).unwrap();
    assert_eq!(picked(&mut game), [wall, wall, None]);
    let ray = game.renderer.screen_ray([20.0, 8.0]).unwrap();
    assert_eq!((&ray.origin[..2], ray.direction), (&[1.0, 2.0][..], [0.0, 0.0, -1.0]));
}

/// The middle of what differs between two pictures.
fn middle_of_change(one: &[u8], other: &[u8], width: u32) -> [f32; 2] {
    let pixels = (0..).zip(one.chunks(4).zip(other.chunks(4)));
    let changed = pixels.filter(|(_, (one, other))| one[0].abs_diff(other[0]) > 60);
    let places: Vec<[u32; 2]> = changed.map(|(at, _)| [at % width, at / width]).collect();
    [0, 1].map(|axis| {
        let along = || places.iter().map(|place| place[axis]);
        (along().min().unwrap() + along().max().unwrap() + 1) as f32 / 2.0
    })
}

#[test]
fn in_each_look_an_object_is_drawn_and_picked_where_it_is_said_to_be() {
    let (project, gpu) = (Project::empty(), own_gpu());
    project.save(
        "stage.toml",
        "environment = { ambient = [1, 1, 1], background = [0, 0, 0] }
        materials = { white = { unlit = true, emissive = [1, 1, 1] }, black = { unlit = true, color = [0, 0, 0] } }
        objects = [
            { shape = 'box', material = 'black', position = [0, 0, -3], scale = [99, 99, 1] },
            { name = 'dot', layer = 1, shape = 'box', material = 'white', position = [1.53, 0.77, 0], scale = [0.5, 0.5, 0.01] },
        ]",
    );
    let looks: [(&str, &[(&str, &str)]); 4] = [
        ("forward_plus", &[("bloom", "false")]),
        ("lowres", &[]),
        ("sprite_world", &[("art_height", "64")]),
        ("lit2d", &[("width", "96"), ("height", "64"), ("bloom", "false")]),
    ];
    for (look, settings) in looks {
        // Not a whole number of art pixels.
        let size = [410, 270];
        let setup = Setup::new(look).project(project.path("")).scene("stage.toml").size(size);
        let setup = settings.iter().fold(setup, |setup, (name, value)| setup.set(name, value));
        let mut renderer = setup.build(&gpu).unwrap();
        let dot = renderer.find_object("dot").unwrap();
        for x in [0.0, 0.04, 0.08] {
            renderer.set_camera(flat_camera(x)).unwrap();
            let [without, with] = [false, true].map(|shown| {
                renderer.set_shown(dot, shown).unwrap();
                renderer.frame(0.0).unwrap();
                renderer.read_picture().unwrap()
            });
            assert!(without != with, "{look} shows nothing");
            let seen = middle_of_change(&without, &with, size[0]);
            let said = renderer.object_to_screen(dot, [0.0; 3]).unwrap().unwrap();
            // An edge lands up to half an art pixel away, unless the object snaps.
            let slack = if look == "sprite_world" { 0.1 } else { 2.0 };
            assert!(
                (0..2).all(|axis| (seen[axis] - said[axis]).abs() <= slack),
                "{look} at {x}: {seen:?}, {said:?}"
            );
            assert_eq!(renderer.pick(seen).unwrap().unwrap().object, Some(dot), "{look}");
        }
    }
}

#[test]
fn staging_keys_decide_whether_an_object_snaps() {
    let project = Project::empty();
    project.save(
        "stage.toml",
        &format!("{STAGE}objects = [{{ name = 'a', shape = 'box', position = [0.05, 0, 0] }}]"),
    );
    let setup = Setup::new("sprite_world").project(project.path("")).scene("stage.toml");
    let mut renderer = setup.size([64, 64]).set("art_height", 64).build(&own_gpu()).unwrap();
    let object = renderer.find_object("a").unwrap();
    let [snapped, free] = [None, Some(false)].map(|snap| {
        let mut staging = renderer.staging(object).unwrap();
        staging.snap = snap;
        renderer.set_staging(object, staging).unwrap();
        renderer.frame(0.0).unwrap();
        renderer.object_to_screen(object, [0.0; 3]).unwrap().unwrap()[0]
    });
    assert!((snapped - 32.0).abs() < 0.01 && (free - 32.4).abs() < 0.01, "{snapped} and {free}");
}
