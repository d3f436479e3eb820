//! The colours that the battlefield's curves give the sky, by state, weather and hour.

use std::collections::BTreeSet;

use super::{assert_color, colors_of, sky};
use crate::lab::{Lab, checkout};

const HOURS: usize = 7;

/// The clock picks the conditions: 100 seconds for each state, 25 for each half of the weather,
/// and then one an hour.
fn daylight() -> Lab {
    let steps = |seconds: usize, values: &[f32]| {
        let times: Vec<usize> = (0..values.len()).map(|step| step * seconds).collect();
        format!("{{ times = {times:?}, values = {values:?}, interpolation = 'step', loop = true }}")
    };
    let scene = format!(
        "include = ['battlefield/daylight']\n[environment.keys]
        world_state = {}\nweather = {}
        time_of_day = {{ times = [0, 25], values = [0, 25], loop = true }}",
        steps(100, &[0.0, 1.0, 2.0, 3.0, 3.0]),
        steps(25, &[0.0, 0.5, 1.0, 1.0, 1.0]),
    );
    sky(&scene).set("sky.wind=0 sky.band_count=1 sky.stars=false sky.clear_cover=0.4 sky.overcast_cover=0.4").start()
}

/// The colours that the file writes for one param: by state, then weather, then hour.
fn written(name: &str) -> Vec<[u8; 3]> {
    let text =
        std::fs::read_to_string(checkout().join("scenes/battlefield/daylight.toml")).unwrap();
    let curve =
        text.split(&format!("curves.{name}]")).nth(1).unwrap().split("\n\n").next().unwrap();
    let colors =
        curve.split("\"#").skip(1).map(|rest| u32::from_str_radix(&rest[..6], 16).unwrap());
    colors.map(|color| color.to_be_bytes()[1..].try_into().unwrap()).collect()
}

#[test]
fn all_eight_sets_show_their_keys() {
    let mut lab = daylight();
    for name in ["sky_zenith", "sky_middle", "sky_horizon", "cloud_direct", "cloud_ambient"] {
        let keys = written(name);
        assert_eq!(keys.chunks(HOURS).collect::<BTreeSet<_>>().len(), 8);
        for (set, day) in keys.chunks(HOURS).enumerate() {
            for (key, hour) in [(0, 4.5), (2, 8.5), (4, 18.0)] {
                let shown = colors_of(&lab.frame(50.0 * set as f64 + hour).display());
                assert!(shown.contains(&day[key]), "{name} of set {set} at {hour}");
            }
        }
    }
}

#[test]
fn middling_weather_lies_between_clear_and_overcast() {
    let mut lab = daylight();
    for state in 0..4 {
        let mut at = |weather: u32| lab.frame(f64::from(100 * state + 25 * weather) + 8.5).output();
        let (clear, middling, overcast) = (at(0), at(1), at(2));
        assert!(clear != overcast);
        for ((a, b), found) in clear.iter().zip(overcast.iter()).zip(middling.iter()) {
            assert!((found - (a + b) / 2.0).abs() < 0.02, "{found} is not between {a} and {b}");
        }
    }
}

#[test]
fn a_scene_that_sets_nothing_gets_a_fine_day() {
    let picture = sky("").set("sky.clouds=false").start().display();
    assert_color(picture[(0, 0)].0, [0x3f, 0x7f, 0xd6]);
    assert!(picture.pixels().all(|pixel| pixel[2] > pixel[0]), "no stars, and blue throughout");
}
