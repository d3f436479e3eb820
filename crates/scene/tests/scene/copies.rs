use super::*;

fn positions(scene: &Scene) -> Vec<Vec3> {
    let table = &scene.data().objects;
    (0..table.rows()).map(|row| matrix(table, "world_from_object", row).w_axis.truncate()).collect()
}

#[test]
fn a_grid_of_prefabs_has_named_children_and_lights() {
    let scene = scene(
        "[prefabs.lamp]
        objects = [{ name = 'bulb', parent = 'post', shape = 'sphere' }, { name = 'post', position = [0, 1, 0] }]
        lights = [{ kind = 'point', name = 'glow', parent = 'bulb' }, { kind = 'point' }]
        [[objects]]
        name = 'lamps'
        prefab = 'lamp'
        position = [0, 0, 5]
        scale = 2
        grid = { count = [2, 1, 1], spacing = 6 }",
    );
    assert_eq!(positions(&scene), [Vec3::new(-3.0, 2.0, 5.0), Vec3::new(3.0, 2.0, 5.0)]);
    assert_eq!(column(&scene.data().lights, "position")[6..], [3.0, 2.0, 5.0, 3.0, 0.0, 5.0]);
    assert!(scene.find_object("lamps[1]/bulb").is_some());
    assert!(scene.find_light("lamps[0]/glow").is_some());
}

#[test]
fn a_scatter_fills_its_box_and_depends_on_its_seed_alone() {
    let scatter = |count, seed| {
        let keys = format!("count = {count}, seed = {seed}, size = [4, 0, 2]");
        positions(&scene(&format!("objects = [{{ shape = 'box', scatter = {{ {keys} }} }}]")))
    };
    let places = scatter(500, 1);
    let reach = places.iter().fold(Vec3::ZERO, |most, at| most.max(at.abs()));
    assert!(reach.abs_diff_eq(Vec3::new(1.975, 0.0, 0.975), 0.025), "{reach}");
    assert!((places.iter().sum::<Vec3>() / 500.0).length() < 0.2);
    assert_eq!(scatter(9, 1), places[..9]);
    assert!(scatter(9, 2).iter().all(|place| !places.contains(place)));
}

#[test]
fn a_few_lines_cannot_ask_for_too_much() {
    let huge = "grid.count = [4294967295, 4294967295, 4294967295]";
    assert_refused(&files(&format!("objects = [{{ {huge} }}]")), "more than 262144 objects");
    let lit = format!(
        "prefabs.a.lights = [{{ kind = 'point' }}]\nobjects = [{{ prefab = 'a', {huge} }}]"
    );
    assert_refused(&files(&lit), "more than 65536 lights");
    let nested = |depth: usize, each: usize| {
        let uses = |at: usize| format!("{{ prefab = 'p{at}' }},").repeat(each);
        let lines = (0..depth).map(|at| format!("prefabs.p{at}.objects = [{}]\n", uses(at + 1)));
        files(&format!(
            "{}prefabs.p{depth} = {{}}\nobjects = [{}]",
            String::from_iter(lines),
            uses(0)
        ))
    };
    assert_refused(&nested(12, 10), "more than 262144 objects");
    assert_refused(&nested(20, 1), "more than 16 deep");
}

#[test]
fn faulty_copies_are_located() {
    let faults = [
        ("prefabs.a.objects = [{ prefab = 'a' }]\nobjects = [{ prefab = 'a' }]", "holds itself"),
        ("prefabs.tree = {}\nobjects = [{ prefab = 'tre' }]", "did you mean `tree`?"),
        ("objects = [{ grid.count = [2, 0, 2] }]", "at least 1"),
        ("objects = [{ name = 'a', grid.count = [2, 1, 2] }, { parent = 'a' }]", "has copies"),
        (
            "objects = [{ grid.count = [1, 1, 1], scatter = { count = 1, size = [1, 1, 1] } }]",
            "not both",
        ),
    ];
    faults.into_iter().for_each(|(text, wanted)| assert_refused(&files(text), wanted));
}
