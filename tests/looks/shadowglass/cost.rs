//! Drawing less for the same picture.

use framewright_engine::{PassStatistics, Projection};
use glam::Vec3;

use super::stage::*;
use crate::lab::{Lab, Setup, assert_near};

const EVERY_FRAME: &str = "near_every=1 middle_every=1 far_every=1";

/// The passes that draw the scene into cubes, since the last call.
fn scene_passes(lab: &mut Lab) -> Vec<PassStatistics> {
    let mut passes = lab.renderer.take_statistics().passes;
    passes.retain(|pass| pass.name.ends_with(".surfaces") || pass.name.ends_with(".depth"));
    passes.retain(|pass| !pass.name.starts_with("figures."));
    passes
}

fn faces(lab: &mut Lab) -> f64 {
    scene_passes(lab).iter().map(|pass| pass.views).sum()
}

#[test]
fn the_plain_way_draws_36_faces_and_depth_in_the_colour_pass_halves_that() {
    let plain = glass(&yard()).set(EVERY_FRAME).set("near_follows_eye=true all_faces=true");
    let [twice, once] = ["depth_pass=true", "depth_pass=false"].map(|setting| {
        let mut lab = plain.clone().set(setting).start();
        let shown = look(&mut lab, [0.5, 0.0, -1.0], heading(30.0, 0.0), 0.1).display();
        (faces(&mut lab), shown)
    });
    assert_eq!((twice.0, once.0), (36.0, 18.0));
    assert!(twice.1 == once.1);
}

#[test]
fn drawing_only_what_the_eye_sees_changes_no_pixel() {
    let setup = glass(&yard()).size(64, 36).set(EVERY_FRAME).set("outlines=true");
    let (mut thrifty, mut whole) = (setup.start(), setup.set("all_faces=true").start());
    let mut counts = Vec::new();
    for index in 0..24_u8 {
        let turn = f32::from(index);
        let toward = heading(turn * 47.0, [0.0, 20.0, -35.0, 80.0][usize::from(index % 4)]);
        let from = Vec3::new((turn * 1.7).sin(), 0.3 * turn.sin(), (turn * 2.3).cos()) * 1.5;
        let fov = [60.0, 25.0, 100.0][usize::from(index % 3)];
        thrifty.renderer.take_statistics();
        let [one, other] = [&mut thrifty, &mut whole].map(|lab| {
            let projection = Projection::Perspective { fov };
            lab.renderer.set_camera(Some(framewright_engine::Camera {
                projection,
                ..lab.renderer.camera()
            }));
            look(lab, from, toward, f64::from(index) * 0.1).display()
        });
        assert_eq!(changed(&one, &other), 0, "frame {index}");
        counts.push(scene_passes(&mut thrifty)[0].views);
    }
    assert!([1.0, 2.0, 3.0, 4.0, 5.0].iter().all(|faces| counts.contains(faces)), "{counts:?}");
}

#[test]
fn a_walk_through_the_valley_draws_at_most_8_faces_a_frame() {
    // Only its camera: what is drawn makes no difference to the count.
    let scene =
        "include = ['valley/walk.toml']\ncamera = { position = [0, 0, 0], fov = 55, far = 1500 }";
    let mut lab =
        Setup::new("shadowglass").scene(scene).size(32, 18).set("pixel=1 shadows=false").start();
    for start in [0.0, 45.0, 100.0] {
        lab.frame(start).renderer.take_statistics();
        (1..=60).for_each(|frame| _ = lab.frame(start + f64::from(frame) / 60.0));
        let faces = faces(&mut lab);
        assert!((2.0..=8.0).contains(&faces), "{faces}");
    }
}

#[test]
fn the_far_layer_rests_between_refreshes_and_still_has_parallax() {
    let fading = "[materials.fading]\nunlit = true
        keys.color = { times = [0, 12], values = [[1, 0, 0], [0, 1, 0]] }\n";
    let objects = [
        fading.to_owned(),
        panel("blue", [0.0, -20.0, -50.0], [12.0, 12.0]),
        panel("fading", [0.0, 25.0, -50.0], [12.0, 12.0]),
    ];
    let [mut slow, mut quick] = ["far_every=4", "far_every=1"]
        .map(|it| glass(&objects).set(it).set("clock_rate=0").start());
    let mut last = slow.display();
    slow.renderer.take_statistics();
    for frame in 1..=8_u8 {
        let from = [f32::from(frame % 2) * 2.0, 0.0, 0.0];
        let [shown, fresh] =
            [&mut slow, &mut quick].map(|lab| look(lab, from, AHEAD, frame.into()).display());
        let shift = column_of(&shown, BLUE) - column_of(&last, BLUE);
        assert_near(shift.abs(), FOCAL * 2.0 / 50.0, 0.5);
        assert_eq!(shown[(47, 24)] != last[(47, 24)], frame % 4 == 0, "frame {frame}");
        assert!(shown.enumerate_pixels().all(|(x, y, it)| y < 48 || *it == fresh[(x, y)]));
        last = shown;
    }
    let passes = scene_passes(&mut slow);
    assert_eq!(passes.iter().find(|pass| pass.name == "far.surfaces").unwrap().runs, 0.25);
}

#[test]
fn multiview_draws_the_same_cubes_in_fewer_passes_and_draws() {
    // A block inside each face of each layer. None crosses an edge, since lavapipe 22.3 sends
    // clipped triangles to the wrong view.
    let axes = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let places = axes.flat_map(|axis| [5.0, 20.0, 90.0].map(|range| (axis + 0.2) * range));
    let block = |at: Vec3| object("box", "coarse", at.into(), [at.length() / 4.0; 3]);
    let blocks: Vec<_> = places.map(block).collect();
    let targets = ["near_color", "middle_distance", "far_color"];
    let setup = targets.iter().fold(glass(&blocks), |setup, it| setup.keep(&layers(it, 12)));
    let setup = setup.set("all_faces=true near_step=0.2 middle_step=0.2 far_step=0.2");
    let [apart, together] = ["multiview=false", "multiview=true"].map(|setting| {
        let mut lab = setup.clone().set(setting).start();
        // Into the second slot of every layer.
        look(&mut lab, [0.3, 0.0, 0.0], AHEAD, 1.0);
        let shown = lab.frame(1.1).display();
        let cubes = targets.map(|target| read_layers(&mut lab, target, 12));
        let stats = scene_passes(&mut lab);
        let plan = lab.renderer.plan();
        let at_once = |name: &str| plan.passes.iter().find(|it| it.name == name).unwrap().together;
        let passes: f64 = stats.iter().map(|it| it.views / f64::from(at_once(&it.name))).sum();
        ((shown, cubes), passes, stats.iter().map(|pass| pass.draws).sum::<f64>())
    });
    assert!(apart.0 == together.0);
    let is_drawn = |face: &image::Rgba32FImage| face.pixels().any(|texel| *texel != face[(0, 0)]);
    assert!(together.0.1.iter().flatten().all(is_drawn));
    assert!(
        together.1 <= apart.1 / 3.0 && together.2 < apart.2 / 2.0,
        "{} {}",
        together.2,
        apart.2
    );
}

#[test]
fn without_multiview_on_the_device_faces_are_drawn_one_by_one() {
    let setup = glass(&yard()).set("multiview=true");
    let (plan, _) = framewright_engine::plan(&setup.files, &setup.request).unwrap();
    assert!(plan.passes.iter().any(|pass| pass.elements == 12));
    assert!(plan.passes.iter().all(|pass| pass.together == 1));
}
