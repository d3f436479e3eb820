mod capture;
mod range;
mod values;
mod variants;

use std::path::{Path, PathBuf};

use framewright_compare::{Difference, Picture, Report, Variant};
use framewright_engine::{Diagnostic, Diagnostics, write_whole};
use serde_json::json;

pub use self::capture::read_picture;
use self::{
    capture::{Capture, Studio},
    variants::Candidate,
};
use crate::{
    flags::{Shared, parse_finite, project_files},
    frames,
    output::{cannot, note, print, print_json},
};

#[derive(clap::Args)]
pub struct Args {
    /// Pipelines or saved PNG files; the first is the reference
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<String>,
    /// The folder for the images, the error maps, compare.json and report.html
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Render each pipeline with each of these values of an option or param
    #[arg(long, value_name = "NAME=V1,V2")]
    vary: Vec<String>,
    /// Measure every frame from this one, counted from 0, to the last of --frames
    #[arg(long, value_name = "FRAME")]
    from: Option<usize>,
    /// Exit with 1 if the mean FLIP of any measured frame is above this
    #[arg(long, value_name = "X", value_parser = parse_finite)]
    max_flip: Option<f64>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let report = compare(args)?;
    let json = json!(report);
    write_whole(&args.output.join("compare.json"), format!("{json:#}\n").as_bytes())?;
    let page = args.output.join("report.html");
    let html = report.to_html(&args.output).map_err(cannot("make the report"))?;
    write_whole(&page, html.as_bytes())?;
    if args.shared.json {
        print_json(&json)?;
    } else {
        print(report.to_table())?;
        note(format_args!("open {} to see them", page.display()));
    }
    args.max_flip.map_or(Ok(()), |limit| gate(&report, limit, &args.output))
}

/// Renders and measures every variant, and writes their images.
fn compare(args: &Args) -> Result<Report, Diagnostics> {
    let frames = args.from.map(|from| frames::starting_at(from, &args.shared)).transpose()?;
    let files = project_files();
    let candidates = variants::list(&files, args)?;
    let mut studio = Studio::new(files, &args.shared);
    let reference = studio.capture(&candidates[0], &variants::targets_of(&candidates[1..]))?;
    let mut variants = vec![save(&args.output, 0, &candidates[0], &reference)?];
    for (index, candidate) in candidates.iter().enumerate().skip(1) {
        let capture = studio.capture(candidate, &variants::targets_of(&candidates[..1]))?;
        let mut variant = save(&args.output, index, candidate, &capture)?;
        measure(&args.output, &reference, &capture, &mut variant)?;
        if let Some(frames) = frames.clone() {
            let found =
                range::measure(&mut studio, [&candidates[0], candidate], frames, &args.shared)?;
            variant.range =
                found.map(|found| found.save(&args.output, &variant.image)).transpose()?;
        }
        variants.push(variant);
    }
    Ok(Report {
        size: reference.picture.size(),
        frame: args.shared.frame_count() - 1,
        adapter: studio.adapter(),
        max_flip: args.max_flip,
        variants,
    })
}

/// Writes a variant's image, and starts its row of the report.
fn save(
    folder: &Path,
    index: usize,
    candidate: &Candidate,
    capture: &Capture,
) -> Result<Variant, Diagnostic> {
    let image = format!("{index}-{}.png", candidate.file_stem());
    write_png(&folder.join(&image), &capture.picture)?;
    Ok(Variant { name: candidate.name.clone(), image, ..capture.facts.clone() })
}

/// Fills in how a variant differs from the reference, and writes its error map.
fn measure(
    folder: &Path,
    reference: &Capture,
    capture: &Capture,
    variant: &mut Variant,
) -> Result<(), Diagnostic> {
    let difference = Difference::between(&reference.picture, &capture.picture)
        .map_err(cannot(format!("compare `{}`", variant.name)))?;
    let error_map = Path::new(&variant.image).with_extension("flip.png");
    write_png(&folder.join(&error_map), &difference.error_map)?;
    variant.error_map = Some(error_map.display().to_string());
    variant.flip_mean = difference.flip_mean;
    variant.max_difference = difference.max_difference;
    variant.first_divergent = reference.first_divergent(capture).map(String::from);
    Ok(())
}

fn write_png(path: &Path, picture: &Picture) -> Result<(), Diagnostic> {
    write_whole(path, &picture.to_png().map_err(cannot("encode the image"))?)
}

fn gate(report: &Report, limit: f64, folder: &Path) -> Result<(), Diagnostics> {
    let mut failures = Diagnostics::default();
    for variant in &report.variants {
        let (flip, map, when) = match (&variant.range, &variant.error_map) {
            (Some(range), _) => {
                (range.flip_worst, &range.error_map, format!(" in frame {}", range.worst_frame))
            }
            (None, Some(map)) => (variant.flip_mean, map, String::new()),
            (None, None) => continue,
        };
        if flip > limit {
            let (name, first) = (&variant.name, &report.variants[0].name);
            let message = format!(
                "`{name}` has a mean FLIP of {flip:.6} against `{first}`{when}; the limit is {limit}"
            );
            let hint = format!("`{}` shows where they differ", folder.join(map).display());
            failures.push(Diagnostic::error(message).hint(hint));
        }
    }
    if failures.has_errors() { Err(failures) } else { Ok(()) }
}
