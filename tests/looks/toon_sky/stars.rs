//! Stars are single pixels that keep their places among one another.

use super::{HEIGHT, WIDTH, aim, sky, zoom};
use crate::lab::Lab;

const NIGHT: &str = "[environment.params]\nstar_color = '#ffffff'
    sky_nadir = '#000000'\nsky_horizon = '#000000'\nsky_middle = '#000000'\nsky_zenith = '#000000'";

fn night() -> Lab {
    // With the horizon in the middle, zooming spreads the stars from the middle of the picture.
    let settings =
        "sky.clouds=false sky.horizon=0.5 sky.pitch_gain=0 sky.zoom_gain=1 sky.zoom_limit=8";
    sky(NIGHT).size(2 * WIDTH, 2 * HEIGHT).set(settings).start()
}

/// From the middle of the picture.
fn stars(lab: &mut Lab) -> Vec<glam::Vec2> {
    let picture = lab.display();
    let lit = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0);
    let middle = glam::uvec2(WIDTH, HEIGHT).as_vec2();
    lit.map(|(x, y, _)| glam::uvec2(x, y).as_vec2() + 0.5 - middle).collect()
}

#[test]
fn zooming_keeps_every_star_and_keeps_it_one_pixel() {
    let mut lab = night();
    let first = stars(&mut lab);
    for step in 0..20 {
        let factor = 0.7 + 0.1 * step as f32;
        let found = stars(zoom(&mut lab, factor));
        for star in &found {
            assert_eq!(found.iter().filter(|other| other.distance(*star) < 1.5).count(), 1);
        }
        let in_view =
            |star: &glam::Vec2| star.x.abs() < WIDTH as f32 - 3.0 && star.y > 3.0 - HEIGHT as f32;
        let expected: Vec<_> = first.iter().map(|star| *star * factor).filter(in_view).collect();
        assert!(expected.len() > 10);
        for place in expected {
            let kept =
                found.iter().any(|star| (*star - place).abs().max_element() <= 0.6 + factor / 2.0);
            assert!(kept, "the star at {place} is lost at a zoom of {factor}");
        }
    }
}

#[test]
fn stars_twinkle_without_going_out_and_return_after_a_turn() {
    let mut lab = night();
    let (picture, first) = (lab.param("sky.twinkle", &[1.0]).display(), stars(&mut lab));
    assert!(lab.frame(1.0).display() != picture);
    assert_eq!(stars(&mut lab), first);
    assert_ne!(stars(aim(&mut lab, 180.0, 30.0)), first);
    assert_eq!(stars(aim(&mut lab, 360.0, 30.0)), first);
}
