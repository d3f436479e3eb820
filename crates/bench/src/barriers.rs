//! What the plan's barrier batches gain or cost, against leaving it all to wgpu.

use framewright_engine::{Files, Gpu, Renderer, Request, Switches};
use serde_json::{Value, json};

use crate::{Result, Run, timing::in_turn};

pub fn measure(gpu: &Gpu, pipeline: &str, run: Run) -> Result<Value> {
    let renderer = |announce_barriers| -> Result<Renderer> {
        let request = Request { size: run.size(), ..Request::new(pipeline) };
        let mut renderer = Renderer::new(gpu, Files::new(".", framewright::built_ins()), request)?;
        renderer.switches = Switches { time_passes: false, announce_barriers };
        Ok(renderer)
    };
    let [batched, left_to_wgpu] =
        in_turn(gpu, run.frames, [&mut renderer(true)?, &mut renderer(false)?])?;
    Ok(json!({ "batched": batched, "left_to_wgpu": left_to_wgpu }))
}
