//! Fifty screen passes as a graph, against the same passes written by hand on wgpu.

mod by_hand;

use framewright_engine::{Files, Gpu, Renderer, Request, ScreenMode};
use serde_json::{Map, Value, json};

use self::by_hand::ByHand;
use crate::{Result, Run, timing::in_turn};

const PASSES: usize = 50;

pub fn measure(gpu: &Gpu, run: Run) -> Result<Value> {
    let mut figures = Map::new();
    for (name, mode) in [("fragment", ScreenMode::Fragment), ("compute", ScreenMode::Compute)] {
        let files = Files::in_memory([
            ("chain.toml", include_str!("chain.toml")),
            ("chain.wgsl", include_str!("chain.wgsl")),
        ]);
        let request = Request {
            size: run.size(),
            screen_mode: Some(mode),
            settings: vec![("count".into(), PASSES.to_string())],
            ..Request::new("/in-memory/chain.toml")
        };
        let mut graph = Renderer::new(gpu, files, request)?;
        graph.switches.time_passes = false;
        let mut by_hand = ByHand::new(gpu, run.size(), mode);
        let [graph, by_hand] = in_turn(gpu, run.frames, [&mut graph, &mut by_hand])?;
        figures.insert(name.into(), json!({ "a graph": graph, "by hand": by_hand }));
    }
    Ok(figures.into())
}
