use framewright_model::{Filter, Wrap};
use half::f16;

use super::*;

/// The hour is the clock's second.
const DAY: &str = "
    [environment]
    params = { hour = 0, weather = 0.25, fog = 0, wind = [1, 2] }
    keys.hour = { times = [0, 48], values = [0, 48] }";

fn fog_at<const N: usize>(curve: &str, hours: [f64; N]) -> [f32; N] {
    let mut scene = scene(&format!("{DAY}\ncurves.fog = {{ over = 'hour', {curve} }}"));
    hours.map(|hour| {
        scene.advance(tick(hour));
        (cell(&scene.data().environment, "fog", 0)[0] * 1000.0).round() / 1000.0
    })
}

#[test]
fn a_curve_holds_its_ends_or_wraps_around_its_period() {
    let keys = "at = [6, 18], values = [10, 22]";
    assert_eq!(fog_at(keys, [0.0, 6.0, 9.0, 30.0]), [10.0, 10.0, 13.0, 22.0]);
    let daily = format!("{keys}, period = 24");
    assert_eq!(fog_at(&daily, [0.0, 3.0, 21.0, 33.0]), [16.0, 13.0, 19.0, 13.0]);
    let steps = format!("{daily}, interpolation = 'step'");
    assert_eq!(fog_at(&steps, [5.9, 6.0, 17.9, 18.0]), [22.0, 10.0, 10.0, 22.0]);
}

#[test]
fn a_cubic_curve_is_the_one_that_keyframes_make() {
    let keys = "values = [0, 1, 5, 2], interpolation = 'cubic'";
    let hours = [0.5, 1.5, 2.5, 4.0, 6.0];
    let mut keyed = scene(&format!("{DAY}\nkeys.fog = {{ times = [0, 1, 3, 7], {keys} }}"));
    for (hour, found) in hours.into_iter().zip(fog_at(&format!("at = [0, 1, 3, 7], {keys}"), hours))
    {
        keyed.advance(tick(hour));
        assert!((cell(&keyed.data().environment, "fog", 0)[0] - found).abs() < 1e-3, "at {hour}");
    }
}

#[test]
fn curves_nest() {
    let nested = "at = [0, 10], values = [{ over = 'weather', at = [0, 1], values = [0, 8] }, 12]";
    assert_eq!(fog_at(nested, [0.0, 5.0, 10.0]), [2.0, 7.0, 12.0]);
}

#[test]
fn every_kind_of_thing_takes_curves() {
    let over =
        |from: &str, to: &str| format!("{{ over = 'hour', at = [0, 4], values = [{from}, {to}] }}");
    let (number, point) = (over("10", "50"), over("[0, 0]", "[4, 8]"));
    let color = over("'#000000'", "[4, 0, 0]");
    let mut scene = scene(&format!(
        "camera = {{ position = [0, 0, 5], curves.fov = {number} }}
        params.curves.bloom.strength = {number}
        materials.a = {{ params.glow = [0, 0, 0], curves.glow = {color} }}
        objects = [{{ shape = 'box', curves.position = {point}, curves.layer = {number} }}]
        lights = [{{ kind = 'point', curves.intensity = {number}, curves.color = {color} }}]
        {DAY}
        curves.ambient = {color}"
    ));
    scene.advance(tick(1.0));
    let data = scene.data();
    assert_eq!(scene.camera().projection, framewright_world::Projection::Perspective { fov: 20.0 });
    assert_eq!(scene.player.params()["bloom.strength"], [20.0]);
    assert_near(vector(&data.materials, "glow", 0), [1.0, 0.0, 0.0]);
    assert_near(vector(&data.objects, "anchor", 0), [1.0, 2.0, 0.0]);
    assert_eq!(cell(&data.objects, "layer", 0), [20.0]);
    assert_near(vector(&data.lights, "radiance", 0), [20.0, 0.0, 0.0]);
    assert_near(vector(&data.environment, "ambient", 0), [1.0, 0.0, 0.0]);
}

#[test]
fn a_gradient_is_baked_at_its_texels_centres() {
    let scene = scene(
        "[environment.textures]
        smooth = { gradient = [0, [4, 2, 0, 0.5]], at = [0.25, 0.75] }
        bands = { gradient = ['#000000', '#808080', 0.5, 1], interpolation = 'step' }",
    );
    let textures = &scene.data().environment_textures;
    let texel = |name: &str, index: usize| -> [f32; 4] {
        let bytes = &textures[name].image.mips[0][index * 8..];
        [0, 2, 4, 6].map(|at| f16::from_ne_bytes([bytes[at], bytes[at + 1]]).to_f32())
    };
    let share = 32.5 / 128.0;
    assert_eq!(texel("environment_smooth", 63), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(texel("environment_smooth", 96), [4.0 * share, 2.0 * share, 0.0, 1.0 - share / 2.0]);
    assert_eq!(texel("environment_smooth", 255), [4.0, 2.0, 0.0, 0.5]);
    let bands = [63, 64, 128, 192].map(|at| (texel("environment_bands", at)[0] * 1000.0).round());
    assert_eq!(bands, [0.0, 216.0, 500.0, 1000.0]);
    let [smooth, bands] = ["environment_smooth", "environment_bands"].map(|name| &textures[name]);
    assert_eq!((smooth.image.size, smooth.sampler.wrap), ([256, 1], [Wrap::Clamp; 2]));
    assert_eq!((smooth.sampler.magnify, bands.sampler.magnify), (Filter::Linear, Filter::Nearest));
}

#[test]
fn faults_in_curves_and_gradients_are_located() {
    for (line, wanted) in [
        ("curves.fog = { over = 'hours', at = [0], values = [0] }", "did you mean `hour`"),
        ("curves.fog = { over = 'wind', at = [0], values = [0] }", "has several numbers"),
        ("curves.fog = { over = 'fog', at = [0], values = [0] }", "follows a curve itself"),
        (
            "curves.hour = { over = 'fog', at = [0], values = [0] }",
            "keyframes or a curve, not both",
        ),
        ("curves.fogs = { over = 'hour', at = [0], values = [0] }", "cannot have a curve"),
        ("curves.fog = { over = 'hour', at = [], values = [] }", "at least one number"),
        ("curves.fog = { over = 'hour', at = [1, 1], values = [0, 0] }", "more than the last"),
        ("curves.fog = { over = 'hour', at = [0], values = [0, 1] }", "2 values for 1 places"),
        ("curves.fog = { over = 'hour', at = [0], values = [[0, 1]] }", "must be one number"),
        ("curves.fog = { over = 'hour', at = [0, 9], values = [0, 1], period = 8 }", "`period`"),
        ("textures.a = { gradient = [] }", "at least one colour"),
        ("textures.a = { gradient = [[0, 1]] }", "must be a colour"),
        ("textures.a = { gradient = [0, 1], at = [0] }", "2 values for 1 places"),
        ("textures.a = { gradient = [0], file = 'sheet.png' }", "not both"),
    ] {
        assert_last_line_refused(&format!("{DAY}\n{line}"), wanted);
    }
}
