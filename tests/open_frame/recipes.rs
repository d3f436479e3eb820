//! Each of `pipelines/examples`, against an answer that is known.

use framewright::Setup;
use image::GenericImageView;

use super::{project, share_apart};
use crate::{library::own_gpu, support::assert_has_detail};

const PLAIN: &str = "--scene room.toml --set bloom=false --set tonemap=none";

#[test]
fn every_recipe_is_short_fits_webgpu_and_can_be_copied_by_name() {
    let project = project();
    let recipes = framewright::built_ins();
    let recipes: Vec<_> =
        recipes.iter().filter(|(path, _)| path.starts_with("pipelines/examples")).collect();
    assert_eq!(recipes.len(), 8);
    for (path, text) in recipes {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(str::from_utf8(text).unwrap().lines().count() <= 40, "{name}");
        assert_eq!(
            project.json(&format!("check {name} --json"))["diagnostics"],
            serde_json::json!([])
        );
        project.succeed(&format!("new copies/{name} --from {name}"));
        let alone = framewright_engine::Files::new(
            project.path(&format!("copies/{name}")),
            Default::default(),
        );
        let found = framewright_engine::check(
            &framewright_engine::Analyzer::checking(None),
            &alone,
            &framewright_engine::Request::new(name),
        );
        assert!(found.is_empty(), "{name}: {found}");
    }
}

#[test]
fn each_half_of_a_split_screen_is_what_its_camera_alone_gives() {
    let project = project();
    project.save("second.toml", "include = ['two_players']\ncamera = 'second_player'");
    let both = project.render("split_screen --size 128x48");
    for (x, scene) in [(0, "two_players"), (64, "second.toml")] {
        let alone = project.render(&format!("deferred --scene {scene} --size 64x48"));
        assert_has_detail(&alone);
        assert!(
            crate::support::max_difference(&both.view(x, 0, 64, 48).to_image(), &alone) <= 1,
            "{scene}"
        );
    }
}

#[test]
fn a_mirror_shows_what_would_stand_behind_it_and_nothing_that_does() {
    let project = project();
    let mirrored =
        project.render_linear(&format!("mirror_floor {PLAIN} --size 64x64 --set reflectance=1"));
    let room = project.read("room.toml");
    let (above, _) = room.split_once("[[objects]]\nshape = \"box\"\nmaterial = \"green\"").unwrap();
    project.save(
        "room.toml",
        &format!("{above}[[objects]]\nshape = 'box'\nmaterial = 'red'\nposition = [0, -1, 0]"),
    );
    let doubled = project.render_linear(&format!("deferred {PLAIN} --size 64x64"));
    assert!(doubled[(32, 40)][0] > 0.9);
    assert!(share_apart(&mirrored, &doubled, 0.02) < 0.002);
}

#[test]
fn a_part_of_the_targets_holds_the_picture_of_that_size_and_changes_for_nothing() {
    let (project, gpu) = (project(), own_gpu());
    let setup =
        Setup::new("dynamic_resolution").project(project.path("")).size([128, 64]).keep("drawn");
    let mut renderer = setup.build(&gpu).unwrap();
    for (share, [width, height]) in [(0.25, [32, 16]), (0.75, [96, 48])] {
        renderer.set_param("resolution", &[share]).unwrap();
        renderer.frame(0.0).unwrap();
        let values = renderer.read_target(Some("drawn")).unwrap().values;
        let drawn = image::Rgba32FImage::from_raw(128, 64, values.into_flattened()).unwrap();
        let small = project.render_linear(&format!(
            "deferred --size {width}x{height} --set bloom=false --target hdr"
        ));
        assert!(share_apart(&drawn.view(0, 0, width, height).to_image(), &small, 0.03) < 0.02);
        assert_eq!(drawn[(width + 1, height / 2)][0], 0.0);
    }
    assert!(renderer.set_param("resolution", &[0.0]).is_err());
}

#[test]
fn the_pointer_drags_the_fluid_along_and_pours_ink() {
    let (project, gpu) = (project(), own_gpu());
    let setup = Setup::new("fluid").project(project.path("")).size([256, 128]).keep("velocity");
    let mut renderer = setup.build(&gpu).unwrap();
    for frame in 0..6u8 {
        renderer.set_pointer(Some([40.0 + 2.0 * f32::from(frame), 34.0])).unwrap();
        renderer.frame(f64::from(frame) / 60.0).unwrap();
    }
    // It moves at 0.94 heights a second, and the water that has to make way takes up to half.
    let [across, down, ..] = renderer.read_target(Some("velocity")).unwrap().values[8 * 64 + 12];
    assert!((0.4..0.95).contains(&across) && down.abs() < 0.1, "{across}, {down}");
    let ink = |flags| {
        project.render_linear(&format!("fluid --size 256x128 --pointer 40.5,20.5 {flags}"))
            [(40, 20)][0]
    };
    assert_eq!([ink(""), ink("--press mouse_left")], [0.0, 1.0]);
}

#[test]
fn a_wireframe_of_a_box_head_on_is_a_square_and_one_diagonal() {
    let project = project();
    let camera = "camera = { projection = 'orthographic', height = 2, position = [0, 0, 9], look_at = [0, 0, 0] }";
    project.save(
        "box.toml",
        &format!("{camera}\nobjects = [{{ shape = 'box' }}, {{ shape = 'sphere', scale = 0.5 }}]"),
    );
    let picture = project.render("wireframe --scene box.toml --size 62x62 --set ink=0,0,0,1");
    let inked = |row: u32| (0..62).filter(|&x| picture[(x, row)][0] < 200).count();
    assert!((31..=33).contains(&inked(15)), "{}", inked(15));
    assert!((3..=4).contains(&inked(27)), "the ball inside is hidden: {}", inked(27));
    assert_eq!(inked(5), 0);
}

#[test]
fn a_floor_sees_half_the_sky_beside_a_wall_and_a_known_share_under_a_ball() {
    let project = project();
    let open = |object: &str| {
        let camera =
            "camera = { position = [0, 0.2, 0.5], look_at = [0, 0, 0], fov = 0.2, near = 0.01 }";
        project.save(
            "floor.toml",
            &format!("{camera}\nobjects = [{{ shape = 'plane', scale = 40 }}, {object}]"),
        );
        let line =
            "probe ray_traced_occlusion --scene floor.toml --size 1x1 --at 0,0 --target tally";
        let tally = &project
            .json(&format!("{line} --set reach=20 --set rays=64 --frames 64 --hold"))["value"];
        assert!(tally[1].as_f64().unwrap() >= 63.0 * 64.0);
        tally[0].as_f64().unwrap() / tally[1].as_f64().unwrap()
    };
    let beside_wall = open("{ shape = 'box', scale = [1, 40, 40], position = [0.51, 0, 0] }");
    // A ball of radius r whose middle is h above hides (r / h)^2.
    let under_ball = open("{ shape = 'sphere', position = [0, 1, 0] }");
    assert!(
        (beside_wall - 0.5).abs() < 0.025 && (under_ball - 0.75).abs() < 0.025,
        "{beside_wall}, {under_ball}"
    );
}

#[test]
fn the_depth_pyramid_culls_what_a_wall_hides_and_nothing_pops_in() {
    let project = project();
    let camera = "camera = { position = [0, 0, 9], look_at = [0, 0, 0], orbit = 45 }";
    let objects = "{ shape = 'box', scale = [4, 4, 0.1] }, { shape = 'box', position = [0, 0, -2] }, { shape = 'box', position = [0, 0, 2] }";
    project.save("wall.toml", &format!("{camera}\nobjects = [{objects}]"));
    let flags = "--scene wall.toml --size 150x100";
    let seen =
        &project.json(&format!("probe gpu_culling {flags} --frames 3 --buffer seen"))["value"];
    assert_eq!(seen.as_array().unwrap()[..4], [1, 0, 1, 0]);
    // After half a turn in one step, the hidden box is the nearest. A first frame culls nothing.
    let turned = project.render(&format!("gpu_culling {flags} --frames 2 --fps 0.25"));
    assert!(turned == project.render(&format!("gpu_culling {flags} --time 4")));
    let courtyard = |clock| project.render(&format!("gpu_culling --size 200x120 {clock}"));
    assert!(courtyard("--frames 4 --fps 0.25") == courtyard("--time 12"));
}

#[test]
fn subgroups_and_their_fallback_give_the_same_sum() {
    let project = project();
    project.save("grey.toml", "environment.background = [0.5, 0.5, 0.5]");
    for limits in ["device", "webgpu"] {
        let line = format!(
            "probe subgroup_reduction --scene grey.toml --size 70x9 --limits {limits} --buffer total"
        );
        assert_eq!(project.json(&line)["value"], 70 * 9 * 32, "{limits}");
    }
    project.save(
        "insists.toml",
        "extends = 'examples/subgroup_reduction'\npasses.add_up.defines.SUBGROUPS = true",
    );
    project.fail("check insists.toml", 1, "the device feature `subgroups`");
    project.succeed("check insists.toml --limits device");
}
