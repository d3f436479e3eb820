//! Variants that add the shared effects, which read `depth`.

use image::Rgba32FImage;

use super::{UNIT_LIGHT, block, stripped};
use crate::lab::{Lab, Setup, assert_near};

/// The variant in the manual that uses an effect.
fn variant(effect: &str, scene: &str) -> Setup {
    let manual = include_str!("../../../docs/looks/lit2d.md");
    let mut examples = manual.split("```toml").skip(1).map(|it| it.split("```").next().unwrap());
    let text = examples.find(|it| it.contains(effect)).unwrap();
    stripped(Setup::of_text(text), &format!("{UNIT_LIGHT}{scene}"))
        .png("stripes.png", [32, 64], |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] })
        .keep("composite")
}

fn contrast(picture: &Rgba32FImage, x: u32) -> f32 {
    (picture[(x, 32)][0] - picture[(x + 1, 32)][0]).abs()
}

fn through_lens(scene: &str) -> Lab {
    let map = "<map version='1.10' orientation='orthogonal' width='1' height='1' tilewidth='32' tileheight='64'>\
               <tileset firstgid='1' name='art' tilewidth='32' tileheight='64' tilecount='1' columns='1'>\
               <image source='stripes.png' width='32' height='64'/></tileset>\
               <layer id='1' name='hills' width='1' height='1' parallaxx='0.5' parallaxy='0.5'>\
               <data encoding='csv'>1</data></layer></map>";
    let near = "[[objects]]\nsprite = 'stripes.png'\nposition = [1, 0]\n";
    let setup = variant("depth_of_field", &format!("{near}{scene}")).file("hills.tmx", map);
    setup.set("lens.largest_blur=0.08").start()
}

#[test]
fn the_lens_blurs_what_is_far_by_z_or_by_parallax() {
    let by_z = "[[objects]]\nsprite = 'stripes.png'\nposition = [-1, 0, -50]\n";
    let by_parallax = "[[objects]]\nmap = 'hills.tmx'\nposition = [-2, 2]\nlayer = -1\n";
    for far in [by_z, by_parallax] {
        let picture = through_lens(far).target("composite");
        assert!(contrast(&picture, 20) < 0.3 && picture[(21, 32)][0] > 0.2, "{far}");
        assert_near(contrast(&picture, 48), 1.0, 0.01);
    }
}

#[test]
fn the_depth_is_that_of_what_is_painted_last() {
    let over = "[[objects]]\nsprite = 'stripes.png'\nposition = [1, 0, -50]\nlayer = 1\n";
    assert!(contrast(&through_lens(over).target("composite"), 48) < 0.3);
}

#[test]
fn taa_follows_a_sprite_over_a_floor_at_the_same_depth() {
    let scene = "[[objects]]\nsprite = 'ring.png'\nlayer = 1\n\
                 keys.position = { times = [0, 8], values = [[0, 0], [1, 0]] }\n"
        .to_owned()
        + &block([0, 0, 64, 64], "");
    let setup = variant("taa", &scene).png("ring.png", [24, 24], |x, y| {
        [255, 0, 0, 255 * u8::from(!(6..18).contains(&x) || !(6..18).contains(&y))]
    });
    let mut lab = setup.keep("taa.motion").start();
    let motion = lab.frame(1.0).target("taa.motion");
    assert_near(motion[(25, 32)][0], 2.0, 0.01);
    assert_near(motion[(34, 32)][0], 0.0, 0.01);
}
