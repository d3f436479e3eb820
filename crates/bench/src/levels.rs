//! The process's memory while a level is loaded and unloaded over and over.

use std::{fs, path::Path};

use framewright_engine::{Files, Gpu, Renderer, Request};
use serde_json::{Value, json};

use crate::{Result, Run};

pub fn measure(gpu: &Gpu, level: &Path, run: Run) -> Result<Value> {
    let request = Request { size: run.size(), empty_scene: true, ..Request::new("deferred") };
    let mut renderer = Renderer::new(gpu, Files::new(".", framewright::built_ins()), request)?;
    let level = level.canonicalize()?.display().to_string();
    let settle = |renderer: &mut Renderer| -> Result<f64> {
        for _ in 0..3 {
            renderer.frame(0.0)?;
            gpu.wait();
        }
        resident_megabytes()
    };
    let (mut loaded, mut unloaded) = (Vec::new(), Vec::new());
    for _ in 0..run.frames {
        let scene = renderer.load_scene(&level)?;
        loaded.push(settle(&mut renderer)?);
        renderer.unload_scene(scene).map_err(|error| error.render(false))?;
        unloaded.push(settle(&mut renderer)?);
    }
    Ok(json!({ "loaded_mb": loaded, "unloaded_mb": unloaded }))
}

fn resident_megabytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    let kilobytes: f64 = line.ok_or("no VmRSS")?.trim().trim_end_matches(" kB").parse()?;
    Ok(kilobytes / 1e3)
}
