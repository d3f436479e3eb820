//! Noticing when a history has to start again.

use std::collections::HashMap;

use framewright_graph::{Plan, plan::HistoryRestart};
use framewright_model::Input;

use crate::{Frame, params::Params};

/// All that one history goes by.
#[derive(Clone, PartialEq)]
struct Causes {
    moves: Vec<u64>,
    params: Vec<Vec<f32>>,
    scene: Option<u64>,
    time: Option<f64>,
    input: Option<Input>,
}

/// As they were in the last frame. They go by the resource's name, so that they outlast a reload.
#[derive(Clone, Default)]
pub struct Restarts(HashMap<String, Causes>);

impl Restarts {
    /// The allocations to clear before this frame.
    pub fn due(&mut self, plan: &Plan, params: &Params, frame: &Frame<'_>) -> Vec<usize> {
        let is_due = |restart: &&HistoryRestart| {
            let elements = restart.views.iter().flat_map(|&view| &frame.views[view].elements);
            let now = Causes {
                moves: elements.map(|element| element.moved).collect(),
                params: restart.params.iter().map(|&param| params.values[param].clone()).collect(),
                scene: restart.on_scene.then(|| frame.scene.revision()),
                time: restart.on_time.then_some(frame.tick.time),
                input: restart.on_input.then_some(frame.input),
            };
            let name = plan.allocations[restart.allocation].holds[0].clone();
            self.0.insert(name, now.clone()) != Some(now)
        };
        plan.restarts.iter().filter(is_due).map(|restart| restart.allocation).collect()
    }
}
