//! Volumetric fog.

use std::f32::consts::PI;

use super::*;
use crate::lab::assert_near;

const EVEN_FOG: &str = "fog=true fog.falloff=0 fog.density=0.1 fog.anisotropy=0";

#[test]
fn light_dies_away_exponentially_for_opaque_and_blended_surfaces() {
    let distances = [0.5, 3.0, 11.0, 30.0_f32];
    for queue in ["opaque", "blended"] {
        let scene = format!(
            "camera = {{ position = [0, 0, 0], look_at = [0, 0, -1], fov = 60, near = 0.01, far = 40 }}
            materials.white = {{ unlit = true, queue = '{queue}' }}
            [[objects]]
            shape = 'plane'
            material = 'white'
            rotation = [90, 0, 0]
            scale = 90
            keys.position = {}",
            steps(distances.map(|metres| [0.0, 0.0, -metres]))
        );
        let mut lab = plain(&scene).set(EVEN_FOG).keep("hdr").start();
        for (second, metres) in (0..).zip(distances) {
            let seen = lab.frame(second.into()).target("hdr");
            for x in [32, 60] {
                let slant = 1.0_f32.hypot((x as f32 - 31.5) / 32.0 * (PI / 6.0).tan());
                let expected = (-0.1 * metres * slant).exp();
                assert_near(seen[(x, 32)][0], expected, 0.02 * expected);
            }
        }
    }
}

#[test]
fn a_slotted_wall_cuts_sunlight_into_shafts() {
    // The slats are a metre tall and a metre apart, out of sight to the left.
    let scene = format!(
        "{FROM_THE_FRONT}
        lights = [{{ kind = 'sun', direction = [1, 0, 0], intensity = 5, shadows = true }}]
        [[objects]]
        shape = 'box'
        position = [-4, 0.5, 0]
        scale = [0.1, 1, 60]
        grid = {{ count = [1, 3, 1], spacing = 2 }}"
    );
    let setup = plain(&scene).set(EVEN_FOG).set("shadows=true shadow_size=512").keep("hdr");
    let air = setup.start().target("hdr");
    let lit = 5.0 / (4.0 * PI) * (1.0 - (-0.1 * 19.9_f32).exp());
    for (y, expected) in [(8, lit), (24, 0.0), (40, lit), (56, 0.0)] {
        assert_near(air[(32, y)][0], expected, 0.02 * lit);
    }
}

#[test]
fn a_lamp_has_a_halo_that_a_wall_cuts_off() {
    let scene = format!(
        "{FROM_THE_FRONT}
        materials.black = {{ color = [0, 0, 0], unlit = true }}
        lights = [{{ kind = 'point', intensity = 9, range = 50, shadows = true }}]
        objects = [{{ shape = 'box', material = 'black', position = [0.5, 0, 0], scale = [0.1, 9, 60] }}]"
    );
    let setup = plain(&scene).set(EVEN_FOG).set("fog.density=0.002 shadows=true shadow_size=64");
    let air = setup.keep("hdr").start().target("hdr");
    // Along a line that misses the lamp by h, the inverse square adds up to 2 atan(10 / h) / h.
    for (x, miss) in [(16, 0.97_f32), (4, 1.72)] {
        let expected = 0.002 * 9.0 / (4.0 * PI) * 2.0 * (10.0 / miss).atan() / miss;
        assert_near(air[(x, 32)][0], expected, 0.06 * expected);
    }
    assert_eq!(air[(52, 32)][0], 0.0);
}

#[test]
fn air_thins_above_its_floor() {
    let scene = format!("{FROM_THE_FRONT}\nenvironment.background = [1, 1, 1]");
    let seen = plain(&scene).set(EVEN_FOG).set("fog.falloff=1").keep("hdr").start().target("hdr");
    for (y, height) in [(56, 0.0_f32), (16, 0.97)] {
        assert_near(-seen[(32, y)][0].ln(), 1.99 * (-height).exp(), 0.03);
    }
}
