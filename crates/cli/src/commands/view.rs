use std::time::Instant;

use framewright_engine::Diagnostics;
use framewright_viewer::{Notice, Options};

use crate::{
    flags::{Shared, project_files},
    output::{print, reload_line, report},
};

#[derive(clap::Args)]
#[command(after_help = framewright_viewer::CONTROLS)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    #[arg(default_value = "deferred")]
    pipeline: String,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args, started: Instant) -> Result<(), Diagnostics> {
    let options = Options {
        files: project_files(),
        request: args.shared.request(&args.pipeline)?,
        adapter: args.shared.adapter.clone(),
        start_time: args.shared.time,
        frames: args.shared.frames,
        started,
    };
    framewright_viewer::run(options, |notice| match notice {
        Notice::Diagnostics(diagnostics) => report(diagnostics),
        Notice::Loaded { ok, since } if args.shared.json => {
            print(reload_line(ok, since)).unwrap_or_else(|failure| report(&failure));
        }
        Notice::Loaded { .. } => {}
    })
}
