//! Which passes, and which elements of their views, run in a frame.

use std::collections::HashSet;

use framewright_graph::{
    Plan,
    plan::{Command, Life, Pass, Rest},
};
use framewright_model::{DrawRequest, Keeping, Repair, ViewElement, ViewFrame, Window};

use crate::kept::keeping;

/// Says what each element of a kept pass needs in this frame, if anything.
pub type Repairs<'a> = &'a mut dyn FnMut(&Keeping) -> Vec<Option<Repair>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// What it last wrote stands, even if that is only a clear.
    Rest,
    /// Nothing can see it, so its layer is only cleared.
    Blank,
    /// With this one of the schedule's draw lists, if it draws objects.
    Run(Option<usize>),
}

pub struct Schedule {
    /// The draw lists that the frame needs. Passes that draw the same objects share one.
    pub requests: Vec<DrawRequest>,
    /// By pass, then by element.
    pub(crate) turns: Vec<Vec<Turn>>,
}

#[derive(Clone, Copy)]
struct LastRun {
    frame: u64,
    time: f64,
    moved: u64,
    window: Option<Window>,
}

impl LastRun {
    /// Whether it left out a part that is needed now.
    fn falls_short(&self, now: ViewElement) -> bool {
        self.window.is_some_and(|drawn| now.window.is_none_or(|wanted| !drawn.holds(&wanted)))
    }
}

pub struct Scheduler {
    frame: u64,
    time: f64,
    /// By pass, then by element.
    last_runs: Vec<Vec<Option<LastRun>>>,
    /// By view, then by element: whether it was needed in the last frame.
    were_needed: Vec<Vec<bool>>,
    /// By pass: whether what it writes stays as it is until it runs again.
    is_undisturbed: Vec<bool>,
    /// By pass.
    kept: Vec<Option<Keeping>>,
}

impl Scheduler {
    pub fn new(plan: &Plan) -> Self {
        Self {
            frame: 0,
            time: 0.0,
            were_needed: Vec::new(),
            is_undisturbed: undisturbed(plan),
            kept: plan.passes.iter().map(keeping).collect(),
            last_runs: plan.passes.iter().map(|pass| vec![None; pass.elements as usize]).collect(),
        }
    }

    pub fn rewind(&mut self) {
        self.frame = self.frame.saturating_sub(1);
    }

    pub fn next(
        &mut self,
        plan: &Plan,
        views: &[ViewFrame],
        time: f64,
        repairs: Repairs<'_>,
    ) -> Schedule {
        (self.frame, self.time) = (self.frame + 1, time);
        self.wake_readers_of_late_elements(plan, views);
        let mut requests = Vec::new();
        let mut turns = Vec::new();
        let passes = plan.passes.iter().zip(&self.is_undisturbed).zip(&self.kept);
        for (((pass, is_undisturbed), kept), last_runs) in passes.zip(&mut self.last_runs) {
            if let Some(kept) = kept {
                let turn = |(element, repair): (usize, Option<Repair>)| {
                    let (view, filter) = (kept.view, kept.filter.clone());
                    requests.extend(repair.map(|_| DrawRequest { view, element, filter, repair }));
                    repair.map_or(Turn::Rest, |_| Turn::Run(Some(requests.len() - 1)))
                };
                turns.push(repairs(kept).into_iter().enumerate().map(turn).collect());
                continue;
            }
            let turn = |(index, last): (usize, &mut Option<LastRun>)| {
                let element = element(pass, &views[pass.view], index);
                match pass.rest {
                    Some(rest) if !is_due(rest, element, *last, (self.frame, self.time)) => {
                        return Turn::Rest;
                    }
                    None if !element.needed && matches!(pass.command, Command::Objects(_)) => {
                        let was_blank = last.take().is_none() && self.frame > 1;
                        return if was_blank && *is_undisturbed { Turn::Rest } else { Turn::Blank };
                    }
                    _ => {
                        *last = Some(LastRun {
                            frame: self.frame,
                            time,
                            moved: element.moved,
                            window: element.window,
                        })
                    }
                }
                let Command::Objects(draw) = &pass.command else { return Turn::Run(None) };
                let first = index - index % pass.together as usize;
                let request = DrawRequest {
                    view: pass.view,
                    element: first,
                    filter: draw.filter.clone(),
                    repair: None,
                };
                Turn::Run(requests.iter().position(|known| *known == request).or_else(|| {
                    requests.push(request);
                    Some(requests.len() - 1)
                }))
            };
            turns.push(last_runs.iter_mut().enumerate().map(turn).collect());
        }
        Schedule { requests, turns }
    }

    /// An element is drawn only once it is needed, so resting passes that read its layer before
    /// then have to run again.
    fn wake_readers_of_late_elements(&mut self, plan: &Plan, views: &[ViewFrame]) {
        for (index, pass) in plan.passes.iter().enumerate() {
            let rest = pass.rest.filter(|rest| !rest.keeps);
            let (Some(rest), Some(were_needed)) = (rest, self.were_needed.get(pass.view)) else {
                continue;
            };
            let is_late = |(element, last): (usize, &Option<LastRun>)| {
                let now = self::element(pass, &views[pass.view], element);
                let is_new =
                    !were_needed[element] || last.is_some_and(|last| last.falls_short(now));
                pass.elements > 1 && is_new && is_due(rest, now, *last, (self.frame, self.time))
            };
            if self.last_runs[index].iter().enumerate().any(is_late) {
                downstream(plan, index).for_each(|reader| self.last_runs[reader].fill(None));
            }
        }
        self.were_needed = views
            .iter()
            .map(|view| view.elements.iter().map(|element| element.needed).collect())
            .collect();
    }
}

/// For each pass, whether it stores all that it writes, in memory that nothing else writes.
fn undisturbed(plan: &Plan) -> Vec<bool> {
    let writes = |pass: &Pass| -> Vec<(usize, bool)> {
        let written = pass.accesses.iter().filter(|access| access.state.writes());
        written.map(|access| (access.region.allocation, access.store)).collect()
    };
    let transfers = plan.passes.iter().flat_map(|pass| &pass.prepare).chain(&plan.finish);
    let mut writers = vec![0; plan.allocations.len()];
    transfers.for_each(|transfer| writers[transfer.to.allocation] += 1);
    plan.passes.iter().flat_map(writes).for_each(|(allocation, _)| writers[allocation] += 1);
    let is_kept = |(allocation, is_stored): (usize, bool)| {
        is_stored && writers[allocation] == 1 && plan.allocations[allocation].life == Life::Frame
    };
    let is_alone = |pass: &Pass| {
        pass.together == 1 && pass.prepare.is_empty() && writes(pass).into_iter().all(is_kept)
    };
    plan.passes.iter().map(is_alone).collect()
}

/// The resting passes that depend on `writer` and do not run in step with it. Passes of one rhythm
/// may share memory, so they all wake if one does.
fn downstream(plan: &Plan, writer: usize) -> impl Iterator<Item = usize> {
    let rhythm = |pass: &Pass| (pass.rest, pass.view, pass.elements);
    let (mut changed, mut rhythms) = (HashSet::new(), HashSet::new());
    for (later, pass) in plan.passes[writer..].iter().enumerate() {
        if later == 0 || pass.accesses.iter().any(|access| changed.contains(&access.resource)) {
            changed.extend(
                pass.accesses
                    .iter()
                    .filter(|access| access.state.writes())
                    .map(|access| &access.resource),
            );
            rhythms.extend(pass.rest.map(|_| rhythm(pass)));
        }
    }
    rhythms.remove(&rhythm(&plan.passes[writer]));
    (0..plan.passes.len()).filter(move |pass| rhythms.contains(&rhythm(&plan.passes[*pass])))
}

/// A compute pass runs once for its whole view, so any element's move wakes it.
fn element(pass: &Pass, view: &ViewFrame, index: usize) -> ViewElement {
    if view.elements.len() == pass.elements as usize {
        return view.elements[index];
    }
    ViewElement {
        moved: view.elements.iter().map(|element| element.moved).max().unwrap_or(0),
        needed: true,
        ..ViewElement::default()
    }
}

fn is_due(
    rest: Rest,
    element: ViewElement,
    last: Option<LastRun>,
    (frame, time): (u64, f64),
) -> bool {
    // With the margin of the library's `stepped`, so that an instant on a tick does not fall short of it.
    let tick = |time: f64| (time * f64::from(rest.millihertz) / 1000.0 + 0.001).floor();
    let is_stale = |last: LastRun| {
        // A frame that is drawn again runs what it ran the first time.
        let is_old = rest
            .every
            .is_some_and(|every| frame == last.frame || frame >= last.frame + u64::from(every));
        (rest.when_moved && last.moved != element.moved)
            || (is_old && (!element.fading_out || rest.every == Some(1)))
            || tick(last.time) != tick(time)
            || last.falls_short(element)
    };
    element.needed && last.is_none_or(is_stale)
}
