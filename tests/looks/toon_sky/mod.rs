//! The toon sky, the pixel particles, and the battlefield that shows them.

mod clouds;
mod colors;
mod gradient;
mod particles;
mod stars;
mod tones;

use std::collections::BTreeSet;

use framewright_engine::Projection;
use glam::{Quat, Vec3};
use image::{ImageBuffer, Pixel, RgbImage};

use crate::lab::{Lab, Setup};

const WIDTH: u32 = 192;
const HEIGHT: u32 = 100;
/// The height in view at which the sky is unzoomed, so that its unit is `HEIGHT` pixels.
const USUAL_HEIGHT: f32 = 10.6;

/// The sky alone, through a camera that looks along -Z and 30 degrees down.
fn sky(scene: &str) -> Setup {
    let camera = format!(
        "[camera]\nposition = [0, 10, 17.320508]\nlook_at = [0, 0, 0]\n\
         projection = 'orthographic'\nheight = {USUAL_HEIGHT}"
    );
    Setup::new("tests/looks/toon_sky/sky.toml")
        .size(WIDTH, HEIGHT)
        .scene(&format!("{scene}\n{camera}"))
}

/// Degrees to the right, and down.
fn aim(lab: &mut Lab, yaw: f32, pitch: f32) -> &mut Lab {
    let turn =
        Quat::from_rotation_y(-yaw.to_radians()) * Quat::from_rotation_x(-pitch.to_radians());
    lab.camera(|camera| camera.position = (turn * Vec3::Z * 20.0).into())
}

fn zoom(lab: &mut Lab, factor: f32) -> &mut Lab {
    lab.camera(|camera| {
        camera.projection = Projection::Orthographic { height: USUAL_HEIGHT / factor }
    })
}

fn colors_of(picture: &RgbImage) -> BTreeSet<[u8; 3]> {
    picture.pixels().map(|pixel| pixel.0).collect()
}

/// Each pixel of `before`, with the one that far right and down in `after`.
fn pairs<'a, P: Pixel>(
    before: &'a ImageBuffer<P, Vec<P::Subpixel>>,
    after: &'a ImageBuffer<P, Vec<P::Subpixel>>,
    [right, down]: [i32; 2],
) -> impl Iterator<Item = (&'a P, &'a P)> {
    before.enumerate_pixels().filter_map(move |(x, y, pixel)| {
        let (x, y) = (x.checked_add_signed(right)?, y.checked_add_signed(down)?);
        Some((pixel, after.get_pixel_checked(x, y)?))
    })
}

fn is_shifted(before: &RgbImage, after: &RgbImage, shift: [i32; 2]) -> bool {
    pairs(before, after, shift).all(|(a, b)| a == b)
}

#[track_caller]
fn assert_color(found: [u8; 3], expected: [u8; 3]) {
    let near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(near, "{found:?} is not {expected:?}");
}
