//! Finding the target in which a difference starts.

use framewright::internal::{Diagnostics, Plan, Renderer, Request};
use framewright_compare::values_diverge;

use super::{
    capture::Studio,
    versions::{Pair, pairs},
};
use crate::{flags::Shared, progress};

/// Two variants that run in step. Kept versions cost memory and time, so these are not the runs
/// that are timed.
struct Twins([Renderer; 2]);

impl Twins {
    fn open(
        studio: &mut Studio,
        requests: [&Request; 2],
        pairs: &[Pair],
    ) -> Result<Self, Diagnostics> {
        let mut open = |side: usize| {
            let keep = pairs.iter().map(|pair| pair.versions[side].clone()).collect();
            studio.open(Request { keep, ..requests[side].clone() })
        };
        Ok(Self([open(0)?, open(1)?]))
    }

    fn frame(&mut self, time: f64) -> Result<(), Diagnostics> {
        self.0.iter_mut().try_for_each(|renderer| {
            renderer.throttle();
            renderer.frame(time)
        })
    }

    fn diverge(&mut self, pair: &Pair) -> Result<bool, Diagnostics> {
        let mut read = |side: usize| self.0[side].read_version(&pair.versions[side]);
        let (ours, theirs) = (read(0)?, read(1)?);
        Ok(ours.size != theirs.size || values_diverge(&ours.values, &theirs.values))
    }
}

/// `None` if every target that both have ends the last frame alike.
pub fn first_divergent(
    studio: &mut Studio,
    requests: [&Request; 2],
    plans: [&Plan; 2],
    shared: &Shared,
) -> Result<Option<String>, Diagnostics> {
    let pairs = pairs(plans);
    if pairs.is_empty() {
        return Ok(None);
    }
    let mut twins = Twins::open(studio, requests, &pairs)?;
    let progress = progress::bar("targets", shared.frame_count());
    for time in shared.frame_times() {
        twins.frame(time)?;
        progress.inc(1);
    }
    let mut divergent = Vec::new();
    for pair in pairs {
        if twins.diverge(&pair)? {
            divergent.push(pair);
        }
    }
    drop(twins);
    if !divergent.iter().any(|pair| pair.is_final) {
        return Ok(None);
    }
    // Through history, a target inherits from those that are written after it.
    let first = &divergent[0].target;
    if plans.into_iter().any(Plan::has_history)
        && shared.frame_count() > 1
        && divergent.iter().any(|pair| pair.target != *first)
    {
        let mut twins = Twins::open(studio, requests, &divergent)?;
        for time in shared.frame_times() {
            twins.frame(time)?;
            for pair in &divergent {
                if twins.diverge(pair)? {
                    return Ok(Some(pair.target.clone()));
                }
            }
        }
    }
    Ok(Some(first.clone()))
}
