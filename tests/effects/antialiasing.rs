//! FXAA, TAA and MSAA.

use image::{Rgb, RgbImage};

use super::{FROM_ABOVE, KEY, assert_near, project, rms_difference};
use crate::support::Project;

const SUPERSAMPLING: u32 = 8;

/// The mean, in linear light, of 64 finished pixels for each one.
fn supersampled(project: &Project, line: &str, [width, height]: [u32; 2]) -> RgbImage {
    let n = SUPERSAMPLING;
    let large = project.render_linear(&format!("{line} --size {}x{}", width * n, height * n));
    RgbImage::from_fn(width, height, |x, y| {
        Rgb([0, 1, 2].map(|channel| {
            let block = (0..n * n).map(|i| large[(x * n + i % n, y * n + i / n)][channel]);
            let mean = block.sum::<f32>() / (n * n) as f32;
            let encoded = if mean < 0.003_130_8 {
                12.92 * mean
            } else {
                1.055 * mean.powf(1.0 / 2.4) - 0.055
            };
            (255.0 * encoded).round() as u8
        }))
    })
}

/// Checks that each method leaves at most this share of the error that there is with none.
fn assert_closer(scene: &str, size: [u32; 2], shares: [(&str, f32); 3]) {
    let project = project();
    let line = format!("deferred --scene {scene} --set bloom=false");
    let reference = supersampled(&project, &line, size);
    let error = |method: &str| {
        // So many frames a second that nothing moves.
        let frames = if method == "taa" { 32 } else { 1 };
        let picture = project.render(&format!(
            "{line} --size {}x{} --set antialiasing={method} --frames {frames} --fps 1000000",
            size[0], size[1]
        ));
        let error = rms_difference(&picture, &reference);
        println!("{scene}, {method}: {error:.2}");
        error
    };
    let aliased = error("none");
    for (method, share) in shares {
        assert!(error(method) < share * aliased, "{method}");
    }
}

#[test]
fn each_method_comes_closer_to_a_supersampled_picture() {
    assert_closer("still_life.toml", [64, 36], [("fxaa", 0.7), ("taa", 0.4), ("msaa", 0.55)]);
}

#[test]
#[ignore = "slow; it prints the figures in docs/effects.md"]
fn each_method_comes_closer_on_the_courtyard() {
    assert_closer("courtyard", [480, 270], [("fxaa", 0.9), ("taa", 0.7), ("msaa", 0.7)]);
}

#[test]
fn motion_comes_from_transforms_displacement_and_the_camera() {
    let project = project();
    let line = "deferred --size 65x65 --set antialiasing=taa --target taa.motion --frames 2";
    let motion = project.render_linear(&format!("{line} --scene movers.toml"));
    assert_near(motion[(14, 47)][0], 2.03, 0.05);
    assert_near(motion[(14, 17)][0], 2.0, 0.05);
    assert_near(motion[(50, 32)][0].hypot(motion[(50, 32)][1]), 0.0, 0.01);

    // A turn of one degree, in a view that is 90 degrees and 65 pixels high.
    let camera = "[camera]\nposition = [0, 0, 5]\nlook_at = [0, 0, 0]\nfov = 90\norbit = 60";
    project.save("turning.toml", camera);
    let sky = project.render_linear(&format!("{line} --scene turning.toml"));
    assert_near(sky[(32, 32)][0], 32.5 * 1f32.to_radians(), 0.01);
}

#[test]
fn a_moving_object_leaves_no_trail_under_taa() {
    let project = project();
    let line = format!("deferred --scene movers.toml {FROM_ABOVE} --frames 16");
    let plain = project.render_linear(&line);
    let smoothed = project.render_linear(&format!("{line} --set antialiasing=taa"));
    // Both squares began at column 12, and are now ten pixels wide around column 42.
    for y in [16, 17, 46, 47, 49] {
        assert!(smoothed[(42, y)][1] < 0.02, "row {y} crosses a square");
        for x in 5..35 {
            assert_near(smoothed[(x, y)][0], plain[(x, y)][0], 0.02);
        }
    }
}

#[test]
fn nan_and_infinite_pixels_spoil_neither_history_nor_exposure() {
    let project = Project::copy_of("scenes");
    let pass = "before = 'taa'\nshader = 'poisoned.wgsl'\nwrite = 'hdr'\nparams = { poison = 1 }";
    project.save("bad.toml", &format!("extends = 'deferred'\n[passes.poison]\n{pass}"));
    let picture = project.render_linear(
        "bad.toml --scene floor.toml --size 16x8 --frames 3 --target hdr --set bloom=false \
         --set antialiasing=taa --set auto_exposure=true",
    );
    assert!(picture.iter().all(|value| value.is_finite()));
    assert_near(picture[(8, 4)][0], KEY, 0.006);
}
