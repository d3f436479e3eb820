//! The cloud model: its cover, its light, and how its layers scroll.

use image::{Rgba, Rgba32FImage};

use super::{HEIGHT, WIDTH, aim, colors_of, pairs, sky};
use crate::lab::{Lab, Setup, assert_near};

const LAYERS: usize = 6;

fn clouds(scene: &str) -> Setup {
    sky(scene).keep("sky.cloud_light")
}

fn light(lab: &mut Lab) -> Rgba32FImage {
    lab.target("sky.cloud_light")
}

fn is_cloud(light: &Rgba<f32>) -> bool {
    light[0] < 0.75
}

fn layer_of(light: &Rgba<f32>) -> Option<usize> {
    is_cloud(light).then_some((light[3] * LAYERS as f32) as usize)
}

/// The one shift that carries every pixel of a layer, where both pictures show it, onto its equal.
#[track_caller]
fn shift_of(layer: usize, before: &Rgba32FImage, after: &Rgba32FImage, axis: [i32; 2]) -> i32 {
    let fits = |steps: &i32| {
        let mut shared = pairs(before, after, axis.map(|it| it * steps))
            .filter(|(a, b)| layer_of(a) == Some(layer) && layer_of(b) == Some(layer));
        shared.try_fold(0, |count, (a, b)| (a == b).then_some(count + 1)) > Some(50)
    };
    let shifts: Vec<i32> = (-20..=20).filter(fits).collect();
    assert_eq!(shifts.len(), 1, "layer {layer}: {shifts:?}");
    shifts[0]
}

#[test]
fn worse_weather_only_adds_cloud() {
    let scene =
        "[environment]\nparams.weather = 0\nkeys.weather = { times = [0, 4], values = [0, 1] }";
    let mut lab = clouds(scene).set("sky.wind=0").start();
    let mut before = light(&mut lab);
    for time in 1..=4 {
        let after = light(lab.frame(time.into()));
        assert!(pairs(&before, &after, [0, 0]).all(|(a, b)| is_cloud(b) || !is_cloud(a)));
        assert!(
            pairs(&before, &after, [0, 0]).filter(|(a, b)| is_cloud(b) != is_cloud(a)).count()
                > 100
        );
        before = after;
    }
}

#[test]
fn the_side_toward_the_sun_is_lit() {
    let scene = "[[lights]]\nkind = 'sun'
        keys.direction = { times = [0, 1], values = [[1, -0.2, 0], [-1, -0.2, 0]] }";
    let mut lab = clouds(scene).set("sky.wind=0").start();
    for (time, sunward) in [(0.0, -1), (1.0, 1)] {
        let found = light(lab.frame(time));
        let edge_energy = |side: i32| {
            let edges =
                pairs(&found, &found, [3 * side, 0]).filter(|(a, b)| is_cloud(a) && !is_cloud(b));
            let energies: Vec<f32> = edges.map(|(cloud, _)| cloud[2]).collect();
            energies.iter().sum::<f32>() / energies.len() as f32
        };
        let (lit, shaded) = (edge_energy(sunward), edge_energy(-sunward));
        assert!(lit > shaded + 0.1, "{lit} and {shaded}");
    }
}

#[test]
fn direct_energy_falls_with_the_thickness_toward_the_light() {
    let overhead = "[[lights]]\nkind = 'sun'";
    let mut lab = clouds(overhead).set("sky.cloud_layers=1 sky.horizon=0.6").start();
    let thin = light(&mut lab);
    let in_range = |light: &Rgba<f32>| light.0.iter().all(|value| (0.0..=1.0).contains(value));
    assert!(thin.pixels().all(in_range));

    // The mean of one channel, some way down into the sea of cloud.
    let mean_at = |below: u32, channel: usize| {
        let sum = (0..WIDTH).map(|x| {
            let top = (0..HEIGHT).rfind(|&y| !is_cloud(&thin[(x, y)])).unwrap() + 1;
            thin[(x, top + below)][channel]
        });
        sum.sum::<f32>() / WIDTH as f32
    };
    for channel in 0..3 {
        let [top, middle, deep] = [1, 7, 14].map(|below| mean_at(below, channel));
        assert!(top >= middle && middle > deep, "channel {channel}: {top}, {middle}, {deep}");
    }
    assert!(mean_at(1, 2) > 0.8 && mean_at(14, 2) < 0.3);

    // Beer's law: twice the density squares what gets through.
    let thick = light(lab.param("sky.cloud_density", &[12.0]));
    for (a, b) in pairs(&thin, &thick, [0, 0]).filter(|(a, _)| is_cloud(a)) {
        assert_near(b[0], a[0] * a[0], 1e-4);
        assert_near(b[2], a[2] * a[2], 1e-4);
    }
}

#[test]
fn clouds_scroll_against_yaw_and_pitch() {
    let mut lab = clouds("").start();
    let first = light(&mut lab);
    let (right, up) = (light(aim(&mut lab, 2.0, 30.0)), light(aim(&mut lab, 0.0, 20.0)));
    for layer in 1..LAYERS {
        assert!(shift_of(layer, &first, &right, [1, 0]) < 0);
        assert_eq!(shift_of(layer, &first, &up, [0, 1]), 7);
    }
}

#[test]
fn clouds_close_on_themselves_after_a_turn() {
    let mut lab = clouds("").start();
    let first = light(lab.frame(3.0));
    assert!(light(aim(&mut lab, 180.0, 30.0)) != first);
    assert!(light(aim(&mut lab, 360.0, 30.0)) == first);
    let (before, after) = (light(aim(&mut lab, 179.0, 30.0)), light(aim(&mut lab, 181.0, 30.0)));
    assert!(shift_of(2, &before, &after, [1, 0]) < 0);

    // The strip's two ends meet in the middle of this picture, and differ no more than other neighbours.
    let joined = light(aim(lab.frame(0.0), 0.0, 30.0));
    let step_at = |x: u32| {
        (0..HEIGHT).filter(|&y| layer_of(&joined[(x - 1, y)]) != layer_of(&joined[(x, y)])).count()
    };
    let elsewhere = (1..WIDTH).filter(|&x| x != WIDTH / 2).map(step_at).max();
    assert!(Some(step_at(WIDTH / 2)) <= elsewhere);
}

#[test]
fn each_layer_drifts_by_whole_pixels_and_far_ones_by_fewer() {
    let mut lab = clouds("").set("sky.churn=0 sky.wind=0.1").start();
    let (before, after) = (light(&mut lab), light(lab.frame(2.0)));
    let shifts: Vec<i32> =
        (1..LAYERS).map(|layer| shift_of(layer, &before, &after, [1, 0])).collect();
    // 20 pixels, over the layer's distance.
    assert_eq!(shifts, [11, 8, 7, 6, 5]);
}

#[test]
fn far_clouds_have_smaller_features() {
    // One layer, at depth 0.5, is a third of the size when the farthest distance is 5.
    let mut lab = clouds("").set("sky.cloud_layers=1 sky.pitch_gain=0 sky.horizon=0.9").start();
    let mut crossings = |distance: f32| {
        let found = light(lab.param("sky.cloud_distance", &[distance]));
        let lit = |light: &Rgba<f32>| light[2] > 0.485;
        let changes = pairs(&found, &found, [1, 0]).filter(|(a, b)| lit(a) != lit(b)).count();
        changes as f32 / found.pixels().filter(|light| lit(light)).count() as f32
    };
    let (near, far) = (crossings(1.0), crossings(5.0));
    assert!(far > 2.0 * near, "{near} and {far}");
}

#[test]
fn the_dither_travels_with_the_cloud_on_odd_shifts_too() {
    let mut lab = clouds("").set("sky.cloud_layers=1 sky.churn=0 sky.wind=0.025").start();
    let (found, dithered) = (light(&mut lab), lab.display());
    assert!(lab.param("sky.cloud_dither", &[0.0]).display() != dithered);
    lab.param("sky.cloud_dither", &[0.087]);
    // It drifts a pixel a second.
    for shift in 1..=3 {
        let later = lab.frame(f64::from(shift) + 0.5).display();
        for (x, y, _) in
            found.enumerate_pixels().filter(|(x, _, it)| is_cloud(it) && x + shift < WIDTH)
        {
            assert_eq!(later[(x + shift, y)], dithered[(x, y)]);
        }
    }
}

#[test]
fn a_cloud_changes_shape_only_when_it_steps() {
    let mut lab = clouds("").set("sky.cloud_layers=1 sky.churn=2 sky.wind=0.025").start();
    let frames: Vec<_> =
        (0..12).map(|frame| light(lab.frame((f64::from(frame) + 0.5) / 4.0))).collect();
    for (frame, pair) in frames.windows(2).enumerate() {
        assert_eq!(pair[0] == pair[1], frame % 4 != 3, "after frame {frame}");
    }
    assert!(pairs(&frames[0], &frames[4], [1, 0]).any(|(a, b)| is_cloud(a) != is_cloud(b)));
}

#[test]
fn all_the_clouds_together_have_twelve_colors() {
    let mut lab = clouds("").start();
    let (found, mut picture) = (light(&mut lab), lab.display());
    picture
        .pixels_mut()
        .zip(found.pixels())
        .filter(|(_, it)| !is_cloud(it))
        .for_each(|(pixel, _)| pixel.0 = [0; 3]);
    assert_eq!(colors_of(&picture).len(), 12 + 1);
}
