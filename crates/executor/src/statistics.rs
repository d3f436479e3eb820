//! What frames cost.

use framewright_graph::Plan;

use crate::Created;

/// Means for one frame. GPU times are `None` on a device without timestamps.
#[derive(Clone, Debug)]
pub struct Statistics {
    /// From the start of the first pass to the end of the last.
    pub gpu_ms: Option<f64>,
    pub passes: Vec<PassStatistics>,
    /// Totals, not means.
    pub created: Created,
}

#[derive(Clone, Debug)]
pub struct PassStatistics {
    pub name: String,
    pub gpu_ms: Option<f64>,
    pub runs: f64,
    pub views: f64,
    pub draws: f64,
}

#[derive(Default)]
pub struct Totals {
    pub frames: u64,
    pub timed_frames: u64,
    pub gpu_ms: f64,
    pub passes: Vec<PassTotals>,
}

#[derive(Clone, Copy, Default)]
pub struct PassTotals {
    pub gpu_ms: f64,
    pub runs: u64,
    pub views: u64,
    pub draws: u64,
}

impl Totals {
    pub fn new(plan: &Plan) -> Self {
        Self { passes: vec![PassTotals::default(); plan.passes.len()], ..Self::default() }
    }

    pub fn means(&self, plan: &Plan, created: Created) -> Statistics {
        let time = |total: f64| (self.timed_frames > 0).then(|| total / self.timed_frames as f64);
        let mean = |total: u64| total as f64 / self.frames.max(1) as f64;
        let passes = plan.passes.iter().zip(&self.passes).map(|(pass, totals)| PassStatistics {
            name: pass.name.clone(),
            gpu_ms: time(totals.gpu_ms),
            runs: mean(totals.runs),
            views: mean(totals.views),
            draws: mean(totals.draws),
        });
        Statistics { gpu_ms: time(self.gpu_ms), passes: passes.collect(), created }
    }
}
