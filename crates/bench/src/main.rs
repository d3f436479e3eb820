//! The measurements of `bench/run.py` that the `framewright` command cannot make. Each prints JSON.

mod barriers;
mod chain;
mod changes;
mod levels;
mod reload;
mod timing;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use framewright_engine::Gpu;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
enum Command {
    /// Fifty screen passes as a graph, and written by hand on wgpu
    Chain(Run),
    /// A pipeline with and without the plan's barrier batches
    Barriers {
        pipeline: String,
        #[command(flatten)]
        run: Run,
    },
    /// From saving one of hd2d's files to the finished frame, `frames` times for each edit
    Reload(Run),
    /// A new mesh, the first clip of a model and a saved param in a running scene, `frames` times each
    Changes {
        scene: PathBuf,
        model: PathBuf,
        #[command(flatten)]
        run: Run,
    },
    /// Memory while a scene is loaded and unloaded `frames` times
    Levels {
        level: PathBuf,
        #[command(flatten)]
        run: Run,
    },
}

#[derive(Clone, Copy, clap::Args)]
struct Run {
    width: u32,
    height: u32,
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
}

impl Run {
    fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }
}

fn measure(command: Command) -> Result<serde_json::Value> {
    let gpu = Gpu::open(None).map_err(|error| error.render(false))?;
    match command {
        Command::Chain(run) => chain::measure(&gpu, run),
        Command::Barriers { pipeline, run } => barriers::measure(&gpu, &pipeline, run),
        Command::Reload(run) => reload::measure(&gpu, run),
        Command::Changes { scene, model, run } => changes::measure(&gpu, &scene, &model, run),
        Command::Levels { level, run } => levels::measure(&gpu, &level, run),
    }
}

fn main() -> ExitCode {
    match measure(Command::parse()) {
        Ok(figures) => println!("{figures}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
