mod capture;
mod divergence;
mod folder;
mod range;
mod values;
mod variants;
mod versions;

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use framewright::internal::{Diagnostic, Diagnostics};
use framewright_compare::{Difference, Report, Variant};
use serde_json::json;

use self::{
    capture::{Capture, Studio},
    folder::{ERROR_MAP, Folder, IMAGE},
    variants::{Candidate, Source},
};
use crate::{
    flags::{Shared, parse_most_flip, project_files},
    frames,
    output::{cannot, note, print, print_json},
};

#[derive(clap::Args)]
pub struct Args {
    /// Pipelines or image files; the first is the reference
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<String>,
    /// The folder for the images, the error maps, compare.json and report.html
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Render each pipeline with each of these values of an option or param; may be repeated
    #[arg(long, value_name = "NAME=V1,V2")]
    vary: Vec<String>,
    /// Measure every frame from this one, counted from 0, to the last of --frames
    #[arg(long, value_name = "FRAME")]
    from: Option<usize>,
    /// Exit with 1 if the mean FLIP of any measured frame exceeds this
    #[arg(long, value_name = "X", value_parser = parse_most_flip)]
    max_flip: Option<f64>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let frames = args.from.map(|from| frames::starting_at(from, &args.shared)).transpose()?;
    let files = project_files();
    let candidates = variants::list(&files, args)?;
    if args.max_flip.is_some() && candidates.len() < 2 {
        let only = &candidates[0].name;
        return Err(Diagnostic::error(format!(
            "`--max-flip` has nothing to compare with `{only}`"
        ))
        .hint("name a second pipeline or a saved picture, or give `--vary` two values")
        .into());
    }
    let folder = Folder::new(&args.output, &candidates, frames.is_some(), &files)?;
    let studio = Studio::new(files, &args.shared);
    let mut comparison = Comparison { studio, folder, frames, shared: &args.shared };
    let (variants, reference) = comparison.measure_all(&candidates)?;
    let report = Report {
        size: reference.picture.size(),
        frame: args.shared.frame_count() - 1,
        adapter: comparison.studio.adapter(),
        max_flip: args.max_flip,
        variants,
    };
    let page = comparison.folder.write_report(&report)?;
    if args.shared.json {
        print_json(&json!(report))?;
    } else {
        print(report.to_table())?;
        note(format_args!("open {} to see them", page.display()));
    }
    args.max_flip.map_or(Ok(()), |limit| gate(&report, limit, &args.output))
}

struct Comparison<'a> {
    studio: Studio<'a>,
    folder: Folder<'a>,
    /// Those that `--from` asks for.
    frames: Option<Range<usize>>,
    shared: &'a Shared,
}

impl Comparison<'_> {
    /// Renders and measures every variant, and writes their images. Also gives the reference.
    fn measure_all(
        &mut self,
        candidates: &[Candidate],
    ) -> Result<(Vec<Variant>, Capture), Diagnostics> {
        let (first, reference) = self.capture(0, &candidates[0])?;
        let mut variants = vec![first];
        for (index, candidate) in candidates.iter().enumerate().skip(1) {
            let (mut variant, capture) = self.capture(index, candidate)?;
            self.measure(index, [&candidates[0], candidate], [&reference, &capture], &mut variant)?;
            variants.push(variant);
        }
        Ok((variants, reference))
    }

    /// Writes a variant's image, and starts its row of the report.
    fn capture(
        &mut self,
        index: usize,
        candidate: &Candidate,
    ) -> Result<(Variant, Capture), Diagnostics> {
        let capture = self.studio.capture(candidate)?;
        let image = self.folder.write_picture(index, IMAGE, &capture.picture)?;
        Ok((Variant { name: candidate.name.clone(), image, ..capture.facts.clone() }, capture))
    }

    /// Fills in how a variant differs from the reference, and writes its error maps.
    fn measure(
        &mut self,
        index: usize,
        candidates: [&Candidate; 2],
        [reference, capture]: [&Capture; 2],
        variant: &mut Variant,
    ) -> Result<(), Diagnostics> {
        let Self { studio, folder, frames, shared } = self;
        let difference = Difference::between(&reference.picture, &capture.picture)
            .map_err(cannot(format!("compare `{}`", variant.name)))?;
        variant.error_map = Some(folder.write_picture(index, ERROR_MAP, &difference.error_map)?);
        variant.flip_mean = difference.flip_mean;
        variant.max_difference = difference.max_difference;
        let lights = capture.radiance.as_ref().zip(reference.radiance.as_ref());
        variant.linear_error = lights.and_then(|(own, truth)| own.error_against(truth));
        if let [Source::Pipeline(first), Source::Pipeline(second)] = candidates.map(|it| &it.source)
            && !candidates[0].is_truth()
            && let Some(plans) = reference.plan.as_ref().zip(capture.plan.as_ref())
        {
            variant.first_divergent =
                divergence::first_divergent(studio, [first, second], plans.into(), shared)?;
        }
        if let Some(frames) = frames.clone() {
            let found = range::measure(studio, candidates, frames, shared)?;
            variant.range = found.map(|found| found.save(folder, index)).transpose()?;
        }
        Ok(())
    }
}

fn gate(report: &Report, limit: f64, folder: &Path) -> Result<(), Diagnostics> {
    let mut failures = Diagnostics::default();
    for variant in &report.variants {
        if variant.has_nan {
            let message =
                format!("the output of `{}` holds NaN, which FLIP cannot judge", variant.name);
            failures.push(
                Diagnostic::error(message).hint("`framewright view` marks it in each target"),
            );
        }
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
