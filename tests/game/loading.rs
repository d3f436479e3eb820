use super::*;
use crate::support::wait_for;

const LEVEL: &str = "environment.background = [0, 0, 1]
objects = [{ name = 'statue', model = 'puppet.gltf', position = [0, 2, 0] }]";
const POINTS: [[f32; 2]; 3] = [[0.0, 0.0], [0.0, 2.0], [-3.0, 0.0]];

fn game() -> Game {
    let game = Game::new("objects = [{ name = 'hero', shape = 'box', material = 'red' }]");
    game.project.save("level.toml", LEVEL);
    game
}

#[test]
fn a_scene_comes_and_goes_with_its_environment() {
    let mut game = game();
    let level = game.renderer.load_scene("level.toml").unwrap();
    assert_eq!(game.colors(POINTS), [RED, YELLOW, BLUE]);
    let statue = game.find("statue");
    game.renderer.unload_scene(level).unwrap();
    assert_eq!(game.colors(POINTS), [RED, BLACK, BLACK]);
    assert_refused(game.renderer.transform(statue), "not in the scene");
    assert_refused(game.renderer.unload_scene(level), "not loaded");
}

#[test]
fn the_first_scene_can_be_unloaded_and_a_save_does_not_bring_it_back() {
    let mut game = game();
    game.renderer.watch(|| ()).unwrap();
    let [first] = game.renderer.scenes()[..] else { panic!("there is one") };
    game.renderer.load_scene("level.toml").unwrap();
    game.renderer.unload_scene(first).unwrap();
    game.renderer.set_camera(flat_camera(0.0)).unwrap();
    assert_eq!(game.colors(POINTS), [BLUE, YELLOW, BLUE]);
    game.project.edit("stage.toml", "'hero'", "'ghost'");
    game.project.edit("level.toml", "[0, 0, 1]", "[0, 1, 0]");
    wait_for("the level's reload", || {
        game.renderer.poll_reload();
        (game.colors(POINTS) == [GREEN, YELLOW, GREEN]).then_some(())
    });
    assert_eq!(game.renderer.find_object("ghost"), None);
}

#[test]
fn a_loaded_scene_reloads_with_its_handles_and_survives_a_broken_save() {
    let mut game = game();
    game.renderer.watch(|| ()).unwrap();
    game.renderer.load_scene("level.toml").unwrap();
    let statue = game.find("statue");
    game.renderer.set_tint(statue, [0.0, 1.0, 0.0, 1.0]).unwrap();
    game.project.edit("level.toml", "position", "positon");
    let broken = wait_for("the error", || game.renderer.poll_reload());
    assert!(!broken.ok && broken.messages.to_string().contains("level.toml:2"), "{broken:?}");
    assert_eq!(game.colors(POINTS), [RED, GREEN, BLUE]);
    game.project.edit("level.toml", "positon = [0, 2, 0]", "position = [-3, 0, 0]");
    assert!(wait_for("the reload", || game.renderer.poll_reload()).ok);
    assert_eq!((game.colors(POINTS), game.find("statue")), ([RED, BLUE, GREEN], statue));
}

#[test]
fn a_scene_that_cannot_be_drawn_is_refused_and_changes_nothing() {
    let mut game = game();
    game.project.save("bad.wgsl", "fn surface( {");
    game.project.save(
        "bad.toml",
        "materials.a.shader = 'bad.wgsl'\nobjects = [{ shape = 'box', material = 'a' }]",
    );
    assert_refused(game.renderer.load_scene("bad.toml"), "bad.wgsl:1");
    let missing = game.renderer.preload_scene("levle.toml").unwrap();
    wait_for("the preload", || missing.is_ready().then_some(()));
    assert_refused(game.renderer.load_scene("levle.toml"), "level.toml");
    assert_eq!((game.renderer.scenes().len(), game.colors(POINTS)), (1, [RED, BLACK, BLACK]));
    game.project.save("bad.wgsl", "// Mended.");
    game.renderer.load_scene("bad.toml").unwrap();
}

#[test]
fn a_model_loaded_into_a_lit_world_brings_no_studio() {
    let mut game = Game::new(
        "lights = [{ kind = 'point', position = [0, 0, -5] }]
        objects = [{ shape = 'box', position = [-3, 0, 0] }]",
    );
    game.renderer.load_scene("puppet.gltf").unwrap();
    assert_eq!(game.colors(POINTS), [YELLOW, BLACK, BLACK]);
}

#[test]
fn a_loaded_scenes_warnings_reach_the_host() {
    let mut game = game();
    game.project.save("odd.toml", "materials.a.reach = 1");
    game.renderer.load_scene("odd.toml").unwrap();
    assert!(game.renderer.warnings().to_string().contains("odd.toml:1"));
}

#[test]
fn a_clip_and_a_joint_come_back_after_a_reload_that_lacked_them() {
    let mut game = Game::new("objects = [{ name = 'doll', model = 'puppet.gltf' }]");
    game.renderer.watch(|| ()).unwrap();
    let (doll, ring) = (game.find("doll"), game.add(Object::shape("box"), [-5.0, 0.0]));
    game.renderer.attach_to_joint(ring, doll, "hand").unwrap();
    game.renderer.play(doll, Some("Lift"), 0.0).unwrap();
    for (old, new) in
        [("model = 'puppet.gltf'", "shape = 'box'"), ("shape = 'box'", "model = 'puppet.gltf'")]
    {
        game.project.edit("stage.toml", old, new);
        assert!(wait_for("the reload", || game.renderer.poll_reload()).ok);
    }
    game.renderer.frame(0.5).unwrap();
    assert_eq!(game.renderer.world_transform(ring).unwrap().position, [-3.0, 1.0, 0.0]);
}

#[test]
fn an_object_may_come_and_go_between_two_ordered_frames() {
    let game = game();
    let setup = Setup::new("sprite_world").project(game.project.path("")).size([SIDE; 2]);
    let mut renderer = setup.scene("stage.toml").build(&game.gpu).unwrap();
    let before = colors(&mut renderer, 0.0, POINTS);
    let brief = renderer.add_object(Object::shape("box")).unwrap();
    renderer.remove_object(brief).unwrap();
    assert_eq!(colors(&mut renderer, 0.0, POINTS), before);
}

#[test]
fn a_scenes_param_lapses_when_it_is_unloaded() {
    let mut game = game();
    game.project.save("dark.toml", "params.exposure = -20");
    let dark = game.renderer.load_scene("dark.toml").unwrap();
    assert_eq!(game.colors([[0.0; 2]]), [BLACK]);
    game.renderer.unload_scene(dark).unwrap();
    assert_eq!(game.colors([[0.0; 2]]), [RED]);
}

/// How many GPU objects a load and the next frame make.
mod counted {
    use framewright_engine::{self as engine, Created};

    use super::*;

    fn renderer(game: &Game) -> engine::Renderer {
        let files = engine::Files::new(game.project.path(""), framewright::built_ins());
        let scene = Some("stage.toml".to_owned());
        let request =
            engine::Request { size: [8, 8], scene, ..engine::Request::new("forward_plus") };
        engine::Renderer::new(&engine::Gpu::open(None).unwrap(), files, request).unwrap()
    }

    fn created(renderer: &mut engine::Renderer) -> Created {
        (0..2).for_each(|_| renderer.frame(0.0).unwrap());
        renderer.take_statistics().created
    }

    #[test]
    fn a_preload_leaves_no_pipeline_for_the_frame_to_build() {
        let game = game();
        let [cold, warm] = [false, true].map(|preloads| {
            let mut renderer = renderer(&game);
            let preload = preloads.then(|| renderer.preload_scene("level.toml").unwrap());
            wait_for("the preload", || preload.iter().all(|it| it.is_ready()).then_some(()));
            renderer.release_unused_assets();
            created(&mut renderer);
            renderer.load_scene("level.toml").unwrap();
            created(&mut renderer).pipelines
        });
        assert!(cold > 0 && warm == 0, "{cold} and {warm}");
    }

    #[test]
    fn an_unloaded_scenes_model_is_freed_unless_something_holds_it() {
        let game = game();
        let mut renderer = renderer(&game);
        for is_preloaded in [false, true] {
            let level = renderer.load_scene("level.toml").unwrap();
            let model = std::sync::Arc::downgrade(&renderer.load_model("puppet.gltf").unwrap());
            let parts = model.upgrade().map(|it| {
                let image = &it.materials[0].textures["color_texture"].image;
                (
                    std::sync::Arc::downgrade(&it.parts[0].geometry.mesh),
                    std::sync::Arc::downgrade(image),
                )
            });
            let (mesh, image) = parts.unwrap();
            let preload = is_preloaded.then(|| renderer.preload_model("puppet.gltf").unwrap());
            wait_for("the preload", || preload.iter().all(|it| it.is_ready()).then_some(()));
            created(&mut renderer);
            renderer.unload_scene(level).unwrap();
            created(&mut renderer);
            let counts = [model.strong_count(), mesh.strong_count(), image.strong_count()];
            assert_eq!(counts.map(|count| count > 0), [is_preloaded; 3]);
        }
    }
}
