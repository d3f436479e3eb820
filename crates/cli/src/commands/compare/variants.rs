//! From the command line to the list of things to compare. All of it is checked before any of it
//! is rendered.

use std::path::{self, Path};

use framewright::internal::{Diagnostic, Diagnostics, Files, Request, plan};
use framewright_compare::{Picture, Radiance};

use super::Args;
use crate::{
    flags::assignment,
    frames::settle_frames,
    offers::Offers,
    output::{cannot, report},
};

/// Leaves room for a prefix and an extension in a file name of 255 bytes.
const LONGEST_STEM: usize = 120;
/// The target that holds a pipeline's light before its tone curve.
pub const LIGHT_TARGET: &str = "hdr";

pub struct Candidate {
    pub name: String,
    pub source: Source,
    /// It is drawn this many times at the pictured moment, at least.
    pub settle_frames: usize,
    /// Of a saved picture that holds floats.
    pub radiance: Option<Radiance>,
}

pub enum Source {
    Saved(Picture),
    Pipeline(Box<Request>),
}

type Settings = Vec<(String, String)>;

pub fn list(files: &Files, args: &Args) -> Result<Vec<Candidate>, Diagnostics> {
    let sweep = sweep(&args.vary)?;
    let saved: Vec<_> =
        args.variants.iter().map(|name| load(files, name)).collect::<Result<_, _>>()?;
    let size = args.shared.size.or(saved.iter().flatten().next().map(|it| it.0.size()));
    let mut scene = args.shared.scene.clone();
    let requests = args.variants.iter().map(|name| args.shared.request(name));
    let offers = Offers::of(files, &requests.collect::<Result<Vec<_>, _>>()?);
    let settles_beside = |first: &Candidate| first.is_truth() && args.shared.frames.is_none();
    let mut candidates = Vec::new();
    for (written, picture) in args.variants.iter().zip(saved) {
        if let Some((picture, radiance)) = picture {
            check_size(written, picture.size(), size)?;
            let (name, source) = (written.clone(), Source::Saved(picture));
            candidates.push(Candidate { name, source, settle_frames: 0, radiance });
            continue;
        }
        for settings in &own_sweep(&sweep, &offers, written) {
            let mut request = args.shared.request(written)?;
            offers.narrow(written, &mut request.settings);
            request.size = size.unwrap_or(request.size);
            request.scene.clone_from(&scene);
            request.settings.retain(|(name, _)| settings.iter().all(|(varied, _)| varied != name));
            request.settings.extend_from_slice(settings);
            let lit = Request { keep: vec![LIGHT_TARGET.parse()?], ..request.clone() };
            let has_light = || plan(files, &lit).is_ok();
            let (plan, warnings) = plan(files, &request)?;
            let settle_frames = Some(settle_frames(&plan))
                .filter(|_| candidates.first().is_none_or(settles_beside))
                .unwrap_or(0);
            if candidates.first().map_or(settle_frames > 0, Candidate::is_truth) && has_light() {
                request = lit;
            }
            report(&warnings);
            scene = scene.or_else(|| plan.scene.as_ref().map(|path| path.display().to_string()));
            let name = settings.iter().map(|(name, value)| format!(" {name}={value}"));
            candidates.push(Candidate {
                name: format!("{written}{}", name.collect::<String>()),
                source: Source::Pipeline(request.into()),
                settle_frames,
                radiance: None,
            });
        }
    }
    Ok(candidates)
}

impl Candidate {
    /// Whether, as the reference, it stands for the right light and not just for a picture.
    pub fn is_truth(&self) -> bool {
        self.settle_frames > 0 || self.radiance.is_some()
    }

    /// The name, in characters that any file system takes.
    pub fn file_stem(&self) -> String {
        let name = self.name.replacen(".toml", "", 1).replacen(".png", "", 1);
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        stem.split_off(stem.len().saturating_sub(LONGEST_STEM))
    }
}

/// The picture, if the name is an image file's.
fn load(files: &Files, name: &str) -> Result<Option<(Picture, Option<Radiance>)>, Diagnostic> {
    if !Picture::is_file_name(Path::new(name)) {
        return Ok(None);
    }
    let path = path::absolute(name).map_err(cannot(format!("read `{name}`")))?;
    let file = files.bytes(&path)?;
    let picture = Picture::from_file(&file.bytes).map_err(|why| {
        cannot(format!("read the picture `{name}`"))(why)
            .hint("a saved picture may be a PNG, JPEG, EXR or Radiance file")
    })?;
    Ok(Some((picture, Radiance::from_file(&file.bytes))))
}

fn check_size(name: &str, found: [u32; 2], wanted: Option<[u32; 2]>) -> Result<(), Diagnostic> {
    let Some([width, height]) = wanted.filter(|wanted| *wanted != found) else { return Ok(()) };
    let [found_width, found_height] = found;
    Err(Diagnostic::error(format!(
        "`{name}` is {found_width}x{found_height}, not {width}x{height}"
    ))
    .hint("all variants need one size: `--size`, or else that of the first saved picture"))
}

/// Every combination of the `--vary` values; the last flag changes fastest.
fn sweep(flags: &[String]) -> Result<Vec<Settings>, Diagnostic> {
    let mut combinations = vec![Settings::new()];
    for flag in flags {
        let (name, values) = assignment("--vary", "NAME=V1,V2", flag)?;
        let choices = split_values(&values);
        let extended = combinations.iter().flat_map(|before| {
            choices.iter().map(|value| [before, &[(name.clone(), value.clone())][..]].concat())
        });
        combinations = extended.collect();
    }
    Ok(combinations)
}

/// A pipeline that lacks a varied name is rendered once for all of that name's values.
fn own_sweep(sweep: &[Settings], offers: &Offers, pipeline: &str) -> Vec<Settings> {
    let mut own = Vec::new();
    for all in sweep {
        let mut narrowed = all.clone();
        offers.narrow(pipeline, &mut narrowed);
        if narrowed == *all || !own.contains(&narrowed) {
            own.push(narrowed);
        }
    }
    own
}

/// Splits at the commas outside brackets, so that a value may be a vector.
fn split_values(values: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = values.split(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == ',' && depth == 0
    });
    parts.map(|value| value.trim().to_owned()).collect()
}
