use framewright::internal::{Diagnostic, Diagnostics, VersionName, float_as_json};

use crate::{
    flags::{Shared, TargetFlags, parse_pixel},
    output::print,
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// The pixel, counted from the target's top left
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel, required_unless_present = "buffer")]
    at: Option<[u32; 2]>,
    #[command(flatten)]
    target: TargetFlags,
    /// Print a buffer, decoded by its WGSL type, or one of the scene's tables
    #[arg(long, value_name = "NAME[@PASS]", conflicts_with_all = ["at", "target", "mip", "layer"])]
    buffer: Option<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let (target, buffer) =
        (args.target.version(), args.buffer.as_deref().map(str::parse::<VersionName>).transpose()?);
    let target = target.as_deref();
    let (_, mut renderer) = args.shared.open(&args.pipeline, target)?;
    buffer.iter().try_for_each(|buffer| renderer.keep_contents(buffer))?;
    for time in args.shared.frame_times() {
        renderer.throttle();
        renderer.frame(time)?;
    }
    if let Some(buffer) = &buffer {
        return print(format_args!("{{\"value\": {}}}", renderer.contents(buffer)?.to_json()));
    }
    let pixels = renderer.read_target(target)?;
    let ([x, y], [width, height]) = (args.at.unwrap_or_default(), pixels.size);
    if x >= width || y >= height {
        let name = target.map_or("the output".to_owned(), |name| format!("`{name}`"));
        let message = format!("pixel {x},{y} is outside {name}, which is {width}x{height}");
        let hint = format!("pixels run from 0,0 at the top left to {},{}", width - 1, height - 1);
        return Err(Diagnostic::error(message).hint(hint).into());
    }
    let value = pixels.values[y as usize * width as usize + x as usize];
    print(format_args!("{{\"value\": [{}]}}", value.map(float_as_json).join(", ")))
}
