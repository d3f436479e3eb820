use framewright::{Light, Material};

use super::*;

const BODY: [f32; 2] = [0.0, 0.0];
const HAND: [f32; 2] = [2.0, 0.0];

#[test]
fn a_prefab_is_spawned_with_its_names_lights_and_keyframes() {
    let mut game = Game::new(
        "[prefabs.post]
        lights = [{ name = 'glow', kind = 'point', intensity = 7 }]
        [[prefabs.post.objects]]
        name = 'flag'
        shape = 'box'
        material = 'red'
        keys.position = { times = [0, 0.1], values = [[0, 0, 0], [0, 2, 0]] }",
    );
    let posts = [-2.0, 2.0].map(|x| game.add(Object::prefab("post"), [x, 0.0]));
    let points = [[-2.0, 2.0], [2.0, 2.0], [2.0, 0.0]];
    assert_eq!(game.colors(points), [RED, RED, BLACK]);
    let flag = game.renderer.find_object_in(posts[1], "flag").unwrap();
    let glow = game.renderer.find_light_in(posts[1], "glow").unwrap();
    assert_eq!(game.renderer.world_transform(flag).unwrap().position, [2.0, 2.0, 0.0]);
    assert_eq!(game.renderer.light(glow).unwrap().intensity, 7.0);

    game.renderer.remove_object(posts[1]).unwrap();
    assert_eq!((game.colors(points), game.renderer.light(glow)), ([RED, BLACK, BLACK], None));
    assert_refused(game.renderer.add_object(Object::prefab("pots")), "`post`");
}

#[test]
fn a_node_is_hidden_on_one_object_alone() {
    let mut game =
        Game::new("objects = [{ model = 'puppet.gltf', position = [0, 2, 0], hide = ['hand'] }]");
    let [one, _] = [0.0, -2.0].map(|y| game.add(Object::model("puppet.gltf"), [0.0, y]));
    let points = [BODY, HAND, [2.0, -2.0], [0.0, 2.0], [2.0, 2.0]];
    game.renderer.set_node_shown(one, "hand", false).unwrap();
    assert_eq!(game.colors(points), [YELLOW, BLACK, WHITE, YELLOW, BLACK]);
    game.renderer.set_node_shown(one, "hand", true).unwrap();
    assert_eq!(game.colors([HAND]), [WHITE]);
    game.renderer.set_node_shown(one, "body", false).unwrap();
    assert_eq!(game.colors([BODY, HAND]), [BLACK; 2]);
    assert_refused(game.renderer.set_node_shown(one, "hnad", false), "`hand`");
}

#[test]
fn a_groups_tint_reaches_what_it_holds_and_its_alpha_fades() {
    let mut game = Game::new(
        "objects = [
            { name = 'group' },
            { parent = 'group', model = 'puppet.gltf' },
            { model = 'puppet.gltf', position = [0, 2, 0], tint = [0, 1, 1] },
        ]",
    );
    let group = game.find("group");
    game.renderer.set_tint(group, [1.0, 0.0, 1.0, 1.0]).unwrap();
    assert_eq!(game.colors([BODY, HAND, [0.0, 2.0]]), [RED, [255, 0, 255], GREEN]);
    game.renderer.set_tint(group, [1.0, 1.0, 1.0, 0.5]).unwrap();
    // Half of white, in sRGB.
    assert!(game.colors([HAND])[0].iter().all(|channel| channel.abs_diff(188) <= 2));
    game.renderer.set_tint(group, [1.0; 4]).unwrap();
    assert_eq!(game.colors([BODY, HAND]), [YELLOW, WHITE]);
}

#[test]
fn one_value_of_a_models_material_changes_and_its_texture_stays() {
    let mut game = Game::new(
        "objects = [{ model = 'puppet.gltf', position = [0, 2, 0], materials.coat.color = [1, 0, 1] }]",
    );
    let [one, _] = [0.0, -2.0].map(|y| game.add(Object::model("puppet.gltf"), [0.0, y]));
    game.renderer.set_model_material_value(one, "coat", "color", &[0.0, 1.0, 1.0]).unwrap();
    assert_eq!(game.colors([BODY, HAND, [0.0, -2.0], [0.0, 2.0]]), [GREEN, WHITE, YELLOW, RED]);
    assert_refused(
        game.renderer.set_model_material_value(one, "cota", "color", &[0.0; 3]),
        "`coat`",
    );
}

#[test]
fn a_joint_is_held_against_its_clip_and_carries_what_is_attached() {
    let mut game = Game::new(
        "objects = [{ name = 'gem', shape = 'box', material = 'red', position = [1, 0, 0] }]",
    );
    let (puppet, gem) = (game.add(Object::model("puppet.gltf"), BODY), game.find("gem"));
    game.renderer.attach_to_joint(gem, puppet, "hand").unwrap();
    game.renderer.animate(puppet, framewright::Animation::clip("Lift").once(), -5.0).unwrap();
    game.renderer.set_joint(puppet, "hand", Some(Transform::at([-2.0, -2.0, 0.0]))).unwrap();
    let points = [[-2.0, -2.0], [-1.0, -2.0], [2.0, 2.0], [3.0, 2.0]];
    assert_eq!(game.colors(points), [WHITE, RED, BLACK, BLACK]);
    game.renderer.set_joint(puppet, "hand", None).unwrap();
    assert_eq!(game.colors(points), [BLACK, BLACK, WHITE, RED]);
    assert_eq!(game.renderer.joint(puppet, "hand").unwrap().position, [2.0, 2.0, 0.0]);
}

#[test]
fn a_sprite_shows_the_frame_that_is_set() {
    let mut game = Game::new(
        "sheets.art = { file = 'sheet.png', frame = [4, 4], pixels_per_unit = 2 }
        objects = [{ name = 'sprite', sprite = 'art', material = 'white' }]",
    );
    let sprite = game.find("sprite");
    assert_eq!(game.colors([BODY]), [RED]);
    game.renderer.set_frame(sprite, 2).unwrap();
    assert_eq!(game.colors([BODY]), [BLUE]);
    assert_refused(game.renderer.set_frame(sprite, 4), "0 to 3");
}

#[test]
fn a_removed_material_or_mesh_leaves_its_objects_whole() {
    let mut game = Game::new("");
    let blue = Material::default().value("color", &[0.0, 0.0, 1.0]).value("unlit", &[1.0]);
    let blue = game.renderer.add_material(blue).unwrap();
    let corners = vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]];
    let mesh = game.renderer.add_mesh(framewright::Mesh::new(corners, Vec::new())).unwrap();
    let red = game.renderer.find_material("red").unwrap();
    game.add(Object::model("puppet.gltf").material(blue), BODY);
    game.add(Object::mesh(mesh).material(red), [-2.0, 0.0]);
    assert_eq!(game.colors([BODY, [-2.0, 0.0]]), [BLUE, RED]);
    game.renderer.remove_material(blue).unwrap();
    game.renderer.remove_mesh(mesh).unwrap();
    assert_eq!(game.colors([BODY, [-2.0, 0.0]]), [YELLOW, RED]);
    assert_refused(game.renderer.add_object(Object::mesh(mesh)), "this mesh");
    assert_refused(game.renderer.remove_material(blue), "this material");
}

#[test]
fn a_light_rides_on_a_joint_and_shaders_read_its_values() {
    let project = Project::empty();
    save_art(&project);
    project.save(
        "lamp.wgsl",
        "struct Light { position: vec3<f32>, heat: f32 }
        var<storage> lights: array<Light>;
        @fragment fn main() -> @location(0) vec4<f32> { return vec4(lights[0].position, lights[0].heat); }",
    );
    project.save(
        "lamp.toml",
        "output = 'color'\ndefaults.heat = 0\ntargets.color.format = 'rgba16float'
        passes.show = { shader = 'lamp.wgsl', write = 'color' }",
    );
    let setup = Setup::new("lamp.toml").project(project.path("")).size([1, 1]).empty_scene();
    let mut renderer = setup.build(&own_gpu()).unwrap();
    let puppet = renderer.add_object(Object::model("puppet.gltf")).unwrap();
    let lamp = renderer.add_light(Light::point([0.0, 0.0, 1.0], 1.0)).unwrap();
    renderer.attach_light_to_joint(lamp, puppet, "hand").unwrap();
    renderer.set_light_value(lamp, "heat", &[7.0]).unwrap();
    renderer.frame(0.0).unwrap();
    assert_eq!(renderer.read_target(None).unwrap().values, [[2.0, 0.0, 1.0, 7.0]]);
    renderer.set_light_parent(lamp, None).unwrap();
    renderer.frame(0.1).unwrap();
    assert_eq!(renderer.read_target(None).unwrap().values, [[0.0, 0.0, 1.0, 7.0]]);
}

#[test]
fn a_changed_material_keeps_the_keyframes_of_the_one_that_it_replaces() {
    let mut game = Game::new(
        "materials.turning = { unlit = true, keys.color = { times = [0, 0.125, 9], values = [[1, 0, 0], [0, 0, 1], [0, 0, 1]] } }
        objects = [{ model = 'puppet.gltf', material = 'turning', materials.skin.roughness = 0.5 }]",
    );
    assert_eq!(game.colors([[0.0, 0.0], [2.0, 0.0]]), [BLUE; 2]);
}
