//! Scoring how little a pipeline's pixels shimmer.

mod crew;

use framewright::internal::{Diagnostic, Diagnostics};
use framewright_compare::stability::{Path, PathScore};
use serde_json::json;

use self::crew::Crew;
use crate::{
    flags::{Shared, parse_least_score},
    output::{self, print, print_json},
    progress,
};

/// The pipeline that draws depths, IDs and motion.
const TRUTH: &str = "stability_reference";
const DEFAULT_FRAMES: u32 = 120;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// An art pixel's width in display pixels, 2 to 64; also sets the option `pixel`, if any
    #[arg(long, value_name = "K", default_value_t = 6)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=64))]
    pixel: u32,
    /// The pipeline that draws the true colours and, at 1/K of the size, the baseline
    #[arg(long, value_name = "PIPELINE", default_value = TRUTH)]
    reference: String,
    /// Exit with 1 if the score is below this
    #[arg(long, value_name = "X", value_parser = parse_least_score)]
    min_score: Option<f64>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let frames = args.shared.frames.unwrap_or(DEFAULT_FRAMES);
    if frames < 2 {
        return Err(Diagnostic::error("a path needs at least 2 `--frames`").into());
    }
    let mut crew = Crew::new(args)?;
    let start = crew.shoot(&crew.start(), 0.0)?.truth;
    if start.is_all_sky() {
        let error = Diagnostic::error("the scene's camera sees nothing to measure");
        return Err(error.hint("give a `--scene` with opaque, textured objects in view").into());
    }
    let paths = Path::all(&start, args.pixel, args.shared.fps.recip(), &|from, way| {
        crew.clearance(from, way)
    });
    let progress = progress::bar(&args.pipeline, paths.len() * frames as usize);
    // The last path plays the scene, so it goes first, while the clock is at `--time`.
    let scores = paths.iter().rev().map(|path| crew.follow(path, frames, &progress));
    let mut scores = scores.collect::<Result<Vec<_>, _>>()?;
    scores.reverse();
    drop(progress);
    let score = scores.iter().map(|path| path.score).fold(1.0, f64::min);
    if args.shared.json {
        let (size, pixel) = (start.pose.size, args.pixel);
        let result = json!({ "score": score, "size": size, "pixel": pixel, "frames": frames, "paths": scores });
        print_json(&result)?;
    } else {
        print(table(score, &scores))?;
        if args.reference == TRUTH && fails_a_gate(&scores) {
            output::note("the gates compare with `lowres`; name another look with `--reference`");
        }
    }
    match args.min_score.filter(|least| score < *least) {
        Some(least) => {
            Err(Diagnostic::error(format!("the score is {score:.3}, below {least}")).into())
        }
        None => Ok(()),
    }
}

fn fails_a_gate(paths: &[PathScore]) -> bool {
    paths.iter().flat_map(|path| &path.gates).any(|gate| !gate.ok)
}

/// A column for each path. A gate that fails is marked.
fn table(score: f64, paths: &[PathScore]) -> String {
    let row = |label: &str, cell: &dyn Fn(&PathScore) -> String| {
        let cells: String = paths.iter().map(|path| format!("{:>9}", cell(path))).collect();
        format!("{label:24}{cells}").trim_end().to_owned()
    };
    let number = |value: f64| format!("{value:.3} ");
    let mut lines = vec![
        row("", &|path| format!("{} ", path.name)),
        row("art pixels a frame", &|path| number(path.motion)),
        row("metres", &|path| number(path.length)),
        row("stability", &|path| number(path.stability)),
        row("  at edges", &|path| number(path.edges)),
        row("  of what moves", &|path| path.movers.map(number).unwrap_or_default()),
    ];
    for (index, band) in paths[0].bands.iter().enumerate() {
        let label = band.from.map_or("  nearest".to_owned(), |from| format!("  from {from:.1} m"));
        let cell = |path: &PathScore| path.bands.get(index).map(|band| number(band.stability));
        lines.push(row(&label, &|path| cell(path).unwrap_or_default()));
    }
    for (index, gate) in paths[0].gates.iter().enumerate() {
        let bound = |bound: Option<f64>| bound.map(|it| it.to_string()).unwrap_or_default();
        let label = format!("{:9} {}..{}", gate.name, bound(gate.least), bound(gate.most));
        lines.push(row(&label, &|path| {
            let gate = &path.gates[index];
            format!("{:.3}{}", gate.value, if gate.ok { ' ' } else { '!' })
        }));
    }
    let why = if fails_a_gate(paths) { ", since the gates marked ! fail" } else { "" };
    lines.push(format!("\nscore {score:.3}{why}"));
    lines.join("\n")
}
