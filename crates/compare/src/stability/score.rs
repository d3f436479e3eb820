//! From the sums over a path to its score.

use serde::Serialize;

use super::{BANDS, Mean, Meter, Path, Tally};

/// A check that the picture is still pixel art of the scene.
#[derive(Clone, Debug, Serialize)]
pub struct Gate {
    pub name: &'static str,
    pub value: f64,
    pub least: Option<f64>,
    pub most: Option<f64>,
    pub ok: bool,
}

impl Gate {
    fn new(name: &'static str, value: f64, least: Option<f64>, most: Option<f64>) -> Self {
        let ok = least.is_none_or(|least| value >= least) && most.is_none_or(|most| value <= most);
        Self { name, value, least, most, ok }
    }
}

/// The part of the scene that starts `from` metres ahead, and ends at the next band.
#[derive(Clone, Debug, Serialize)]
pub struct Band {
    pub from: Option<f32>,
    pub stability: f64,
    /// The mean run of one colour, in art pixels.
    pub chunk: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct PathScore {
    pub name: &'static str,
    /// The stability if every gate holds, and otherwise 0.
    pub score: f64,
    /// 1 for no shimmer, and 0 for as much as the baseline's, or more.
    pub stability: f64,
    /// The same, within an art pixel of where two objects meet.
    pub edges: f64,
    /// The same, on objects that move, if any do.
    pub movers: Option<f64>,
    /// Art pixels a frame.
    pub motion: f64,
    /// Metres walked.
    pub length: f64,
    pub bands: Vec<Band>,
    pub gates: Vec<Gate>,
}

const CHUNKS: [f64; 2] = [0.6, 2.0];
/// A scene of upright boxes is nearly as aligned as a grid, so it says little of one.
const LEAST_ALIGNMENT_GAP: f64 = 0.25;
/// Fewer samples a frame than this say nothing of a figure.
const FEWEST_MOVER_SAMPLES: usize = 16;

impl Meter {
    pub fn score(&self, path: &Path) -> PathScore {
        let stability = |error: &dyn Fn(&Tally) -> Mean, contrast: &dyn Fn(&Tally) -> Mean| {
            let shimmer = |tally: &Tally| ratio(error(tally).value(), contrast(tally).value());
            (1.0 - self.against_baseline(shimmer)).max(0.0)
        };
        let band = |band: usize| Band {
            from: band.checked_sub(1).map(|border| self.borders[border]),
            stability: stability(&|it| it.shimmer.by_band[band], &|it| it.texture.contrast[band]),
            chunk: ratio(1.0, self.candidate.texture.changes[band].value()) / self.pixel as f64,
        };
        // A scene that is all at one depth fills only one band.
        let is_filled = |band: &usize| self.baseline.shimmer.by_band[*band].count > 0;
        let bands: Vec<Band> = (0..BANDS).filter(is_filled).map(band).collect();
        let gates = self.gates(&bands);
        let overall = stability(&|it| Mean::of_all(&it.shimmer.by_band), &contrast);
        PathScore {
            name: path.name,
            score: if gates.iter().all(|gate| gate.ok) { overall } else { 0.0 },
            stability: overall,
            edges: stability(&|it| it.shimmer.at_edges, &contrast),
            movers: (self.baseline.shimmer.of_movers.count > 0)
                .then(|| stability(&|it| it.shimmer.of_movers, &contrast)),
            motion: self.motions.iter().sum::<f64>() / self.motions.len().max(1) as f64,
            length: path.speed() * self.motions.len() as f64,
            bands,
            gates,
        }
    }

    fn gates(&self, bands: &[Band]) -> Vec<Gate> {
        // Every band must pass, or large pixels near by would make up for small ones far off.
        let off_centre = |chunk: &f64| (chunk * chunk / (CHUNKS[0] * CHUNKS[1])).ln().abs();
        let chunks = bands.iter().map(|band| band.chunk);
        let chunk = chunks.max_by(|a, b| off_centre(a).total_cmp(&off_centre(b))).unwrap_or(0.0);
        let [own, plain] = [&self.candidate, &self.baseline].map(|it| &it.likeness.correlations);
        let fidelities = own.iter().zip(plain).map(|(own, plain)| ratio(*own, *plain));
        let contrasts = self.against_baseline(|it| contrast(it).value());
        let wide_contrasts = self.against_baseline(|it| it.texture.wide_contrast.value());
        let tone = self.against_baseline(|it| it.likeness.tone_error.value());
        let [own, plain] = [&self.candidate, &self.baseline].map(|it| it.grid.alignment());
        let grid =
            1.0 - (plain - own) / (plain - self.reference.alignment()).max(LEAST_ALIGNMENT_GAP);
        let has_figures =
            self.baseline.likeness.of_movers.samples >= FEWEST_MOVER_SAMPLES * self.motions.len();
        let figures = self
            .against_baseline(|it| if has_figures { it.likeness.of_movers.value() } else { 1.0 });
        vec![
            Gate::new("contrast", contrasts, Some(0.7), Some(1.3)),
            Gate::new("chunk", chunk, Some(CHUNKS[0]), Some(CHUNKS[1])),
            Gate::new("fidelity", fidelities.fold(f64::MAX, f64::min), Some(0.8), None),
            Gate::new("tone", tone, None, Some(1.5)),
            Gate::new("grain", ratio(contrasts, wide_contrasts), Some(0.9), Some(1.1)),
            Gate::new("grid", grid, Some(0.15), None),
            Gate::new("sharp", self.against_baseline(|it| it.grid.sharpness()), Some(0.55), None),
            Gate::new("figures", figures, Some(0.7), None),
        ]
    }

    fn against_baseline(&self, measure: impl Fn(&Tally) -> f64) -> f64 {
        ratio(measure(&self.candidate), measure(&self.baseline))
    }
}

fn contrast(tally: &Tally) -> Mean {
    Mean::of_all(&tally.texture.contrast)
}

/// Always finite, and 1 for equals even if they are zero.
fn ratio(one: f64, other: f64) -> f64 {
    const TINY: f64 = 1e-6;
    if one == other { 1.0 } else { one / other.max(TINY) }
}
