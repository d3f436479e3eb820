//! The tone curves.

use super::{effect, rgb};
use crate::lab::{Lab, assert_near};

/// An input, then what Reinhard's curve and the ACES fit make of it, linear and in 8-bit sRGB.
const REFERENCE: [(f32, [f32; 2], [u8; 2]); 9] = [
    (0.02, [0.0196, 0.0105], [38, 26]),
    (0.1, [0.0909, 0.1258], [85, 99]),
    (0.18, [0.1525, 0.2669], [109, 141]),
    (0.25, [0.2000, 0.3741], [124, 165]),
    (0.5, [0.3333, 0.6163], [156, 206]),
    (1.0, [0.5000, 0.8038], [188, 232]),
    (2.0, [0.6667, 0.9149], [213, 245]),
    (4.0, [0.8000, 0.9734], [231, 252]),
    (8.0, [0.8889, 1.0000], [242, 255]),
];

fn curve(name: &str) -> Lab {
    let setup = effect("tonemap", "params.value.rgb", "", "");
    setup.size(1, 1).set(&format!("tonemap.curve={name}")).start()
}

fn grey(lab: &mut Lab, input: f32) -> f32 {
    lab.param("value", &[input; 4]).output()[(0, 0)][0]
}

#[test]
fn both_curves_match_the_reference() {
    for (index, name) in ["reinhard", "aces"].into_iter().enumerate() {
        let lab = &mut curve(name);
        for (input, linear, bytes) in REFERENCE {
            assert_near(grey(lab, input), linear[index], 0.001 * linear[index] + 1e-4);
            // Several lie within a half float's error of the next step.
            assert!(lab.display()[(0, 0)][0].abs_diff(bytes[index]) <= 1, "{name} of {input}");
        }
    }
}

#[test]
fn reinhard_takes_its_exposure_first() {
    let lab = &mut curve("reinhard");
    assert_eq!([grey(lab, 0.0), grey(lab, 1.0)], [0.0, 0.5]);
    assert_near(grey(lab, 9.0), 0.9, 1e-3);
    assert_near(grey(lab.param("tonemap.exposure", &[1.5]), 1.0), 0.6, 1e-3);
    assert_near(grey(lab.param("tonemap.exposure", &[2.0]), 1.0), 0.667, 1e-3);
}

#[test]
fn aces_has_a_toe_and_a_shoulder() {
    let setup = effect("tonemap", "vec3((p.x + 1.0) / 256.0)", "", "");
    let ramp = setup.size(2048, 1).start().output();
    let mut last = 0.0;
    for (x, _, pixel) in ramp.enumerate_pixels() {
        let (input, output) = ((x + 1) as f32 / 256.0, pixel[0]);
        assert!(output >= last, "at {input}");
        assert_eq!(output > input, (0.062..0.728).contains(&input), "at {input}");
        // From 7.24 it clips; just before, it is within a half float's rounding of that.
        assert!(if input > 7.24 { output == 1.0 } else { output < 1.0 || input > 7.15 });
        last = output;
    }
}

#[test]
fn a_bright_core_stays_distinct_from_a_bright_wall() {
    let lab = &mut curve("aces");
    let shown = [4.0, 2.0].map(|input| lab.param("value", &[input; 4]).display()[(0, 0)][0]);
    assert_eq!(shown, [252, 245]);
}

#[test]
fn bright_colours_drift_toward_white() {
    for name in ["reinhard", "aces"] {
        let lab = &mut curve(name);
        let saturations = [1.0, 2.0, 4.0, 8.0].map(|gain| {
            let shown = lab.param("value", &[gain, 0.5 * gain, 0.1 * gain, 0.0]).output();
            let [red, _, blue] = rgb(&shown, 0, 0);
            1.0 - blue / red
        });
        assert!(saturations.is_sorted_by(|a, b| a - 0.05 > *b), "{name}: {saturations:?}");
    }
}

#[test]
fn agx_and_neutral_show_greys_as_three_js_does() {
    let greys = [0.05, 0.18, 0.5, 1.0, 2.0, 5.0, 16.0];
    for (name, bytes) in [
        ("agx", [70, 128, 174, 202, 224, 242, 254]),
        ("neutral", [34, 105, 181, 240, 250, 254, 255]),
    ] {
        let lab = &mut curve(name);
        for (input, byte) in greys.into_iter().zip(bytes) {
            let shown = lab.param("value", &[input; 4]).display()[(0, 0)][0];
            assert!(shown.abs_diff(byte) <= 1, "{name} of {input} is {shown}");
        }
    }
}

#[test]
fn agx_and_neutral_follow_their_published_formulas() {
    // An input, then the results of three.js's AgX and of the Khronos specification, in double precision.
    let colors = [
        ([0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]),
        ([1.0, 0.0, 0.0], [0.7233, 0.1058, 0.0667], [0.88, 0.0156, 0.0156]),
        ([0.0, 4.0, 0.0], [0.5846, 0.8692, 0.4169], [0.3064, 0.9834, 0.3064]),
        ([0.0, 0.0, 16.0], [0.5686, 0.7186, 1.0], [0.6898, 0.6898, 0.9963]),
        ([0.04, 0.2, 0.5], [0.0901, 0.2595, 0.4544], [0.01, 0.17, 0.47]),
        ([3.0, 1.5, 0.25], [0.8505, 0.6787, 0.4335], [0.9764, 0.5951, 0.2773]),
        ([1000.0, 1000.0, 1000.0], [0.997, 0.9969, 0.9968], [0.9999, 0.9999, 0.9999]),
    ];
    for (index, name) in ["agx", "neutral"].into_iter().enumerate() {
        let lab = &mut curve(name);
        for ([red, green, blue], agx, neutral) in colors {
            let shown = rgb(&lab.param("value", &[red, green, blue, 1.0]).output(), 0, 0);
            for (found, wanted) in shown.into_iter().zip([agx, neutral][index]) {
                assert_near(found, wanted, 1e-3);
            }
        }
    }
}

#[test]
fn neutral_takes_only_the_fresnel_reflection_from_base_colours() {
    let lab = &mut curve("neutral");
    for color in [[0.08, 0.8, 0.3, 1.0], [0.8; 4], [0.08; 4], [0.5, 0.25, 0.125, 1.0]] {
        let shown = rgb(&lab.param("value", &color).output(), 0, 0);
        shown.into_iter().zip(color).for_each(|(found, it)| assert_near(found, it - 0.04, 1e-3));
    }
}
