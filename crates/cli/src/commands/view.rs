use std::time::Instant;

use framewright::internal::Diagnostics;
use framewright_viewer::{Notice, Options};

use crate::{
    flags::{Shared, project_files},
    offers::Offers,
    output::{print, reload_line, report},
};

#[derive(clap::Args)]
#[command(after_help = framewright_viewer::controls_text())]
pub struct Args {
    /// Built-in pipelines' names, or files; two or more open side by side
    #[arg(default_value = "deferred", value_name = "PIPELINE")]
    pipelines: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(Args { pipelines, shared }: &Args, started: Instant) -> Result<(), Diagnostics> {
    let requests = pipelines.iter().map(|pipeline| shared.request(pipeline));
    let mut requests: Vec<_> = requests.collect::<Result<_, _>>()?;
    let offers = Offers::of(&project_files(), &requests);
    requests.iter_mut().for_each(|it| offers.narrow(&it.pipeline, &mut it.settings));
    let options = Options {
        files: project_files,
        size: shared.size,
        requests,
        adapter: shared.adapter.clone(),
        start_time: shared.time,
        fps: shared.fps,
        holds: shared.hold,
        frames: shared.frames,
        started,
    };
    framewright_viewer::run(options, |notice| match notice {
        Notice::Diagnostics(diagnostics) => report(&diagnostics),
        Notice::Loaded { ok, since } if shared.json => {
            print(reload_line(ok, since)).unwrap_or_else(|failure| report(&failure));
        }
        Notice::Loaded { .. } => {}
    })
}
