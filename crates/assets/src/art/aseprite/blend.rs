//! Aseprite's blend modes. They work on sRGB bytes, and round as Aseprite does, so that a frame
//! is the same to the last bit.

use std::array::from_fn;

use glam::DVec3;

type Rgba = [u8; 4];

const FULL: i32 = 255;

/// Each function takes the backdrop, and then the layer.
#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    /// Each channel by itself, from 0 to 255.
    Separable(fn(i32, i32) -> i32),
    /// Whole colours, from 0 to 1.
    NonSeparable(fn(DVec3, DVec3) -> DVec3),
}

impl BlendMode {
    /// By its number in a file.
    pub fn numbered(number: u16) -> Option<Self> {
        use BlendMode::{NonSeparable, Normal, Separable};
        Some(match number {
            0 => Normal,
            1 => Separable(multiply),
            2 => Separable(screen),
            3 => Separable(overlay),
            4 => Separable(i32::min),
            5 => Separable(i32::max),
            6 => Separable(color_dodge),
            7 => Separable(color_burn),
            8 => Separable(hard_light),
            9 => Separable(soft_light),
            10 => Separable(difference),
            11 => Separable(exclusion),
            12 => NonSeparable(hue),
            13 => NonSeparable(saturation),
            14 => NonSeparable(color),
            15 => NonSeparable(luminosity),
            16 => Separable(addition),
            17 => Separable(subtract),
            18 => Separable(divide),
            _ => return None,
        })
    }

    /// A grey sprite has no hue or saturation to trade.
    pub fn for_grey(self) -> Self {
        if matches!(self, Self::NonSeparable(_)) { Self::Normal } else { self }
    }

    pub fn blend(self, back: Rgba, front: Rgba, opacity: u8) -> Rgba {
        let plain = over(back, front, opacity);
        let [red, green, blue] = match self {
            Self::Separable(mode) if back[3] > 0 => {
                from_fn(|at| mode(back[at].into(), front[at].into()) as u8)
            }
            Self::NonSeparable(mode) if back[3] > 0 => {
                let unit = |texel: Rgba| DVec3::from(from_fn(|at| f64::from(texel[at]) / 255.0));
                mode(unit(back), unit(front)).to_array().map(|share| (share * 255.0) as u8)
            }
            _ => return plain,
        };
        // The mode counts as far as there is a backdrop, and more so where both are there.
        let blended = over(back, [red, green, blue, front[3]], opacity);
        let overlap = fade(back[3], fade(front[3], opacity));
        mix(mix(plain, blended, back[3]), blended, overlap)
    }
}

pub(super) fn fade(alpha: u8, opacity: u8) -> u8 {
    multiply(alpha.into(), opacity.into()) as u8
}

fn over(back: Rgba, front: Rgba, opacity: u8) -> Rgba {
    let cover = fade(front[3], opacity);
    if back[3] == 0 || cover == u8::MAX {
        return [front[0], front[1], front[2], cover];
    }
    let (back, cover) = (back.map(i32::from), i32::from(cover));
    let alpha = screen(back[3], cover);
    let channel = |at: usize| back[at] + (i32::from(front[at]) - back[at]) * cover / alpha;
    [channel(0), channel(1), channel(2), alpha].map(|channel| channel as u8)
}

fn mix(from: Rgba, to: Rgba, share: u8) -> Rgba {
    let (from, to) = (from.map(i32::from), to.map(i32::from));
    from_fn(|at| (from[at] + multiply(to[at] - from[at], share.into())) as u8)
}

/// The product over 255. A negative one does not round quite as its opposite does.
fn multiply(one: i32, other: i32) -> i32 {
    let product = one * other + 128;
    (product + (product >> 8)) >> 8
}

fn divide(back: i32, front: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= front => FULL,
        _ => (back * FULL + front / 2) / front,
    }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - multiply(back, front)
}

fn overlay(back: i32, front: i32) -> i32 {
    hard_light(front, back)
}

fn color_dodge(back: i32, front: i32) -> i32 {
    divide(back, FULL - front)
}

fn color_burn(back: i32, front: i32) -> i32 {
    FULL - divide(FULL - back, front)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { multiply(back, 2 * front) } else { screen(back, 2 * front - FULL) }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let [back, front] = [back, front].map(|channel| f64::from(channel) / 255.0);
    let push = 2.0 * front - 1.0;
    let change = match (push > 0.0, back > 0.25) {
        (false, _) => push * back * (1.0 - back),
        (true, false) => push * (((16.0 * back - 12.0) * back + 4.0) * back - back),
        (true, true) => push * (back.sqrt() - back),
    };
    ((back + change) * 255.0 + 0.5) as i32
}

fn difference(back: i32, front: i32) -> i32 {
    (back - front).abs()
}

fn exclusion(back: i32, front: i32) -> i32 {
    back + front - 2 * multiply(back, front)
}

fn addition(back: i32, front: i32) -> i32 {
    (back + front).min(FULL)
}

fn subtract(back: i32, front: i32) -> i32 {
    (back - front).max(0)
}

fn hue(back: DVec3, front: DVec3) -> DVec3 {
    with_luma(with_chroma(front, chroma(back)), luma(back))
}

fn saturation(back: DVec3, front: DVec3) -> DVec3 {
    with_luma(with_chroma(back, chroma(front)), luma(back))
}

fn color(back: DVec3, front: DVec3) -> DVec3 {
    with_luma(front, luma(back))
}

fn luminosity(back: DVec3, front: DVec3) -> DVec3 {
    with_luma(back, luma(front))
}

fn luma(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.3, 0.59, 0.11))
}

fn chroma(color: DVec3) -> f64 {
    color.max_element() - color.min_element()
}

fn with_chroma(color: DVec3, wanted: f64) -> DVec3 {
    let own = chroma(color);
    if own > 0.0 { (color - color.min_element()) * wanted / own } else { DVec3::ZERO }
}

/// A colour that this pushes out of range is drawn towards its grey until it fits.
fn with_luma(color: DVec3, wanted: f64) -> DVec3 {
    let mut color = color + (wanted - luma(color));
    let (grey, least, most) = (luma(color), color.min_element(), color.max_element());
    if least < 0.0 {
        color = grey + (color - grey) * grey / (grey - least);
    }
    if most > 1.0 {
        color = grey + (color - grey) * (1.0 - grey) / (most - grey);
    }
    color
}
