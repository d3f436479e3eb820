use std::{
    path::{Path, PathBuf},
    sync::mpsc,
    time::Instant,
};

use framewright::Renderer;
use framewright_compare::{Picture, encode_exr};
use framewright_engine::{Diagnostic, Diagnostics, write_whole};
use serde_json::json;

use crate::{
    flags::Shared,
    output::{cannot, milliseconds_since, note, print, print_if_heard, reload_line, report},
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// A .png (sRGB) or .exr (linear) file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A target, or its version after a pass [default: the output]
    #[arg(long, value_name = "NAME[@PASS]")]
    target: Option<String>,
    /// Render again whenever a file that was read changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy)]
enum FileKind {
    Png,
    Exr,
}

impl FileKind {
    fn of(path: &Path) -> Result<Self, Diagnostic> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("exr") => Ok(Self::Exr),
            _ => Err(Diagnostic::error(format!("cannot tell the format of `{}`", path.display()))
                .hint("end the name with `.png` or `.exr`")),
        }
    }
}

pub fn run(args: &Args, started: Instant) -> Result<(), Diagnostics> {
    let kind = FileKind::of(&args.output)?;
    let mut renderer = args.shared.renderer(&args.pipeline, args.target.as_deref())?;
    if args.watch {
        return watch(args, kind, renderer, started);
    }
    render(args, kind, &mut renderer)?;
    let file = args.output.display().to_string();
    if args.shared.json { print(json!({ "ok": true, "file": file })) } else { print(file) }
}

fn watch(
    args: &Args,
    kind: FileKind,
    mut renderer: Renderer,
    started: Instant,
) -> Result<(), Diagnostics> {
    let (waker, wakes) = mpsc::channel();
    renderer.watch(move || waker.send(()).unwrap_or_default())?;
    render(args, kind, &mut renderer)?;
    let mut heard = announce(args, true, started)?;
    while heard && wakes.recv().is_ok() {
        while let Some(reload) = renderer.poll_reload() {
            let mut messages = Diagnostics::from(reload.messages);
            let written = reload.ok && messages.ok(render(args, kind, &mut renderer)).is_some();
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

fn render(args: &Args, kind: FileKind, renderer: &mut Renderer) -> Result<(), Diagnostics> {
    args.shared.frame_times().try_for_each(|time| renderer.frame(time))?;
    let encoded = match (kind, args.target.as_deref()) {
        (FileKind::Png, None) => Picture::from_srgb(renderer.size(), &renderer.read_picture()?)
            .and_then(|picture| picture.to_png()),
        (FileKind::Png, target) => {
            let pixels = renderer.read_target(target)?;
            Picture::from_linear(pixels.size, &pixels.values).and_then(|picture| picture.to_png())
        }
        (FileKind::Exr, target) => {
            let pixels = renderer.read_target(target)?;
            encode_exr(pixels.size, &pixels.values)
        }
    };
    Ok(write_whole(&args.output, &encoded.map_err(cannot("encode the image"))?)?)
}
