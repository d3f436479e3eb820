use framewright::internal::{Diagnostic, Diagnostics};
use serde_json::Value;

use crate::{
    flags::{Shared, parse_pair},
    output::print,
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// The pixel, counted from the target's top left
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    at: [u32; 2],
    /// A target, or its version after a pass [default: the output]
    #[arg(long, value_name = "NAME[@PASS]")]
    target: Option<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let target = args.target.as_deref();
    let (_, mut renderer) = args.shared.open(&args.pipeline, target)?;
    for time in args.shared.frame_times() {
        renderer.throttle();
        renderer.frame(time)?;
    }
    let pixels = renderer.read_target(target)?;
    let ([x, y], [width, height]) = (args.at, pixels.size);
    if x >= width || y >= height {
        let name = target.map_or("the output".to_owned(), |name| format!("`{name}`"));
        let message = format!("pixel {x},{y} is outside {name}, which is {width}x{height}");
        let hint = format!("pixels run from 0,0 at the top left to {},{}", width - 1, height - 1);
        return Err(Diagnostic::error(message).hint(hint).into());
    }
    let value = pixels.values[y as usize * width as usize + x as usize];
    print(format_args!("{{\"value\": [{}]}}", value.map(to_json).join(", ")))
}

/// The shortest digits that name the value; JSON has no NaN or infinity, so those are strings.
fn to_json(channel: f32) -> String {
    let digits = format!("{channel:?}");
    if channel.is_finite() { digits } else { Value::from(digits).to_string() }
}

fn parse_pixel(text: &str) -> Result<[u32; 2], &'static str> {
    parse_pair(text, &[',']).ok_or("expected a pixel such as 640,360")
}
