//! Blended surfaces, the layer that keeps some of them sharp, and reflections in water.

use super::*;
use crate::lab::assert_near;

#[test]
fn panes_are_lit_sorted_and_hidden_by_what_is_opaque() {
    for (tags, swap) in [("[]", false), ("[]", true), ("['sharp']", true)] {
        let pane = |material: &str, z: u8| {
            format!(
                "{{ shape = 'plane', material = '{material}', tags = {tags}, position = [0, 0, {z}], \
                 rotation = [90, 0, 0], scale = 4 }}"
            )
        };
        let mut panes = [pane("red", 1), pane("green", 2)];
        panes.rotate_left(swap.into());
        let scene = format!(
            "{FROM_THE_FRONT}
            environment = {{ ambient = [2, 2, 2], background = [0, 0, 1] }}
            materials.red.color = [1, 0, 0, 0.5]
            materials.green.color = [0, 1, 0, 0.5]
            lights = [{{ kind = 'sun', direction = [0, 0, -1], keys.intensity = {} }}]
            objects = [{}, {{ shape = 'box', position = [1, 0, 4] }}]",
            steps([0, 3]),
            panes.join(", ")
        );
        let mut lab = plain(&scene).keep("hdr").start();
        let seen = lab.target("hdr");
        assert_eq!([16, 48].map(|x| rgb(&seen, x, 32)), [[0.5, 1.0, 0.25], [2.0; 3]], "{tags}");
        assert!(lab.frame(1.0).target("hdr")[(16, 32)][1] > 1.4, "the sun lights them");
    }
}

#[test]
fn a_tagged_effect_stays_sharp_over_a_blurred_background() {
    let scene = format!(
        "{FROM_THE_FRONT}
        materials.spell = {{ color = [1, 1, 1, 0.5], unlit = true }}
        objects = [{{ sprite = 'white.png', material = 'spell', tags = ['sharp'] }}]"
    );
    let lens = "depth_of_field=true depth_of_field.focus_distance=10 depth_of_field.aperture=2000";
    let setup = plain(&scene).set(lens).set("depth_of_field.largest_blur=0.2").keep("hdr");
    let edge = |setup: Setup| {
        let seen = setup.start().target("hdr");
        [23, 24].map(|x| seen[(x, 32)][0])
    };
    assert_eq!(edge(setup.clone()), [0.0, 0.5]);
    edge(setup.set("separate_translucency=false"))
        .into_iter()
        .for_each(|it| assert_near(it, 0.25, 0.06));
}

#[test]
fn still_water_mirrors_what_stands_in_it() {
    // The sign is two metres tall, and its top is 22.6 pixels above its foot.
    let scene = "
        camera = { position = [0, 10, 10], projection = 'orthographic', height = 4, far = 30 }
        environment.ambient = [1, 1, 1]
        objects = [{ sprite = 'white.png', position = [0, 1, 0], scale = [1, 2, 1] }]";
    let water = "water_reflections=true water_reflections.level=0 water_reflections.ripple=0";
    let seen = plain(scene).set(water).keep("hdr").start().target("hdr");
    let mirrored = pixels_where(&seen, |red| red > 0.0 && red < 1.0);
    assert!(mirrored.iter().all(|&(x, y)| (24..40).contains(&x) && y >= 32));
    // A ray climbs 1.5 pixels in a step, and so may step over the top.
    assert_near(mirrored.len() as f32 / 16.0, 22.6, 2.0);
    assert_near(seen[(32, 44)][0], 0.5 * 0.6, 0.001);
}
