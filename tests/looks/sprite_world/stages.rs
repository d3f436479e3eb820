//! The look as a whole: sprites, switches, reference mode, panning and bare models.

use std::{fs, process::Command};

use glam::Vec3;

use super::{photo::*, studio::Studio};
use crate::lab::{Setup, checkout};

const SNAPPED: &str = "snap=true snap_objects=true order_objects=true";

/// A little of everything, at a size that suits the defaults for water and lamps.
fn diorama() -> Studio {
    let studio =
        Studio::dark().zoom(16.0).pitch(30.0).yaw(45.0).set("occlusion_strength=1 border=8");
    studio
        .environment("fog_density = 0.5, fog_heights = [0.3, -1]")
        .sun(Vec3::new(-0.4, 0.9, 0.6), "shadows = true")
        .light("kind = 'point', position = [0.4, 0.5, -0.9], range = 2, params.falloff_noise = 0.2")
        .png("fade.png", [16, 1], |x, _| [90 + 10 * x as u8, 160, 90, 255])
        .material("grass", "textures.color = 'fade.png'")
        .material("clay", "color = '#c07050', params.dither = 0.2")
        .material("glass", "color = '#ff40a080'")
        .material("water", "color = '#40c0e080'")
        .object("shape = 'box', scale = [2, 1, 3], position = [-0.5, -0.5, 0], material = 'grass', params.line_id = 9")
        .object("shape = 'box', scale = 0.6, position = [-1, 0.3, -0.9], params.line_id = 9")
        .object("shape = 'plane', scale = 0.5, position = [0, 0.01, -0.2], params.line_id = 9")
        .object("shape = 'sphere', scale = 0.9, position = [-0.5, 0.45, 0.8], material = 'clay', params.selection = 1")
        .object("shape = 'sphere', scale = 0.5, position = [0.2, 0.6, -1], material = 'glass'")
        .object("shape = 'plane', scale = 3, position = [1, -0.3, 0], material = 'water', tags = ['water'], shadows = false")
}

fn output(studio: &Studio) -> Buffer {
    studio.render("", |lab| Buffer(lab.output()))
}

#[test]
fn a_models_size_does_not_depend_on_its_depth() {
    let [near, far] = [90, -150].map(|z| {
        let ring =
            format!("shape = 'torus', scale = 40, rotation = [50, 0, 0], position = [0, 0, {z}]");
        Studio::lit().object(&ring).shoot()
    });
    assert!(near.sprite(1).len() > 500);
    assert_eq!(near.sprite(1), far.sprite(1));
}

#[test]
fn swapping_a_weapon_changes_only_its_pixels_lines_and_shadow() {
    let armed = |weapon: &str| {
        let studio = Studio::dark().sun(Vec3::new(0.5, 0.0, 1.0), "shadows = true");
        let studio = studio
            .card([-30, -30, 94, 94], -40.0, "")
            .object("name = 'hero', shape = 'capsule', scale = 40");
        studio.object(&format!("parent = 'hero', position = [0.3, 0, 0.3], {weapon}")).shoot()
    };
    let sword = armed("shape = 'box', scale = [0.08, 1.2, 0.05]");
    let club = armed("shape = 'sphere', scale = 0.4");
    let shadows = pixels(|at| sword.terms.at(at).x != club.terms.at(at).x);
    // The hero's outline is coloured by the pixels beside it, which a shadow may fall on.
    let shadows = &shadows | &(&ring_around(&shadows) & &sword.lines_of(Line::Object));
    let weapons = &sword.sprite(3) | &club.sprite(3);
    let changed = sword.picture.differences(&club.picture);
    assert_within(&changed, &(&weapons | &shadows));
    assert!(!changed.is_disjoint(&weapons) && !changed.is_subset(&weapons) && changed.len() < 1000);
}

#[test]
fn each_stage_switches_off_alone() {
    let stages = "ramps posterize shadows occlusion object_lines depth_lines material_lines creases \
        translucency selection water water_lines fog";
    let all = output(&diorama());
    for stage in stages.split(' ') {
        let without = output(&diorama().set(&format!("{stage}=false")));
        assert!(!without.differences(&all).is_empty(), "{stage}");
    }
}

#[test]
fn reference_mode_is_every_stage_of_the_style_switched_off() {
    let styled = diorama().set("art_height=32");
    let reference = output(&styled.clone().set("reference=true"));
    let plain = "pixelate=false perspective=true ramps=false posterize=false object_lines=false \
        depth_lines=false material_lines=false creases=false selection=false water_lines=false";
    assert!(reference == output(&styled.clone().set(plain)));

    let is_blocky =
        |it: &Buffer| pixels(|(x, y)| it.at((x, y)) != it.at((x & !1, y & !1))).is_empty();
    assert!(is_blocky(&output(&styled)) && !is_blocky(&reference));
}

#[test]
fn reference_mode_is_smooth_and_in_perspective() {
    let ball = |z: i32| {
        let studio = Studio::lit().set("reference=true");
        let picture = output(
            &studio.object(&format!("shape = 'sphere', scale = 30, position = [0, 0, {z}]")),
        );
        let covered = pixels(|at| picture.at(at).x > 0.0);
        (extent(&covered).x, picture.colors(&covered).len())
    };
    let [(near, tones), (far, _)] = [30, -30].map(ball);
    assert!(near > 1.2 * far && tones > 40, "{near}, {far} and {tones}");
}

#[test]
fn a_pan_only_shifts_the_picture() {
    let picture = |right: f32, up: f32| {
        let studio = diorama().set(SNAPPED).pan(right / 16.0, up / 16.0);
        studio.render("picture", |lab| Buffer(lab.target("picture")))
    };
    let still = picture(0.0, 0.0);
    for (right, up) in [(0.3, -0.4), (1.2, 0.0), (-2.7, 2.2_f32)] {
        let (moved, shift) = (picture(right, up), (right.round() as i32, -up.round() as i32));
        let changed = pixels(|(x, y)| {
            !moved
                .at((x + 8, y + 8))
                .abs_diff_eq(still.at((x + 8 + shift.0, y + 8 + shift.1)), ROUNDING)
        });
        assert!(changed.is_empty(), "{changed:?} after {right}, {up}");
    }
}

#[test]
fn the_order_view_spreads_objects_out_by_their_place() {
    let places = |settings: &str| {
        let cubes = "shape = 'box', scale = 10, grid = { count = [1, 1, 3], spacing = 10 }";
        let picture = output(&Studio::lit().set("show=order").set(settings).object(cubes));
        extent(&pixels(|at| picture.at(at) != picture.at((0, 0)))).x
    };
    assert!(places("order_objects=true") > 5.0 * places("order_objects=false"));
}

#[test]
fn a_bare_model_is_outlined_and_lit_in_bands() {
    let setup = Setup::new("sprite_world").scene_file("scenes/assets/ring.glb").size(128, 128);
    let setup = setup.set("art_height=64 border=0 shadow_size=256 sky=false particles=false");
    let mut lab = setup.keep("ids lines.found picture").start();
    let [ids, lines, picture] = ["ids", "lines.found", "picture"].map(|it| Buffer(lab.target(it)));
    let model = pixels(|at| ids.at(at).x > 0.0);
    let outline = pixels(|at| lines.at(at).w == Line::Object as u8 as f32);
    assert!(model.len() > 200 && outline == ring_around(&(&model - &outline)));
    assert!((3..=16).contains(&picture.colors(&(&model - &outline)).len()));
    let brightness =
        |of: &Pixels| of.iter().map(|&at| picture.at(at).y).sum::<f32>() / of.len() as f32;
    assert!(brightness(&outline) < 0.3 * brightness(&model));
}

#[test]
fn a_material_with_every_texture_fits_webgpus_limits() {
    let names = "color metallic_roughness normal occlusion emissive diffuse_ramp specular_ramp \
        occlusion_ramp shade shade_mask gloss matcap line_color line_marks";
    let texture = |name| format!("textures.{name} = {{ gradient = [0, 1] }}\n");
    let textures: String = names.split(' ').map(texture).collect();
    let scene = ["cutout", "blended"].map(|queue| {
        let material = format!("[materials.{queue}]\nqueue = '{queue}'\n{textures}");
        format!("{material}[[objects]]\nshape = 'box'\nmaterial = '{queue}'\n")
    });
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scene.toml");
    fs::write(&file, scene.concat()).unwrap();

    let mut plan = Command::new(env!("CARGO_BIN_EXE_framewright"));
    plan.current_dir(checkout()).args(["plan", "sprite_world", "--scene"]).arg(file);
    let planned = plan.output().unwrap();
    assert!(planned.status.success(), "{}", String::from_utf8_lossy(&planned.stderr));
}
