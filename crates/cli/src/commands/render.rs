use std::{path::PathBuf, sync::mpsc, time::Instant};

use framewright::internal::{Diagnostics, Renderer};
use serde_json::json;

use crate::{
    flags::{Shared, TargetFlags},
    output::{milliseconds_since, note, print, print_if_heard, reload_line, report},
    recording::Recording,
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// A .png (sRGB), .exr (linear) or .apng (animated) file; `####` in a name numbers a sequence
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    target: TargetFlags,
    /// Start a sequence or an animation at this frame, counted from 0
    #[arg(long, value_name = "FRAME")]
    from: Option<usize>,
    /// Keep running, and render again whenever an input file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args, started: Instant) -> Result<(), Diagnostics> {
    let target = args.target.version();
    let recording = Recording::new(&args.output, args.from, target.as_deref(), &args.shared)?;
    let (_, mut renderer) = args.shared.open(&args.pipeline, target.as_deref())?;
    if args.watch {
        return watch(args, &recording, renderer, started);
    }
    let files = recording.write(&mut renderer)?;
    let file = args.output.display().to_string();
    match (args.shared.json, recording.is_sequence()) {
        (true, true) => print(json!({ "ok": true, "file": file, "files": files })),
        (true, false) => print(json!({ "ok": true, "file": file })),
        (false, _) => print(files.join("\n")),
    }
}

fn watch(
    args: &Args,
    recording: &Recording,
    mut renderer: Renderer,
    started: Instant,
) -> Result<(), Diagnostics> {
    let (waker, wakes) = mpsc::channel();
    renderer.watch(move || waker.send(()).unwrap_or_default())?;
    recording.write(&mut renderer)?;
    let mut heard = announce(args, true, started)?;
    while heard && wakes.recv().is_ok() {
        while let Some(reload) = renderer.poll_reload() {
            let mut messages = reload.diagnostics;
            let written = reload.ok && messages.ok(recording.write(&mut renderer)).is_some();
            report(&messages);
            heard = announce(args, written, reload.noticed)?;
        }
    }
    Ok(())
}

/// Says how a change ended, and returns whether anyone is still listening.
fn announce(args: &Args, written: bool, since: Instant) -> Result<bool, Diagnostics> {
    let file = args.output.display();
    if args.shared.json {
        print_if_heard(reload_line(written, since))
    } else if written {
        print_if_heard(format_args!("{file} ({:.0} ms)", milliseconds_since(since)))
    } else {
        note(format_args!("{file} keeps the last good frame"));
        Ok(true)
    }
}
