//! The whole pipeline, against the same arithmetic on the CPU.

use framewright_engine::ScreenMode;
use glam::{Vec2, Vec3, vec2, vec3};

use super::{decode, encode, lamp, plain};
use crate::lab::assert_near;

const AMBIENT: Vec3 = vec3(0.05, 0.06, 0.10);
/// A pixel, a radius and a radiance.
const LAMPS: [([i16; 2], f32, [f32; 3]); 2] =
    [([20, 24], 28.0, [3.0, 1.5, 0.5]), ([44, 40], 22.0, [1.0, 3.0, 6.0])];
const EXPOSURE: f32 = 1.5;
const STRENGTH: f32 = 0.08;
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

struct Square {
    side: usize,
    texels: Vec<Vec3>,
}

impl Square {
    /// From a function of the place of each texel's centre, from 0 to 1.
    fn new(side: usize, texel: impl Fn(Vec2) -> Vec3) -> Self {
        let place =
            |index| (vec2((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
        Self { side, texels: (0..side * side).map(|index| texel(place(index))).collect() }
    }

    /// A bilinear sample, some texels away from `uv`.
    fn tap(&self, uv: Vec2, away: Vec2) -> Vec3 {
        let at = uv * self.side as f32 + away - 0.5;
        let share = at - at.floor();
        let texel = |right, down| {
            let inside = |place: f32| (place as usize).min(self.side - 1);
            self.texels[inside(at.y.floor() + down) * self.side + inside(at.x.floor() + right)]
        };
        let row = |down| texel(0.0, down).lerp(texel(1.0, down), share.x);
        row(0.0).lerp(row(1.0), share.y)
    }

    fn corners(&self, uv: Vec2, middle: Vec2, reach: f32) -> Vec3 {
        CORNERS.iter().map(|corner| self.tap(uv, middle + corner * reach)).sum::<Vec3>() / 4.0
    }

    /// The sum of every smaller level. Thirteen taps are five overlapping boxes.
    fn glow(&self) -> Self {
        let half = Self::new(self.side / 2, |uv| {
            let outer: Vec3 = CORNERS.iter().map(|&corner| self.corners(uv, corner, 1.0)).sum();
            self.corners(uv, Vec2::ZERO, 1.0) / 2.0 + outer / 8.0
        });
        if half.side == 1 {
            return half;
        }
        let wider = half.glow();
        Self::new(half.side, |uv| half.tap(uv, Vec2::ZERO) + wider.corners(uv, Vec2::ZERO, 0.75))
    }
}

fn albedo(x: u32, y: u32) -> [u8; 4] {
    [
        (40 + 3 * x) as u8,
        (250 - 3 * y) as u8,
        if (x / 4 + y / 4).is_multiple_of(2) { 220 } else { 60 },
        255,
    ]
}

fn emissive(x: u32, y: u32) -> [u8; 4] {
    if (50..54).contains(&x) && (8..11).contains(&y) { [255, 90, 200, 255] } else { [0, 0, 0, 255] }
}

fn linear([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::from([red, green, blue].map(decode))
}

fn light(pixel: Vec2) -> Vec3 {
    let lamps = LAMPS.iter().map(|(place, radius, radiance)| {
        let distance = pixel.distance(place.map(f32::from).into()) / radius;
        Vec3::from(*radiance) * (1.0 - distance).max(0.0).powi(2)
    });
    AMBIENT + lamps.sum::<Vec3>()
}

fn bright_part(color: Vec3) -> Vec3 {
    let (most, threshold, knee) = (color.max_element(), 1.0, 0.5);
    let soft = (most - threshold + knee).clamp(0.0, 2.0 * knee);
    color * (soft * soft / (4.0 * knee + 1e-4)).max(most - threshold).max(0.0) / most.max(1e-4)
}

#[test]
fn the_picture_is_the_curve_of_the_exposed_sum_of_composite_and_bloom() {
    let composite = Square::new(64, |uv| {
        let pixel = (uv * 64.0).floor();
        let (x, y) = (pixel.x as u32, pixel.y as u32);
        linear(albedo(x, y)) * light(pixel) + linear(emissive(x, y)) * 8.0
    });
    let glow = Square::new(64, |uv| bright_part(composite.tap(uv, Vec2::ZERO))).glow();
    let expected = Square::new(64, |uv| {
        let c = (composite.tap(uv, Vec2::ZERO) + STRENGTH * glow.tap(uv, Vec2::ZERO)) * EXPOSURE;
        c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14)
    });

    let lamps =
        LAMPS.map(|([x, y], radius, color)| lamp(x, y, radius, &format!("color = {color:?}")));
    let scene = format!(
        "[environment]\nambient = {AMBIENT}\n[materials.hot]\nemissive_strength = 8\n\
         [sheets.art]\nfile = 'albedo.png'\nemissive = 'emissive.png'\n\
         [[objects]]\nsprite = 'art'\nmaterial = 'hot'\n{}",
        lamps.concat()
    );
    let setup = plain(&scene)
        .png("albedo.png", [64, 64], albedo)
        .png("emissive.png", [64, 64], emissive)
        .set(&format!("bloom=true tonemap=aces exposure={EXPOSURE} bloom.strength={STRENGTH}"));
    for mode in [ScreenMode::Fragment, ScreenMode::Compute] {
        let mut setup = setup.clone();
        setup.request.screen_mode = Some(mode);
        for (shown, expected) in setup.start().display().pixels().zip(&expected.texels) {
            (0..3).for_each(|it| assert_near(shown[it].into(), encode(expected[it]), 2.0));
        }
    }
}
