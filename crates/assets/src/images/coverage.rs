//! Keeping a cut-out's coverage in its mips. Averaging takes a thin wire's alpha under the cutoff,
//! and a small hole's over it, so that a fence vanishes in the distance and a hedge turns solid.

use glam::{BVec4, DVec2, Vec4};

use super::{encoding::Encoding, level::Level};

/// Coverage is kept within each square of this many texels a side.
const BLOCK: usize = 4;
/// Bayer's order, which spreads the picks evenly among texels that are equally covered.
const TIE_ORDER: [[u8; BLOCK]; BLOCK] =
    [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// Shares of coverage that differ by less than this count as equal.
const TIE: f32 = 1.0 / 16.0;
/// An outline's texel that is within this of half covered may lie on either side.
const UNDECIDED: f32 = 0.125;
/// A texel that changes sides ends at least this far from the cutoff, to outlast rounding.
const MARGIN: f32 = 0.02;
/// The filtered coverage of a level is measured at this many places.
const PROBES: u32 = 2048;
/// A share of coverage that is too small to be worth a change of alpha.
const TOLERANCE: f32 = 0.01;

/// With fewer probes on fine detail than this, their count says little.
const FEWEST_PROBES: usize = 32;

/// The last mip of a picture that has enough texels to hold a share of coverage.
pub fn last_covering_mip([width, height]: [u32; 2]) -> u8 {
    let texels = |mip: &u8| (width >> mip).max(1) * (height >> mip).max(1);
    (1..).take_while(|mip| texels(mip) as usize >= BLOCK * BLOCK).last().unwrap_or(0)
}

pub fn keep_coverage<E: Encoding>(mips: &mut [Level<E::Texel>], cutoff: f32, encoding: &E) {
    let last = last_covering_mip([mips[0].width, mips[0].height].map(|side| side as u32));
    let alpha = |texel| encoding.read(texel).w;
    let mut shares = mips[0].halved(|texel| f32::from(alpha(texel) >= cutoff), |share| share);
    for mip in mips.iter_mut().skip(1).take(last.into()) {
        let Some(covered) = shares else { break };
        let texels = mip.texels.iter().copied().map(alpha).collect();
        let mut alphas = Level { width: mip.width, height: mip.height, texels };
        let fine = fine_detail(&covered);
        distribute(&mut alphas, &covered, &fine, cutoff);
        let gain = gain_to_cover(&alphas, &covered, &fine, cutoff);
        for ((texel, alpha), is_fine) in mip.texels.iter_mut().zip(alphas.texels).zip(fine.texels) {
            let alpha = if is_fine { amplified(alpha, gain) } else { alpha };
            *texel = encoding.write(encoding.read(*texel).with_w(alpha));
        }
        shares = covered.halved(|share: f32| share, |share| share);
    }
}

/// The texels that hold detail too fine for the level. The others lie inside a shape, outside it, or
/// on an outline between the two, which has to stay smooth and in its place.
fn fine_detail(covered: &Level<f32>) -> Level<bool> {
    let (width, height) = (covered.width, covered.height);
    let is_fine = |(index, &share): (usize, &f32)| {
        let around = || {
            let (x, y) = (index % width + width - 1, index / width + height - 1);
            (0..9).map(move |at| covered.at((x + at % 3) % width, (y + at / 3) % height))
        };
        let is_outline =
            || around().any(|it| it < TOLERANCE) && around().any(|it| it > 1.0 - TOLERANCE);
        share > 0.0 && share < 1.0 && !is_outline()
    };
    Level { width, height, texels: covered.texels.iter().enumerate().map(is_fine).collect() }
}

/// Lets as many fine texels of each block pass as their coverage adds up to, the best covered first.
fn distribute(alphas: &mut Level<f32>, covered: &Level<f32>, fine: &Level<bool>, cutoff: f32) {
    let (width, height) = (alphas.width, alphas.height);
    let (mut owed, mut block) = (0.0, Vec::new());
    for top in (0..height).step_by(BLOCK) {
        for left in (0..width).step_by(BLOCK) {
            block.clear();
            for y in top..(top + BLOCK).min(height) {
                block.extend((left..(left + BLOCK).min(width)).map(|x| (x, y, covered.at(x, y))));
            }
            for &(x, y, share) in block.iter().filter(|&&(x, y, _)| !fine.at(x, y)) {
                if (share - 0.5).abs() > UNDECIDED {
                    let alpha = &mut alphas.texels[y * width + x];
                    *alpha = on_side(*alpha, share > 0.5, cutoff);
                }
            }
            block.retain(|&(x, y, _)| fine.at(x, y));
            owed += block.iter().map(|(.., share)| share).sum::<f32>();
            let passing = (owed.round().max(0.0) as usize).min(block.len());
            owed -= passing as f32;
            let merit = |&(x, y, share): &(usize, usize, f32)| {
                share - f32::from(TIE_ORDER[y % BLOCK][x % BLOCK]) * TIE / (BLOCK * BLOCK) as f32
            };
            block.sort_unstable_by(|one, other| merit(other).total_cmp(&merit(one)));
            for (rank, &(x, y, _)) in block.iter().enumerate() {
                let alpha = &mut alphas.texels[y * width + x];
                *alpha = on_side(*alpha, rank < passing, cutoff);
            }
        }
    }
}

/// An alpha on the wrong side of the cutoff is mirrored across it, so that near misses, as along a
/// smooth outline, change little.
fn on_side(alpha: f32, passes: bool, cutoff: f32) -> f32 {
    match (passes, alpha >= cutoff) {
        (true, false) => (1.0 - alpha / cutoff * (1.0 - cutoff)).max(cutoff + MARGIN),
        (false, true) => ((1.0 - alpha) / (1.0 - cutoff) * cutoff).min(cutoff - MARGIN),
        _ => alpha,
    }
    .clamp(0.0, 1.0)
}

/// A place between four texels.
struct Probe {
    alphas: Vec4,
    are_fine: BVec4,
    weights: Vec4,
    /// How much of the picture is covered there.
    share: f32,
}

/// The factor on alpha with which fine detail covers its share once it is filtered: between texels,
/// lone ones shrink.
fn gain_to_cover(
    alphas: &Level<f32>,
    covered: &Level<f32>,
    fine: &Level<bool>,
    cutoff: f32,
) -> f32 {
    let (width, height) = (alphas.width, alphas.height);
    let probes = (0..PROBES).filter_map(|index| {
        // Roberts's sequence spreads any number of points evenly.
        let place = (DVec2::new(0.754_877_666_2, 0.569_840_291_0) * f64::from(index)).fract();
        let place = place * DVec2::new(width as f64, height as f64);
        let (x, y) = (place.x as usize, place.y as usize);
        let (right, below) = ((x + 1) % width, (y + 1) % height);
        let corners = [(x, y), (right, y), (x, below), (right, below)];
        let are_fine = BVec4::from(corners.map(|(x, y)| fine.at(x, y)));
        let [across, down] = place.fract().as_vec2().to_array();
        let weights = Vec4::new(1.0 - across, across, 1.0 - across, across)
            * Vec4::new(1.0 - down, 1.0 - down, down, down);
        let [alphas, shares] =
            [alphas, covered].map(|level| Vec4::from(corners.map(|(x, y)| level.at(x, y))));
        are_fine.any().then(|| Probe { alphas, are_fine, weights, share: shares.dot(weights) })
    });
    let probes: Vec<_> = probes.collect();
    let excess = |gain: f32| {
        let excess = |it: &Probe| {
            let raised = it.alphas.map(|alpha| amplified(alpha, gain)).to_array();
            let corners: [f32; 4] =
                std::array::from_fn(
                    |at| if it.are_fine.test(at) { raised[at] } else { it.alphas[at] },
                );
            f32::from(Vec4::from(corners).dot(it.weights) >= cutoff) - it.share
        };
        probes.iter().map(excess).sum::<f32>() / probes.len() as f32
    };
    if probes.len() < FEWEST_PROBES || excess(1.0).abs() < TOLERANCE {
        return 1.0;
    }
    let (mut low, mut high) = (0.25_f32, 4.0);
    for _ in 0..10 {
        let middle = (low * high).sqrt();
        *(if excess(middle) < 0.0 { &mut low } else { &mut high }) = middle;
    }
    if excess(low).abs() < excess(high).abs() { low } else { high }
}

/// What is solid stays so, whatever the gain.
fn amplified(alpha: f32, gain: f32) -> f32 {
    if alpha < 1.0 { (alpha * gain).min(1.0) } else { 1.0 }
}
