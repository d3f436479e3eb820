//! Baking a model's clips into a sprite sheet.

mod cell;
mod sheet;
mod studio;

use std::path::PathBuf;

use framewright::internal::{Diagnostic, Diagnostics, has_extension, world::sprite::HEADINGS};
use serde_json::json;

use self::{sheet::Sheet, studio::Studio};
use crate::{
    flags::parse_rate,
    output::{print, print_json},
    progress,
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// A .gltf or .glb file
    model: String,
    /// The sprite sheet, a .png; `NAME_normal.png` and `NAME.json` are written beside it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The animation clips to bake, separated by commas [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    clips: Vec<String>,
    /// The number of view directions, evenly spaced from the front
    #[arg(long, value_name = "N", default_value_t = 8)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=360))]
    directions: u32,
    /// The approximate size in pixels of the model's longest side, in its rest pose
    #[arg(long, value_name = "N", default_value_t = 48)]
    #[arg(value_parser = clap::value_parser!(u32).range(4..=2048))]
    pixels: u32,
    /// The angle at which the orthographic camera looks down
    #[arg(long, value_name = "DEGREES", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=90))]
    pitch: u32,
    /// Poses per second of a clip
    #[arg(long, default_value_t = 12.0, value_parser = parse_rate)]
    fps: f64,
    /// Nodes of the model to leave out, such as spare weapons, separated by commas
    #[arg(long, value_name = "NODE", value_delimiter = ',')]
    hide: Vec<String>,
    /// A scene file with the lights and the environment [default: soft light from the front]
    #[arg(long, value_name = "FILE")]
    scene: Option<String>,
    /// Set an option or a param; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Frames to render for each pose [default: as many as the pipeline needs to converge]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Print results as JSON
    #[arg(long)]
    json: bool,
    /// Use the GPU whose name contains this [default: the fastest kind present]
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    if !has_extension(&args.output, "png") {
        let error = Diagnostic::error(format!("`{}` is not a PNG's name", args.output.display()));
        return Err(error.hint("end the name with `.png`").into());
    }
    let (mut studio, takes) = Studio::open(args)?;
    let paths = sheet::paths(&args.output);
    studio.files().check_outputs(paths.clone())?;
    let poses: usize = takes.iter().map(|take| take.times.len()).sum();
    let progress = progress::bar(&args.model, poses * args.directions as usize);
    let mut sheet = Sheet::new(studio.side());
    for take in &takes {
        for direction in 0..args.directions {
            let degrees = f64::from(direction) * 360.0 / f64::from(args.directions);
            let cells = take.times.iter().map(|&time| {
                progress.inc(1);
                studio.shoot(take, degrees, time)
            });
            sheet.add(tag_name(&take.name, degrees), take, cells)?;
        }
    }
    drop(progress);
    sheet.write(&paths)?;
    let [image, normal, file] = paths.map(|path| path.display().to_string());
    let pixels_per_unit = studio.pixels_per_unit;
    if args.json {
        let names: Vec<_> = takes.iter().map(|take| &take.name).collect();
        return print_json(&json!({
            "file": file, "image": image, "normal": normal, "pixels_per_unit": pixels_per_unit, "animations": names,
        }));
    }
    let name = args.output.file_stem().unwrap_or_default().to_string_lossy();
    let [name, file, normal] = [&name[..], &file, &normal].map(quoted);
    print(format_args!(
        "[sheets.{name}]\nfile = {file}\nnormal = {normal}\npixels_per_unit = {pixels_per_unit}"
    ))
}

/// A TOML string. JSON's escapes are TOML's too.
fn quoted(text: &str) -> String {
    json!(text).to_string()
}

/// `lie_down` seen from the left must not read as `lie` seen from down and left, so it takes degrees.
fn tag_name(clip: &str, degrees: f64) -> String {
    let last_word = clip.rsplit(['_', '-', ' ']).next().unwrap_or_default().to_lowercase();
    match degrees % 45.0 == 0.0 && !matches!(&last_word[..], "up" | "down") {
        true => format!("{clip}_{}", HEADINGS[(degrees / 45.0) as usize]),
        false => format!("{clip}_{}deg", (degrees * 100.0).round() / 100.0),
    }
}
