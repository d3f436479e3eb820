//! Radiance cascades: light from what shines, and light that bounces.

use image::Rgba32FImage;

use super::{WHITE_FLOOR, block, lamp, look_at, plain, rgb};
use crate::lab::{Setup, assert_near};

const GLOWS: &str = "material = 'glow'";
const STOPS_LIGHT: &str = "tags = ['occluder']";

fn cascaded(scene: &str) -> Setup {
    let setup = plain(&format!("[materials.glow]\nparams.glow = 4\n{scene}"));
    setup.set("radiance_cascades=true shadows=true").keep("light")
}

/// After so many frames, each of which adds a bounce.
fn light_after(frames: u32, setup: &Setup) -> Rgba32FImage {
    let mut lab = setup.start();
    for _ in 1..frames {
        lab.frame(0.0);
    }
    lab.target("light")
}

#[test]
fn a_small_glow_lights_evenly_all_around_and_only_when_asked() {
    let setup = cascaded(&block([30, 30, 34, 34], GLOWS));
    for (x, y, pixel) in light_after(1, &setup).enumerate_pixels() {
        let distance = (x as f32 - 31.5).hypot(y as f32 - 31.5);
        if (12.0..30.0).contains(&distance) {
            // It spreads over a circle, and the ground takes its share over 64 pixels.
            assert_near(pixel[0] * distance * (distance / 64.0).exp(), 5.4, 0.6);
        }
    }
    assert_eq!(light_after(1, &setup.set("radiance_cascades=false"))[(48, 32)][0], 0.0);
    let muted = cascaded(&block([30, 30, 34, 34], &format!("{GLOWS}\nparams.emission = 0")));
    assert_eq!(light_after(1, &muted)[(48, 32)][0], 0.0);
}

#[test]
fn nothing_leaks_through_a_wall_of_one_pixel() {
    let lit = WHITE_FLOOR.to_owned()
        + &block([10, 28, 18, 36], GLOWS)
        + &lamp(4, 32, 100.0, "shadows = true");
    // Upright and slanting, on the lattice's even and odd pixels. Each is 0 on the wall.
    let sides: [fn(i32, i32) -> i32; 4] =
        [|x, _| x - 32, |x, _| x - 33, |x, y| x - y, |x, y| x + y - 64];
    for side in sides {
        let setup = cascaded(&format!("{lit}[[objects]]\nsprite = 'wall.png'\n{STOPS_LIGHT}"));
        let setup = setup.png("wall.png", [256, 256], |x, y| {
            [255, 255, 255, 255 * u8::from(side(x as i32 - 96, y as i32 - 96) == 0)]
        });
        for (x, y, pixel) in light_after(3, &setup).enumerate_pixels() {
            match side(x as i32, y as i32) {
                1.. => assert_eq!(pixel[0], 0.0, "at {x}, {y}"),
                -1 => assert!(pixel[0] > 0.1, "at {x}, {y}"),
                _ => (),
            }
        }
    }
}

#[test]
fn a_red_wall_gives_back_red_from_a_glow_and_from_a_lamp() {
    let wall = block([44, 0, 50, 64], &format!("{STOPS_LIGHT}\ntint = [1, 0, 0]"));
    let sources = [(2, block([20, 28, 28, 36], GLOWS)), (1, lamp(20, 32, 64.0, "shadows = true"))];
    for (frames, source) in sources {
        let setup = cascaded(&format!("{wall}{source}"));
        let [red, green, _] = rgb(&light_after(frames, &setup), 40, 32);
        assert!(green > 0.4 && red > 1.25 * green, "{red}, {green}");
        let [red, green, _] = rgb(&light_after(frames, &setup.set("bounce=0")), 40, 32);
        assert_eq!(red, green);
    }
}

#[test]
fn a_shadow_softens_with_distance() {
    let glow = block([0, 26, 4, 38], GLOWS);
    let open = light_after(1, &cascaded(&glow));
    let wall = block([20, -100, 22, 32], STOPS_LIGHT);
    let shaded = light_after(1, &cascaded(&(glow + &wall)));
    let [near, far] = [28, 60].map(|x| {
        (0..64).filter(|&y| (0.1..0.9).contains(&(shaded[(x, y)][0] / open[(x, y)][0]))).count()
    });
    assert!(near > 0 && far > 2 * near, "{near}, {far}");
}

#[test]
fn a_normal_map_turns_to_a_glow() {
    let slope = "[sheets.slope]\nfile = 'white.png'\nnormal = 'right.png'\n\
                 [[objects]]\nsprite = 'slope'\nscale = 64\nlayer = -1\n";
    let setup = cascaded(&(slope.to_owned() + &block([30, 30, 34, 34], GLOWS)));
    let light = light_after(1, &setup.png("right.png", [1, 1], |_, _| [204, 128, 230, 255]));
    assert!(light[(16, 32)][0] > 3.0 * light[(47, 32)][0]);
}

#[test]
fn the_light_stays_on_the_world_as_the_camera_pans() {
    let scene = block([30, 30, 34, 34], GLOWS) + &block([40, 20, 44, 28], STOPS_LIGHT);
    let mut lab = cascaded(&scene).set("bounce=0").start();
    let still = lab.target("light");
    for (right, down) in [(1, 0), (2, 3), (7, 9)] {
        let moved = look_at(&mut lab, right as f32, down as f32).target("light");
        for (x, y) in (0..48 * 48).map(|index| (index % 48, index / 48)) {
            assert_near(moved[(x, y)][0], still[(x + right, y + down)][0], 2e-3);
        }
    }
}

#[test]
fn a_moving_spark_does_not_flicker() {
    let path =
        "keys.position = { times = [0, 16], values = [[-0.46875, 0.46875], [0.53125, 0.46875]] }";
    let mut lab = cascaded(&block([24, 24, 25, 25], &format!("{GLOWS}\n{path}"))).start();
    let first = lab.target("light")[(24, 44)][0];
    assert!(first > 0.005);
    for step in 1..12_u32 {
        let below = lab.frame(step.into()).target("light")[(24 + step, 44)][0];
        assert_near(below / first, 1.0, 0.08);
    }
}

#[test]
fn a_glow_off_the_picture_fades_gradually_as_the_camera_leaves_it() {
    let mut lab = cascaded(&block([0, 28, 4, 36], GLOWS)).set("width=96 bounce=0").start();
    let seen: Vec<f32> = (0..22)
        .map(|step| {
            look_at(&mut lab, 4.0 * step as f32, 0.0).target("light")[(90 - 4 * step, 32)][0]
        })
        .collect();
    assert!(seen[0] > 0.02 && seen[21] == 0.0, "{seen:?}");
    assert_near(seen[11] / seen[0], 1.0, 0.02);
    assert!(seen.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.25 * seen[0]), "{seen:?}");
}
