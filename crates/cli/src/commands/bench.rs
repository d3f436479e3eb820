use std::time::Instant;

use framewright::internal::{Diagnostics, Statistics};
use serde_json::{Value, json};

use crate::{
    flags::Shared,
    output::{milliseconds_since, print, print_json},
    timing::{Offscreen, Timing},
};

const DEFAULT_FRAMES: u32 = 120;
const MOST_WARM_UP_FRAMES: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    #[command(flatten)]
    shared: Shared,
}

struct Results {
    adapter: String,
    size: [u32; 2],
    frames: usize,
    first_frame_ms: f64,
    timing: Timing,
    statistics: Statistics,
    memory_bytes: u64,
}

pub fn run(args: &Args, started: Instant) -> Result<(), Diagnostics> {
    let results = measure(args, started)?;
    if args.shared.json { print_json(&results.to_json()) } else { print(results.to_table()) }
}

fn measure(args: &Args, started: Instant) -> Result<Results, Diagnostics> {
    let frames = args.shared.frames.unwrap_or(DEFAULT_FRAMES) as usize;
    let (gpu, mut renderer) = args.shared.open(&args.pipeline, None)?;
    renderer.switches.time_passes = true;
    let display = Offscreen::new(&gpu, renderer.size());
    // Each stretch starts the clock again, so the timed frames do not depend on the warm-up.
    let times = |count| args.shared.times().take(count);

    display.time(&mut renderer, times(1))?;
    let first_frame_ms = milliseconds_since(started);
    display.time(&mut renderer, times(frames.min(MOST_WARM_UP_FRAMES)))?;
    // The warm-up does not count.
    renderer.take_statistics();
    display.time(&mut renderer, times(frames))?;
    let statistics = renderer.take_statistics();
    // A game takes no timestamps, so the whole frame is timed without them.
    renderer.switches.time_passes = false;
    let timing = display.time(&mut renderer, times(frames))?;

    Ok(Results {
        adapter: gpu.name(),
        size: renderer.size(),
        frames,
        first_frame_ms,
        timing,
        statistics,
        memory_bytes: renderer.memory_bytes(),
    })
}

impl Results {
    fn to_json(&self) -> Value {
        let Statistics { gpu_ms, passes, created, .. } = &self.statistics;
        let passes = passes.iter().map(|pass| {
            json!({
                "name": pass.name,
                "gpu_ms": pass.gpu_ms,
                "runs": pass.runs,
                "views": pass.views,
                "draws": pass.draws,
            })
        });
        json!({
            "adapter": self.adapter,
            "size": self.size,
            "frames": self.frames,
            "frame_ms": self.timing.frame_ms,
            "cpu_ms": self.timing.cpu_ms,
            "gpu_ms": gpu_ms,
            "first_frame_ms": self.first_frame_ms,
            "memory_bytes": self.memory_bytes,
            "created": {
                "pipelines": created.pipelines,
                "bind_groups": created.bind_groups,
                "textures": created.textures,
                "buffers": created.buffers,
            },
            "passes": passes.collect::<Vec<_>>(),
        })
    }

    fn to_table(&self) -> String {
        let Statistics { gpu_ms, passes, created, .. } = &self.statistics;
        let shown = |ms: Option<f64>| ms.map_or("-".to_owned(), |ms| format!("{ms:.3}"));
        let mut lines = vec![
            format!("{}, {}x{}, {} frames", self.adapter, self.size[0], self.size[1], self.frames),
            format!("frame        {:.3} ms", self.timing.frame_ms),
            format!("cpu          {:.3} ms", self.timing.cpu_ms),
            format!("gpu          {} ms", shown(*gpu_ms)),
            format!("first frame  {:.0} ms", self.first_frame_ms),
            format!("memory       {:.1} MiB", self.memory_bytes as f64 / f64::from(1 << 20)),
            format!(
                "created      {} pipelines, {} bind groups, {} textures, {} buffers",
                created.pipelines, created.bind_groups, created.textures, created.buffers
            ),
        ];
        let width = passes.iter().map(|pass| pass.name.len()).fold("pass".len(), usize::max);
        lines.push(format!("\n{:width$}    gpu ms   runs  views    draws", "pass"));
        lines.extend(passes.iter().map(|pass| {
            let (name, ms) = (&pass.name, shown(pass.gpu_ms));
            format!(
                "{name:width$} {ms:>9} {:>6.2} {:>6.2} {:>8.1}",
                pass.runs, pass.views, pass.draws
            )
        }));
        lines.join("\n")
    }
}
